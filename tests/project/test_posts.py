from datetime import date

import pytest

from regression.errors import InputError, Mistakes
from regression.project.posts import read_posts
from regression.project.shortcodes import parse_call


def read(project):
    mistakes = Mistakes()
    posts = read_posts(project.root / "content", mistakes)
    mistakes.raise_any()
    return {post.folder: post for post in posts}


def test_files_become_addresses(project):
    names = ["About Us.md", "index.md", "posts/2025-03-31 Größe.md", "posts/bundle/index.md"]
    unpublished = ["README.md", "data/SOURCES.md", "posts/_scratch.md", "posts/.swap.md", "posts/bundle/notes.md"]
    for name in names + unpublished:
        project.write(f"content/{name}", "Text")
    posts = read(project)
    assert set(posts) == {"about-us/", "", "posts/2025-03-31-größe/", "posts/bundle/"}
    assert posts["posts/2025-03-31-größe/"].date == date(2025, 3, 31)


@pytest.mark.parametrize("opening", ["---\n", "\ufeff---\r\n", "\n\n--- \n", "  ---\n"])
def test_a_draft_is_a_draft_however_it_was_saved(project, opening):
    project.write("content/posts/a.md", "").write_bytes(f"{opening}draft: true\r\n---\r\nText".encode())
    post = read(project)["posts/a/"]
    assert post.draft and post.markdown == "\n" * (opening.count("\n") + 2) + "Text"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("posts/a.md", "---\ntitle: A\nDraft: true\n---\n", 'a.md:3: There is no key "Draft"'),
        ("posts/a.md", "---\ndraft: true\nText", "a.md:1: The front matter has no closing"),
        ("posts/a.md", "draft: true\n---\nText", "a.md:1: Front matter needs a line of ---"),
        ("posts/a.md", "+++\ndraft = true\n+++\nText", "a.md:1: Front matter needs a line of ---"),
        ("posts/a.md", "<!-- to do -->\n---\ndraft: true\n---\nText", "a.md:2: Front matter must come first"),
        ("posts/!.md", "Text", "needs a letter or a digit"),
        ("reports.md", "Text", "uses the address reports/ itself"),
        ("posts/one two.md", "Text", "would both be at posts/one-two/"),
    ],
)
def test_a_mistake_is_named(project, name, text, message):
    project.write("content/posts/One-Two.md", "Text")
    project.write(f"content/{name}", text)
    with pytest.raises(InputError, match=message):
        read(project)


def test_a_shortcode_has_arguments_and_options():
    call = parse_call(r""" value fuel "log(hp) x" digits=2 caption="It's \"two\" $\beta$" unit='a b' """)
    assert call == (
        "value",
        ("fuel", "log(hp) x"),
        {"digits": "2", "caption": r"""It's "two" $\beta$""", "unit": "a b"},
    )


@pytest.mark.parametrize(
    ("inside", "message"),
    [('a b="c', "does not pair up"), ("a b=two words", "quotes around"), ("a b=1 b=2", "twice"), (" ", "no name")],
)
def test_a_malformed_shortcode_is_refused(inside, message):
    with pytest.raises(InputError, match=message):
        parse_call(inside)
