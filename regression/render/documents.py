"""Reports, posts and plain pages before the site's layout is put around them."""

from datetime import date as Date
from typing import Literal

from msgspec import Struct

from regression.project.text import slugify

THUMBNAIL = "thumbnail.svg"
CARD = "card.png"


class Listing(Struct, frozen=True, kw_only=True):
    """What lists, feeds and headers say of a document."""

    kind: Literal["report", "post", "page"]
    folder: str
    title: str
    description: str
    date: Date | None
    author: str | None
    tags: tuple[str, ...]
    minutes: int
    draft: bool
    has_thumbnail: bool
    has_card: bool
    has_slides: bool


class Outline(Struct, frozen=True):
    """What the rest of the site needs of a document. It is small, because each build reads them all."""

    listing: Listing
    words: str
    """What search looks through."""
    files: tuple[str, ...]
    links: tuple[str, ...]
    """The local addresses that the author typed."""


class Heading(Struct, frozen=True):
    level: int
    id: str
    html: str


class Slide(Struct):
    heading: str = ""
    text: str = ""
    figure: str = ""


class Document(Struct, frozen=True, kw_only=True):
    outline: Outline
    lede: str
    """The description, if the author wrote it. One that we took from the body would say the same thing twice."""
    body: str
    contents: list[Heading]
    slides: list[Slide]
    once: str
    """What its fragments need one copy of on a page."""
    files: dict[str, bytes]


def tag_folder(tag: str) -> str:
    spelt = tag.replace("+", " plus ").replace("#", " sharp ")
    return f"tags/{slugify(spelt) or tag.encode().hex()[:40]}/"
