"""An axis: its range, its title, and ticks whose labels fit."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib import dates, ticker
from numpy.typing import ArrayLike

from regression.figures.canvas import text
from regression.typography import superscript

_DATE_DAYS = (-350_000, 350_000)  # a thousand years either side of 1970
# A unit in days, how many of them may lie between ticks, the locator for that, and the label.
_DATE_TICKS: list[tuple[float, tuple[int, ...], Callable[[int], Any], str]] = [
    (1 / 1440, (1, 5, 10, 30), lambda every: dates.MinuteLocator(range(0, 60, every)), "{0:%H:%M}"),
    (1 / 24, (1, 2, 3, 6, 12), lambda every: dates.HourLocator(range(0, 24, every)), "{0.day} {0:%b %H:%M}"),
    (1, (1, 2, 3, 7, 14), lambda every: dates.DayLocator(interval=every), "{0.day} {0:%b}"),
    (30.4, (1, 2, 3, 6), lambda every: dates.MonthLocator(range(1, 13, every)), "{0:%b} {0.year}"),
    (365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000), dates.YearLocator, "{0.year}"),
]


class Ticks(NamedTuple):
    positions: Sequence[float]
    labels: Sequence[str]
    suffix: str = ""
    """What the title must add, such as a power of ten."""


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    title: str = ""
    log_base: float | None = None
    """Positions are logarithms to this base, and ticks show the plain values."""
    is_date: bool = False
    is_whole: bool = False
    fixed: Ticks | None = None
    tick_floor: float = -math.inf

    @classmethod
    def around(
        cls,
        *values: ArrayLike,
        title: str = "",
        log_base: float | None = None,
        is_date: bool = False,
        is_whole: bool = False,
    ) -> Self:
        arrays = [np.asarray(each, float) for each in values if np.size(each)]
        low, high = min(np.fmin.reduce(a, None) for a in arrays), max(np.fmax.reduce(a, None) for a in arrays)
        size = max(abs(low), abs(high))
        margin = 0.05 * (high - low) if high - low > 1e-12 * size else 1 if is_date else 0.1 * size or 1
        return cls(float(low - margin), float(high + margin), title, log_base, is_date, is_whole)

    @classmethod
    def of_levels(cls, levels: Sequence[str], title: str = "") -> Self:
        """Level i stands at i, and the first is on top."""
        return cls(len(levels) - 0.4, -0.6, title, fixed=Ticks(range(len(levels)), levels))

    def ticks(self, length: float | None = None) -> Ticks:
        """The ticks. Given the `length` of a horizontal axis, as many as fit side by side."""
        if self.fixed:
            return self.fixed
        ticks = Ticks([], [])
        for ticks in self._candidates():
            if length is None or self._fits(ticks, length):
                return ticks
        return Ticks(ticks.positions[:1], ticks.labels[:1], ticks.suffix)

    def _fits(self, ticks: Ticks, length: float) -> bool:
        scale = length / (self.high - self.low)
        return all(
            (right - left) * scale >= (text.width(first) + text.width(second)) / 2 + 16
            for (left, first), (right, second) in pairwise(zip(ticks.positions, ticks.labels, strict=True))
        )

    def _candidates(self) -> Iterator[Ticks]:
        for most in (7, 5, 4, 3, 2):
            if self.is_date and _DATE_DAYS[0] < self.low < self.high < _DATE_DAYS[1]:
                yield self._date_ticks(most)
            elif self.log_base:
                yield self._log_ticks(most, self.log_base)
            else:
                yield _plain(_round_values(max(self.low, self.tick_floor), self.high, most, self.is_whole))

    def _log_ticks(self, most: int, base: float) -> Ticks:
        decades = math.log10(base)
        low, high = max(self.low * decades, -300), min(self.high * decades, 300)
        if high - low < 1:
            plain = _round_values(10**low, 10**high, most)
            return _plain(plain)._replace(positions=[math.log(value, base) for value in plain])
        factors = next((each for each in ((1, 2, 5), (1, 3)) if len(each) * (high - low) <= most), (1,))
        powers = range(math.floor(low), math.ceil(high) + 1, max(1, math.ceil((high - low) / most)))
        marks = [(f, p) for p in powers for f in factors if low <= p + math.log10(f) <= high]
        labels = [
            f"{f * 10.0**p:,.{max(0, -p)}f}" if low > -5 and high < 7 else f"{f}×{_power(p)}".removeprefix("1×")
            for f, p in marks
        ]
        return Ticks([(p + math.log10(f)) / decades for f, p in marks], labels)

    def _date_ticks(self, most: int) -> Ticks:
        span = self.high - self.low
        ends = dates.num2date(self.low), dates.num2date(self.high)
        locator, pattern = next(
            (locator(interval), pattern)
            for days, intervals, locator, pattern in _DATE_TICKS
            for interval in intervals
            if span / (days * interval) <= most
        )
        days = [float(day) for day in locator.tick_values(*ends) if self.low <= day <= self.high]
        labels = [pattern.format(dates.num2date(day)) for day in days]
        years = "–".join(dict.fromkeys(str(end.year) for end in ends))
        return Ticks(days, labels, "" if "year" in pattern else f", {years}")


def _round_values(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    values = ticker.MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    return [float(value) for value in values if low <= value <= high]


def _plain(values: list[float]) -> Ticks:
    if not values:
        return Ticks([], [])
    largest = max(map(abs, values)) or 1
    step = values[1] - values[0] if len(values) > 1 else largest
    power = 0 if 1e-3 <= largest < 1e6 or step * 1e3 < largest < 1e12 else 3 * math.floor(math.log10(largest) / 3)
    decimals = max(0, -math.floor(math.log10(step / 10.0**power) + 0.01))
    comma = "," if largest >= 1e4 else ""
    labels = [f"{value / 10.0**power:z{comma}.{decimals}f}".replace("-", "−") for value in values]
    return Ticks(values, labels, f", ×{_power(power)}" if power else "")


def _power(exponent: int) -> str:
    return "10" + superscript(exponent)
