"""R's print(summary(fit)), in pieces that know what they are."""

import math
from itertools import groupby

import numpy as np

from regression.formula import Expression, Formula, Name
from regression.formula.deparse import deparse_call
from regression.formula.digits import format_numbers, not_finite, number_text
from regression.model.fit import Fit
from regression.model.printing.cells import (
    Column,
    Piece,
    cells_without_specks,
    p_value_cells,
    padded,
    rounded_cells,
    sizes,
    table_pieces,
)

_DIGITS = 4
_QUARTILES = {
    "Min": "residual_min",
    "1Q": "residual_q1",
    "Median": "residual_median",
    "3Q": "residual_q3",
    "Max": "residual_max",
}


def summary_pieces(fit: Fit) -> tuple[Piece, ...]:
    """The roles are call; residual_min, _q1, _median, _q3 and _max, or residual; aliased; term, estimate, std_error,
    t_value, p_value and stars; star_legend; sigma, df and missing; r_squared and adj_r_squared; f_statistic, f_df and
    f_p_value.
    """
    pieces = [Piece("\nCall:\n"), Piece(_call(fit), "call"), Piece("\n\n")]
    pieces += [*_residuals(fit), *_coefficients(fit), *_overall(fit), Piece("\n")]
    joined: list[Piece] = []
    for has_role, run in groupby((piece for piece in pieces if piece.text), key=lambda piece: bool(piece.role)):
        members = list(run)
        joined += members if has_role else [Piece("".join(piece.text for piece in members))]
    return tuple(joined)


def _call(fit: Fit) -> str:
    arguments: dict[str, Expression | Formula | None] = {
        "formula": fit.formula,
        "data": Name(fit.data_name),
        "subset": fit.frame.subset,
        "weights": fit.frame.weights,
    }
    return deparse_call("lm", {name: value for name, value in arguments.items() if value})


def _residuals(fit: Fit) -> list[Piece]:
    # R lists the rows of zero weight here too, each with a weighted residual of 0.
    unweighed = fit.left_out.zero_weight
    residuals = np.concatenate([fit.weighted_residuals, np.zeros(len(unweighed))])
    weights_differ = fit.is_weighted and (len(unweighed) or np.ptp(fit.weights))
    heading = Piece("Weighted Residuals:\n" if weights_differ else "Residuals:\n")
    if fit.is_saturated:
        return [heading, Piece(f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!\n")]
    if fit.df_residual > 5:
        quartiles = np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1], overwrite_input=True).tolist()
        texts = cells_without_specks(quartiles, _DIGITS + 1, _DIGITS)
        return [heading, *_named_numbers(list(_QUARTILES), texts, list(_QUARTILES.values()))]
    rows = np.concatenate([fit.rows, unweighed])
    order = rows.argsort()
    names = [str(row + 1) for row in rows[order]]
    return [heading, *_named_numbers(names, format_numbers(residuals[order], _DIGITS), ["residual"] * len(names))]


def _named_numbers(names: list[str], texts: list[str], roles: list[str]) -> list[Piece]:
    width = max(map(len, names + texts))
    pieces = [Piece("".join(name.rjust(width) + " " for name in names) + "\n")]
    for text, role in zip(texts, roles, strict=True):
        pieces += padded(text.rjust(width) + " ", role)
    return [*pieces, Piece("\n")]


def _coefficients(fit: Fit) -> list[Piece]:
    aliased = np.isnan(fit.estimates).tolist()
    estimates, errors, t_values, p_values = (
        [None if is_aliased else value for value, is_aliased in zip(column.tolist(), aliased, strict=True)]
        for column in (fit.estimates, fit.std_errors, fit.t_values, fit.p_values)
    )
    # Estimates and their errors share a layout, with enough decimals for the smallest of them.
    whole_digits = 1 + math.floor(math.log10(min(sizes(estimates + errors), default=1)))
    shared = rounded_cells(estimates + errors, max(1, _DIGITS - whole_digits), _DIGITS, "NA")
    columns = [
        Column("Estimate", shared[: len(aliased)], "estimate"),
        Column("Std. Error", shared[len(aliased) :], "std_error"),
        Column("t value", rounded_cells(t_values, _DIGITS - 1, _DIGITS, "NA"), "t_value"),
        Column("Pr(>|t|)", p_value_cells(p_values, _DIGITS - 1, "NA"), "p_value"),
    ]
    note = f" ({sum(aliased)} not defined because of singularities)" if any(aliased) else ""
    return [
        Piece("\nCoefficients:"),
        *padded(note, "aliased"),
        Piece("\n"),
        *table_pieces(fit.names, columns, p_values),
    ]


def _overall(fit: Fit) -> list[Piece]:
    pieces = [
        Piece("\nResidual standard error: "),
        Piece(number_text(float(f"{fit.sigma:.{_DIGITS}g}"), 7), "sigma"),
        Piece(" on "),
        Piece(str(fit.df_residual), "df"),
        Piece(" degrees of freedom\n"),
    ]
    if missing := len(fit.left_out.missing):
        note = f"  ({missing} observation{'s' * (missing > 1)} deleted due to missingness)\n"
        pieces += padded(note, "missing")
    if not fit.df_model:
        return pieces
    f_p_value = None if math.isnan(fit.f_p_value) else fit.f_p_value
    return [
        *pieces,
        Piece("Multiple R-squared:  "),
        *padded(_general(fit.r_squared), "r_squared"),
        Piece(",\tAdjusted R-squared:  "),
        *padded(_general(fit.adj_r_squared), "adj_r_squared"),
        Piece(" \nF-statistic: "),
        *padded(_general(fit.f_statistic), "f_statistic"),
        Piece(" on "),
        Piece(f"{fit.df_model} and {fit.df_residual}", "f_df"),
        Piece(" DF,  p-value: "),
        Piece(p_value_cells([f_p_value], _DIGITS, "NA")[0], "f_p_value"),
        Piece("\n"),
    ]


def _general(value: float) -> str:
    return (f"{value:.{_DIGITS}g}" if math.isfinite(value) else not_finite(value)).rjust(_DIGITS + 1)
