"""What the figures of one analysis share, above all which rows are drawn as points."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.density import shade
from regression.findings import Finding
from regression.model.distributions import t_p_value
from regression.results import Figure, Quantity
from regression.study import Predictor, Study

MOST_PANELS = 4

# Gzipped bytes, measured: what a page can spend on rows, and what a point, a tooltip's value and a
# coefficient's lines in the tables cost.
_BUDGET, _POINT, _VALUE, _COEFFICIENT = 58_000, 4.2, 3.5, 200
_NOTABLE = 8  # of each kind
_SAMPLE, _FEW = 30, 40


class Grouping(NamedTuple):
    """The rows by group (-1 for none) and, where there is one x, each group's intercept and slope against it."""

    quantity: Quantity
    names: tuple[str, ...]
    places: np.ndarray
    x: np.ndarray | None
    lines: tuple[tuple[float, float] | None, ...] = ()
    overall: tuple[float, float] | None = None
    means: tuple[tuple[float, float], ...] = ()
    """Otherwise each group's mean residual, and half its interval."""


class Positions(NamedTuple):
    """A predictor as placed along an axis."""

    values: np.ndarray
    axis: Axis


@dataclass(frozen=True, eq=False)
class Scene:
    study: Study
    checks: dict[str, Finding]
    labels: np.ndarray | None = None
    """A name for each row of the table."""
    order: tuple[Quantity, np.ndarray] | None = None
    grouping: Grouping | None = None
    new_rows: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray] | None = None
    """Predictions along the one numeric predictor: x, estimate, and the ends of the prediction interval."""

    @cached_property
    def plotted(self) -> tuple[Predictor, ...]:
        """The predictors that get a residual plot, first those that a check points at."""
        along = {finding.along for finding in self.checks.values() if finding.verdict in ("problem", "doubtful")}
        suspects = {name for each in self.study.fit.variables if each.label in along for name in each.columns}
        complete = [each for each in self.study.predictors if each.form != "tangled" or np.isfinite(each.values).all()]
        chosen = sorted(complete, key=lambda each: each.name not in suspects)[:MOST_PANELS]
        return tuple(each for each in self.study.predictors if each in chosen)

    @cached_property
    def is_dense(self) -> bool:
        n, columns = self.study.fit.n, len(self.plotted)
        extras = 2 * bool(self.grouping) + bool(self.order) + bool(self.new_rows) + 2 * bool(self.study.factors)
        plots = 5 + columns + extras + (1 + min(self.study.fit.df_model, MOST_PANELS) if columns > 1 else 0)
        cost = n * (_POINT * plots + _VALUE * (4 + columns))
        budget = max(_BUDGET - _COEFFICIENT * len(self.study.fit.columns), _BUDGET / 4)
        if self.labels is not None and cost <= budget:
            cost += 0.7 * sum(len(self.name(row).encode()) for row in range(n))
        return cost > budget

    @cached_property
    def shown(self) -> np.ndarray:
        """The rows that are points, as places among the rows used."""
        fit = self.study.fit
        if not self.is_dense:
            return np.arange(fit.n)
        measures = (
            [fit.leverage] if fit.is_perfect else [np.abs(fit.weighted_residuals), fit.cooks_distance, fit.leverage]
        )
        return np.unique(np.concatenate([*map(_largest, measures), self.suspect]))

    @cached_property
    def suspect(self) -> np.ndarray:
        """The row that the check of influence names, if any, and then others of large influence or far from the fit."""
        fit, finding = self.study.fit, self.checks["influence"]
        if not finding.row or finding.verdict not in ("problem", "doubtful", "minor"):
            return np.array([], int)
        rows = np.concatenate([_largest(fit.cooks_distance), _largest(np.abs(fit.standardised_residuals))])
        is_wild = fit.n * t_p_value(fit.studentised(rows), fit.df_residual - 1) < 0.01
        others = rows[(fit.cooks_distance[rows] > finding.row.threshold) | is_wild]
        return np.array(list(dict.fromkeys([np.searchsorted(fit.rows, finding.row.position), *others]))[:4])

    @cached_property
    def sample(self) -> np.ndarray:
        """Few enough rows to show each one's residual."""
        fit = self.study.fit
        if fit.n <= _FEW:
            return np.arange(fit.n)
        along = fit.design[:, -1] if self.study.shape == "line" else fit.fitted
        drawn = np.random.default_rng(0).choice(fit.n, _SAMPLE, replace=False)
        if not np.ptp(along[drawn]):  # a line needs two values of x
            drawn[0] = np.abs(along - along[drawn[0]]).argmax()
        return drawn

    @property
    def sample_size(self) -> int | None:
        return len(self.sample) if len(self.sample) < self.study.fit.n else None

    def name(self, row: int) -> str:
        position = self.study.fit.rows[row]
        label = None if self.labels is None else self.labels[position]
        if isinstance(label, str) and label.strip():
            return " ".join(label.split())[:80]
        return f"{self.row_word} {self.study.table.rows[position]}"

    @cached_property
    def row_word(self) -> str:
        return self.study.table.reading(()).row_word

    def scatter(self, plot: Plot, x: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> None:
        """Every row: as points or, where they are too many, as density. Rows with NaN or no group are passed over."""
        if self.is_dense:
            shade(plot, x, y, groups)
        self.points(plot, x[self.shown], y[self.shown], None if groups is None else groups[self.shown])

    def points(self, plot: Plot, x: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> None:
        """The shown rows, from their own coordinates."""
        size = 15 if len(x) <= _FEW and not self.is_dense else 12 if len(x) <= 400 else 9
        drawable = np.isfinite(x) & np.isfinite(y)
        for group in [None] if groups is None else np.unique(groups[groups >= 0]).tolist():
            rows = np.flatnonzero(drawable if groups is None else drawable & (groups == group))
            plot.points(x[rows], y[rows], group=group, size=size, rows=rows.tolist() if len(rows) < len(x) else ())

    def mark_suspect(self, plot: Plot, x: np.ndarray, y: np.ndarray) -> None:
        for row in self.suspect:
            plot.points(x[row], y[row], "notable", size=30)
            plot.label(x[row], y[row], self.name(row))

    def figure(self, *plots: Plot, **facts: Any) -> Figure:
        return Figure(tuple(plot.panel() for plot in plots), {"dense": self.is_dense, **facts})


def _largest(values: np.ndarray) -> np.ndarray:
    # A sample's largest values are a floor for the whole's, which spares partitioning millions.
    sample = np.nan_to_num(values[:: max(1, len(values) // 5000)])
    above = np.flatnonzero(values >= np.sort(sample)[-min(_NOTABLE, len(sample))])
    return above[np.argsort(-values[above], kind="stable")[:_NOTABLE]]


def title(quantity: Quantity) -> str:
    label, first = quantity.label, quantity.label.split(" ")[0]
    if quantity.is_named and first.replace("-", "").isalpha() and first.islower() and first != quantity.unit:
        label = label[0].upper() + label[1:]
    return f"{label} ({quantity.unit})" if quantity.unit else label


def axis_for(quantity: Quantity, *values: Any, log_base: float | None = None) -> Axis:
    return Axis.around(*values, title=title(quantity), log_base=log_base, is_date=quantity.is_date and not log_base)


def residual_axis(study: Study, *values: Any) -> Axis:
    if study.fit.is_weighted:
        return Axis.around(*values, title="Weighted residual")
    return axis_for(Quantity("Residual", study.modelled.difference_unit), *values)


def positions(predictor: Predictor, logged: bool, *also: Any) -> Positions:
    values = [np.log10(each) if logged else each for each in (predictor.values, *also)]
    return Positions(values[0], axis_for(predictor.quantity, *values, log_base=10 if logged else None))
