"""The arithmetic behind poly(), cut() and seq()."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regression.errors import InputError
from regression.model.limits import MAX_LEVELS


@dataclass(frozen=True)
class OrthogonalPolynomials:
    """The three-term recurrence p[k+1] = (x - centres[k]) p[k] - (norms[k] / norms[k-1]) p[k-1], from p[0] = 1."""

    centres: tuple[float, ...]
    norms: tuple[float, ...]  # each polynomial's sum of squares

    @classmethod
    def over(cls, x: np.ndarray, degree: int) -> "OrthogonalPolynomials":
        # Looking at a few rows first spares a sort of them all.
        if len(np.unique(x[:1000])) <= degree and (distinct := len(np.unique(x))) <= degree:
            raise InputError(f"Degree {degree} needs at least {degree + 1} different values, but there are {distinct}.")
        mean = x.mean()
        centred = x - mean
        centres, norms = [], [np.float64(len(x))]
        before, current = np.zeros_like(x), np.ones_like(x)
        for k in range(degree):
            centres.append(mean + (centred * current) @ current / norms[k])
            before, current = current, (x - centres[k]) * current - norms[k] / norms[k - 1] * before
            norms.append(current @ current)
        return cls(tuple(map(float, centres)), tuple(map(float, norms)))

    def at(self, x: np.ndarray) -> np.ndarray:
        norms = np.array(self.norms)
        basis = np.empty((len(x), len(self.centres)), order="F")
        before, current = np.zeros_like(x), np.ones_like(x)
        for k, centre in enumerate(self.centres):
            before, current = current, (x - centre) * current - norms[k] / norms[k - 1] * before
            basis[:, k] = current / np.sqrt(norms[k + 1])
        return basis


@dataclass(frozen=True)
class Bins:
    breaks: tuple[float, ...]
    right: bool
    include_lowest: bool

    def place(self, x: np.ndarray) -> np.ndarray:
        """Each value's bin, or NaN outside them all."""
        count = len(self.breaks) - 1
        places = np.searchsorted(self.breaks, x, side="left" if self.right else "right") - 1
        if self.include_lowest:
            places = np.where(x == self.breaks[0], 0, np.where(x == self.breaks[-1], count - 1, places))
        return np.where((places >= 0) & (places < count), places, np.nan)

    def labels(self, digits: int) -> tuple[str, ...]:
        for shown in range(digits, max(digits, 17) + 1):
            ends = [f"{end + 0.0:.{shown}g}".replace("-inf", "-Inf").replace("inf", " Inf") for end in self.breaks]
            if len(set(ends)) == len(ends):
                break
        labels = [f"({low},{high}]" if self.right else f"[{low},{high})" for low, high in pairwise(ends)]
        if self.include_lowest:
            labels[0] = "[" + labels[0][1:]
            labels[-1] = labels[-1][:-1] + "]"
        return tuple(labels)


def equal_breaks(x: np.ndarray, count: int) -> list[float]:
    """Bins of one width, with the outer ends moved out by a thousandth of the range so as to hold every value."""
    low, high = x.min(), x.max()
    if low == high:
        raise InputError("Every row has the same value, so there is nothing to cut.")
    breaks = np.linspace(low, high, count + 1)
    breaks[[0, -1]] += np.array([-1, 1]) * (high - low) / 1000
    return list(breaks.tolist())


def sequence(start: float, stop: float, step: float | None = None) -> list[float]:
    step = (1.0 if stop >= start else -1.0) if step is None else step
    steps = (stop - start) / step if step else -1
    if not 0 <= steps <= MAX_LEVELS:
        raise InputError(f"A sequence must lead from its start to its end in at most {MAX_LEVELS:,} steps.")
    # The allowance keeps the end of seq(0, 0.3, 0.1), which rounding puts just out of reach.
    values = start + step * np.arange(int(steps + 1e-10) + 1)
    return list(np.clip(values, min(start, stop), max(start, stop)).tolist())
