"""Images' attributes and descriptions, and the figures that lone images become."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.attr_list import get_attrs
from markdown.extensions.toc import render_inner_html
from markdown.treeprocessors import Treeprocessor

_ATTRIBUTES = re.compile(r"\{([^{}]*)\}")
_NAMES = {"id": "id", ".": "class", "width": "width", "height": "height", "fig-alt": "alt"}


class Images(Treeprocessor):
    """An image alone in its paragraph is a figure, with its title or else its description as the caption."""

    def __init__(self, markdown: Markdown, as_words: Callable[[str], str]) -> None:
        super().__init__(markdown)
        self._as_words = as_words

    def run(self, root: Element) -> None:
        for parent in root.findall(".//img/.."):
            for image in parent.findall("img"):
                caption = image.get("title") or image.get("alt")
                _take_attributes(image)
                description = render_inner_html(self._phrase("p", image.get("alt", "")), self.md)
                image.set("alt", self._as_words(description))
                is_alone = len(parent) == 1 and not f"{parent.text or ''}{image.tail or ''}".strip()
                if caption and is_alone and parent.tag == "p":
                    self._make_figure(parent, image, caption)

    def _make_figure(self, paragraph: Element, image: Element, caption: str) -> None:
        paragraph.tag = "figure"
        image.attrib.pop("title", None)
        if "id" in image.attrib:
            paragraph.set("id", image.attrib.pop("id"))
        paragraph.append(self._phrase("figcaption", f'<span class="figure-number"></span> {caption}'))

    def _phrase(self, tag: str, text: str) -> Element:
        holder = Element("div")
        SubElement(holder, tag).text = text
        self.md.treeprocessors["inline"].run(holder)
        return holder[0]


def _take_attributes(image: Element) -> None:
    """Reads pandoc's `{#id .class width=50%}` after it."""
    if braces := _ATTRIBUTES.match(image.tail or ""):
        image.tail = braces.string[braces.end() :]
        for key, value in get_attrs(braces[1]):
            if key in _NAMES and value:
                image.set(_NAMES[key], f"{image.get('class', '')} {value}".strip() if key == "." else value)
