"""Predictions for new rows, from the fit's own bases and levels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regression.errors import InputError
from regression.formula import Expression, columns_of, deparse
from regression.model.design import design_matrix
from regression.model.evaluator import Evaluator
from regression.model.fit import Fit
from regression.model.least_squares import RANK_TOLERANCE
from regression.model.operators import known_level, level_suggestion
from regression.model.values import LOGICAL_LEVELS, Values, from_text


@dataclass(frozen=True, eq=False)
class Prediction:
    """By new row, on the scale of the formula's response. NaN where a predictor is missing."""

    estimate: np.ndarray
    std_error: np.ndarray
    confidence_low: np.ndarray
    confidence_high: np.ndarray
    prediction_low: np.ndarray
    prediction_high: np.ndarray
    # False where the estimate depends on an aliased coefficient, so that the data say nothing about it.
    is_estimable: np.ndarray
    design: np.ndarray


def predict(
    fit: Fit, new_rows: pd.DataFrame, level: float | None = None, weights: Any = 1.0, like: int | None = None
) -> Prediction:
    """`new_rows` holds the raw columns, typed or as text. `weights` are the new rows', for prediction intervals.

    A variable none of whose columns are given is as in the fit's row `like`, if that is set.
    """
    n = len(new_rows)
    values = _new_values(fit, new_rows, like)
    design = design_matrix(fit.columns, values, n)
    for found in values.values():
        design[np.isnan(found.data).any(axis=tuple(range(1, found.data.ndim)))] = np.nan
    with np.errstate(all="ignore"):
        estimate = design @ np.nan_to_num(fit.estimates) + fit.offset_from(values, n)
        std_error = fit.sigma * np.linalg.norm(fit.solution.orthonormal(design), axis=1)
        mean_reach = fit.t_multiplier(level) * std_error
        row_reach = fit.t_multiplier(level) * np.sqrt(std_error**2 + fit.sigma**2 / np.asarray(weights, float))
        limits = (estimate - mean_reach, estimate + mean_reach, estimate - row_reach, estimate + row_reach)
        return Prediction(estimate, std_error, *limits, _is_estimable(fit, design), design)


def _is_estimable(fit: Fit, design: np.ndarray) -> np.ndarray:
    """A row can be predicted if its aliased columns follow from the others as they do in the data."""
    aliased = np.isnan(fit.estimates)
    kept, aliases = design[:, ~aliased], fit.solution.aliases
    typical = np.abs(fit.design[:, aliased]).max(axis=0, initial=0)
    allowance = 100 * RANK_TOLERANCE * (np.abs(kept) @ np.abs(aliases) + typical)
    return ~np.any(np.abs(design[:, aliased] - kept @ aliases) > allowance, axis=1)


def _new_values(fit: Fit, new_rows: pd.DataFrame, like: int | None) -> dict[Expression, Values]:
    frame = fit.frame
    scope = Evaluator(lambda name: _new_column(new_rows, name, frame.inputs[name]), frame.inputs, dict(frame.learned))
    values, given = {}, set(new_rows.columns)
    for node in [*(variable.expression for variable in fit.variables), *frame.expansion.offsets]:
        if like is not None and given.isdisjoint(frame.variables[node].columns):
            values[node] = frame.values[node].at(np.full(len(new_rows), like))
            continue
        found, levels = scope.by_row(node), frame.variables[node].levels
        _refuse_undefined(node, found, scope)
        if levels:
            found = Values(found.data, "factor", found.levels or LOGICAL_LEVELS)
            if unseen := [level for level in found.as_factor().levels if level not in levels]:
                offered = level_suggestion(unseen[0], levels)
                raise InputError(f'{deparse(node)} has no level "{unseen[0]}" in the rows used for the fit.{offered}')
            found = found.with_levels(levels)
        values[node] = found
    return values


def _refuse_undefined(node: Expression, found: Values, scope: Evaluator) -> None:
    undefined = ~np.isfinite(found.data).all(axis=tuple(range(1, found.data.ndim)))
    for name in scope.columns.keys() & columns_of(node):
        undefined &= ~np.isnan(scope.columns[name].data)
    if undefined.any():
        raise InputError(f"{deparse(node)} is infinite or undefined in row {undefined.argmax() + 1} of the new rows.")


def _new_column(new_rows: pd.DataFrame, name: str, original: Values) -> Values:
    """A column of the new rows, as the same kind of value that it was in the fit."""
    headers = [header for header in new_rows.columns if header == name] or [
        header for header in new_rows.columns if str(header).strip().casefold() == name.strip().casefold()
    ]
    if len(headers) != 1:
        given = ", ".join(map(str, new_rows.columns)) or "none"
        raise InputError(f'A prediction needs one value for "{name}". The columns given are: {given}.')
    cells = new_rows[headers[0]]
    if (
        original.kind != "factor"
        and cells.dtype.kind in {"number": "fiu", "date": "Mfiu", "logical": "b"}[original.kind]
    ):
        return Values(Values.of_series(cells).data, original.kind)
    codes, distinct = pd.factorize(cells.astype(object).map(str, na_action="ignore"))
    try:
        if original.kind == "factor":
            numbers: list[float] = [original.levels.index(known_level(text, original.levels)) for text in distinct]
        else:
            numbers = [from_text(text, original.kind) for text in distinct]
    except InputError as error:
        raise InputError(f"In the new values of {name}: {error}") from None
    return Values(np.array([*numbers, np.nan])[codes], original.kind, original.levels)
