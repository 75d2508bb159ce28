"""How R rounds the columns of its tables of coefficients and of variance."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from regression.formula.deparse import escaped
from regression.formula.digits import format_numbers, number_text

STAR_LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_EPSILON = sys.float_info.epsilon

Cells = Sequence[float | None]  # None is R's NA


class Piece(NamedTuple):
    """A run of printed text. Spacing and headings have no role; `term` names the coefficient of a table's row."""

    text: str
    role: str | None = None
    term: str | None = None


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    role: str | None = None


def rounded_cells(values: Cells, decimals: int, digits: int, missing: str) -> list[str]:
    """Rounded to `decimals`, and given one layout."""
    texts = format_numbers((_round(value, decimals) for value in values if value is not None), digits)
    return _with_missing(values, [text.rjust(len("NA") * (None in values)) for text in texts], missing)


def cells_without_specks(values: Cells, kept_digits: int, digits: int) -> list[str]:
    """As after R's zapsmall(): every value is rounded to where the largest has `kept_digits` digits."""
    largest = max(sizes(values), default=1)
    return rounded_cells(values, math.floor(max(0, kept_digits - math.log10(largest)) + 0.5), digits, "")


def sizes(values: Iterable[float | None]) -> list[float]:
    return [abs(value) for value in values if value and math.isfinite(value)]


def p_value_cells(p_values: Cells, digits: int, missing: str) -> list[str]:
    """R's format.pval(): ordinary values share one layout, tiny ones another, and the tiniest show only a bound."""
    present = [p for p in p_values if p is not None]
    texts: dict[float, str] = {}
    for group in ([p for p in present if p >= 1e-4], [p for p in present if _EPSILON <= p < 1e-4]):
        texts.update(zip(group, format_numbers(group, digits), strict=True))
    width = max(map(len, texts.values()), default=0)
    bound_digits = max(1, digits - 2)
    if texts and bound_digits + 6 > width:
        bound_digits = max(1, min(bound_digits, width - 7))
    bound = ("<" if bound_digits == 1 and width <= 6 else "< ") + number_text(_EPSILON, bound_digits)
    return _with_missing(p_values, ["NaN" if math.isnan(p) else texts.get(p, bound) for p in present], missing)


def table_pieces(names: Sequence[str], columns: list[Column], p_values: Cells) -> list[Piece]:
    """Right-aligned columns after the rows' names, with stars and their legend where any p-value earns one."""
    has_stars = any(p is not None and p < 0.1 for p in p_values)
    if has_stars:
        stars = [_stars(p) for p in p_values]
        columns = [*columns, Column("", [mark.ljust(max(map(len, stars))) for mark in stars], "stars")]
    shown = list(map(escaped, names))
    name_width = max(map(display_width, shown))
    widths = [max(map(len, [column.heading, *column.cells])) for column in columns]
    headings = "".join(" " + column.heading.rjust(width) for column, width in zip(columns, widths, strict=True))
    pieces = [Piece(" " * name_width + headings + "\n")]
    for row, name in enumerate(names):
        pieces += [Piece(shown[row], "term", name), Piece(" " * (name_width - display_width(shown[row])))]
        for column, width in zip(columns, widths, strict=True):
            pieces += padded(" " + column.cells[row].rjust(width), column.role, name)
        pieces.append(Piece("\n"))
    return [*pieces, Piece("---\n"), Piece(STAR_LEGEND, "star_legend"), Piece("\n")] if has_stars else pieces


def padded(text: str, role: str | None, term: str | None = None) -> list[Piece]:
    """`text` with its role, and the spaces around it without."""
    if not text.strip():
        return [Piece(text)]
    before, core, after = text.partition(text.strip())
    return [Piece(before), Piece(core, role, term), Piece(after)]


def display_width(text: str) -> int:
    """The columns that `text` takes in a console, where a Chinese character takes two and an accent none."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text)


def _round(value: float, decimals: int) -> float:
    """R's round(). Unlike Python's it works in doubles, and the last bit settles ties when the result is printed."""
    scale = 10.0 ** min(decimals, 300)
    if not abs(value * scale) < 1e15:
        return value
    below = math.floor(value * scale)
    even_first = sorted((below, below + 1), key=lambda whole: whole % 2)
    return min((whole / scale for whole in even_first), key=lambda candidate: abs(candidate - value))


def _stars(p: float | None) -> str:
    return next((stars for limit, stars in _STARS if p is not None and p <= limit), " ")


def _with_missing(values: Cells, texts: list[str], missing: str) -> list[str]:
    remaining = iter(texts)
    return [missing if value is None else next(remaining) for value in values]
