"""The quick way through a large text file: one call to pandas, with no scan of the bytes.

It suits a regular file: UTF-8, a header in the first line, and then a whole row in each line. The file's two ends are
read the usual way, and show whether it is worth a try. For the middle, pandas' errors and the parsed cells are the
proof. Any doubt sends the file to `TextGrid`, so both ways give the same table.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import pandas as pd

from regression.data import packed
from regression.data.delimited import TextGrid
from regression.data.files import MAX_BYTES, changed, read_bytes
from regression.data.grid import Grid, Header, is_text, masked
from regression.data.header import SAMPLE_ROWS, header_of
from regression.data.parser import Parser, is_as_asked, sampled_columns
from regression.dataset import Dataset
from regression.errors import InputError

_SIZES = range(2**20, MAX_BYTES)  # a smaller file is quick anyway
# Past both of these, the fit needs the memory that the unused columns would hold.
_LARGE_BYTES, _MANY_ROWS = 2**28, 2_000_000
_MOST_LINE_BYTES = 2**18
_LEAST_TAIL_BYTES = 2**12
# Earlier versions let a NUL byte pass, and now and then a long row.
_IS_PANDAS_STRICT = np.lib.NumpyVersion(pd.__version__) >= "3.1.0"
_LOGICALS = {"TRUE", "FALSE", "True", "False", "true", "false"}


class RegularGrid(Grid):
    def __init__(self, ends: TextGrid, header: Header, columns: list[pd.Series], scan: Callable[[], TextGrid]) -> None:
        self.ends, self.header, self.first_line = ends, header, ends.first_line
        self._columns, self._scan = columns, scan

    def __len__(self) -> int:
        return len(self._columns[0]) + 1

    def uneven(self, chosen: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        if width == len(self._columns):
            return super().uneven(chosen, width)
        return np.flatnonzero(chosen), np.full(np.count_nonzero(chosen), len(self._columns))

    def lines(self, positions: np.ndarray) -> np.ndarray:
        return positions + 1

    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        unread = len(self) - len(self.ends)
        for is_unread, run in groupby(positions, lambda row: SAMPLE_ROWS < row <= SAMPLE_ROWS + unread):
            if is_unread:
                yield from self._scan().rows(run)
            else:
                yield from self.ends.rows(row - unread if row > SAMPLE_ROWS else row for row in run)

    def load(self, chosen: np.ndarray, header: Header) -> Iterator[list[pd.Series]]:
        yield [masked(cells, chosen[1:]) for cells in self._columns]

    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        cells = self._columns[column]
        if packed.is_packed(cells):
            cells = self._columns[column] = packed.unpacked(cells.to_numpy())
        elif cells.dtype == np.int64:
            cells = self._columns[column] = _turned_to_floats(cells.to_numpy())
        return masked(cells, chosen[1:])

    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        return self._scan().text(column, chosen)


def _turned_to_floats(integers: np.ndarray) -> pd.Series:
    """In place, which takes a third of the time that fresh memory would."""
    integers.setflags(write=True)
    floats = integers.view(float)
    floats[:] = integers
    return pd.Series(floats, copy=False)


def read_regular(options: Dataset) -> RegularGrid | None:
    """Gives no error, since only a scan can say where a fault is."""
    try:
        return _read(options) if _IS_PANDAS_STRICT and not (options.sheet or options.encoding) else None
    except (OSError, ValueError, MemoryError, InputError):
        return None


def _read(options: Dataset) -> RegularGrid | None:
    path = options.path.absolute()
    size, _ = stamp = _stamp(path)
    if size not in _SIZES or not (ends := _ends(path, size, options)):
        return None
    header = header_of(ends, options)
    if header.row or header.units_row:
        return None
    ends.parser = ends.parser.suited_to(header)
    if not (columns := _parse(path, ends, header)):
        return None

    @cache
    def scan() -> TextGrid:
        data = read_bytes(path)
        if _stamp(path) != stamp:
            raise changed(path)
        grid = _as_utf8(data, options)
        grid.spare_memory()
        return grid

    grid = RegularGrid(ends, header, columns, scan)
    # pandas refuses a long row. A short one leaves a gap in the last column.
    is_proven = not _has_gap(columns[-1]) and all(map(_is_plain, columns))
    return grid if is_proven or (scan().is_regular() and len(scan()) == len(grid)) else None


def _parse(path: Path, ends: TextGrid, header: Header) -> list[pd.Series] | None:
    """The columns, if each holds all the way through what it holds at the ends."""
    parser, last = ends.parser, list(ends.rows(range(SAMPLE_ROWS + 1, len(ends))[-2 * SAMPLE_ROWS :]))
    samples = zip(sampled_columns(header), zip(*last, strict=True), strict=True)
    dtypes = [_dtype_for(head, tail, parser) for head, tail in samples]
    if any(not dtype and parser.dtype_for([cell]) for dtype, cell in zip(dtypes, last[-1], strict=True)):
        return None  # a note or a total, which would spoil the parse only at its end
    with warnings.catch_warnings(action="ignore"):  # of mixed types
        columns = list(parser.parse(path, len(dtypes), dict(enumerate(dtypes))).values())
    if any(map(packed.is_packed, columns)) and _has_nul(path):  # which would hide among a cell's padding
        return None
    return columns if all(map(partial(_fits, parser), columns, dtypes)) else None


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _ends(path: Path, size: int, options: Dataset) -> TextGrid | None:
    """The first and the last lines as one text, if that is regular."""
    with path.open("rb") as file:
        head = b"".join(islice(iter(lambda: file.readline(_MOST_LINE_BYTES), b""), SAMPLE_ROWS + 1))
        if b"\0" in head or not head.endswith(b"\n"):
            return None
        if size > _LARGE_BYTES and size / len(head) * SAMPLE_ROWS > _MANY_ROWS:
            return None
        file.seek(max(len(head), size - max(len(head), _LEAST_TAIL_BYTES)) - 1)
        file.readline()
        ends = _as_utf8(head + file.read(), options)
    return ends if ends.is_regular() else None


def _as_utf8(data: bytes, options: Dataset) -> TextGrid:
    return TextGrid(data.decode("utf-8-sig").encode(), "utf-8", options)


def _dtype_for(head: Sequence[str], tail: Sequence[str], parser: Parser) -> str | None:
    if not parser.dtype_for(head):
        return None
    if _LOGICALS.issuperset([*head, *tail]):
        return "bool"
    # Labels that come back at the other end of the file are few in all.
    if 20 * len(set(head) & set(tail)) >= len(set(head)):
        return "category"
    return packed.dtype_for([*head, *tail]) or "object"


def _fits(parser: Parser, cells: pd.Series, dtype: str | None) -> bool:
    if packed.is_packed(cells):
        return not packed.is_cut_short(cells)
    return dtype == "bool" or (is_as_asked(cells, dtype) and (is_text(cells) or parser.has_numbers(cells)))


def _has_gap(cells: pd.Series) -> bool:
    if packed.is_packed(cells):
        return not packed.heads(cells.to_numpy()).all()
    return "" in _labels(cells) if is_text(cells) else cells.dtype.kind == "f" and cells.hasnans


def _labels(cells: pd.Series) -> list[str]:
    return (cells.cat.categories if isinstance(cells.dtype, pd.CategoricalDtype) else cells).tolist()


def _is_plain(cells: pd.Series) -> bool:
    """Whether any text is free of the traces that a stray quote or a damaged file would leave."""
    if packed.is_packed(cells):
        pieces = (piece.tobytes().decode() for piece in packed.pieces(cells.to_numpy()))
        return not any(sign in piece for piece in pieces for sign in '"\r\n')
    text = "".join(_labels(cells)) if is_text(cells) else ""
    return not any(sign in text for sign in '"\r\n\0')


def _has_nul(path: Path) -> bool:
    with path.open("rb") as file:
        return any(b"\0" in piece for piece in iter(lambda: file.read(2**18), b""))
