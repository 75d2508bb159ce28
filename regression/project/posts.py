"""The Markdown files in content/ to specs."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

from regression.errors import InputError, Mistakes, Place
from regression.project.convert import Converter, keys_of
from regression.project.specs import PostSpec
from regression.project.text import read_text, slugify
from regression.project.yaml_nodes import compose

_RESERVED = ("assets", "files", "page", "posts", "reports", "search", "tags")
_OPENING = re.compile(r"\s*---+[ \t]*$", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
# Front matter that went astray would be read as prose, and its "draft: true" would be published.
_KEY = rf"(?:{'|'.join(keys_of(PostSpec))})(?::| =) "
_UNFENCED = re.compile(rf"\s*(?:[-+–—]+\s+)?{_KEY}")
_LATE = re.compile(rf"(?:(?!```|~~~).*\n)+?(?=---+[ \t]*\n{_KEY})")


def read_posts(content: Path, mistakes: Mistakes) -> tuple[PostSpec, ...]:
    """The sound posts and plain pages, drafts included."""
    posts: dict[str, PostSpec] = {}
    for kind, path, name in _sources(content):
        with mistakes.gather():
            post = _read(kind, path, name, mistakes)
            if (first := posts.setdefault(post.folder, post)) is not post:
                raise InputError(f"{path}: This file and {first.path} would both be at {post.folder}. Rename one.")
    for path in _notebooks(content):
        # One that was knitted to Markdown, or that a post offers for download, is there on purpose.
        if not path.with_suffix(".md").exists() and not any(path.name in post.markdown for post in posts.values()):
            remedy = (
                f'Rename it {path.stem}.md, with shortcodes for its results, or start its name with "_" to skip it.'
            )
            mistakes.add(Place(str(path)), f"Posts are Markdown, and their code is never run. {remedy}")
    return tuple(posts.values())


def _notebooks(content: Path) -> list[Path]:
    found = [path for stem in ("*", "posts/*", "posts/[!._]*/index") for path in content.glob(f"{stem}.[qQrR]md")]
    return sorted(path for path in found if path.name[0] not in "._" and path.stem != "README")


def _sources(content: Path) -> list[tuple[Literal["post", "page"], Path, str]]:
    found: list[tuple[Literal["post", "page"], Path, str]] = []
    found += [("page", path, path.stem) for path in sorted(content.glob("*.[mM][dD]"))]
    found += [("post", path, path.stem) for path in sorted(content.glob("posts/*.[mM][dD]"))]
    found += [("post", path, path.parent.name) for path in sorted(content.glob("posts/*/index.md"))]
    return [(kind, path, name) for kind, path, name in found if name[0] not in "._" and name != "README"]


def _read(kind: Literal["post", "page"], path: Path, name: str, mistakes: Mistakes) -> PostSpec:
    slug = slugify(name)
    if not slug:
        raise InputError(f"{path}: This file's name needs a letter or a digit, to make an address from.")
    if kind == "page" and slug in _RESERVED:
        raise InputError(f"{path}: The site uses the address {slug}/ itself. Rename this file.")
    front_matter, markdown = _split(read_text(path), str(path))
    converter = Converter(front_matter, str(path), mistakes)
    values, places = converter.keys(compose(front_matter, str(path)), PostSpec, "the front matter")
    if (kind, slug) == ("page", "index") and values.get("slides"):
        raise InputError(f"{places['slides']}: The home page cannot be a deck. Move this text to a post.")
    with suppress(ValueError):
        values.setdefault("date", date.fromisoformat(name[:10]))
    places[""] = Place(str(path), 1)
    return PostSpec(kind=kind, slug=slug, path=path, markdown=markdown, places=places, **values)


def _split(text: str, file: str) -> tuple[str, str]:
    """The front matter and the Markdown, each on the lines that it has in the file."""
    opening = _OPENING.match(text)
    if not opening:
        if _UNFENCED.match(text):
            raise InputError(f"{Place(file, 1)}: Front matter needs a line of --- above it and below it.")
        if above := _LATE.match(text):
            line = above[0].count("\n") + 1
            raise InputError(f"{Place(file, line)}: Front matter must come first in the file.")
        return "", text
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        raise InputError(f"{Place(file, 1)}: The front matter has no closing line of ---.")
    front_matter = "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
    return front_matter, "\n" * front_matter.count("\n") + text[closing.end() :]
