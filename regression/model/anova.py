"""Analysis of variance: term by term, and between nested models."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from regression.errors import InputError
from regression.formula import deparse
from regression.model.distributions import f_p_value, ratio
from regression.model.fit import Fit


@dataclass(frozen=True)
class AnovaRow:
    term: str
    df: int
    sum_of_squares: float
    mean_square: float
    f_value: float | None = None  # None in the row of residuals
    p_value: float | None = None


@dataclass(frozen=True)
class NestedTest:
    """From the first model to the second, so `df` and `sum_of_squares` are negative where the first is the larger."""

    df: int
    sum_of_squares: float
    f_value: float | None  # None where the two are the same model
    p_value: float | None


def sequential_anova(fit: Fit) -> tuple[AnovaRow, ...]:
    """What each term adds to those before it, and last the residuals. A wholly aliased term has no row."""
    squares = defaultdict(list)
    for place, effect in zip(fit.solution.kept, fit.solution.effects, strict=True):
        if term := fit.columns[place].term:
            squares[term.label].append(float(effect) ** 2)
    rows = []
    for label, added in squares.items():
        df, total = len(added), sum(added)
        rows.append(AnovaRow(label, df, total, total / df, *_f_test(total, df, fit)))
    return (*rows, AnovaRow("Residuals", fit.df_residual, fit.residual_sum_of_squares, fit.sigma**2))


def have_same_data(first: Fit, second: Fit) -> bool:
    """Whether the fits share their rows, response and weights, without which no measure of fit compares them."""
    return all(np.array_equal(getattr(first, part), getattr(second, part)) for part in ("rows", "response", "weights"))


def are_nested(first: Fit, second: Fit) -> bool:
    """Whether the larger model can give every fit that the smaller can. Names do not matter: x lies in poly(x, 2)."""
    if not have_same_data(first, second):
        return False
    smaller, larger = sorted((first, second), key=lambda fit: fit.rank)
    # One arbitrary mixture of the smaller model's columns lies in the larger's span only if all of them do.
    mixture = np.random.default_rng(0).uniform(1, 2, smaller.rank)
    probe = np.concatenate([basis @ mixture for _, basis in smaller.orthonormal_blocks()])
    shift = (smaller.offset - larger.offset) * np.sqrt(larger.weights)
    return _lies_within(probe, larger) and (not shift.any() or _lies_within(shift, larger))


def nested_test(first: Fit, second: Fit) -> NestedTest:
    names = f"{deparse(first.formula)} and {deparse(second.formula)}"
    if not have_same_data(first, second):
        counts = f" They use {first.n:,} and {second.n:,} rows." if first.n != second.n else ""
        raise InputError(f"{names} cannot be compared without the same rows, response and weights.{counts}")
    if not are_nested(first, second):
        raise InputError(f"{names} are not nested, so no F test compares them. Compare their AIC.")
    df = first.df_residual - second.df_residual
    gain = first.residual_sum_of_squares - second.residual_sum_of_squares
    if not df:
        return NestedTest(0, 0.0, None, None)
    return NestedTest(df, gain, *_f_test(abs(gain), abs(df), second if df > 0 else first))


def _f_test(sum_of_squares: float, df: int, fit: Fit) -> tuple[float, float]:
    f_value = float(ratio(sum_of_squares / df, fit.sigma**2))
    return f_value, f_p_value(f_value, df, fit.df_residual)


def _lies_within(vector: np.ndarray, fit: Fit) -> bool:
    coordinates = sum(vector[rows] @ basis for rows, basis in fit.orthonormal_blocks())
    outside = sum(np.sum((vector[rows] - basis @ coordinates) ** 2) for rows, basis in fit.orthonormal_blocks())
    return bool(outside <= 1e-12 * (vector @ vector))
