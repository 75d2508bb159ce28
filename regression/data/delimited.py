"""Delimited text. pandas reads the cells, a block of rows at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from regression.data import dialect, numerals
from regression.data.files import read_bytes
from regression.data.grid import Header, is_text
from regression.data.header import filled, usual_width
from regression.data.marks import AMONG_TEXT, PADDING, is_comment
from regression.data.records import Records, split_records
from regression.data.threads import in_threads
from regression.dataset import Dataset
from regression.errors import InputError

_BLOCK_BYTES = 2**21
# Of a larger file, only numbers and levels are held. It is read again if its other text is asked for.
_MOST_HELD_BYTES = 2**27
# pandas pays for each mark in each column. Any other mark sends its column the slower way, as text.
_COMMONEST_MARKS = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "NULL"}
_NO_SEPARATOR = "\x1f"


class TextGrid:
    def __init__(self, data: bytes, options: Dataset) -> None:
        self._options = options
        text, self.encoding = dialect.decode(data, options)
        self.first_line = text[: text.index(b"\n")].decode(errors="replace")
        declared = dialect.declared_separator(text)
        self._skipped = max(options.skip or 0, bool(declared))
        text = dialect.skip_lines(text, self._skipped)
        self.separator = dialect.named_separator(options) or declared or dialect.find_separator(text)
        self._delimiter = self.separator or _NO_SEPARATOR
        self._records = self._split(text)
        self._size = len(self._records.text)
        self.widths = self._records.widths
        self.decimal = options.decimal
        self._held: dict[int, list[pd.Series]] = {}
        self._loaded = np.zeros(0, bool)
        self._marks = _COMMONEST_MARKS

    def _split(self, text: bytes) -> Records:
        return split_records(text, self._delimiter, self._options.path.name, self._skipped + 1)

    def spare_memory(self) -> None:
        """Lets go of a large file's text, so that the fit has the room."""
        if self._size > _MOST_HELD_BYTES:
            self._records = self._records._replace(text=b"")

    def _with_text(self) -> Records:
        if self._records.text or not self._size:
            return self._records
        text, _ = dialect.decode(read_bytes(self._options.path), self._options)
        records = self._split(dialect.skip_lines(text, self._skipped))
        if not np.array_equal(records.starts, self._records.starts):
            raise InputError(f"{self._options.path.name} changed while it was being read. Try again.")
        return records

    def lines(self) -> np.ndarray:
        lines = np.arange(self._skipped + 1, self._skipped + 1 + len(self.widths), dtype=np.int32)
        if len(self._records.inner_breaks):
            lines += np.searchsorted(self._records.inner_breaks, self._records.starts[:-1])
        return lines

    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        for row in csv.reader(map(self._with_text().record, positions), delimiter=self._delimiter):
            yield [cell.strip(PADDING) for cell in row] or [""]

    def aligned(self, header: Header) -> Header:
        """Lines up a header that NumPy starts with "# ", or that R's write.table leaves short of the row names."""
        rows = [row for row in header.sample if not is_comment(row[0])]
        extra = usual_width([len(row) for row in rows]) - len(header.names)
        if extra == -1 and header.names[0] == "#" and self._delimiter == " ":
            return replace(header, names=header.names[1:])
        if extra != 1:
            return header
        is_quoted = all(record.startswith('"') for record in map(self._records.record, (header.row, header.row + 1)))
        are_names = len({row[0] for row in rows}) == len(rows) and 2 * filled([row[-1] for row in rows]) > len(rows)
        if are_names and (is_quoted or self._delimiter in " \t"):
            return replace(header, names=["", *header.names])
        return header

    def load(self, chosen: np.ndarray, header: Header) -> Iterator[list[pd.Series]]:
        self._loaded, width = chosen.copy(), len(header.names)
        sample = [row for row in header.sample if len(row) >= width]
        first = {column: [row[column] for row in sample] for column in range(width)}
        if not self.decimal:
            proven = numerals.decimal_marks(
                numerals.plain(cell for column in header.valued for cell in first.get(column, ()))
            )
            self.decimal = proven.pop() if len(proven) == 1 else None
        number = re.compile(rf"[-+]?\d*[{self.decimal or '.'}]?\d+(?:[eE][-+]?\d+)?")
        dtypes = {
            column: "category" if 2 * len(set(cells)) < len(cells) else object
            for column, cells in first.items()
            if not all(number.fullmatch(cell) or cell in AMONG_TEXT for cell in cells[:20])
        }
        self._marks = _COMMONEST_MARKS | AMONG_TEXT.intersection(cell for row in sample for cell in row)
        for block in self._blocks(chosen, list(first), dtypes):
            for column, cells in enumerate(block):
                if self._size <= _MOST_HELD_BYTES or cells.dtype != object:
                    self._held.setdefault(column, []).append(cells)
            yield block

    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        pieces = self._held.get(column, [])
        if sum(map(len, pieces)) == np.count_nonzero(self._loaded) and (cells := self._joined(pieces)) is not None:
            self._held[column] = [cells]
            if np.count_nonzero(chosen) < len(cells):
                cells = cells[chosen[self._loaded]].reset_index(drop=True)
            return cells
        # The text among the numbers may have been in rows that are now set aside.
        pieces = []
        for (cells,) in self._blocks(chosen, [column], {}):
            if is_text(cells):
                return self.text(column, chosen)
            pieces.append(cells)
        return self.text(column, chosen) if (cells := self._joined(pieces)) is None else cells

    def _joined(self, pieces: list[pd.Series]) -> pd.Series | None:
        if all(isinstance(piece.dtype, pd.CategoricalDtype) for piece in pieces):
            return pd.Series(union_categoricals(pieces), copy=False) if len(pieces) > 1 else pieces[0]
        # Unless the decimal mark is known, 1.234 may be a thousand and more.
        kinds = "O" if is_text(pieces[0]) else "iuf" if self.decimal or self.separator == "," else "iu"
        if any(piece.dtype.kind not in kinds for piece in pieces):
            return None
        return pd.concat(pieces, ignore_index=True) if len(pieces) > 1 else pieces[0]

    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        pieces = [cells for (cells,) in self._blocks(chosen, [column], {column: object})]
        return pd.concat(pieces, ignore_index=True) if pieces else pd.Series([], dtype=object)

    def _blocks(self, chosen: np.ndarray, columns: list[int], dtypes: dict[int, Any]) -> Iterator[list[pd.Series]]:
        size = max(_BLOCK_BYTES, 2**14 * len(columns))  # pandas has a cost for each column of each block
        step = 1 + len(chosen) // (1 + self._size // size)
        records = self._with_text()

        def read(first: int) -> list[pd.Series]:
            part = chosen[first : first + step]
            width = max(self.widths[first : first + step].max(where=part, initial=0), columns[-1] + 1)
            # A heading gives pandas the width, and keeps it from taking the first row for a header or an index.
            text = records.joined(part, first, self._delimiter.join(map(str, range(width))).encode() + b"\n")
            block = self._parse(text, columns, dtypes)
            if odd := [column for column, cells in block.items() if not _is_as_asked(cells, dtypes.get(column))]:
                block |= self._parse(text, odd, dict.fromkeys(odd, object))
            return list(block.values())

        return in_threads(read, [first for first in range(0, len(chosen), step) if chosen[first : first + step].any()])

    def _parse(self, text: bytes, columns: list[int], dtypes: dict[int, Any]) -> dict[int, pd.Series]:
        frame = pd.read_csv(
            io.BytesIO(text),
            sep=self._delimiter,
            usecols=columns,
            dtype={str(column): dtype for column, dtype in dtypes.items()},
            decimal=self.decimal or ".",
            na_values={str(column): self._marks for column in columns if column not in dtypes},
            keep_default_na=False,
            skip_blank_lines=False,
            index_col=False,
            low_memory=False,
        )
        return dict(zip(columns, (cells for _, cells in frame.items()), strict=True))


def _is_as_asked(cells: pd.Series, dtype: Any) -> bool:
    """pandas makes logicals and numbers even of categories, and leaves NaN and long integers among text."""
    if dtype == "category":
        return cells.cat.categories.inferred_type == "string"
    return dtype is object or cells.dtype.kind in "iuf"
