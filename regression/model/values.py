"""What an expression evaluates to, and how columns become that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Protocol

import numpy as np
import pandas as pd

from regression.errors import InputError
from regression.formula.digits import number_text

Kind = Literal["number", "date", "logical", "factor"]

LOGICAL_LEVELS = ("FALSE", "TRUE")
_EPOCH = np.datetime64("1970-01-01")
_MOST_DAYS = 1e11  # whose milliseconds fit in 64 bits
_TYPED_LOGICALS = {"true": 1.0, "t": 1.0, "false": 0.0, "f": 0.0}


class Source(Protocol):
    """What the model needs of a table."""

    name: str
    stem: str
    names: list[str]
    has_row_names: bool

    def __len__(self) -> int: ...
    def find(self, name: str) -> str: ...
    def column(self, name: str) -> pd.Series: ...
    def where(self, position: int) -> str: ...


@dataclass(frozen=True, eq=False)
class Values:
    """Floats of every kind, so that NaN is the one mark for missing.

    A date is days since 1970, a logical is 0 or 1, and a factor is the place of its level. `data` has no dimension
    for a constant, one for a column, and two for a basis such as poly's.
    """

    data: np.ndarray
    kind: Kind = "number"
    levels: tuple[str, ...] = ()

    @classmethod
    def of_constant(cls, value: float | str | bool) -> "Values":
        if isinstance(value, str):
            return cls(np.array(0.0), "factor", (value,))
        return cls(np.array(float(value)), "logical" if isinstance(value, bool) else "number")

    @classmethod
    def of_series(cls, series: pd.Series) -> "Values":
        if isinstance(series.dtype, pd.CategoricalDtype):
            codes = series.array.codes
            return cls(np.where(codes < 0, np.nan, codes), "factor", tuple(map(str, series.dtype.categories)))
        if series.dtype.kind == "M":
            return cls((series.dt.tz_localize(None).to_numpy() - _EPOCH) / np.timedelta64(1, "D"), "date")
        if series.dtype.kind == "b":
            return cls(series.to_numpy(float, na_value=np.nan), "logical")
        return cls(np.asarray(series.array, float))

    def to_series(self) -> pd.Series:
        match self.kind:
            case "factor":
                return pd.Series(pd.Categorical.from_codes(np.nan_to_num(self.data, nan=-1).astype(int), self.levels))
            case "date":
                days = np.where(np.abs(self.data) < _MOST_DAYS, self.data, np.nan)
                return pd.Series(np.round(days * 86_400_000).astype("datetime64[ms]"))
            case "logical":
                return pd.Series(pd.arrays.BooleanArray(self.data == 1, np.isnan(self.data)))
        return pd.Series(self.data, copy=False)

    @property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.data).any())

    def at(self, rows: np.ndarray | slice) -> "Values":
        return replace(self, data=self.data[rows])

    def as_factor(self) -> "Values":
        """R's factor(): the levels are the values that occur, in order."""
        present = self.data[~np.isnan(self.data)]
        if self.kind == "factor":
            counts = np.bincount(present.astype(int), minlength=len(self.levels))
            return self.with_levels([level for level, count in zip(self.levels, counts, strict=True) if count])
        codes, distinct = pd.factorize(np.atleast_1d(self.data), sort=True)
        places = np.where(codes < 0, np.nan, codes).reshape(self.data.shape)
        labels = _labels(distinct, self.kind)
        # Numbers that differ only past the fifteenth digit share a label, and so a level.
        return Values(places, "factor", labels).with_levels(list(dict.fromkeys(labels)))

    def with_levels(self, levels: Sequence[str]) -> "Values":
        """This factor coded by `levels`. Any other level becomes missing."""
        if tuple(levels) == self.levels:
            return self
        places = {level: place for place, level in enumerate(levels)}
        recoded = np.array([places.get(level, np.nan) for level in self.levels] + [np.nan])
        return Values(np.asarray(recoded[np.nan_to_num(self.data, nan=-1).astype(int)]), "factor", tuple(levels))


def from_text(text: str, kind: Kind) -> float:
    """A number, date or logical as a person types it."""
    try:
        if kind == "logical":
            return _TYPED_LOGICALS[text.strip().lower()]
        if kind == "date":
            moment = datetime.fromisoformat(text.strip()).replace(tzinfo=None)
            return (moment - datetime(1970, 1, 1)).total_seconds() / 86_400
        return float(text)
    except (KeyError, ValueError):
        wanted = {"logical": "true or false", "date": "a date such as 2024-03-01"}.get(kind, "a number")
        raise InputError(f'"{text}" is not {wanted}.') from None


def level_named(value: object, levels: Sequence[str]) -> str | None:
    """The level that a typed value means: itself, or the only one that equals it as a number or but for case."""
    text = str(value)
    if text in levels:
        return text
    matches = [level for level in levels if _loosely(level) == _loosely(text)]
    return matches[0] if len(matches) == 1 else None


def _loosely(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text.strip().casefold()


def _labels(distinct: np.ndarray, kind: Kind) -> tuple[str, ...]:
    if kind == "logical":
        return tuple(LOGICAL_LEVELS[int(value)] for value in distinct)
    if kind == "date":
        return tuple(Values(distinct, kind).to_series().astype(str))
    # R reads whole numbers as integers, and writes those in full: 100000, where a double would be 1e+05.
    if np.all((distinct == np.round(distinct)) & (np.abs(distinct) < 2**31)):
        return tuple(map(str, distinct.astype(int).tolist()))
    return tuple(map(number_text, distinct))
