"""lm(): a formula and a table become a fit, with its checks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from regression.checks import plain_tests, run_checks
from regression.checks.independence import require_sortable
from regression.data import Table, open_table
from regression.dataset import Dataset
from regression.errors import InputError
from regression.findings import Finding, PlainTest
from regression.formula import deparse, factor_columns
from regression.model import Fit, evaluate, fit_model, predict, sequential_anova, variance_inflation
from regression.model.printing import Piece, anova_text, nested_anova_text, summary_pieces

NewRows: TypeAlias = pd.DataFrame | Mapping[str, Any] | Sequence[Mapping[str, Any]]

_BY_MODEL = (
    *("n", "df_model", "df_residual", "sigma", "r_squared", "adj_r_squared", "f_statistic", "f_p_value"),
    *("log_likelihood", "aic", "bic", "level", "is_perfect"),
)


def lm(
    formula: str,
    data: str | Path | Dataset | pd.DataFrame | Table,
    weights: str | None = None,
    order: str | None = None,
    subset: str | None = None,
    reference: Mapping[str, Any] | None = None,
    level: float = 0.95,
) -> "LinearModel":
    """Fits a linear model as R's lm() does.

    `weights` and `order` are columns or expressions; `order` says in what order the rows were taken, and turns on
    the check of independence. `subset` is a condition such as "cyl > 4". `reference` maps a factor to its baseline.
    """
    for name, text in {"formula": formula or 0, "weights": weights, "order": order, "subset": subset}.items():
        if not isinstance(text, str | None):
            raise InputError(f'"{name}" must be text that names columns of the data, as in lm("y ~ x", data, "w").')
    if not isinstance(reference, Mapping | None):
        raise InputError('"reference" maps a factor to its baseline level, as in {"Species": "virginica"}.')
    table = open_table(data).with_factors(factor_columns(formula, subset))
    fit = fit_model(formula, table, weights, subset, reference, level)
    if not order:
        return LinearModel(fit, table, None)
    times = evaluate(order, table)
    require_sortable(times, order)
    return LinearModel(fit, table, times)


class LinearModel:
    """A fit, the table that it came from, and its checks. Each result is worked out when first asked for."""

    def __init__(self, fit: Fit, table: Table, order: pd.Series | None) -> None:
        self.fit = fit
        self.table = table
        self._order = order

    def __repr__(self) -> str:
        return f"<lm {deparse(self.fit.formula)}, {self.fit.n:,} rows of {self.table.name}>"

    @cached_property
    def checks(self) -> dict[str, Finding]:
        """linearity, independence, normality, equal_variance and influence."""
        return run_checks(self.fit, self._order)

    @cached_property
    def plain_tests(self) -> dict[str, PlainTest | None]:
        """breusch_pagan and shapiro_wilk as R's bptest() and shapiro.test() give them, or None where they cannot."""
        return plain_tests(self.fit)

    @cached_property
    def summary_pieces(self) -> tuple[Piece, ...]:
        return summary_pieces(self.fit)

    def summary(self) -> str:
        """The text of R's print(summary(fit))."""
        return "".join(piece.text for piece in self.summary_pieces)

    def anova(self, other: "LinearModel | None" = None) -> str:
        """The text of R's print(anova(fit)) or, with a nested model, of print(anova(fit, other))."""
        return nested_anova_text(self.fit, other.fit) if other else anova_text(self.fit)

    def coefficients(self) -> pd.DataFrame:
        return pd.DataFrame(self._by_coefficient(), index=self.fit.names)

    def confint(self, level: float | None = None) -> pd.DataFrame:
        return pd.DataFrame(self.fit.intervals(level), index=self.fit.names, columns=["conf_low", "conf_high"])

    def vcov(self) -> pd.DataFrame:
        return pd.DataFrame(self.fit.covariance, index=self.fit.names, columns=self.fit.names)

    def vif(self) -> pd.DataFrame:
        found = {each.term: (each.gvif, each.df, each.error_factor) for each in variance_inflation(self.fit)}
        return pd.DataFrame(found.values(), index=list(found), columns=["gvif", "df", "error_factor"])

    def diagnostics(self) -> pd.DataFrame:
        """For each row used, indexed by its position in the table."""
        fit = self.fit
        columns = {
            "fitted": fit.fitted,
            "residual": fit.residuals,
            "leverage": fit.leverage,
            "standardised_residual": fit.standardised_residuals,
            "studentised_residual": fit.studentised_residuals,
            "cooks_distance": fit.cooks_distance,
        }
        return pd.DataFrame(columns, index=fit.rows)

    def dfbetas(self) -> pd.DataFrame:
        return pd.DataFrame(self.fit.dfbetas(), index=self.fit.rows, columns=self.fit.names)

    def predict(
        self,
        new_rows: NewRows,
        interval: Literal["confidence", "prediction"] | None = None,
        level: float | None = None,
        weights: float | Sequence[float] = 1.0,
    ) -> pd.DataFrame:
        """R's columns: `fit`, and with an interval `lwr` and `upr`. Values may be text, such as "2024-03-01"."""
        if interval not in (None, "confidence", "prediction"):
            raise InputError(f'The interval is "confidence" or "prediction", not "{interval}".')
        rows = _as_frame(new_rows)
        if np.size(weights) not in (1, len(rows)) or not np.all(np.asarray(weights) > 0):
            raise InputError("The weights of new rows must be positive: one for all, or one for each.")
        found = predict(self.fit, rows, level, weights)
        if not found.is_estimable.all():
            row = found.is_estimable.argmin() + 1
            raise InputError(f"Row {row} of the new rows needs a coefficient that the data leave undefined.")
        columns = {"fit": found.estimate}
        if interval:
            columns |= {"lwr": getattr(found, f"{interval}_low"), "upr": getattr(found, f"{interval}_high")}
        return pd.DataFrame(columns, index=rows.index)

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON and for publishing: None where R has no value, and no row's data."""
        fit = self.fit
        by_coefficient = {"term": fit.names, **{key: cells.tolist() for key, cells in self._by_coefficient().items()}}
        results = {
            "formula": deparse(fit.formula),
            **{name: getattr(fit, name) for name in _BY_MODEL},
            "left_out": {reason: len(getattr(fit.left_out, reason)) for reason in ("subset", "missing", "zero_weight")},
            "coefficients": [
                dict(zip(by_coefficient, row, strict=True)) for row in zip(*by_coefficient.values(), strict=True)
            ],
            "anova": [asdict(row) for row in sequential_anova(fit)],
            "vif": [asdict(inflation) for inflation in variance_inflation(fit)],
            "checks": {name: asdict(finding) for name, finding in self.checks.items()},
            **{name: test and asdict(test) for name, test in self.plain_tests.items()},
        }
        return _json_safe(results)

    def _by_coefficient(self) -> dict[str, np.ndarray]:
        fit = self.fit
        low, high = fit.intervals().T
        return {
            "estimate": fit.estimates,
            "std_error": fit.std_errors,
            "t_value": fit.t_values,
            "p_value": fit.p_values,
            "conf_low": low,
            "conf_high": high,
            "hc3_std_error": fit.hc3_std_errors,
        }


def _as_frame(new_rows: NewRows) -> pd.DataFrame:
    if isinstance(new_rows, pd.DataFrame):
        return new_rows
    is_one_row = isinstance(new_rows, Mapping) and not any(map(pd.api.types.is_list_like, new_rows.values()))
    try:
        return pd.DataFrame([new_rows] if is_one_row else new_rows)
    except (TypeError, ValueError):
        raise InputError("New rows are a DataFrame, a list of dicts, or a dict of columns of one length.") from None


def _json_safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _json_safe(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_json_safe(member) for member in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
