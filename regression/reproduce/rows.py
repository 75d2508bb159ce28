"""The conditions that pick a fit's rows out of the whole table."""

from collections.abc import Iterator

import numpy as np

from regression.formula import Binary, Call, Constant, Expression, Name, Parentheses, Unary, columns_of
from regression.model import Fit
from regression.model.evaluator import Evaluator


def rows_needed(fit: Fit) -> np.ndarray:
    """The rows used. Those of zero weight matter only where they alone hold a baseline, which R would then change."""
    factors = (variable for variable in fit.variables if variable.kind == "factor")
    if all((fit.frame.values[factor.expression].data == 0).any() for factor in factors):
        return fit.rows
    return np.union1d(fit.rows, fit.left_out.zero_weight)


def conditions(fit: Fit, whole: Evaluator, rows: np.ndarray) -> Iterator[Expression]:
    """Each holds in all of `rows`, and together they hold in no other."""
    frame = fit.frame
    if frame.subset and not np.all(whole.by_row(frame.subset).data == 1):
        yield frame.subset
    if not _leaves_out_gaps_unasked(fit):
        yield from _presences(fit, whole, rows)
    if frame.weights and len(fit.left_out.zero_weight) and len(rows) == fit.n:
        weights = Parentheses(frame.weights) if isinstance(frame.weights, Binary | Unary) else frame.weights
        yield Binary(">", weights, Constant(0.0))


def is_present(node: Expression) -> Expression:
    return Unary("!", Call("is.na", (node,), (None,)))


def _leaves_out_gaps_unasked(fit: Fit) -> bool:
    """With one column of numbers on another, both languages' fits and the figure do so."""
    variables = fit.frame.variables.values()
    are_numbers = all(isinstance(each.expression, Name) and each.kind == "number" for each in variables)
    return are_numbers and len(fit.frame.expansion.variables) == len(fit.terms) == 1 and not fit.is_weighted


def _presences(fit: Fit, whole: Evaluator, rows: np.ndarray) -> Iterator[Expression]:
    """By column where that will do, and else by variable, as where cut() has no bin for a value."""
    frame, lacking = fit.frame, fit.left_out.missing
    variables = [frame.formula.response, *frame.expansion.variables, *filter(None, [frame.weights])]
    columns = [Name(name) for node in variables for name in columns_of(node, whole.header)]
    if frame.subset:
        lacking = lacking[whole.by_row(frame.subset).data[lacking] == 1]
    for node in dict.fromkeys([*columns, *variables]):
        if not len(lacking):
            return
        data = whole.by_row(node).data
        is_absent = np.isnan(data[:, 0] if data.ndim > 1 else data)
        if is_absent[lacking].any() and not is_absent[rows].any():
            lacking = lacking[~is_absent[lacking]]
            yield is_present(node)
