"""Arithmetic, comparison and logic, with R's treatment of missing values."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches

import numpy as np

from regression.errors import InputError, suggestion
from regression.model.values import Values, from_text, level_named

ARITHMETIC: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
COMPARISONS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def arithmetic(operator: str, left: Values, right: Values) -> Values:
    is_date = operator in "+-" and (left.kind == "date") != (right.kind == "date")
    return Values(np.asarray(ARITHMETIC[operator](left.data, right.data)), "date" if is_date else "number")


def logic(operator: str, left: np.ndarray, right: np.ndarray) -> Values:
    """One false side settles "and", and one true side settles "or", even where the other is missing."""
    unknown = np.isnan(left) | np.isnan(right)
    if operator == "&":
        return Values(np.where((left == 0) | (right == 0), 0.0, np.where(unknown, np.nan, 1.0)), "logical")
    return Values(np.where((abs(left) > 0) | (abs(right) > 0), 1.0, np.where(unknown, np.nan, 0.0)), "logical")


def compare(operator: str, left: Values, right: Values) -> Values:
    left, right = _like(left, right), _like(right, left)
    if "factor" in (left.kind, right.kind):
        if operator not in ("==", "!="):
            raise InputError(f'Text has no order, so "{operator}" cannot compare it. Use ==, != or %in%.')
        left, right = left.as_factor(), right.as_factor()
        levels = list(dict.fromkeys(left.levels + right.levels))
        left, right = left.with_levels(levels), right.with_levels(levels)
    unknown = np.isnan(left.data) | np.isnan(right.data)
    return Values(np.where(unknown, np.nan, COMPARISONS[operator](left.data, right.data)), "logical")


def is_in(values: Values, choices: Sequence[float | str]) -> Values:
    if values.kind == "factor":
        wanted: list[float] = [values.levels.index(known_level(choice, values.levels)) for choice in choices]
    else:
        wanted = [from_text(choice, values.kind) if isinstance(choice, str) else choice for choice in choices]
    return Values(np.isin(values.data, wanted).astype(float), "logical")


def known_level(value: object, levels: Sequence[str]) -> str:
    level = level_named(value, levels)
    if level is None:
        shown = f"{value:g}" if isinstance(value, float) else str(value)
        raise InputError(f'There is no level "{shown}".{level_suggestion(shown, levels)}')
    return level


def level_suggestion(level: str, levels: Sequence[str]) -> str:
    """Levels often resemble each other, as West does East, so only a near miss is taken for a slip of the keys."""
    is_slip = get_close_matches(level.casefold(), [each.casefold() for each in levels], cutoff=0.81)
    return suggestion(level if is_slip else "", levels)


def _like(values: Values, other: Values) -> Values:
    """A constant, read as the kind of value that it is compared with."""
    if values.data.ndim:
        return values
    if other.kind == "factor" and other.data.ndim:
        # A misspelt level would silently match no row.
        return Values.of_constant(known_level(values.as_factor().levels[0], other.levels))
    if values.kind == "factor" and other.kind != "factor":
        return Values(np.array(from_text(values.levels[0], other.kind)), other.kind)
    return values
