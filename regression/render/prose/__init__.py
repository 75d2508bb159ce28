"""Authors' Markdown, with its math and shortcodes, to the documents of posts and plain pages."""
