"""Makes text fit. The reader's browser picks the font, so widths are generous estimates."""

import unicodedata

# On a phone the stylesheet enlarges text to this size. Every layout leaves room for it.
LARGEST_FONT = 35
LINE_HEIGHT = 40


def width(text: str) -> float:
    return LARGEST_FONT * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in " .,:;'|!iIjlft()[]/r-":
        return 0.38
    if character.isascii():
        return 0.98 if character in "mwMW@%" else 0.76 if character.isupper() else 0.64
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.1
    return 1.0 if character.isupper() or character in "…—жмшщыюфω" else 0.76


def _fitting(text: str, room: float) -> int:
    """How many characters of `text` fit."""
    used = 0.0
    for count, character in enumerate(text):
        used += width(character)
        if used > room:
            return count
    return len(text)


def shorten(text: str, room: float) -> str:
    """Cuts from the middle, since long names often differ only at the end."""
    if _fitting(text, room) == len(text):
        return text
    room -= width("…")
    head, tail = _fitting(text, 0.6 * room), _fitting(text[::-1], 0.4 * room)
    return f"{text[:head].rstrip()}…{text[len(text) - tail :].lstrip()}"


def wrap(text: str, room: float, most: int = 3) -> list[str]:
    rest, lines = " ".join(text.split()), list[str]()
    while len(lines) < most - 1 and (end := _fitting(rest, room)) < len(rest):
        space = rest.rfind(" ", 0, end + 1)
        end = space if space > end / 3 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shorten(rest, room)] if rest else lines
