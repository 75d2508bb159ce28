"""A project's config and posts, as validated specs that remember their file and line."""
