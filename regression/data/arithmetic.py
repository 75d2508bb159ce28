"""Whether numbers sum up others, as nearly as their rounding allows and more nearly than chance would."""

from collections.abc import Callable, Iterable
from enum import IntEnum

import numpy as np

_STATISTICS: dict[str, Callable[[np.ndarray], Iterable[float]]] = {
    "sum": lambda parts: [parts.sum()],
    "mean": lambda parts: [parts.mean()],
    "median": lambda parts: [np.median(parts)],
    "extreme": lambda parts: [parts.min(), parts.max()],
    "spread": lambda parts: [parts.std(), (sd := parts.std(ddof=1)), sd**2, sd / np.sqrt(len(parts))],
    "count": lambda parts: [len(parts)],
}


class Match(IntEnum):
    NONE = 0
    ROUGH = 1  # such as small counts give by chance
    PRECISE = 2


def _rounding(values: np.ndarray) -> float:
    """Half of the last decimal place in which the values are written."""
    some = values[:50]
    return next((0.5 / 10**places for places in range(9) if (np.round(some, places) == some).all()), 0.0)


def _summed(values: np.ndarray) -> tuple[np.ndarray, np.float64]:
    """The finite values, and their sum."""
    if np.isfinite(total := values.sum()):
        return values, total
    finite = values[np.isfinite(values)]
    return finite, finite.sum()


def match_sum(totals: np.ndarray, parts: np.ndarray, tiers: int = 1) -> Match:
    """Whether the totals add up to the parts, once for each of at most so many tiers of subtotals."""
    (totals, total), (parts, whole) = _summed(totals), _summed(parts)
    times = np.round(total / whole)
    # In a balanced design, each group has the same sum of x as another.
    if not 1 <= times <= min(tiers, len(totals)) or times * np.count_nonzero(parts) < 1.5 * len(totals):
        return Match.NONE
    if len(totals) > 1 and abs(totals).mean() < 1.2 * abs(parts).mean():
        return Match.NONE
    # Parts that were rounded after they were added may miss their total by a little.
    rounding = min(_rounding(totals), _rounding(parts))
    slack = min(_rounding(totals) * np.sqrt(len(totals)) + rounding * np.sqrt(len(parts)), 2e-3 * abs(total))
    if abs(total - times * whole) > slack + 1e-9 * abs(total):
        return Match.NONE
    stands_out = len(parts) > 5 and abs(total) > 2 * abs(parts).max()
    return Match.PRECISE if stands_out or abs(total) >= 200 * rounding else Match.ROUGH


def match_statistic(statistic: str, value: float, parts: np.ndarray) -> Match:
    parts = parts[np.isfinite(parts)]
    slack = _rounding(np.array([value])) + 1e-9 * abs(value)
    if len(parts) < 2 or all(abs(each - value) > slack for each in _STATISTICS[statistic](parts)):
        return Match.NONE
    return Match.PRECISE if 40 * slack < parts.std() and statistic != "extreme" else Match.ROUGH


def is_convincing(matches: list[Match]) -> bool:
    """Whether the columns together show a summary: half of them or more match, and too well for chance."""
    hits = np.count_nonzero(matches)
    return bool(2 * hits >= len(matches) and (Match.PRECISE in matches or hits > 2))


def dwarfs(value: float, parts: np.ndarray) -> bool:
    """Whether a value looks like a total that was not brought up to date."""
    return bool(value > 1.5 * np.nanmax(parts, initial=0) and 0.7 < value / np.nansum(parts) < 1.5)
