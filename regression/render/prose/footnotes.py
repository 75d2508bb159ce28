"""Footnotes. Python-Markdown's own would publish those that nothing refers to, such as the other edition's."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

_REFERENCE = re.compile(r"(?<!\\)(?:\[\^(?P<name>[^\]\s]+)\]|\^\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])+)\])")


class Footnotes(Treeprocessor):
    """Numbers each `[^name]` and `^[text]` in the order of reading, and lists their texts at the end."""

    def __init__(self, markdown: Markdown, notes: dict[str, str]) -> None:
        super().__init__(markdown)
        self._notes = notes
        self._numbers: dict[str, int] = {}
        self._uses: Counter[int] = Counter()
        self._list = Element("ol")

    def run(self, root: Element) -> None:
        self._refer_within(root)
        for note in self._list:  # it grows, where one note refers to another
            self._refer_within(note)
        if len(self._list):
            SubElement(root, "hr", {"class": "footnotes-sep"})
            SubElement(root, "section", {"class": "footnotes"}).append(self._list)

    def _refer_within(self, parent: Element) -> None:
        for element in parent.iter():
            if element.text and "^" in element.text and element.tag != "code":
                element.text = _REFERENCE.sub(self._reference, element.text)

    def _reference(self, match: re.Match[str]) -> str:
        text = match["text"] or self._notes.get(match["name"])
        if text is None:
            return match[0]
        if match[0] not in self._numbers:
            self._numbers[match[0]] = len(self._list) + 1
            self._add(text, len(self._list) + 1)
        number = self._numbers[match[0]]
        self._uses[number] += 1
        name = f"fnref{number}" + (f"-{self._uses[number]}" if self._uses[number] > 1 else "")
        return self.md.htmlStash.store(
            f'<sup class="footnote-ref"><a href="#fn{number}" id="{name}">{number}</a></sup>'
        )

    def _add(self, text: str, number: int) -> None:
        note = SubElement(self._list, "li", id=f"fn{number}")
        self.md.parser.parseChunk(note, text)
        last = note[-1] if len(note) and note[-1].tag == "p" else SubElement(note, "p")
        back = f'<a href="#fnref{number}" class="footnote-backref" aria-label="Back to the text">↩\ufe0e</a>'
        last.text = f"{(last.text or '').rstrip()} {self.md.htmlStash.store(back)}"
