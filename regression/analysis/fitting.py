"""Fits the model that a spec names, and ties each mistake to the key that caused it."""

from collections.abc import Mapping

from regression.api import LinearModel, lm
from regression.data import Table, open_table
from regression.errors import InputError, Mistakes, located
from regression.formula import Name, columns_of, deparse, factor_columns, formula_for, parse_expression, parse_formula
from regression.model import column_or_expression, evaluate
from regression.project.specs import AnalysisSpec


def fit_model(spec: AnalysisSpec, table: Table | None = None) -> LinearModel:
    with located(spec.place("dataset")):
        table = open_table(spec.dataset if table is None else table)
    table = table.with_factors(factor_columns(spec.formula, spec.subset, spec.group, *spec.compare))
    _check_columns(spec, table)
    formula = spec.formula or formula_for(table.find(spec.y or ""), [table.find(name) for name in spec.x])
    keys = {"weights": spec.weights, "order": spec.order, "subset": spec.subset}
    try:
        return lm(formula, table, **keys, reference=spec.reference, level=spec.level)
    except InputError as error:
        with located(spec.place(_culprit(spec, formula, table, error))):
            raise


def by_own_spelling(names: Mapping[str, str], table: Table) -> dict[str, str]:
    """Labels or units, keyed by the header's spelling of a column or by R's of an expression."""
    nodes = ((column_or_expression(key, table), text) for key, text in names.items())
    return {table.find(node.name) if isinstance(node, Name) else deparse(node): text for node, text in nodes}


def _check_columns(spec: AnalysisSpec, table: Table) -> None:
    """Tries each key by itself, so that one run reports them all."""
    mistakes = Mistakes()

    def check(key: str, names: tuple[str | None, ...], typed: bool = True) -> None:
        for name in filter(None, names):
            with mistakes.gather(), located(spec.place(key)):
                table.column(name) if typed else table.find(name)

    check("x", spec.x)
    check("y", (spec.y,))
    check("row_label", (spec.row_label,), typed=False)
    for key, formula in [("formula", spec.formula), *(("compare", rival) for rival in spec.compare)]:
        names: tuple[str, ...] = ()
        with mistakes.gather(), located(spec.place(key)):
            names = columns_of(parse_formula(formula), table.names) if formula else ()
        check(key, names)
    for key in ("weights", "order", "group", "subset"):
        if text := getattr(spec, key):
            with mistakes.gather(), located(spec.place(key)):
                evaluate(parse_expression(text) if key == "subset" else text, table)
    for key in ("labels", "units"):
        for name in getattr(spec, key):
            with mistakes.gather(), located(spec.place(key)):
                by_own_spelling({name: ""}, table)
    mistakes.raise_any()


def _culprit(spec: AnalysisSpec, formula: str, table: Table, error: InputError) -> str:
    """The first key without which this mistake does not arise."""
    given = {key: value for key in ("reference", "weights", "subset") if (value := getattr(spec, key))}
    for key in given:
        try:
            lm(formula, table, **{other: value for other, value in given.items() if other != key})
        except InputError as other_error:
            if other_error.args == error.args:
                continue
        return key
    return "formula" if spec.formula else "y" if spec.y and table.find(spec.y) in str(error) else "x"
