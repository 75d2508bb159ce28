"""A table whose columns are typed when they are asked for."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from regression.dataset import Dataset, Reading
from regression.errors import InputError, suggestion


class Table:
    def __init__(self, name: str, cells: pd.DataFrame, first_row: int, reading: Reading) -> None:
        self.name = name
        self.stem = Path(name.removesuffix(".gz")).stem
        self._cells = cells.reset_index(drop=True).rename(columns=str)
        self._reading = reading
        self.names = list(self._cells.columns)
        self.rows = np.arange(len(cells)) + first_row

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, name: str) -> str:
        if name in self.names:
            return name
        raise InputError(f'{self.name} has no column "{name}".{suggestion(name, self.names)}')

    def column(self, name: str) -> pd.Series:
        cells = self._cells[self.find(name)]
        if pd.api.types.is_bool_dtype(cells):
            return cells.astype("boolean")
        if pd.api.types.is_numeric_dtype(cells):
            return cells.astype(float)
        if pd.api.types.is_datetime64_any_dtype(cells) or isinstance(cells.dtype, pd.CategoricalDtype):
            return cells
        return cells.astype(pd.CategoricalDtype(sorted(cells.dropna().unique(), key=str.casefold)))

    def text(self, name: str) -> pd.Series:
        return self._cells[self.find(name)].astype(str)

    def unit(self, name: str) -> str | None:
        return None

    def where(self, position: int) -> str:
        return f"{self.name}:{self.rows[position]}"

    def reading(self, columns: Iterable[str]) -> Reading:
        return self._reading


def open_table(source: str | Path | Dataset | pd.DataFrame | Table) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return Table("data", source, 1, Reading("frame"))
    path = source.path if isinstance(source, Dataset) else Path(source)
    return Table(path.name, pd.read_csv(path), 2, Reading("text", separator=",", encoding="utf-8", header_line=1))
