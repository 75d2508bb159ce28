"""Cuts a post's HTML into slides."""

import re
from collections.abc import Iterator
from math import ceil

from regression.render import markup
from regression.render.documents import Slide

# What slides.css has room for. The deck's script shrinks a slide where this estimate falls short.
_LINES = 15.5
_LINES_ABOVE_PANELS = 4.5
_LETTERS_IN_LINE = 85
_LETTERS_BESIDE_FIGURE = 32


def cut_into_slides(html: str) -> list[Slide]:
    """A slide starts at each heading and each break, and wherever the last one is full."""
    slides = [Slide()]
    for block in _parts(html):
        slide = slides[-1]
        if re.match(r"<h[1-3]\b", block):
            slides.append(Slide(heading=block))
            continue
        is_break, is_figure = block.startswith("<hr"), block.startswith("<figure")
        if (slide.text or slide.figure) and (is_break or not _has_room(slide, block, is_figure)):
            slide = Slide(heading=_repeated(slide.heading))
            slides.append(slide)
        if is_figure:
            slide.figure = block
        elif not is_break:
            slide.text += block
    return [slide for slide in slides if slide != Slide() and (slide.text or slide.figure or " id=" in slide.heading)]


def _parts(html: str) -> Iterator[str]:
    """The blocks, with sections opened up so that a generated one can run over several slides."""
    for block in markup.blocks(html):
        if block.startswith('<section class="footnotes"'):
            yield from ('<h2 id="slide_notes">Notes</h2>', block)
        elif block.startswith("<section"):
            yield from _parts(block.partition(">")[2].removesuffix("</section>"))
        elif block.startswith("<hr"):
            yield from filter(None, re.split(r"(<hr\b[^>]*>)\s*", block))
        else:
            yield block


def _repeated(heading: str) -> str:
    return re.sub(r'\sid="[^"]*"', "", heading)


def _has_room(slide: Slide, block: str, is_figure: bool) -> bool:
    if is_figure and slide.figure:
        return False
    text = slide.text if is_figure else slide.text + block
    figure = block if is_figure else slide.figure
    if not figure or "panels several" in figure:
        return _lines(text, _LETTERS_IN_LINE) <= (_LINES_ABOVE_PANELS if figure else _LINES)
    is_wide = "<table" in text or "<pre" in text
    return not is_wide and _lines(text, _LETTERS_BESIDE_FIGURE) <= _LINES


def _lines(html: str, letters: int) -> float:
    total = 0.0
    for block in markup.blocks(html):
        if block.startswith("<details"):
            total += 1
        elif block.startswith('<p class="note"'):
            total += 0.4 * len(markup.plain_text(block)) / letters + 1
        elif "<pre" in block:
            total += 0.72 * block.count("\n") + 2
        elif "<table" in block:
            total += block.count("<tr") + 1
        else:
            pieces = re.split(r"</li>|</p>", block)
            total += sum(ceil(len(markup.plain_text(piece)) / letters) for piece in pieces) + 0.5
            total += block.count('display="block"') + block.count("<mtr")
    return total
