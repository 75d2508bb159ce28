"""What the code in either language has to know: the table it reads, and what each expression stands for."""

from copy import copy
from functools import cached_property

import numpy as np

from regression.data import Table
from regression.formula import Expression, Name, columns_of, walk
from regression.model import Fit, column_or_expression
from regression.model.evaluator import Evaluator
from regression.model.values import Values
from regression.reproduce.rows import conditions, rows_needed
from regression.reproduce.table import has_plain_levels


class Recipe:
    """The code reads the whole table or the cleaned one alike, unless the latter is published and lacks a column
    that picks the rows."""

    def __init__(self, fit: Fit, table: Table, group: str | None, is_published: bool) -> None:
        self.is_published = is_published
        self.fit = fit
        self.table = table
        self.group = column_or_expression(group, table) if group else None
        self.rows = rows_needed(fit)
        # poly(), scale() and the like learnt from every row, so with fewer rows the code must state what they learnt.
        self.has_every_row = len(self.rows) == len(table)

        whole = Evaluator.on(table)
        whole.columns.update(fit.frame.inputs)
        if self.group:
            whole.by_row(self.group)
        whole.learned |= fit.frame.learned
        self.learned = whole.learned
        nodes = [*fit.frame.variables, *([self.group] if self.group else [])]
        self._used = {table.find(name): name for node in nodes for name in columns_of(node, table.names)}
        self.conditions = [
            node
            for node in conditions(fit, whole, self.rows)
            if not is_published or all(table.find(name) in self._used for name in columns_of(node, table.names))
        ]
        names = (name for node in nodes + self.conditions for name in columns_of(node, table.names))
        self._inputs = {name: whole.columns[name] for name in names}
        # What the code reads: every row, by the names in the source's header.
        self.read = {table.find(name): values for name, values in self._inputs.items()}
        self.scope = self._evaluator(self.rows)
        self._one_row = self._evaluator(self.rows[:1])

    @cached_property
    def columns(self) -> dict[str, Values]:
        """The cleaned table, by the names in the source's header. A level that no row has is not published."""
        found = {own: self.scope.values(Name(name)) for own, name in self._used.items()}
        return {name: values.as_factor() if values.kind == "factor" else values for name, values in found.items()}

    @cached_property
    def before_picking(self) -> "Recipe":
        """For writing the conditions, which meet every row."""
        recipe = copy(self)
        recipe.scope = self._evaluator(np.arange(len(self.table)))
        return recipe

    @cached_property
    def reads_source(self) -> bool:
        """Whether the code can read the author's file as it stands. A reader has one list of marks for all columns."""
        levels = (level for values in self.read.values() for level in values.levels)
        return self._source_marks.isdisjoint(levels) and self.table.is_plain_csv(self.read)

    @cached_property
    def _source_marks(self) -> set[str]:
        return {mark for column in self.table.reading(self.read).columns for mark in column.missing_marks}

    @cached_property
    def mistakable_texts(self) -> list[str]:
        """The text columns that a reader must be told are text."""
        return [name for name, values in self.read.items() if not has_plain_levels(values)]

    @cached_property
    def missing_marks(self) -> list[str]:
        """What a reader must be told to take for a missing value. Empty where its defaults will do."""
        marks = {"", *(self._source_marks if self.reads_source else ())}
        text_has_gaps = any(values.levels and values.has_gaps for values in self.read.values())
        return sorted(marks) if self.mistakable_texts or text_has_gaps or marks - {"", "NA"} else []

    @cached_property
    def has_gaps(self) -> bool:
        """A used row can lack a group, or a value that only is.na() or ifelse() reads."""
        return any(values.has_gaps for values in self.columns.values())

    def mentions(self, *symbols: str) -> bool:
        """Whether a variable or a condition uses any of these functions or operators."""
        parts = (part for node in (*self.fit.frame.variables, *self.conditions) for part in walk(node))
        return any(getattr(part, "function", getattr(part, "operator", None)) in symbols for part in parts)

    def unused_name(self, name: str) -> str:
        """A name for an object of the code's that no column hides."""
        while name in self.table.names:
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
