import re

import pytest


@pytest.fixture
def linked(project):
    project.write("content/about.md", "## Team")
    project.write("content/images/a leaf.svg", "<svg>leaf</svg>")
    project.write_post("Text", "other")
    project.write_post("Text", "unfinished", draft="true")
    return project


def warnings(project, markdown):
    project.write_post(markdown)
    return [warning.replace(f"{project.root}/", "") for warning in project.build().warnings]


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("other.md", "posts/other/index.html"),
        ("../other/", "posts/other/index.html"),
        ("/posts/other", "posts/other/index.html"),
        ("../about.md#team", "about/index.html#team"),
        ("/", "index.html"),
        ("/search/?q=leaf", "search/index.html?q=leaf"),
        ("slides/#2", "posts/note/slides/index.html#2"),
    ],
)
def test_a_link_works_from_the_article_and_the_deck(linked, typed, target):
    linked.write_post(f"[link]({typed})", slides="true")
    assert not linked.build(strict=True).warnings
    assert f'href="../../{target}">link' in linked.read("posts/note/index.html")
    assert f'href="../../../{target}">link' in linked.read("posts/note/slides/index.html")


@pytest.mark.parametrize(
    "typed", ["![](<../images/a leaf.svg>)", "![](/images/a%20leaf.svg)", "<img src='../images/a leaf.svg'>"]
)
def test_a_shown_image_is_published(linked, typed):
    address = re.search(r'src="../../(.*?)"', linked.article(typed))[1]
    assert linked.read(address.replace("%20", " ")) == "<svg>leaf</svg>"


def test_a_changed_image_changes_the_page(linked):
    before = linked.article("![](/images/a%20leaf.svg)")
    linked.write("content/images/a leaf.svg", "<svg>twig</svg>")
    assert linked.article("![](/images/a%20leaf.svg)") != before
    assert linked.files() == linked.clean_files()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("othr.md", 'Did you mean "other.md"?'),
        ("/posts/othr/", 'Did you mean "/posts/other/"?'),
        ("../about.md#tam", 'Did you mean "team"?'),
        ("#nowhere", "names no anchor"),
        ("unfinished.md", "is a draft"),
        ("../../config.yaml", "within content/"),
    ],
)
def test_a_broken_link_has_its_line_and_fails_a_strict_build(linked, typed, cause):
    [warning] = warnings(linked, f"[fine](https://example.org) `[code](gone.md)`\n\n[link]({typed})")
    assert warning.startswith(f'content/posts/note.md:5: The link "{typed}"') and cause in warning
    assert linked.refusal(strict=True) == warning


def test_a_broken_link_in_a_template_is_reported_once(linked):
    linked.write("templates/parts/footer.html", '<a href="{{ root }}gone.html">Gone</a>')
    [warning] = warnings(linked, "Text")
    assert '"gone.html" leads nowhere' in warning


def test_no_link_publishes_what_is_outside_content_or_hidden(linked):
    secret = linked.write("secret.txt", "hush")
    linked.write("content/.env", "hush")
    (linked.root / "content/shortcut.txt").symlink_to(secret)
    assert len(warnings(linked, f"[a](../../secret.txt) [b](../.env) [c](../shortcut.txt) [d](/{'x' * 300})")) == 4
    assert b"hush" not in linked.files().values()


def test_a_link_to_a_data_file_is_refused(linked):
    linked.write_data()
    linked.write_post("[data](../data/plants.csv)")
    assert "note.md:3: This link would publish all of plants.csv" in linked.refusal()
