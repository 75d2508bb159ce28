"""Each column on a formula's right side, and the way that it enters the model."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from regression.data import Table
from regression.formula import Binary, Call, Constant, Expression, Name, Parentheses, Unary, columns_of
from regression.formula.signatures import SUMMARIES
from regression.model import Fit, Variable
from regression.model.values import Values
from regression.results import Quantity, Step
from regression.study.naming import Naming

Form = Literal["levels", "linear", "log", "curve", "tangled", "offset"]

_DATE_STEPS = (3652.5, 365.25, 30, 7, 1, 1 / 24, 1 / 1440, 1 / 86400)


@dataclass(frozen=True, eq=False)
class Predictor:
    name: str
    quantity: Quantity
    form: Form
    values: np.ndarray
    """In the rows used: numbers, or the places of levels."""
    levels: tuple[str, ...]
    partners: tuple[str, ...]
    """The other columns that it shares a term or an offset with."""
    cells: pd.Series
    """The whole column, as read."""
    rows: np.ndarray

    @cached_property
    def limits(self) -> tuple[float, float]:
        return float(np.fmin.reduce(self.values)), float(np.fmax.reduce(self.values))

    @property
    def first_cell(self) -> Any:
        return self.cells.iloc[self.rows[0]] if self.levels else self.values[0]

    @cached_property
    def level_cells(self) -> list[Any]:
        """For each level, a cell that has it: `cut` and `factor` need the value, not the level's name."""
        examples = np.zeros(len(self.levels), int)
        examples[self.values.astype(int)] = self.rows
        return self.cells.iloc[examples].tolist()

    @cached_property
    def step(self) -> Step:
        """A round difference that is common in these data."""
        low, high = self.limits
        if self.form == "log":
            return Step(2 if high >= 4 * low else 1.1 if high >= 1.2 * low else 1.01, is_ratio=True)
        room = min((high - low) / 2, 2 * float(self.values.std())) or 1
        if self.quantity.is_date:
            return Step(next((days for days in _DATE_STEPS if days <= room), _DATE_STEPS[-1]))
        size = 10.0 ** math.floor(math.log10(room) + 1e-9)
        return Step(1 if size < 1 and np.array_equal(self.values, self.values.round()) else size)

    def covers(self, value: str | float) -> bool:
        return isinstance(value, str) or self.limits[0] <= value <= self.limits[1]

    def quantile(self, share: float) -> float:
        """Rounded to a tenth of the step or so, as a person would pick it."""
        low, high = self.limits
        value = float(np.quantile(self.values[:: max(1, len(self.values) // 20_000)], share, method="nearest"))
        return self.tidy(value) if low < self.tidy(value) < high else value

    def tidy(self, value: float) -> float:
        spread = min(self.limits[1] - self.limits[0], 10 * abs(value) if self.form == "log" else math.inf) or 1
        decimals = 1 - math.floor(math.log10(spread))
        return round(value, max(decimals, 0) if self.quantity.is_date else decimals)


def predictors_of(fit: Fit, table: Table, naming: Naming) -> tuple[Predictor, ...]:
    return tuple(_predictor(name, fit, table, naming) for name in fit.predictors)


def _predictor(name: str, fit: Fit, table: Table, naming: Naming) -> Predictor:
    variables = [variable for variable in fit.variables if name in variable.columns]
    offsets = [
        each for each in map(fit.frame.variables.get, fit.frame.expansion.offsets) if each and name in each.columns
    ]
    terms = [term for term in fit.terms if any(variable in variables for variable in term.variables)]
    sharing = [*(each for term in terms for each in term.variables), *offsets]
    partners = {other: None for each in sharing for other in each.columns if other != name}
    form = _form(variables + offsets) if variables else "offset"
    if offsets and form in ("curve", "levels"):
        form = "tangled"
    cells, quantity = table.column(name), naming.column(name)
    if form == "levels":
        (variable,) = variables
        values = Values(fit.frame.values[variable.expression].data, "factor", variable.levels)
        quantity = Quantity(naming.expression(variable.expression).label)
    else:
        values = in_rows_used(cells, fit)
        if values.kind in ("factor", "logical"):
            values, form = values.as_factor(), "offset" if form == "offset" else "tangled"
        if form == "linear" and not offsets and is_binary(values.data):
            values, form = values.as_factor(), "levels"
        if np.isnan(values.data).any():  # as under is.na() or ifelse(), where a gap does not cost the row
            form = "tangled"
    return Predictor(name, quantity, form, values.data, values.levels, tuple(partners), cells, fit.rows)


def _form(variables: list[Variable]) -> Form:
    if any(len(variable.columns) > 1 for variable in variables):
        return "tangled"
    if len(variables) == 1 and variables[0].is_factor:
        return "levels"
    if all(_is_linear(variable.expression) for variable in variables):
        return "linear"
    return "log" if all(log_base(variable.expression) for variable in variables) else "curve"


def in_rows_used(cells: pd.Series, fit: Fit) -> Values:
    values = Values.of_series(cells)
    return values.at(fit.rows) if fit.n < len(cells) else values  # a whole column needs no copy


def is_binary(values: np.ndarray) -> bool:
    return bool(values[0] in (0, 1) and np.all((values == 0) | (values == 1)) and np.ptp(values))


def log_base(node: Expression) -> float | None:
    """The base, where `node` is the logarithm of a plain column."""
    match node:
        case Parentheses(inner) | Call("I" | "offset", (inner,)):
            return log_base(inner)
        case Call("log" | "log2" | "log10" as function, (Name(),)):
            return {"log": math.e, "log2": 2.0, "log10": 10.0}[function]
        case Call("log", (Name(), Constant(float(base)))) if base > 1:
            return base
    return None


def _is_linear(node: Expression) -> bool:
    match node:
        case Name():
            return True
        case Parentheses(inner) | Unary("+" | "-", inner):
            return _is_linear(inner)
        case Call("I" | "offset" | "scale" | "as.numeric" | "as.Date"):
            return _is_linear(node.arguments["x"])
        case Binary("+" | "-" | "*" | "/", left, right) if _is_constant(right):
            return _is_linear(left)
        case Binary("+" | "-" | "*", left, right) if _is_constant(left):
            return _is_linear(right)
    return False


def _is_constant(node: Expression) -> bool:
    return not columns_of(node) or (isinstance(node, Call) and node.function in SUMMARIES)
