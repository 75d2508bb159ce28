"""The blocks that Python-Markdown lacks or reads unlike pandoc. It wants a list's parts indented by four spaces."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor

from regression.errors import InputError, located
from regression.render.prose.boxes import ALERT, CALLOUTS, Box, callout, read_box
from regression.render.prose.embedding import MARK, Embedder
from regression.render.prose.literals import LITERAL, Literal, Literals

BARE = "lmsite-bare"
"""The tag of an element whose content stands in the page with nothing around it."""

_ITEM = re.compile(r"(?! *([-*])(?: *\1){2,} *$)(?P<indent> {0,3})(?:[-*+]|(?P<number>\d{1,9})[.)])(?: {1,4}|$)")
_NOTE = re.compile(r"(?P<indent> {0,3})\[\^(?P<name>[^\]\s]+)\]: *")
_HEADING_OR_RULE = re.compile(r"#{1,6} |>|([-*_])(?: *\1){2,} *$")


class Blocks(BlockProcessor):
    """Lists, footnotes' texts, boxes, and literals and shortcodes on a line of their own. Each ends a paragraph."""

    def __init__(self, parser: BlockParser, literals: Literals, embedder: Embedder, edition: str) -> None:
        super().__init__(parser)
        self.literals, self.embedder, self.edition = literals, embedder, edition
        self.notes: dict[str, str] = {}

    def test(self, parent: Element, block: str) -> bool:
        return any(self._starts_block(line, index > 0) for index, line in enumerate(block.split("\n")))

    def run(self, parent: Element, blocks: list[str]) -> None:
        lines = _Lines(blocks)
        before: list[str] = []
        while not self._starts_block(lines.next, bool(before)):
            before.append(lines.take())
        self._parse(parent, before)
        if _ITEM.match(lines.next):
            self._list(parent, lines)
        elif note := _NOTE.match(lines.next):
            self.notes[note["name"]] = "\n".join(self._item(note, lines, width=4))
        elif alert := ALERT.match(lines.next):
            quoted = [re.sub("^ *> ?", "", line) for line in lines.take_paragraph()]
            self._parse(callout(parent, Box(alert[1].lower(), alert[2])), quoted[1:])
        elif colons := self._colons(lines.next):
            with self.embedder.mistakes.gather(), located(colons[0].place):
                self._box(parent, lines, *colons)
        else:
            SubElement(parent, BARE).text = lines.take().strip()
        lines.put_back()

    def _parse(self, parent: Element, lines: list[str]) -> None:
        self.parser.parseChunk(parent, "\n".join(lines).rstrip())

    def _starts_block(self, line: str, in_paragraph: bool) -> bool:
        if item := _ITEM.match(line):
            # A wrapped sentence may start a line with a year and a full stop.
            return not in_paragraph or (item["number"] in (None, "1") and item.end() < len(line))
        if mark := MARK.fullmatch(line.strip()):
            return self.embedder.fragment(mark).block
        if (mark := LITERAL.fullmatch(line.strip())) and self.literals[mark[1]].kind in ("fence", "raw", "display"):
            return True
        return bool(_NOTE.match(line) or ALERT.match(line) or self._colons(line))

    def _list(self, parent: Element, lines: "_Lines") -> None:
        items: list[list[str]] = []
        numbers: list[str | None] = []
        while (item := _ITEM.match(lines.next)) and all(bool(item["number"]) == bool(n) for n in numbers[:1]):
            numbers.append(item["number"])
            items.append(self._item(item, lines, width=item.end()))
        listing = SubElement(parent, "ol" if numbers[0] else "ul")
        if numbers[0] and int(numbers[0]) != 1:
            listing.set("start", str(int(numbers[0])))
        is_tight = not any(text[1:] and not text[-1] for text in items[:-1])
        for text in items:
            self._parse(entry := SubElement(listing, "li"), text)
            if is_tight and len(paragraphs := entry.findall("p")) == 1:
                paragraphs[0].tag = BARE

    def _item(self, marker: re.Match[str], lines: "_Lines", width: int) -> list[str]:
        """Its lines without their indent, which may be anything from two spaces to `width`."""
        taken, least = [lines.take()[marker.end() :]], len(marker["indent"]) + 2
        while lines:
            line = lines.next
            indent = len(line) - len(line.lstrip(" "))
            if indent >= least:
                width = min(width, indent)
            elif line and (not taken[-1] or _HEADING_OR_RULE.match(line) or self._starts_block(line, False)):
                break
            taken.append(lines.take()[min(width, indent) :])
        return taken

    def _colons(self, line: str) -> tuple[Literal, str] | None:
        """The colons that open or close a box, and what follows them."""
        mark = LITERAL.match(line := line.strip())
        if mark and self.literals[mark[1]].kind == "colons":
            return self.literals[mark[1]], line[mark.end() :].rstrip(": ")
        return None

    def _box(self, parent: Element, lines: "_Lines", colons: Literal, opening: str) -> None:
        lines.take()
        if not opening:
            raise InputError(f"This {colons.text} closes nothing.")
        inside, depth = [], 1
        while depth and lines:
            inside.append(lines.take())
            if inner := self._colons(inside[-1]):
                depth += 1 if inner[1] else -1
        box = read_box(opening)
        if depth:
            raise InputError(f"This box has no closing line of {colons.text}.")
        if box.kind in CALLOUTS:
            text = "\n".join(inside[:-1])
            if not box.title and (heading := re.match(r"\s*#{1,6} +(.*)", text)):  # as in Quarto
                box, text = box._replace(title=heading[1]), text[heading.end() :]
            self._parse(callout(parent, box), [text])
        elif box.kind == self.edition:
            self._parse(parent, inside[:-1])


class Html(BlockProcessor):
    """A paragraph of HTML. As in pandoc, the text between its tags is Markdown."""

    def test(self, parent: Element, block: str) -> bool:
        return self._start(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        start = self._start(block)
        self.parser.parseBlocks(parent, [block[:start].rstrip()])
        SubElement(parent, BARE).text = block[start:].strip()

    def _start(self, block: str) -> int | None:
        tags = re.finditer(r"^ *</?(\w+)(?=[\s/>])", block, re.MULTILINE)
        return next((tag.start() for tag in tags if self.parser.md.is_block_level(tag[1])), None)


class Caption(BlockProcessor):
    """Pandoc's `: Caption` or `Table: Caption`, below a table."""

    def test(self, parent: Element, block: str) -> bool:
        return block.startswith((": ", "Table: ")) and len(parent) > 0 and parent[-1].tag == "table"

    def run(self, parent: Element, blocks: list[str]) -> None:
        caption = Element("caption")
        caption.text = blocks.pop(0).partition(":")[2].strip()
        parent[-1].insert(0, caption)


class _Lines:
    """Reads the parser's queue of blocks by the line, and no further than is needed."""

    def __init__(self, blocks: list[str]) -> None:
        self._blocks = blocks
        self._lines = blocks.pop(0).split("\n")[::-1]

    def __bool__(self) -> bool:
        return bool(self._lines)

    @property
    def next(self) -> str:
        return self._lines[-1] if self._lines else ""

    def take(self) -> str:
        line = self._lines.pop()
        if not self._lines and self._blocks:
            self._lines = [*self._blocks.pop(0).split("\n")[::-1], ""]
        return line

    def take_paragraph(self) -> Iterator[str]:
        while self.next:
            yield self.take()

    def put_back(self) -> None:
        self._blocks.insert(0, "\n".join(self._lines[::-1]).lstrip("\n"))
