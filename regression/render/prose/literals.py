"""Sets aside what Markdown must not read, such as code and math, each piece with its line in the file."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from regression.errors import Place
from regression.render.prose.foreign import IN_PROSE

LITERAL = re.compile("\ufdd2(\\d+)\ufdd3")
"""Stands for a literal while Markdown is parsed, as embedding.MARK does for a shortcode."""

_MARGIN = r"(?:[ \t>]|(?:[-*+]|\d+[.)])[ \t])*+"
_SAME_PARAGRAPH = r"\n(?![ \t>]*(?:\n|[-*+] |\d+[.)] |\||#+ |:::|```|~~~))"
_IN_LINE = rf"(?:\\.|[^\\`\n]|{_SAME_PARAGRAPH})"
_IN_DISPLAY = r"(?:\\.|[^\\`\n]|\\?\n(?![ \t>]*\n))"
_KINDS_OF_BLOCK = {
    "fence": r"(?P<bar>`{3,}+(?!.*`)|~{3,}+).*(?s:.*?)\n[ \t>]*(?P=bar)[`~]*[ \t]*$",
    "open_fence": r"`{3,}+(?!.*`)|~{3,}",
    "colons": r":{3,}",
    "pause": r"\. \. \.[ \t]*$",
    "macro": r"\\(?:(?:re)?newcommand|DeclareMathOperator)[{\\].*\}[ \t]*$",
    "raw": r"<(?P<tag>pre|script|style|textarea)\b(?s:.*?)</(?P=tag)>",
}
"""These start a line, after the margin of any lists and quotations that they are in."""
_KINDS_IN_LINE = {
    "comment": r"<!--(?s:.*?)-->",
    "open_comment": r"<!--(?s:.*)",
    "code": rf"(?P<ticks>`++)(?:.|{_SAME_PARAGRAPH})+?(?<!`)(?P=ticks)(?!`)",
    "display": rf"\$\${_IN_DISPLAY}+?\$\$|\\\[{_IN_DISPLAY}+?\\\]"
    rf"|\\begin\{{(?P<environment>(?:equation|align|gather)\*?)\}}{_IN_DISPLAY}+?\\end\{{(?P=environment)\}}",
    "open_display": r"(?<!\S)(?:\$\$|\\\[)(?=[ \t]*\n)",
    # Pandoc's rule: no space just inside a dollar, and no digit after the last (a value counts as one).
    # Ours as well: no name just before the first, as in mtcars$mpg, and no price before such a name.
    "math": r"(?<![A-Za-z0-9\]$])(?<![A-Za-z0-9]_)\$(?!\s|\d[^$]*\s[\w.]+\$[A-Za-z])"
    rf"(?:(?!\$){_IN_LINE})+(?<![\s(])\$(?![\d\ufdd0])|\\\({_IN_LINE}+?\\\)",
    **IN_PROSE,
    "open_shortcode": r"\{\{<",
    "prose": r"\\.|`+|\]\([^\s)]*|://[^\s<>`|\]]*",  # escapes and addresses, in which no literal starts
}


def _any_of(kinds: dict[str, str]) -> str:
    return "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())


_ANY = re.compile(
    rf"^(?P<margin>{_MARGIN})(?:{_any_of(_KINDS_OF_BLOCK)})|(?=[<`$\\{{\[\]:@])(?:{_any_of(_KINDS_IN_LINE)})",
    re.MULTILINE,
)
_COMMENT = "\ufdd4"
# A comment takes its line along, so that it does not end a paragraph, a list or a table.
_COMMENT_WITH_LINE = re.compile(f"^[ \t>]*{_COMMENT}[ \t]*\n|{_COMMENT}", re.MULTILINE)


class Literal(NamedTuple):
    kind: str
    text: str
    """As typed, but for the margin."""
    place: Place


class Literals:
    def __init__(self, with_shortcodes: Callable[[str], str]) -> None:
        self._with_shortcodes = with_shortcodes
        self._found: list[Literal] = []

    def __getitem__(self, number: str) -> Literal:
        return self._found[int(number)]

    def __iter__(self) -> Iterator[Literal]:
        return iter(self._found)

    def marked(self, text: str, place: Place) -> str:
        """`text`, which starts at `place`, with a mark for each literal and without its comments."""
        text, line, position = re.sub("[\ufdd2-\ufdd4]", "\ufffd", text), place.line or 1, 0

        def mark(match: re.Match[str]) -> str:
            nonlocal line, position
            kind, margin = match.lastgroup or "", match["margin"] or ""
            if kind in ("prose", "comment"):
                return match[0] if kind == "prose" else _COMMENT
            line += self._with_shortcodes(text[position : match.start()]).count("\n")
            position = match.start()
            self._found.append(Literal(kind, _without_margin(match, kind), Place(place.file, line)))
            return f"{margin}\ufdd2{len(self._found) - 1}\ufdd3"

        return _COMMENT_WITH_LINE.sub("", _ANY.sub(mark, text))

    def as_typed(self, text: str) -> str:
        return LITERAL.sub(lambda mark: self[mark[1]].text, text)


def _without_margin(match: re.Match[str], kind: str) -> str:
    if "\n" not in match[kind]:
        return match[kind]
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start(kind)]
    margin = re.findall(_MARGIN, line)[0]
    # A list's marker is spaces on the lines below it.
    pattern = "".join(f"{character}?" for character in re.sub(r"[^>\t]", " ", margin))
    return re.sub(f"\n{pattern}", "\n", match[kind])
