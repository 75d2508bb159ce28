"""A table whose columns are typed when they are asked for, so that a fault in an unused one stops nothing."""

import os
from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from regression.data import numerals
from regression.data.cells import Cells, Column, cell_fault
from regression.data.columns import read_column
from regression.data.grid import is_text, spell
from regression.data.header import SAMPLE_ROWS, folded, is_value
from regression.data.marks import trim
from regression.data.numbers import REMEDY
from regression.data.plain import has_plain_cells, has_plain_layout
from regression.data.sources import Source, from_file, from_frame
from regression.dataset import ROW_NAMES, ColumnReading, Dataset, Reading
from regression.errors import InputError, suggestion


class Table:
    def __init__(self, source: Source) -> None:
        self._source, self._options = source, source.options
        self._grid, self._header, self._kept = source.body.grid, source.body.header, source.body.kept
        self._typed: dict[int, Column] = {}
        self.name = source.options.path.name
        self.stem = Path(self.name[:-3] if self.name.lower().endswith(".gz") else self.name).stem
        self._columns: dict[str, list[int]] = {}
        for column, name in enumerate(self._header.names):
            if name:
                self._columns.setdefault(" ".join(name.split()) if "\n" in name else name, []).append(column)
        # R's write.csv() and pandas' to_csv() put the rows' names first, under an empty heading.
        self.has_row_names = not self._header.names[0] and not any(_is_same(own, ROW_NAMES) for own in self._columns)
        if self.has_row_names and 0 not in source.body.unused:
            self._columns = {ROW_NAMES: [0], **self._columns}
        self._factors: frozenset[str] = frozenset()
        self.names = [name for name, columns in self._columns.items() if not source.body.unused.issuperset(columns)]

    def __len__(self) -> int:
        return int(np.count_nonzero(self._kept))

    @cached_property
    def rows(self) -> np.ndarray:
        """Each row's line in the file, row in the sheet, or place in the DataFrame, from 1."""
        return self._grid.lines(np.flatnonzero(self._kept)).astype(np.int32)

    def where(self, position: int) -> str:
        return f"{self.name}{', row ' if self._header.row < 0 else ':'}{self.rows[position]}"

    def find(self, name: str) -> str:
        """The header's own spelling of a name, forgiving case, padding and Unicode form."""
        matches = [name] if name in self._columns else [own for own in self._columns if _is_same(own, name)]
        if not matches:
            raise InputError(f'{self.name} has no column "{name}".{self._hint(name)}')
        columns = [column for match in matches for column in self._columns[match]]
        if len(columns) > 1:
            line = self._source.reading.header_line
            raise InputError(
                f'{self.name}{f":{line}" if line else ""}: the name "{name}" appears more than once, '
                f"in columns {columns[0] + 1} and {columns[1] + 1}. Give each column a name of its own."
            )
        return matches[0]

    def column(self, name: str) -> pd.Series:
        """Floats, "boolean", a Categorical or datetimes. The Series is shared, so do not change it."""
        return self._column(name).values

    def with_factors(self, names: Iterable[str]) -> "Table":
        """This table, but where one of these columns mixes numbers and words, it holds levels and is not refused."""
        factors = {own for name in names for own in self._columns if _is_same(own, name)}
        if factors <= self._factors:
            return self
        table = copy(self)
        table._factors, table._typed = self._factors | factors, dict(self._typed)
        return table

    def is_plain_csv(self, names: Collection[str]) -> bool:
        """Whether any reader of CSV gets these columns from the file, once told their marks for a missing value."""
        return has_plain_layout(self._source, names) and all(map(self._is_plain, names))

    def _is_plain(self, name: str) -> bool:
        (column,) = self._columns[name]
        cells, typed = self._grid.values(column, self._kept), self._column(name)
        if is_text(cells):
            return has_plain_cells(cells, typed)
        if self._options.missing or typed.reading.kind == "logical":
            return has_plain_cells(self._grid.text(column, self._kept), typed)
        return typed.reading.kind == "number" and self._source.reading.decimal != ","

    def unit(self, name: str) -> str | None:
        return self._column(name).reading.unit

    def text(self, name: str) -> pd.Series:
        """The trimmed cells, untyped, with "" for an empty one."""
        name = self.find(name)
        cells = self._grid.text(self._columns[name][0], self._kept)
        return pd.Series([trim(cell) for cell in cells.to_numpy()], dtype=object, name=name)

    def reading(self, columns: Iterable[str]) -> Reading:
        readings = tuple(self._column(name).reading for name in dict.fromkeys(map(self.find, columns)))
        decimal = next((each.decimal for each in readings if each.decimal), self._source.reading.decimal)
        return replace(self._source.reading, decimal=decimal, columns=readings)

    def _hint(self, name: str) -> str:
        if self._header.row >= 0:
            first = np.arange(min(len(self._kept), self._header.row + SAMPLE_ROWS))
            for line, is_kept, row in zip(self._grid.lines(first), self._kept, self._grid.rows(first), strict=False):
                is_data = is_kept and any(map(is_value, row))
                if not is_data and any(_is_same(cell, name) for cell in row):
                    return f' Line {line} has that name: if it is the header, set the dataset\'s "skip" to {line - 1}.'
        hint = suggestion(name, self.names)
        if self.has_row_names and ROW_NAMES in self.names and "Did you mean" not in hint:
            hint += f' The first column has no heading, and is called "{ROW_NAMES}".'
        valued = [own for column, own in enumerate(self._header.names) if column in self._header.valued]
        if self._header.row >= 0 and valued and all(map(is_value, valued)):
            hint += f" Line {self._source.reading.header_line} holds numbers: the file may have no header."
        if others := self._source.other_sheets:
            hint += (
                f' This is the sheet "{self._source.reading.sheet}"; set "sheet" for another, such as "{others[0]}".'
            )
        return hint

    def _column(self, name: str) -> Column:
        name = self.find(name)
        (column,) = self._columns[name]
        if column not in self._typed:
            values, reading = self._type(name, column)
            if reading.kind == "number":
                values, reading = self._without_codes(values, reading)
                if not reading.unit and column < len(self._header.units):
                    reading = replace(reading, unit=self._header.units[column] or None)
            values.name = name
            self._typed[column] = Column(values, reading)
        return self._typed[column]

    def _type(self, name: str, column: int) -> Column:
        cells = self._grid.values(column, self._kept)
        is_in_file = self._header.row >= 0
        if isinstance(cells.dtype, pd.CategoricalDtype) and not is_in_file:
            used = cells.cat.remove_unused_categories()
            codes, levels = pd.factorize(np.array([spell(level) for level in used.cat.categories], object))
            factor = pd.Categorical.from_codes(np.append(codes, -1)[used.cat.codes], levels, cells.cat.ordered)
            return Column(pd.Series(factor), ColumnReading(name, "text"))
        if cells.dtype.kind == "b" and not (is_in_file and self._options.missing):
            return Column(cells.astype("boolean"), ColumnReading(name, "logical"))
        if cells.dtype.kind == "M":
            moments = cells.dt.tz_convert(None) if cells.dt.tz else cells.copy()
            return Column(moments, ColumnReading(name, "date"))
        if cells.dtype.kind == "m":
            return Column(cells.dt.total_seconds(), ColumnReading(name, "number", unit="s"))
        if cells.dtype.kind == "b" or (not is_text(cells) and self._may_be_dates()):
            cells = self._grid.text(column, self._kept)
        if is_text(cells):
            labelled = Cells.of(name, cells, self.where)
            return read_column(labelled, self._options, self._guess_decimal, name in self._factors)
        return self._numbers(name, column, cells.to_numpy(float, na_value=np.nan))

    def _may_be_dates(self) -> bool:
        """Whether the user's format is one such as %Y%m%d, whose dates look like numbers."""
        return (self._options.date_format or "").replace("%", "").isalpha()

    def _numbers(self, name: str, column: int, numbers: np.ndarray) -> Column:
        marks: set[str] = set()
        if not np.isfinite(numbers).all():
            chosen = self._kept.copy()
            chosen[self._kept] = unusable = ~np.isfinite(numbers)
            written = self._grid.text(column, chosen).to_numpy()
            for position in np.flatnonzero(np.isinf(numbers[unusable])):
                if trim(written[position]) not in self._options.missing:
                    place = self.where(np.flatnonzero(unusable)[position])
                    raise cell_fault(place, name, written[position], f"which is infinite. {REMEDY}")
            numbers, marks = np.where(unusable, np.nan, numbers), set(map(trim, set(written)))
        return Column(pd.Series(numbers, copy=False), ColumnReading(name, "number", missing_marks=tuple(sorted(marks))))

    def _without_codes(self, values: pd.Series, reading: ColumnReading) -> Column:
        """A code for missing, such as -999, is known by its value, so that -999.0 counts too."""
        for mark in self._options.missing:
            (code,) = numerals.lenient_numbers(np.array([mark], object), self._source.reading.decimal)
            if (values == code).any():
                values = values.mask(values == code)
                reading = replace(reading, missing_marks=tuple(sorted({*reading.missing_marks, mark})))
        return Column(values, reading)

    def _guess_decimal(self, mark: str, beside_whole_numbers: bool) -> str | None:
        reading = self._source.reading
        proven = {reading.decimal} if reading.decimal else self._proven_decimals
        if len(proven) == 1:
            # Between commas, "1,2" is as likely a list of answers, and is no proof that every 1.234 is a thousand.
            is_weak = reading.separator == "," and "," in proven and mark == "." and not beside_whole_numbers
            return None if is_weak else min(proven)
        # A point is a decimal point, as in R, unless the file has the look of one from a land of decimal commas.
        is_suspect = reading.separator == ";" or (reading.separator not in (",", None) and beside_whole_numbers)
        return "." if mark == "." and not is_suspect else None

    @cached_property
    def _proven_decimals(self) -> set[str]:
        proven: set[str] = set()
        for column in self._header.valued:
            if self._source.reading.format == "text":
                cells = self._grid.text(column, self._kept)
            elif not is_text(cells := self._grid.values(column, self._kept)):
                continue
            proven |= numerals.decimal_marks(numerals.plain(map(trim, cells.unique())))
        return proven


def _is_same(own: str, asked: str) -> bool:
    # NumPy writes its header as a comment.
    return folded(trim(asked)) in (folded(own), folded(own.removeprefix("#")))


def open_table(source: str | Path | Dataset | pd.DataFrame | Table) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return Table(from_frame(source))
    if isinstance(source, str | os.PathLike):
        source = Dataset(Path(source))
    if not isinstance(source, Dataset):
        raise InputError(f"The data must be a file's path or a DataFrame, not a {type(source).__name__}.")
    return Table(from_file(source))
