import pytest


@pytest.fixture
def unfinished(project):
    project.write_analyses(site="{url: 'https://example.org/'}", growth="", hush="draft: true", embedded="page: false")
    project.write("content/posts/hush.svg", "<svg>hush</svg>")
    project.write_post(
        "![Hush](hush.svg) {{< value hush n >}} {{< value embedded n >}}", "hush", draft="true", tags="hush"
    )
    project.write_post("::: slides\nhush ![](hush.svg)\n:::\n\nText")
    return project


def leaks(project, *secrets):
    files = project.files().items()
    return [name for name, content in files for secret in secrets if secret.encode() in name.encode() + content]


def test_nothing_of_drafts_unused_columns_or_local_paths_is_published(unfinished):
    assert unfinished.build().analysed == 1
    assert not leaks(unfinished, "hush", "embedded", "gardener", "keeper", str(unfinished.root))
    assert not [name for name in unfinished.files() if name.endswith(".csv")]


def test_drafts_are_shown_on_request_and_then_withdrawn(unfinished):
    unfinished.build(drafts=True)
    assert 'content="noindex"' in unfinished.read("posts/hush/index.html")
    assert "reports/hush/index.html" in unfinished.files() and "posts/hush" not in unfinished.read("feed.xml")
    unfinished.build()
    assert not leaks(unfinished, "hush")


def test_a_published_post_cannot_show_a_draft_analysis(unfinished):
    unfinished.write_post("{{< value hush n >}}")
    unfinished.build(drafts=True)
    assert 'note.md:3: The analysis "hush" is a draft' in unfinished.refusal()


def test_a_report_without_points_publishes_no_picture_of_them(project):
    project.write_analyses(site="{url: 'https://example.org/'}", growth="sections: summary")
    assert not project.build().warnings
    assert not [name for name in project.files("site/reports") if name.endswith((".svg", ".png"))]


def test_a_post_that_draws_nothing_publishes_no_picture_of_the_data(project):
    project.write_analyses(growth="page: false")
    assert "12 rows" in project.article("{{< value growth n >}} rows")
    assert [name for name in project.files() if "note" in name or "growth" in name] == ["posts/note/index.html"]
