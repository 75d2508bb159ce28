"""R's print(anova(fit)) and print(anova(first, second))."""

from regression.formula import Name, deparse
from regression.formula.deparse import deparse_wrapped
from regression.model.anova import nested_test, sequential_anova
from regression.model.fit import Fit
from regression.model.printing.cells import (
    Cells,
    Column,
    cells_without_specks,
    p_value_cells,
    rounded_cells,
    table_pieces,
)

_DIGITS = 5
_TITLE = "Analysis of Variance Table\n\n"


def anova_text(fit: Fit) -> str:
    rows = sequential_anova(fit)
    columns = [
        _amounts("Df", [row.df for row in rows]),
        _amounts("Sum Sq", [row.sum_of_squares for row in rows]),
        _amounts("Mean Sq", [row.mean_square for row in rows]),
        Column("F value", rounded_cells([row.f_value for row in rows], _DIGITS - 1, _DIGITS, "")),
    ]
    response = fit.formula.response
    heading = f"Response: {response.name if isinstance(response, Name) else deparse(response)}\n"
    return _TITLE + heading + _table([row.term for row in rows], columns, [row.p_value for row in rows])


def nested_anova_text(first: Fit, second: Fit) -> str:
    test = nested_test(first, second)
    columns = [
        _amounts("Res.Df", [first.df_residual, second.df_residual]),
        _amounts("RSS", [first.residual_sum_of_squares, second.residual_sum_of_squares]),
        _amounts("Df", [None, test.df]),
        _amounts("Sum of Sq", [None, test.sum_of_squares]),
        Column("F", rounded_cells([None, test.f_value], _DIGITS - 1, _DIGITS, "")),
    ]
    heading = f"Model 1: {deparse_wrapped(first.frame.spelt_out)}\nModel 2: {deparse_wrapped(second.frame.spelt_out)}\n"
    return _TITLE + heading + _table(["1", "2"], columns, [None, test.p_value])


def _amounts(heading: str, values: Cells) -> Column:
    return Column(heading, cells_without_specks(values, _DIGITS, _DIGITS))


def _table(names: list[str], columns: list[Column], p_values: Cells) -> str:
    columns = [*columns, Column("Pr(>F)", p_value_cells(p_values, _DIGITS - 1, ""))]
    return "".join(piece.text for piece in table_pieces(names, columns, p_values))
