"""Finds the header among a file's first rows, past any titles, and the row of units below it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, zip_longest

from regression.data.dates import is_date
from regression.data.grid import Grid, Header
from regression.data.marks import is_blank, is_comment, is_missing
from regression.data.numerals import is_unit, numeral_of
from regression.dataset import Dataset
from regression.errors import InputError

SAMPLE_ROWS = 100
_MOST_TITLES = 10_000
_UNIT_LIKE = re.compile(
    r"[(\[].*[)\]]|in \S+|\w+/\w+|.*[°%²³^].*|units?|count|number|percent|dollars|euros?|inches|pounds|degrees.*"
    r"|(?:kilo|centi|milli)?(?:gram|met(?:er|re)|lit(?:er|re))s?|celsius|1,?000 ?\D+|[CF]",
    re.I,
)


def folded(name: str) -> str:
    """A name without its case, padding and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    form = numeral_of(cell)
    return (not form.unit or is_unit(form.unit)) if form else is_date(cell)


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def usual_width(counts: list[int]) -> int:
    """The width of the rows that hold the most cells beyond a first one."""
    tally = Counter(counts)
    widths = [width for width, rows in tally.items() if rows > 1 and (width > 1 or len(tally) == 1)]
    if not widths or tally[1] > 5 * (len(counts) - tally[1]):
        return max(tally, key=lambda width: (tally[width], width), default=0)
    return max(widths, key=lambda width: width * tally[width])


def header_of(grid: Grid, options: Dataset) -> Header:
    rows = grid.rows(range(min(len(grid), _MOST_TITLES)))
    first = []
    for row in rows:
        first.append(row)
        if not is_blank(row) and not is_comment(row[0]):
            break
    header = find_header([*first, *islice(rows, SAMPLE_ROWS)], at_top=options.skip is not None)
    if not header:
        past = f' below the {options.skip} lines that "skip" passes over' if options.skip else ""
        raise InputError(f"{options.path.name} is empty{past}.")
    return header


def find_header(rows: list[list[str]], at_top: bool = False) -> Header | None:
    """`at_top` says that the user has skipped the titles. Without a row that is not blank, there is no header."""
    used = [index for index, row in enumerate(rows) if not is_blank(row)]
    if not used:
        return None
    plain = [index for index in used if not is_comment(rows[index][0])] or used
    width = usual_width([filled(rows[index]) for index in plain])
    wide = [index for index in used if 2 * filled(rows[index]) > width]
    valued = _valued([rows[index] for index in wide if index in plain][-max(10, min(30, 3000 // max(width, 1))) :])
    row = used[0] if at_top else _header_row(rows, wide, valued, width)
    below = [index for index in used if index > row]
    has_units = len(below) > 1 and (_is_units_row(rows[below[0]], valued) or _has_only_words(rows[below[0]], valued))
    units_row = below.pop(0) if has_units else None
    units = [] if units_row is None else [_bare_unit(cell) for cell in rows[units_row]]
    return Header(rows[row], row, units_row, units, valued, [rows[index] for index in below])


def _valued(rows: list[list[str]]) -> frozenset[int]:
    columns = ([cell for cell in column if not is_missing(cell)] for column in zip_longest(*rows, fillvalue=""))
    return frozenset(index for index, cells in enumerate(columns) if 2 * sum(map(is_value, cells)) >= len(cells) > 0)


def _valued_cells(row: list[str], valued: frozenset[int]) -> Iterator[str]:
    return (cell for column, cell in enumerate(row) if column in valued and not is_missing(cell))


def _count(row: list[str], valued: frozenset[int]) -> tuple[int, int]:
    """The values and the words that a row has in the columns of values."""
    cells = list(_valued_cells(row, valued))
    values = sum(map(is_value, cells))
    return values, len(cells) - values


def _header_row(rows: list[list[str]], wide: list[int], valued: frozenset[int], width: int) -> int:
    def is_data(index: int) -> bool:
        values, words = _count(rows[index], valued)
        return (values > words or not valued) and not is_comment(rows[index][0]) and not rows[index][0].endswith(":")

    def merit(index: int) -> tuple[object, ...]:
        row = rows[index]
        values, words = _count(row, valued)
        return (
            words > 0 and not values,
            not _is_units_row(row, valued) or is_blank(rows[index - 1]),
            not is_comment(row[0]) and not row[0].endswith(":"),
            len(set(row[1:]) - {""}) + bool(row[0]) / 2,
            -values,
            # A blank line parts a title from the table, but seldom a header from its rows.
            not any(is_blank(between) for between in rows[index:start]),
        )

    wide = _past_preface(rows, wide, valued)
    start = next(filter(is_data, wide), wide[-1])
    above = [
        index
        for index in wide
        if index < start
        and (filled(rows[index]) >= width or not (is_comment(rows[index][0]) or _count(rows[index], valued)[0]))
    ]
    return max(above, key=merit, default=start)


def _past_preface(rows: list[list[str]], wide: list[int], valued: frozenset[int]) -> list[int]:
    """Drops keys and values, such as "Year,2024", that are narrower than a header or parted from it by a blank line."""
    for position, index in enumerate(wide[1:-1], 1):
        row = rows[index]
        if any(map(is_value, _valued_cells(row, valued))):
            continue
        is_after_gap = is_blank(rows[index - 1])
        if (
            any(_valued_cells(row, valued))
            and (is_after_gap or not _is_units_row(row, valued))
            and not is_comment(row[0])
        ):
            preface = [rows[earlier] for earlier in wide[:position]]
            names = {folded(cell) for cell in row if cell}
            repeats = any(len(names.intersection(map(folded, earlier))) > (len(names) > 1) for earlier in preface)
            widest = max(map(filled, preface))
            is_parted = is_after_gap and widest == 2 and 2 * position < len(wide)
            if (is_parted or widest < filled(row)) and not repeats and filled(row) >= filled(rows[wide[position + 1]]):
                return wide[position:]
    return wide


def _is_units_row(row: list[str], valued: frozenset[int]) -> bool:
    cells = list(_valued_cells(row, valued))
    units = [cell for cell in cells if is_unit(cell) or _UNIT_LIKE.fullmatch(cell)]
    if any(is_value(cell) and not cell.startswith(("1000 ", "1,000 ")) for cell in cells):
        return False
    return 2 * len(units) >= len(cells) > 0


def _has_only_words(row: list[str], valued: frozenset[int]) -> bool:
    """Whether a row has a word over every column of values and nothing else, as units that are not known here do."""
    worded = {column for column, cell in enumerate(row) if not is_missing(cell)}
    return worded == valued and len(set(row) - {""}) > 1 and not re.search(r"\d", "".join(row))


def _bare_unit(cell: str) -> str:
    return "" if is_missing(cell) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", cell).removeprefix("in ")
