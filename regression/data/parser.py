"""How pandas is asked to parse delimited text."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pandas as pd

from regression.data import numerals
from regression.data.grid import Header
from regression.data.marks import AMONG_TEXT

# For each column that is wanted. With None, pandas looks for numbers and for marks of a missing value.
Dtypes = dict[int, str | None]
# pandas pays for each mark in each column. Any other mark has its column parsed again.
_COMMONEST_MARKS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "NULL"})


class Parser(NamedTuple):
    delimiter: str
    decimal: str | None
    marks: frozenset[str] = _COMMONEST_MARKS

    def suited_to(self, header: Header) -> "Parser":
        """Takes the decimal mark, and any further marks for a missing value, from the first rows."""
        columns, decimal = sampled_columns(header), self.decimal
        if not decimal:
            values = (cell for column in header.valued for cell in columns[column])
            proven = numerals.decimal_marks(numerals.plain(values))
            decimal = proven.pop() if len(proven) == 1 else None
        marks = _COMMONEST_MARKS | AMONG_TEXT.intersection(cell for cells in columns for cell in cells)
        return Parser(self.delimiter, decimal, marks)

    def dtype_for(self, sample: Sequence[str]) -> str | None:
        number = re.compile(rf"[-+]?\d*[{self.decimal or '.'}]?\d+(?:[eE][-+]?\d+)?")
        if all(number.fullmatch(cell) or cell in AMONG_TEXT for cell in sample[:20]):
            return None
        return "category" if 2 * len(set(sample)) < len(sample) else "object"

    def has_numbers(self, cells: pd.Series) -> bool:
        """Whether parsed cells are numbers beyond doubt. Unless the decimal mark is known, 1.234 may be a thousand."""
        return cells.dtype.kind in ("iuf" if self.decimal or self.delimiter == "," else "iu")

    def parse(self, source: Path | BinaryIO, width: int, dtypes: Dtypes) -> dict[int, pd.Series]:
        """The cells below the first row."""
        frame = pd.read_csv(
            source,
            sep=self.delimiter,
            header=0,
            names=range(width),
            usecols=list(dtypes) if len(dtypes) < width else None,
            dtype={column: dtype for column, dtype in dtypes.items() if dtype} or None,
            decimal=self.decimal or ".",
            na_values={column: self.marks for column, dtype in dtypes.items() if not dtype},
            keep_default_na=False,
            skip_blank_lines=False,
            index_col=False,
            compression=None,
            low_memory=isinstance(source, Path),  # which lets pandas share a file among the cores
        )
        return dict(zip(dtypes, (cells for _, cells in frame.items()), strict=True))


def sampled_columns(header: Header) -> list[list[str]]:
    rows = [row for row in header.sample if len(row) >= len(header.names)]
    return [[row[column] for row in rows] for column in range(len(header.names))]


def is_as_asked(cells: pd.Series, dtype: str | None) -> bool:
    """pandas makes logicals and numbers even of categories, and leaves NaN and long integers among text."""
    if dtype == "category":
        return cells.cat.categories.inferred_type == "string"
    return dtype == "object" or cells.dtype.kind in "iuf"
