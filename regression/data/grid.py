"""Rows of cells, before it is known which are the header and which the data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from regression.data.marks import trim


@dataclass(frozen=True)
class Header:
    names: list[str]  # one for each column, "" where it has none
    row: int = -1
    units_row: int | None = None
    units: list[str] = field(default_factory=list)
    valued: frozenset[int] = frozenset()  # the columns whose first rows hold numbers or dates
    sample: list[list[str]] = field(default_factory=list)  # those first rows


class Grid(ABC):
    """`chosen` is always a mask over all the rows."""

    first_line = ""  # of a text file

    @abstractmethod
    def __len__(self) -> int:
        """The number of rows."""

    def uneven(self, chosen: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows with another number of cells, and those numbers. Only text has any."""
        return np.zeros(0, int), np.zeros(0, int)

    @abstractmethod
    def lines(self, positions: np.ndarray) -> np.ndarray:
        """The rows' lines in the file."""

    def line(self, position: int) -> int:
        return int(self.lines(np.array([position]))[0])

    @abstractmethod
    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        """Whole rows, as trimmed text."""

    @abstractmethod
    def load(self, chosen: np.ndarray, header: Header) -> Iterator[list[pd.Series]]:
        """The rows that may be data, in blocks of columns that hold either numbers or text."""

    @abstractmethod
    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        """Loaded cells, typed if the file's reader could type them all, and else as text."""

    @abstractmethod
    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        """Cells as they are written."""


def masked(cells: pd.Series, chosen: np.ndarray) -> pd.Series:
    return cells if chosen.all() else cells[chosen].reset_index(drop=True)


def is_text(cells: pd.Series) -> bool:
    return cells.dtype.kind == "O"


def spell(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\0", "\ufffd")
    if isinstance(cell, bytes):
        return spell(cell.decode(errors="replace"))
    if isinstance(cell, bool | np.bool_):
        return str(cell).upper()
    if pd.isna(cell) is True:
        return ""
    return str(cell).removesuffix(".0").removesuffix(" 00:00:00")


def spelled(cells: pd.Series) -> pd.Series:
    if cells.dtype == object and pd.api.types.infer_dtype(cells) != "string":
        return pd.Series([spell(cell) for cell in cells], dtype=object)
    codes, labels = pd.factorize(cells)
    return pd.Series(np.array([*map(spell, labels), ""], object)[codes], dtype=object)


class FrameGrid(Grid):
    """Columns that come typed, from a DataFrame or a Parquet file."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    def __len__(self) -> int:
        return len(self._frame)

    def lines(self, positions: np.ndarray) -> np.ndarray:
        return positions + 1

    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        for row in self._frame.iloc[list(positions)].itertuples(index=False, name=None):
            yield [trim(spell(cell)) for cell in row]

    def load(self, chosen: np.ndarray, header: Header) -> Iterator[list[pd.Series]]:
        columns = [self.values(column, chosen) for column in range(len(header.names))]
        yield [spelled(cells) if is_text(cells) else cells for cells in columns]

    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        cells = masked(self._frame.iloc[:, column], chosen).reset_index(drop=True)
        if cells.dtype == object:
            cells = cells.infer_objects()
        if isinstance(cells.dtype, pd.PeriodDtype):
            return cells.dt.to_timestamp()
        typed = cells.dtype.kind in "iufbMm" or isinstance(cells.dtype, pd.CategoricalDtype)
        return cells if typed else spelled(cells)

    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        return spelled(self._frame.iloc[:, column][chosen])
