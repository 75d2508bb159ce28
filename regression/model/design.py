"""The design matrix, with treatment contrasts and R's rule of marginality."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from regression.errors import InputError
from regression.formula import Expression
from regression.model.frame import Frame, Variable
from regression.model.limits import MAX_CELLS, MAX_COEFFICIENTS
from regression.model.values import Values


@dataclass(frozen=True)
class Term:
    label: str
    variables: tuple[Variable, ...]


@dataclass(frozen=True)
class Part:
    """What one variable puts into a design column."""

    variable: Variable
    index: int = 0  # the place of a factor's level, or of a column of poly(): 0 is degree 1

    @property
    def level(self) -> str | None:
        return self.variable.levels[self.index] if self.variable.is_factor else None

    @property
    def name(self) -> str:
        suffix = str(self.index + 1) if self.variable.width > 1 else self.level or ""
        return self.variable.label + suffix


@dataclass(frozen=True)
class DesignColumn:
    """The product of its parts. The intercept has no parts and no term."""

    name: str
    term: Term | None
    parts: tuple[Part, ...]


def model_terms(frame: Frame) -> tuple[Term, ...]:
    members = [tuple(frame.variables[node] for node in term) for term in frame.expansion.terms]
    return tuple(Term(":".join(variable.label for variable in variables), variables) for variables in members)


def design_columns(terms: Sequence[Term], has_intercept: bool, n: int) -> tuple[DesignColumn, ...]:
    choices = _parts_by_term(terms, has_intercept)
    _refuse_size(n, has_intercept + sum(prod(map(len, parts)) for parts in choices))
    columns = [DesignColumn("(Intercept)", None, ())] if has_intercept else []
    for term, parts in zip(terms, choices, strict=True):
        # In R the first variable's levels change fastest.
        for backwards in product(*reversed(parts)):
            columns.append(DesignColumn(":".join(part.name for part in backwards[::-1]), term, backwards[::-1]))
    return tuple(columns)


def design_matrix(columns: Sequence[DesignColumn], values: Mapping[Expression, Values], n: int) -> np.ndarray:
    matrix = np.empty((n, len(columns)), order="F")
    for column, cells in zip(columns, matrix.T, strict=True):
        first, *others = [_cells(part, values[part.variable.expression].data) for part in column.parts] or [
            np.array(1.0)
        ]
        cells[:] = first
        for other in others:
            with np.errstate(over="ignore", invalid="ignore"):
                cells *= other
    return matrix


def _cells(part: Part, data: np.ndarray) -> np.ndarray:
    if part.variable.is_factor:
        return data == part.index
    return data[:, part.index] if data.ndim > 1 else data


def _parts_by_term(terms: Sequence[Term], has_intercept: bool) -> list[list[list[Part]]]:
    """A factor loses its baseline where the rest of its term lies within an earlier term, which then spans it."""
    choices = []
    earlier: list[set[str]] = [set()]
    needs_constant = not has_intercept
    for term in terms:
        labels = {variable.label for variable in term.variables}
        parts = []
        for variable in term.variables:
            indices = range(len(variable.levels) or variable.width)
            if variable.is_factor:
                rest = labels - {variable.label}
                if not needs_constant and any(rest <= other for other in earlier):
                    indices = indices[1:]
                needs_constant = False  # without an intercept, the first factor keeps every level in its place
            parts.append([Part(variable, index) for index in indices])
        choices.append(parts)
        earlier.append(labels)
    return choices


def _refuse_size(n: int, count: int) -> None:
    if not count:
        raise InputError("The formula has neither an intercept nor a predictor, so there is nothing to estimate.")
    if count > MAX_COEFFICIENTS:
        raise InputError(f"The model has {count:,} coefficients. The limit is {MAX_COEFFICIENTS:,}.")
    if n * count > MAX_CELLS:
        raise InputError(
            f"{n:,} rows by {count:,} coefficients make a design matrix of {n * count:,} cells. "
            f"The limit is {MAX_CELLS:,}."
        )
