"""One column's cells, and what typing makes of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from regression.data.marks import PADDING
from regression.dataset import ColumnReading
from regression.errors import InputError


class Column(NamedTuple):
    values: pd.Series
    reading: ColumnReading


@dataclass(frozen=True)
class Cells:
    """A column of text as its distinct trimmed labels, so that each is read once."""

    name: str
    labels: np.ndarray
    codes: np.ndarray
    where: Callable[[int], str]

    @classmethod
    def of(cls, name: str, text: pd.Series, where: Callable[[int], str]) -> "Cells":
        if isinstance(text.dtype, pd.CategoricalDtype):
            codes, labels = text.cat.codes.to_numpy(), text.cat.categories.to_numpy(object)
            used = np.bincount(codes, minlength=len(labels)) > 0
            if not used.all():
                codes, labels = (used.cumsum() - 1)[codes], labels[used]
        else:
            codes, labels = pd.factorize(text.to_numpy(object))
        return cls(name, np.array([label.strip(PADDING) for label in labels], object), codes, where)

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.labels))

    def are_mostly(self, chosen: np.ndarray, among: np.ndarray) -> bool:
        """Whether the chosen labels make up most of the cells, or most of the distinct labels."""
        if not chosen.any():
            return False
        counts = self.counts()
        return 2 * counts[chosen].sum() > counts[among].sum() or 2 * chosen.sum() >= max(among.sum(), 6)

    def fault(self, bad: np.ndarray, cause: str) -> InputError:
        """The error for the first cell whose label is marked as bad."""
        rows = np.flatnonzero(bad[self.codes])
        more = f" The column has {len(rows) - 1:,} more like it." if len(rows) > 1 else ""
        return cell_fault(self.where(rows[0]), self.name, self.labels[self.codes[rows[0]]], cause + more)


def cell_fault(place: str, name: str, cell: str, cause: str) -> InputError:
    return InputError(f'{place}: column "{name}" has "{excerpt(cell)}", {cause}')


def excerpt(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return shown + "…" * (len(text) > 60)
