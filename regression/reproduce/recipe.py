"""What the code in either language has to know: the table it reads, and what each expression stands for."""

from functools import cached_property

import numpy as np

from regression.formula import Expression, Name, columns_of, walk
from regression.model import Fit, column_or_expression
from regression.model.evaluator import Evaluator
from regression.model.values import Source, Values


class Recipe:
    def __init__(self, fit: Fit, table: Source, group: str | None) -> None:
        self.fit = fit
        self.table = table
        self.group = column_or_expression(group, table) if group else None
        self.rows = _rows_needed(fit)
        # poly(), scale() and the like learnt from every row, so with fewer rows the code must state what they learnt.
        self.has_every_row = len(self.rows) == len(table)

        whole = Evaluator.on(table)
        whole.columns.update(fit.frame.inputs)
        if self.group:
            whole.by_row(self.group)
        self.learned = whole.learned | fit.frame.learned
        nodes = [*fit.frame.variables, *([self.group] if self.group else [])]
        self._inputs = {name: whole.columns[name] for node in nodes for name in columns_of(node, table.names)}
        self.scope = self._evaluator(self.rows)
        self._one_row = self._evaluator(self.rows[:1])

    @cached_property
    def columns(self) -> dict[str, Values]:
        """The cleaned table, by the names in the source's header. A level that no row has is not published."""
        found = {self.table.find(name): self.scope.values(Name(name)) for name in self._inputs}
        return {name: values.as_factor() if values.kind == "factor" else values for name, values in found.items()}

    @cached_property
    def has_gaps(self) -> bool:
        """A used row can lack a group, or a value that only is.na() or ifelse() reads."""
        return any(np.isnan(values.data).any() for values in self.columns.values())

    def mentions(self, *symbols: str) -> bool:
        """Whether a variable of the model uses any of these functions or operators."""
        parts = (part for node in self.fit.frame.variables for part in walk(node))
        return any(getattr(part, "function", getattr(part, "operator", None)) in symbols for part in parts)

    def unused_name(self, name: str) -> str:
        """A name for an object of the code's that no column hides."""
        while name in self.columns:
            name += "_"
        return name

    def header_name(self, node: Expression) -> str | None:
        """The column that `node` is, if it is one."""
        return self.table.find(node.name) if isinstance(node, Name) and node.name in self._inputs else None

    def sample(self, node: Expression) -> Values:
        """The value in one row, which tells its kind and whether it is a constant."""
        with np.errstate(all="ignore"):
            return self._one_row.values(node)

    def _evaluator(self, rows: np.ndarray) -> Evaluator:
        chosen = slice(None) if len(rows) == len(self.table) else rows
        scope = Evaluator(lambda name: self._inputs[name].at(chosen), self._inputs)
        scope.learned = self.learned
        return scope


def _rows_needed(fit: Fit) -> np.ndarray:
    """The rows used. Those of zero weight matter only where they alone hold a baseline, which R would then change."""
    factors = (variable for variable in fit.variables if variable.kind == "factor")
    if all((fit.frame.values[factor.expression].data == 0).any() for factor in factors):
        return fit.rows
    return np.union1d(fit.rows, fit.left_out.zero_weight)
