"""Which rows a model uses, and each variable's values in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from regression.dataset import ROW_NAMES
from regression.errors import InputError, suggestion
from regression.formula import (
    Call,
    Dot,
    Expansion,
    Expression,
    Formula,
    Name,
    columns_of,
    deparse,
    expand,
    spell_out_dot,
    walk,
)
from regression.model.evaluator import Evaluator
from regression.model.functions import with_baseline
from regression.model.limits import MAX_CELLS, MAX_LEVELS
from regression.model.values import LOGICAL_LEVELS, Kind, Source, Values

# Up to this many rows, a level for each may be a deliberate example of a saturated model.
_FEW_ROWS = 10


@dataclass(frozen=True)
class Variable:
    """A column, or an expression of columns, that a formula mentions."""

    expression: Expression
    label: str  # R's spelling of the expression
    columns: tuple[str, ...]  # as the table's header spells them
    kind: Kind
    levels: tuple[str, ...] = ()  # of a factor or a logical, the baseline first
    width: int = 1  # more for poly()

    @property
    def is_factor(self) -> bool:
        return bool(self.levels)

    @property
    def is_date(self) -> bool:
        return self.kind == "date"


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Positions in the table. A row has one reason only, though it may lack several columns."""

    subset: np.ndarray
    missing: np.ndarray
    missing_by_column: dict[str, np.ndarray]  # a value that cut() or factor() has no level for is under that call
    zero_weight: np.ndarray


@dataclass(frozen=True, eq=False)
class Frame:
    formula: Formula
    spelt_out: Formula  # with the columns in the place of "."
    expansion: Expansion
    weights: Expression | None
    subset: Expression | None
    rows: np.ndarray
    left_out: LeftOut
    variables: dict[Expression, Variable]  # the response, the terms' variables, the offsets and the weights
    values: dict[Expression, Values]  # in the rows used
    inputs: dict[str, Values]  # the columns read, in every row, by the formula's spelling
    learned: dict[Call, Any]


def build_frame(
    formula: Formula, table: Source, weights: Expression | None, subset: Expression | None, reference: Mapping[str, Any]
) -> Frame:
    spelt_out = spell_out_dot(formula, _other_columns(formula, table)) if Dot() in walk(formula) else formula
    expansion = expand(spelt_out)
    scope = Evaluator.on(table)
    numeric = [formula.response, *expansion.offsets, *([weights] if weights else [])]
    # As in R, variables are worked out over the whole table, and rows are left out afterwards.
    values = _evaluate_all([formula.response, *expansion.variables, *numeric], scope, len(table))
    for node in numeric:
        _require_numbers(node, values[node], "response" if node is formula.response else "offset or weight")
    complete, left_out = _select_rows(table, scope, values, weights, subset)
    used = complete.copy()
    used[left_out.zero_weight] = False
    rows = np.flatnonzero(used)
    if not len(rows):
        raise InputError(f"No row of {table.name} is left to fit{_reasons(left_out)}.")

    in_terms = {node for term in expansion.terms for node in term}
    values = {node: found for node, found in values.items() if node in in_terms or node in numeric}
    for node in [node for node in values if values[node].kind == "factor"]:
        levels = values[node].at(complete).as_factor().levels
        _refuse_unusable_factor(deparse(node), levels, len(rows))
        values[node] = values[node].with_levels(levels)
    if len(rows) < len(table):
        values = {node: found.at(rows) for node, found in values.items()}
    variables = {node: _describe(node, found, table, node in in_terms) for node, found in values.items()}
    for name, level in reference.items():
        for variable in _factors_named(name, variables, table):
            node = variable.expression
            try:
                values[node] = with_baseline(Values(values[node].data, variable.kind, variable.levels), level)
            except InputError as error:
                raise InputError(f"The reference for {variable.label}: {error}") from None
            variables[node] = _describe(node, values[node], table, True)
    return Frame(
        formula, spelt_out, expansion, weights, subset, rows, left_out, variables, values, scope.columns, scope.learned
    )


def _other_columns(formula: Formula, table: Source) -> list[str]:
    # The formula's own spelling wins, so that ". - height" also takes out a column headed "Height".
    spelling = {table.find(name): name for name in columns_of(formula, table.names)}
    in_response = {table.find(name) for name in columns_of(formula.response, table.names)}
    passed_over = in_response | ({ROW_NAMES} if table.has_row_names else set())
    return [spelling.get(name, name) for name in table.names if name not in passed_over]


def _evaluate_all(nodes: list[Expression], scope: Evaluator, n: int) -> dict[Expression, Values]:
    values = dict.fromkeys(nodes, Values(np.empty(0)))
    cells = n * len(values)
    for node in values:
        if cells > MAX_CELLS:
            raise InputError(f"The variables of the formula have {cells:,} cells in all. The limit is {MAX_CELLS:,}.")
        values[node] = scope.by_row(node)
        cells += values[node].data.size - n
    return values


