"""Puts the site's layout around documents and lists. Each function gives files by their path in the site."""

import json
import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from regression.project.specs import SiteSpec
from regression.render import markup
from regression.render.documents import Document, Listing, Outline
from regression.render.theme import Theme

Files = dict[str, bytes]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Link(Struct, frozen=True):
    title: str
    folder: str


class Frame(Struct, frozen=True):
    """What surrounds every page."""

    site: SiteSpec
    menu: list[Link]
    assets: dict[str, str]


class ListPage(Struct, frozen=True):
    folder: str
    tag: str | None
    entries: list[Listing]
    number: int
    count: int
    newer: str | None
    older: str | None


class Layout:
    def __init__(self, theme: Theme, frame: Frame) -> None:
        self.theme, self.frame = theme, frame

    def document(self, document: Document, targets: dict[str, str], newer: Link | None, older: Link | None) -> Files:
        """`targets` gives the path in the site for each address that the author typed."""
        listing = document.outline.listing
        context = {"page": listing, "document": document, "newer": newer, "older": older}
        pages = {listing.folder: "document.html"}
        if listing.has_slides:
            pages[f"{listing.folder}slides/"] = "slides.html"
        files = _beside(document)
        for folder, template in pages.items():
            files |= self._page(template, folder, relink=_relinker(document, targets, folder), **context)
        return files

    def entries(self, page: ListPage, intro: Document | None = None, targets: dict[str, str] | None = None) -> Files:
        if not intro:
            return self._page("list.html", page.folder, list=page, intro=None)
        relink = _relinker(intro, targets or {}, page.folder)
        return _beside(intro) | self._page("list.html", page.folder, list=page, intro=intro, relink=relink)

    def tags(self, counts: dict[str, int]) -> Files:
        return self._page("tags.html", "tags/", counts=counts)

    def search(self, index: str) -> Files:
        return self._page("search.html", "search/", index=index)

    def not_found(self, stylesheet: bytes) -> Files:
        """It is served at any depth, so it carries its own styles and its links are absolute."""
        root = self.frame.site.url or "/"
        return self._file("404.html", "404.html", folder=None, root=root, stylesheet=stylesheet.decode())

    def feed(self, entries: list[Listing]) -> Files:
        return self._file("feed.xml", "feed.xml", entries=entries)

    def sitemap(self, folders: list[str]) -> Files:
        return self._file("sitemap.xml", "sitemap.xml", folders=folders)

    def _page(self, template: str, folder: str, **context: Any) -> Files:
        return self._file(template, f"{folder}index.html", folder=folder, root=_root(folder), **context)

    def _file(self, template: str, path: str, **context: Any) -> Files:
        from regression.render.environment import environment, template_mistakes

        frame = self.frame
        shared = {"site": frame.site, "menu": frame.menu, "assets": frame.assets, "page": None}
        with template_mistakes(self.theme):
            text = environment(self.theme).get_template(template).render(shared | context)
        return {path: (_NOT_IN_XML.sub("", text) if path.endswith(".xml") else text).encode() + b"\n"}


def search_index(outlines: list[Outline]) -> bytes:
    """A script rather than JSON, because a page opened from disk may not fetch."""
    rows = [[(page := o.listing).folder, page.title, page.description, " ".join(page.tags), o.words] for o in outlines]
    return f"window.searchIndex={json.dumps(rows, ensure_ascii=False, separators=(',', ':'))};\n".encode()


def _root(folder: str) -> str:
    return "../" * folder.count("/")


def _beside(document: Document) -> Files:
    return {document.outline.listing.folder + name: content for name, content in document.files.items()}


def _relinker(document: Document, targets: dict[str, str], folder: str) -> Callable[[str], str]:
    """A function that makes the addresses in a piece of the document right for a page in `folder`."""
    up = _root(folder.removeprefix(document.outline.listing.folder))

    def address_for(typed: str) -> str:
        if typed in targets:
            return _root(folder) + targets[typed]
        return up + typed.removeprefix("./") if up and typed[:1] not in "#?" else typed

    return lambda html: markup.with_addresses(html, address_for)
