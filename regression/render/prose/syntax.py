"""CommonMark, and what we add to it: tables, footnotes, math, boxes and shortcodes on a line of their own."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin

from regression.render.prose.embedding import MARK

_INSIDE = r"(?:\\.|[^\\$`])+?"
_DISPLAY_MATH = re.compile(r"\$\$((?:\\.|[^\\`])+?)\$\$|\\\[((?:\\.|[^\\`])+?)\\\]", re.DOTALL)
# Pandoc's rule: no space just inside a dollar, and no digit after the last (a value counts as one).
# Ours as well: no name just before the first, as in mtcars$mpg, and no price before such a name.
_INLINE_MATH = re.compile(
    rf"(?<![A-Za-z0-9_\]$])\$(?!\s|\d[^$]*\s[\w.]+\$[A-Za-z])({_INSIDE})(?<![\s(])\$(?![\d\ufdd0])"
    r"|\\\(((?:\\.|[^\\`])+?)\\\)",
    re.DOTALL,
)
_INTERRUPTS: dict = {"alt": ["paragraph", "reference", "blockquote", "list"]}


@cache
def parser() -> MarkdownIt:
    # Of the typographer only the quotes: its other rule would turn "(r)" into a trademark sign.
    markdown = MarkdownIt("commonmark", {"typographer": True, "xhtmlOut": False})
    markdown.enable(["table", "strikethrough", "smartquotes"])
    markdown.use(footnote_plugin)
    markdown.use(attrs_plugin, after=("image",), allowed=("id", "class", "width", "height"))
    markdown.use(container_plugin, "box", validate=lambda *_: True)
    markdown.inline.ruler.before("escape", "math", _math_in_line)
    markdown.block.ruler.before("table", "math", _math_block, _INTERRUPTS)  # type: ignore[arg-type]
    markdown.block.ruler.before("table", "shortcode", _shortcode_block, _INTERRUPTS)  # type: ignore[arg-type]
    return markdown


def _math_in_line(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    display = _DISPLAY_MATH.match(state.src, state.pos, state.posMax)
    match = display or _INLINE_MATH.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content = match[1] or match[2]
        token.meta = {"display": bool(display), "lines_down": state.src.count("\n", 0, state.pos)}
    state.pos = match.end()
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _math_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Display math is a block, so that a line of it that starts with + or - starts no list."""
    text = _line(state, first)
    if state.is_code_block(first) or not text.startswith(("$$", "\\[")):
        return False
    last = first
    while not (match := _DISPLAY_MATH.match(text)):
        last += 1
        if last >= end or state.isEmpty(last):
            return False
        text += "\n" + _line(state, last)
    if match.end() < len(text):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.map, token.meta = match[1] or match[2], [first, last + 1], {"display": True}
        state.line = last + 1
    return True


def _shortcode_block(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    mark = MARK.fullmatch(_line(state, line))
    if not mark or state.is_code_block(line) or not state.env["embedder"].fragment(mark).block:
        return False
    if not silent:
        token = state.push("html_block", "", 0)
        token.content, token.map = mark[0] + "\n", [line, line + 1]
        state.line = line + 1
    return True
