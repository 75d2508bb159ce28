"""A fitted linear model, and each statistic of it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regression.errors import InputError
from regression.formula import Expression, parse_expression, parse_formula
from regression.model.design import design_columns, design_matrix, model_terms
from regression.model.distributions import f_p_value, ratio, t_multiplier, t_p_value
from regression.model.evaluator import column_or_expression
from regression.model.frame import Frame, Variable, build_frame
from regression.model.least_squares import least_squares, row_blocks
from regression.model.values import Source, Values

_ROUNDING = 4e-15  # the relative error of numbers that were saved with 15 digits
_LEVERAGE_OF_ONE = 1 - 1e-10
_LARGEST = 1e60  # keeps fourth powers, and ratios of squares, within the range of a double


class Fit:
    """Arrays by row cover the rows used, whose positions in the table are `rows`. A value that R lacks is NaN."""

    def __init__(self, frame: Frame, data_name: str, level: float) -> None:
        self.frame = frame
        self.data_name = data_name
        self.level = level
        self.formula = frame.formula
        self.rows = frame.rows
        self.left_out = frame.left_out
        self.n = len(frame.rows)

        self.outcome = frame.variables[frame.formula.response]
        self.has_intercept = frame.expansion.has_intercept
        self.has_offset = bool(frame.expansion.offsets)
        self.is_weighted = frame.weights is not None
        self.terms = model_terms(frame)
        self.variables = tuple(dict.fromkeys(variable for term in self.terms for variable in term.variables))
        self.columns = design_columns(self.terms, self.has_intercept, self.n)
        self.names = tuple(column.name for column in self.columns)

        self.design = design_matrix(self.columns, frame.values, self.n)
        self.response = frame.values[frame.formula.response].data
        self.offset = self.offset_from(frame.values, self.n)
        self.weights = frame.values[frame.weights].data if frame.weights else np.broadcast_to(1.0, self.n)
        self._target = self.response - self.offset if self.has_offset else self.response
        self._refuse_unfittable()
        self.solution = least_squares(self.design, self._target, self.weights if self.is_weighted else None)

        self.estimates = self.solution.estimates
        self.residuals = self.solution.residuals
        self.rank = self.solution.rank
        self.df_model = self.rank - self.has_intercept
        self.df_residual = self.solution.df_residual
        self.sigma = self.solution.sigma
        self.residual_sum_of_squares = self.solution.residual_sum_of_squares
        # Of the response less any offset: about its mean or, without an intercept, about zero.
        self.model_sum_of_squares = float(np.sum(self.solution.effects[int(self.has_intercept) :] ** 2))
        self.total_sum_of_squares = self.model_sum_of_squares + self.residual_sum_of_squares
        if not self.rank:
            raise InputError("Every predictor is zero in every row, so there is nothing to estimate.")

    def offset_from(self, values: Mapping[Expression, Values], n: int) -> np.ndarray:
        return np.broadcast_to(sum((values[node].data for node in self.frame.expansion.offsets), 0.0), n)

    def _refuse_unfittable(self) -> None:
        labelled = [(self.outcome.label, self._target), *zip(self.names, self.design.T, strict=True)]
        for label, cells in labelled + [("The weight", self.weights)] * self.is_weighted:
            size = max(cells.max(), -cells.min())
            if size and not 1 / _LARGEST < size < _LARGEST:
                raise InputError(f"{label} is of size {size:.3g}, too extreme to square safely. Change its units.")
        first = self._target[0]
        if (self.has_intercept or not first) and np.ptp(self._target) <= _ROUNDING * abs(first):
            label = self.outcome.label + " less its offset" * self.has_offset
            where = "the only row used" if self.n == 1 else f"all {self.n:,} rows used"
            raise InputError(f"{label} is constant: it is {first:g} in {where}, so there is no variation to explain.")

    # Structure

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The table's columns that a prediction needs: those in the terms, then those in offsets."""
        offsets = (self.frame.variables[node] for node in self.frame.expansion.offsets)
        return tuple(dict.fromkeys(name for variable in (*self.variables, *offsets) for name in variable.columns))

    def values(self, variable: Variable) -> pd.Series:
        """A variable in the rows used. A factor or logical is categorical; poly() gives its first column."""
        data = self.frame.values[variable.expression].data
        kind = "factor" if variable.is_factor else variable.kind
        return Values(data[:, 0] if data.ndim > 1 else data, kind, variable.levels).to_series()

    # By model

    @cached_property
    def is_perfect(self) -> bool:
        """The residuals are mere rounding error, so tests and intervals mean nothing. True too with no residual df."""
        sizes = np.linalg.norm(self.solution.triangle, axis=0) @ np.abs(self.estimates[self.solution.kept])
        return bool(self.residual_sum_of_squares**0.5 <= _ROUNDING * sizes)

    @property
    def is_saturated(self) -> bool:
        """There are no residual degrees of freedom."""
        return self.df_residual == 0

    @property
    def r_squared(self) -> float:
        return float(ratio(self.model_sum_of_squares, self.total_sum_of_squares)) if self.df_model else 0.0

    @property
    def adj_r_squared(self) -> float:
        if self.is_saturated:
            return np.nan
        return 1 - (1 - self.r_squared) * (self.n - self.has_intercept) / self.df_residual

    @property
    def f_statistic(self) -> float:
        return float(ratio(self.model_sum_of_squares / self.df_model, self.sigma**2)) if self.df_model else np.nan

    @property
    def f_p_value(self) -> float:
        return f_p_value(self.f_statistic, self.df_model, self.df_residual)

    @cached_property
    def log_likelihood(self) -> float:
        log_precision = np.log(ratio(self.n, 2 * np.pi * self.residual_sum_of_squares))
        return float(self.n * (log_precision - 1) + (np.log(self.weights).sum() if self.is_weighted else 0)) / 2

    @property
    def aic(self) -> float:
        return 2 * (self.rank + 1) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return float(np.log(self.n)) * (self.rank + 1) - 2 * self.log_likelihood

    # By coefficient

    @cached_property
    def std_errors(self) -> np.ndarray:
        return self.solution.std_errors

    @cached_property
    def t_values(self) -> np.ndarray:
        return ratio(self.estimates, self.std_errors)

    @cached_property
    def p_values(self) -> np.ndarray:
        return t_p_value(self.t_values, self.df_residual)

    @cached_property
    def covariance(self) -> np.ndarray:
        root = self.solution.by_column(self.solution.inverse_triangle.T) * self.sigma
        return root.T @ root

    def intervals(self, level: float | None = None, std_errors: np.ndarray | None = None) -> np.ndarray:
        """A row of (low, high) for each coefficient. Pass `hc3_std_errors` for robust ones."""
        reach = self.t_multiplier(level) * (self.std_errors if std_errors is None else std_errors)
        return np.column_stack([self.estimates - reach, self.estimates + reach])

    def t_multiplier(self, level: float | None = None) -> float:
        return t_multiplier(self.level if level is None else checked_level(level), self.df_residual)

    @cached_property
    def hc3_std_errors(self) -> np.ndarray:
        """NaN where a row has a leverage of 1, as then its squared error is 0/0."""
        squares = np.zeros(self.rank)
        for rows in row_blocks(self.n, self.rank):
            changes = self._changes_without(rows)
            squares += np.einsum("ij,ij->j", changes, changes)
        return self.solution.by_column(np.sqrt(squares))

    # By row

    @cached_property
    def fitted(self) -> np.ndarray:
        """From the design, so that rows with the same predictors have the very same fitted value."""
        fitted = self.design @ np.nan_to_num(self.estimates)
        return fitted + self.offset if self.has_offset else fitted

    @cached_property
    def weighted_residuals(self) -> np.ndarray:
        return self.residuals * np.sqrt(self.weights) if self.is_weighted else self.residuals

    def orthonormal_rows(self, rows: slice | np.ndarray) -> np.ndarray:
        """Rows of Q, whose columns are an orthonormal basis of the weighted design."""
        basis = self.solution.orthonormal(self.design[rows])
        return basis * np.sqrt(self.weights[rows, None]) if self.is_weighted else basis

    def orthonormal_blocks(self) -> Iterator[tuple[slice, np.ndarray]]:
        return ((rows, self.orthonormal_rows(rows)) for rows in row_blocks(self.n, self.rank))

    @cached_property
    def leverage(self) -> np.ndarray:
        leverage = np.empty(self.n)
        for rows, basis in self.orthonormal_blocks():
            leverage[rows] = np.einsum("ij,ij->i", basis, basis)
        leverage[leverage > _LEVERAGE_OF_ONE] = 1
        return leverage

    def _freedom(self, rows: slice | np.ndarray = slice(None)) -> np.ndarray:
        """1 - leverage, and NaN where the fit must pass through the row."""
        freedom = 1 - self.leverage[rows]
        freedom[freedom == 0] = np.nan
        return freedom

    @cached_property
    def standardised_residuals(self) -> np.ndarray:
        return ratio(self.weighted_residuals, self.sigma * np.sqrt(self._freedom()))

    @cached_property
    def studentised_residuals(self) -> np.ndarray:
        return self.studentised(slice(None))

    def studentised(self, rows: slice | np.ndarray) -> np.ndarray:
        return ratio(self.standardised_residuals[rows] * self.sigma, self._sigma_without(rows))

    @cached_property
    def cooks_distance(self) -> np.ndarray:
        return self.standardised_residuals**2 * self.leverage / (self._freedom() * self.rank)

    def dfbeta(self, rows: slice | np.ndarray = slice(None)) -> np.ndarray:
        """For each of `rows`, the estimates less what they would be without it."""
        return self.solution.by_column(self._changes_without(rows))

    def dfbetas(self, rows: slice | np.ndarray = slice(None)) -> np.ndarray:
        """`dfbeta` in standard errors, which as in R take sigma from the fit without the row."""
        return ratio(self.dfbeta(rows), np.outer(self._sigma_without(rows), self.solution.unscaled_errors))

    def _changes_without(self, rows: slice | np.ndarray) -> np.ndarray:
        pull = self.weighted_residuals[rows] / self._freedom(rows)
        return self.orthonormal_rows(rows) @ self.solution.inverse_triangle.T * pull[:, None]

    def _sigma_without(self, rows: slice | np.ndarray) -> np.ndarray:
        remaining = np.maximum(self.df_residual - self.standardised_residuals[rows] ** 2, 0)
        return self.sigma * np.sqrt(remaining / (self.df_residual - 1 if self.df_residual > 1 else np.nan))


def checked_level(level: Any) -> float:
    if not isinstance(level, int | float) or not 0 < level < 1:
        raise InputError(f"The level of an interval lies between 0 and 1, such as 0.95. It cannot be {level!r}.")
    return level


def fit_model(
    formula: str,
    table: Source,
    weights: str | None = None,
    subset: str | None = None,
    reference: Mapping[str, Any] | None = None,
    level: float = 0.95,
) -> Fit:
    frame = build_frame(
        parse_formula(formula),
        table,
        column_or_expression(weights, table) if weights else None,
        parse_expression(subset) if subset else None,
        reference or {},
    )
    return Fit(frame, table.stem, checked_level(level))
