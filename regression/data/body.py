"""Sorts the rows below the header into data and the rest: empty rows, notes, repeated headers and totals."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from regression.data.cells import excerpt
from regression.data.grid import Grid, Header
from regression.data.header import filled, folded, is_value
from regression.data.marks import is_blank, is_comment, is_missing
from regression.data.summary_words import summary_kind
from regression.data.survey import Labels, survey
from regression.errors import InputError

_MOST_NOTES = 200
_MOST_SPARE_CELLS = 10
_NOTE = re.compile(
    r"(?:data )?(?:sources?|notes?|quelle|fuente|fonte|hinweis|anmerkung|remarque|nota)\b ?:|©|copyright\b|[*†]+ ?\w"
    r"|\(\d+ rows?\b"
    r"|(?:generated|exported|downloaded|retrieved|printed|last updated)(?: on| at| by| from|:| \d)",
    re.I,
)


@dataclass
class Body:
    grid: Grid
    header: Header
    where: Callable[[int], str]  # for a row of the grid
    kept: np.ndarray = field(init=False)
    aside: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    labels: Labels = field(default_factory=dict)
    unused: set[int] = field(default_factory=set)  # columns with nothing in them

    def __post_init__(self) -> None:
        self.kept = np.ones(len(self.grid), bool)
        self.kept[: (self.header.units_row or self.header.row) + 1] = False

    @property
    def end(self) -> int:
        """The position past the last kept row."""
        return self.kept.tobytes().rfind(True) + 1

    def set_aside(self, kind: str, position: int) -> None:
        self.kept[position] = False
        self.aside[kind].append(position)

    def sort_rows(self) -> None:
        self._drop_notes()
        self._drop_ragged()
        for position, row in self._each(self.survey()):
            if kind := self._kind(row):
                self.set_aside(kind, position)
        self._check_spill()

    def _each(self, positions: np.ndarray) -> zip:
        return zip(positions.tolist(), self.grid.rows(positions), strict=True)

    def _values(self, row: list[str]) -> int:
        return sum(is_value(cell) for column, cell in enumerate(row) if column in self.header.valued)

    def _kind(self, row: list[str]) -> str | None:
        """What a row is, if it is no data wherever it stands."""
        if is_blank(row):
            return "empty"
        if _same_cells(row, self.header.names) or (self.header.units and _same_cells(row, self._units_cells())):
            return "header"
        is_ragged = len(row) != len(self.header.names)
        if is_comment(row[0]) and (0 in self.header.valued or filled(row) == 1 or is_ragged):
            return "note"
        return None

    def _units_cells(self) -> list[str]:
        return next(self.grid.rows([self.header.units_row or 0]))

    def _drop_notes(self) -> None:
        """Notes are the last rows. A row that could be data with a fault in it is left to be refused."""
        first = int(self.kept.argmax()) if self.kept.any() else len(self.kept)
        tail: list[tuple[int, list[str]]] = []
        for position, row in self._each(np.arange(len(self.kept) - 1, max(first, len(self.kept) - _MOST_NOTES), -1)):
            tail.append((position, row))
            values = self._values(row)
            if values and (filled(row) > 2 or values == len(row)) and not _NOTE.match(row[0]):
                break
        gaps = [position for position, row in tail if is_blank(row)]
        for position, row in tail:
            if is_blank(row) or is_comment(row[0]):
                continue
            if not self._is_note(row, after_gap=any(gap < position for gap in gaps)):
                break
            self.set_aside("note", position)

    def _is_note(self, row: list[str], after_gap: bool) -> bool:
        column, text = next((column, cell) for column, cell in enumerate(row) if cell)
        if is_value(text) or is_missing(text) or self._kind(row) or (summary_kind(text) and self._values(row)):
            return False
        if _NOTE.match(text) and (filled(row) <= 2 or not self._values(row)):
            return True
        is_prose = " " in text and sum(map(str.isalpha, text)) > 5
        is_ragged, is_among_values = len(row) != len(self.header.names), column in self.header.valued
        if len(self.header.names) == 1:
            return is_among_values and (after_gap or ":" in text)
        if not self._values(row):
            is_alone = filled(row) == 1 and not any(self.header.names[:column])
            return (is_alone and (is_prose or "=" in text)) or (after_gap and (is_alone or is_prose or is_ragged))
        is_pair = filled(row) == 2 and (is_ragged or is_among_values)
        return text.endswith(":") or (is_pair and ((after_gap and not re.search(r"\d", text)) or ": " in text))

    def _drop_ragged(self) -> None:
        names = self.header.names
        uneven, widths = self.grid.uneven(self.kept, len(names))
        named = max(column for column, name in enumerate(names) if name) + 1
        # Spare separators that many rows share are a habit of the program that wrote them, and not a slip.
        common = np.bincount(widths) > max(1, int(np.count_nonzero(self.kept)) // 20)
        for position, row in self._each(uneven):
            if kind := self._kind(row):
                self.set_aside(kind, position)
            elif len(row) >= named and not any(row[named:]) and (common[len(row)] or self._is_harmless(row, named)):
                continue
            elif len(row) < named and summary_kind(row[0]):
                self.set_aside("total", position)
            else:
                raise self._ragged(position, row, len(names))

    def _is_harmless(self, row: list[str], named: int) -> bool:
        """A spare separator after digits may be the trace of an unquoted 12,5 before an empty last cell."""
        spare = len(row) - len(self.header.names)
        return spare < 0 or (spare < _MOST_SPARE_CELLS and not row[named - 1][:1].isdigit())

    def _ragged(self, position: int, row: list[str], width: int) -> InputError:
        if len(row) > width:
            remedy = "Put quotes around a cell that holds the separator, as a number with a comma may."
        else:
            remedy = "Give a missing value an empty cell, and start a comment with #."
        return InputError(
            f'{self.where(position)}: the row that starts with "{excerpt(row[0])}" has {len(row)} '
            f"cell{'s' * (len(row) > 1)}, but the header on line {self.grid.line(self.header.row)} has {width}. "
            f'{remedy} If the header or the separator is another, set the dataset\'s "skip" or "separator".'
        )

    def _check_spill(self) -> None:
        """A stray number just past the last name is what a spreadsheet makes of a row with a cell too many."""
        names = self.header.names
        past = max(column for column, name in enumerate(names) if name) + 1
        if past == len(names) or past in self.unused or not self.kept.any():
            return
        spilled = np.flatnonzero(self.kept)[self.grid.text(past, self.kept).to_numpy() != ""]
        if 5 * len(spilled) <= np.count_nonzero(self.kept):
            for position, row in self._each(spilled):
                if is_value(row[past]) and all(row[past - 2 : past]) and not any(row[past + 1 :]):
                    raise self._ragged(position, row[: past + 1], past)

    def survey(self) -> np.ndarray:
        """Loads the cells, notes the labels that may mark totals, and gives the rows that may be no data."""
        found = survey(self.grid.load(self.kept, self.header), self.header)
        self.unused = found.unused
        if not found.labels and not len(found.suspects):
            return found.suspects
        positions = np.flatnonzero(self.kept)
        self.labels = {key: positions[rows] for key, rows in found.labels.items()}
        return positions[found.suspects]


def _same_cells(row: list[str], other: list[str]) -> bool:
    return filled(row) == filled(other) and list(map(folded, filter(None, row))) == list(
        map(folded, filter(None, other))
    )
