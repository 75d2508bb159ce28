"""The fit itself, as plain results."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from regression.figures import Scene
from regression.figures.sums_of_squares import can_follow_by_hand, centre_of, has_sums
from regression.formula import deparse
from regression.model import sequential_anova, variance_inflation
from regression.model.printing import Piece
from regression.results import AnovaRow, Coefficient, Model, Sums
from regression.study import Study, estimate_of
from regression.study.estimates import finite
from regression.study.predictors import is_binary


def describe(study: Study, summary: Sequence[Piece]) -> Model:
    fit = study.fit
    return Model(
        formula=deparse(fit.formula),
        shape=study.shape,
        response=study.response,
        modelled=study.modelled,
        is_logged=bool(study.log_base),
        is_binary=is_binary(fit.response),
        predictors=tuple(each.quantity for each in study.predictors),
        predictor_names=fit.predictors,
        x=study.x if study.shape == "line" else None,
        offsets=tuple(study.naming.expression(node).label for node in fit.frame.expansion.offsets),
        weights=study.naming.expression(fit.frame.weights).label if fit.frame.weights else None,
        has_intercept=fit.has_intercept,
        is_exact=fit.is_perfect,
        level=fit.level,
        n=fit.n,
        df_model=fit.df_model,
        df_residual=fit.df_residual,
        mean_miss=float(np.abs(fit.residuals).mean()),
        **{name: finite(getattr(fit, name)) for name in _STATISTICS},
        coefficients=tuple(_coefficient(study, place) for place in range(len(fit.columns))),
        inflation=_inflation(study),
        anova=tuple(
            AnovaRow(row.term, row.df, row.sum_of_squares, finite(row.f_value), finite(row.p_value))
            for row in sequential_anova(fit)
        ),
        summary=tuple((piece.text, piece.role, piece.term) for piece in summary),
    )


_STATISTICS = ("sigma", "r_squared", "adj_r_squared", "f_statistic", "f_p_value", "aic", "bic")


def _inflation(study: Study) -> tuple[tuple[str, float], ...]:
    """Powers and interactions overlap by construction, so only terms that share no column with another count."""
    uses = {term.label: {name for each in term.variables for name in each.columns} for term in study.fit.terms}
    counts = Counter(name for names in uses.values() for name in names)
    found = variance_inflation(study.fit)
    return tuple((each.term, each.error_factor**2) for each in found if all(counts[n] == 1 for n in uses[each.term]))


def _coefficient(study: Study, place: int) -> Coefficient:
    fit = study.fit
    value, robust_error = fit.estimates[place], np.nan if fit.is_perfect else fit.hc3_std_errors[place]
    if is_estimated := math.isfinite(value):
        # The column's root mean square, from its length in the QR.
        size = np.linalg.norm(fit.solution.triangle[:, list(fit.solution.kept).index(place)])
        scatter = 1e-4 * np.sqrt(fit.total_sum_of_squares) if fit.is_perfect else np.sqrt(fit.residual_sum_of_squares)
        if fit.is_perfect and abs(value) * size < 1e-6 * scatter:
            value = 0.0
        digits = int(np.clip(np.ceil(np.log10(max(30 * abs(value) * size / (scatter or 1), 1))), 3, 12))
    return Coefficient(
        term=fit.names[place],
        estimate=estimate_of(value, study.reach(fit.std_errors[place])) if is_estimated else None,
        std_error=finite(fit.std_errors[place]),
        t_value=finite(fit.t_values[place]),
        p_value=finite(fit.p_values[place]),
        robust=estimate_of(value, study.reach(robust_error)) if math.isfinite(robust_error) else None,
        robust_std_error=finite(robust_error),
        factors=study.factors_of(fit.columns[place]),
        digits=digits if is_estimated else 0,
    )


def sums(scene: Scene) -> Sums | None:
    study, fit = scene.study, scene.study.fit
    if not has_sums(study):
        return None
    rows = np.column_stack([fit.design[:, -1], fit.response, fit.fitted]).tolist() if can_follow_by_hand(scene) else []
    squares = fit.total_sum_of_squares, fit.model_sum_of_squares, fit.residual_sum_of_squares
    return Sums(*squares, centre_of(study), tuple(map(tuple, rows)))