def _require_numbers(node: Expression, values: Values, role: str) -> None:
    if values.kind == "factor":
        example = f', such as "{values.levels[0]}"' if values.levels else ""
        raise InputError(f"The {role} must be numbers, but {deparse(node)} holds text{example}.")
    if values.data.ndim > 1:
        raise InputError(f"The {role} must be one column, but {deparse(node)} is several.")


def _select_rows(
    table: Source,
    scope: Evaluator,
    values: dict[Expression, Values],
    weights: Expression | None,
    subset: Expression | None,
) -> tuple[np.ndarray, LeftOut]:
    """The rows that are in the subset and complete, whatever their weight."""
    outside = np.zeros(len(table), bool)
    if subset:
        condition = scope.by_row(subset)
        if condition.kind != "logical":
            raise InputError(f"The subset must be true or false in each row, as x > 0 is. {deparse(subset)} is not.")
        outside = condition.data == 0
        values = {**values, subset: condition}

    gaps: dict[str, np.ndarray] = {}
    undefined = {}
    for node, found in values.items():
        if np.isfinite(found.data).all():
            continue
        unexplained = ~np.isfinite(found.data).reshape(len(table), -1).all(axis=1) & ~outside
        lacking = unexplained.copy()
        for name in columns_of(node, scope.header):
            absent = lacking & np.isnan(scope.columns[name].data)
            gaps[table.find(name)] = absent | gaps.get(table.find(name), False)
            unexplained &= ~absent
        if found.kind == "factor":
            gaps[deparse(node)] = unexplained | gaps.get(deparse(node), False)
        else:
            undefined[node] = unexplained
    missing = np.logical_or.reduce([np.zeros(len(table), bool), *gaps.values()])
    for node, bad in undefined.items():
        _refuse_rows(table, bad & ~missing, f"{deparse(node)} is infinite or undefined", scope, node)

    complete = ~outside & ~missing
    zero_weight = np.array([], int)
    if weights:
        _refuse_rows(table, complete & (values[weights].data < 0), "The weight is negative", scope, weights)
        zero_weight = np.flatnonzero(complete & (values[weights].data == 0))
    by_column = {name: np.flatnonzero(absent) for name, absent in gaps.items() if absent.any()}
    return complete, LeftOut(np.flatnonzero(outside), np.flatnonzero(missing), by_column, zero_weight)


def _refuse_rows(table: Source, bad: np.ndarray, problem: str, scope: Evaluator, node: Expression) -> None:
    if not bad.any():
        return
    row, others = int(bad.argmax()), int(bad.sum()) - 1
    inputs = {name: scope.columns[name] for name in columns_of(node, scope.header)}
    cells = " and ".join(f"{name} is {found.data[row]:g}" for name, found in inputs.items() if found.kind == "number")
    more = f" The same holds in {others:,} more row{'s' * (others > 1)}." if others else ""
    raise InputError(f"{table.where(row)}: {problem} in this row{cells and ', where ' + cells}.{more}")


def _reasons(left_out: LeftOut) -> str:
    counts = {"outside the subset": left_out.subset, "with a weight of zero": left_out.zero_weight}
    counts |= {f"without {name}": rows for name, rows in left_out.missing_by_column.items()}
    reasons = ", ".join(f"{len(rows):,} {reason}" for reason, rows in counts.items() if len(rows))
    return reasons and f": {reasons}"


def _refuse_unusable_factor(label: str, levels: tuple[str, ...], n: int) -> None:
    if len(levels) == 1:
        raise InputError(
            f'{label} has only one level, "{levels[0]}", in the rows used, so there is nothing to compare.'
        )
    if len(levels) >= n > _FEW_ROWS:
        raise InputError(
            f"{label} has a different level in each of the {n:,} rows, like a name or an id, so it cannot be a "
            f'predictor. After ".", take it out with "- {label}".'
        )
    if len(levels) > MAX_LEVELS:
        raise InputError(f"{label} has {len(levels):,} levels, and the limit is {MAX_LEVELS:,}. Is it a name or an id?")


def _describe(node: Expression, values: Values, table: Source, in_terms: bool) -> Variable:
    columns = tuple(dict.fromkeys(table.find(name) for name in columns_of(node, table.names)))
    levels = values.levels or (LOGICAL_LEVELS if values.kind == "logical" and in_terms else ())
    width = values.data.shape[1] if values.data.ndim > 1 else 1
    return Variable(node, deparse(node), columns, values.kind, levels, width)


def _factors_named(name: str, variables: dict[Expression, Variable], table: Source) -> list[Variable]:
    """`name` is a factor as the formula spells it, or the column that it is made from."""
    factors = [variable for variable in variables.values() if variable.is_factor]
    if found := [factor for factor in factors if name == factor.label or factor.expression == Name(name)]:
        return found
    if found := [factor for factor in factors if factor.columns == (table.find(name),)]:
        return found
    offered = suggestion(name, [factor.label for factor in factors])
    raise InputError(f'A reference level is given for "{name}", which is not a factor in this model.{offered}')
