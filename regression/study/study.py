"""A fit, with the shape and scales that decide how it is told and drawn."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regression.data import Table
from regression.formula import Call
from regression.model import DesignColumn, Fit, Prediction, predict
from regression.results import Estimate, Quantity, Shape
from regression.study.estimates import estimate_of
from regression.study.naming import Naming
from regression.study.predictors import Predictor, log_base, predictors_of
from regression.typography import superscript

MOST_LINES = 8
MOST_CELLS = 24


class Study:
    def __init__(self, fit: Fit, table: Table, naming: Naming) -> None:
        self.fit, self.table, self.naming = fit, table, naming
        self.predictors = predictors_of(fit, table, naming)
        self.numeric = tuple(each for each in self.predictors if not each.levels)
        self.factors = tuple(each for each in self.predictors if each.levels)
        self.log_base = log_base(fit.outcome.expression)
        self.modelled = naming.expression(fit.outcome.expression)
        self.response = naming.column(fit.outcome.columns[0]) if self.log_base else self.modelled

    @cached_property
    def shape(self) -> Shape:
        fit, counts = self.fit, [len(factor.levels) for factor in self.factors]
        if fit.has_offset or any(each.form == "tangled" for each in self.predictors):
            return "several"
        if not fit.df_model:
            return "mean"
        if not self.numeric:
            return "levels" if len(counts) == 1 or (len(counts) == 2 and np.prod(counts) <= MOST_CELLS) else "several"
        if len(self.numeric) > 1:
            return "several"
        if counts:
            return "lines" if len(counts) == 1 and counts[0] <= MOST_LINES else "several"
        is_one_slope = len(fit.columns) == 1 + fit.has_intercept and len(fit.columns[-1].parts) == 1
        return "line" if is_one_slope and not fit.variables[0].is_factor else "curve"

    @property
    def is_simple(self) -> bool:
        """A straight line with an intercept, and scatter around it: what the teaching figures need."""
        return self.shape == "line" and self.fit.has_intercept and not self.fit.is_perfect

    @cached_property
    def x(self) -> Quantity:
        """The predictor of a "line", as modelled."""
        return self.naming.expression(self.fit.variables[0].expression)

    def predictor(self, name: str) -> Predictor:
        return self.predictors[self.fit.predictors.index(name)]

    def predict(self, settings: Mapping[str, Sequence[Any] | np.ndarray]) -> Prediction:
        """At the given values of some predictors. The rest are as in the first row, where every term is defined."""
        count = len(next(iter(settings.values()), [0]))
        partners = (self.predictor(partner) for name in settings for partner in self.predictor(name).partners)
        fixed = {each.name: [each.first_cell] * count for each in partners}
        return predict(self.fit, pd.DataFrame(fixed | dict(settings), index=range(count)), like=0)

    def reach(self, std_error: float) -> float:
        """Half an interval. An exact fit has none, as its standard errors are rounding noise."""
        return np.nan if self.fit.is_perfect else self.fit.t_multiplier() * std_error

    def as_change(self, difference: float, reach: float) -> Estimate:
        """A difference on the model's scale as the reader is told it: a percentage, if the response is logged."""
        if not np.isfinite(reach) and abs(difference) < 1e-9 * np.ptp(self.fit.response):
            return Estimate(0.0)
        if base := self.log_base:
            return estimate_of(difference, reach, lambda value: 100 * np.expm1(value * np.log(base)))
        return estimate_of(difference, reach)

    def as_value(self, value: Any) -> Any:
        """A value on the model's scale, in the units of `response`."""
        return np.power(self.log_base, value) if self.log_base else value

    def factors_of(self, column: DesignColumn) -> tuple[tuple[str, str | None], ...]:
        """What a design column multiplies: labels, each with its level if it is an indicator."""
        labelled = []
        for part in column.parts:
            node = part.variable.expression
            if isinstance(node, Call) and node.function == "poly":
                label, power = self.naming.expression(node.arguments["x"]).label, part.index + 1
                is_raw = node not in self.fit.frame.learned
                label = label + superscript(power) * (power > 1) if is_raw else f"poly{power}({label})"
            else:
                label = self.naming.expression(node).label
                if isinstance(node, Call) and node.function == "I" and any(sign in label for sign in "+-<>=&|"):
                    label = f"({label})"
            labelled.append((label, part.level))
        return tuple(labelled)

    def column_label(self, column: DesignColumn) -> str:
        return " × ".join(name if level is None else f"{name}: {level}" for name, level in self.factors_of(column))
