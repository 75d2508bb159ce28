"""Delimited text. pandas reads the cells, a block of rows at a time."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from regression.data import dialect
from regression.data.files import changed, read_bytes
from regression.data.grid import Grid, Header, is_text, masked
from regression.data.header import filled, usual_width
from regression.data.marks import AMONG_TEXT, PADDING, is_comment
from regression.data.parser import Dtypes, Parser, is_as_asked, sampled_columns
from regression.data.records import Records, split_records
from regression.data.threads import in_threads
from regression.dataset import Dataset, Reading

_BLOCK_BYTES = 2**21
# Of a larger file, only numbers and levels are held. It is read again if its other text is asked for.
_MOST_HELD_BYTES = 2**27
_NO_SEPARATOR = "\x1f"


class TextGrid(Grid):
    def __init__(self, decoded: bytes, encoding: str, options: Dataset) -> None:
        self._options, self._encoding = options, encoding
        text = dialect.in_lines(decoded, options.path.name)
        self.first_line = text[: text.index(b"\n")].decode(errors="replace")
        declared = dialect.declared_separator(text)
        self._skipped = max(options.skip or 0, bool(declared))
        text = dialect.skip_lines(text, self._skipped)
        self._separator = dialect.named_separator(options) or declared or dialect.find_separator(text)
        self._delimiter = self._separator or _NO_SEPARATOR
        self._records = self._split(text)
        self._size = len(self._records.text)
        self._widths = self._records.widths
        # A last line end may have been added.
        is_whole = self._size <= len(decoded) + 1 and self._records.text.startswith(decoded)
        self._is_as_written = is_whole and self._separator != " "
        self.parser = Parser(self._delimiter, options.decimal)
        self._held: dict[int, list[pd.Series]] = {}
        self._loaded = np.zeros(0, bool)

    def __len__(self) -> int:
        return len(self._widths)

    def reading(self) -> Reading:
        return Reading("text", separator=self._separator, decimal=self.parser.decimal, encoding=self._encoding)

    def is_regular(self) -> bool:
        """Whether the text needed no repair, and has a row of the same width in each line."""
        is_even = not len(self._records.inner_breaks) and bool((self._widths == self._widths[:1]).all())
        return self._is_as_written and is_even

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
        records = self._split(dialect.skip_lines(dialect.in_lines(text, self._options.path.name), self._skipped))
        if not np.array_equal(records.starts, self._records.starts):
            raise changed(self._options.path)
        return records

    def uneven(self, chosen: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        positions = np.flatnonzero(chosen & (self._widths != width))
        return positions, self._widths[positions]

    def lines(self, positions: np.ndarray) -> np.ndarray:
        breaks = np.searchsorted(self._records.inner_breaks, self._records.starts[positions])
        return positions + breaks + (self._skipped + 1)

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
        self._loaded, self.parser = chosen.copy(), self.parser.suited_to(header)
        for block in self._blocks(chosen, dict(enumerate(map(self.parser.dtype_for, sampled_columns(header))))):
            for column, cells in enumerate(block):
                if self._size <= _MOST_HELD_BYTES or cells.dtype != object:
                    self._held.setdefault(column, []).append(cells)
            yield block

    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        pieces = self._held.get(column, [])
        if sum(map(len, pieces)) == np.count_nonzero(self._loaded) and (cells := self._joined(pieces)) is not None:
            self._held[column] = [cells]
            return masked(cells, chosen[self._loaded]) if np.count_nonzero(chosen) < len(cells) else cells
        # The text among the numbers may have been rare marks, or in rows that are now set aside.
        self.parser = self.parser._replace(marks=frozenset(AMONG_TEXT))
        pieces = []
        for (cells,) in self._blocks(chosen, {column: None}):
            if is_text(cells):
                return self.text(column, chosen)
            pieces.append(cells)
        return self.text(column, chosen) if (cells := self._joined(pieces)) is None else cells

    def _joined(self, pieces: list[pd.Series]) -> pd.Series | None:
        if all(isinstance(piece.dtype, pd.CategoricalDtype) for piece in pieces):
            return pd.Series(union_categoricals(pieces), copy=False) if len(pieces) > 1 else pieces[0]
        if not all(map(is_text if is_text(pieces[0]) else self.parser.has_numbers, pieces)):
            return None
        return pd.concat(pieces, ignore_index=True) if len(pieces) > 1 else pieces[0]

    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        pieces = [cells for (cells,) in self._blocks(chosen, {column: "object"})]
        return pd.concat(pieces, ignore_index=True) if pieces else pd.Series([], dtype=object)

    def _blocks(self, chosen: np.ndarray, dtypes: Dtypes) -> Iterator[list[pd.Series]]:
        size = max(_BLOCK_BYTES, 2**14 * len(dtypes))  # pandas has a cost for each column of each block
        step = 1 + len(chosen) // (1 + self._size // size)
        records = self._with_text()

        def read(first: int) -> list[pd.Series]:
            part = chosen[first : first + step]
            width = int(max(self._widths[first : first + step].max(where=part, initial=0), max(dtypes) + 1))
            # A heading gives pandas the width, and keeps it from taking the first row for a header or an index.
            text = records.joined(part, first, self._delimiter.join(map(str, range(width))).encode() + b"\n")
            block = self.parser.parse(io.BytesIO(text), width, dtypes)
            if odd := [column for column, cells in block.items() if not is_as_asked(cells, dtypes[column])]:
                block |= self.parser.parse(io.BytesIO(text), width, dict.fromkeys(odd, "object"))
            return list(block.values())

        return in_threads(read, [first for first in range(0, len(chosen), step) if chosen[first : first + step].any()])
