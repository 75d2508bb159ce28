"""The models that `compare` names, beside the analysis's own, all fitted to the same rows."""

import numpy as np

from regression.errors import InputError
from regression.formula import backticked, deparse
from regression.model import Fit, are_nested, fit_model, nested_test
from regression.project.specs import AnalysisSpec
from regression.results import Comparison, Rival
from regression.study import Study
from regression.study.estimates import finite


def side_by_side(study: Study, spec: AnalysisSpec) -> Comparison:
    table = study.table
    fits = [study.fit, *(fit_model(formula, table, spec.weights, spec.subset) for formula in spec.compare)]
    if any(not np.array_equal(fit.rows, study.fit.rows) for fit in fits):
        gaps = dict.fromkeys(name for fit in fits for name in fit.left_out.missing_by_column)
        conditions = [f"!is.na({backticked(name) if name in table.names else name})" for name in gaps]
        subset = " & ".join([f"({spec.subset})", *conditions] if spec.subset else conditions)
        fits = [fit_model(deparse(fit.formula), table, spec.weights, subset) for fit in fits]
    own, *rivals = fits
    for rival in rivals:
        if not np.array_equal(rival.response, own.response):
            raise InputError(
                f"{deparse(rival.formula)} has another response than {deparse(own.formula)}, "
                "so neither R² nor AIC can compare them. Make it an analysis of its own."
            )
    return Comparison(own.n, (_rival(own, None), *(_rival(rival, own) for rival in rivals)))


def _rival(fit: Fit, own: Fit | None) -> Rival:
    measures = (fit.r_squared, fit.adj_r_squared, fit.sigma, fit.aic, fit.bic)
    r_squared, adjusted, sigma, aic, bic = map(finite, measures)
    if fit.is_perfect:
        aic = bic = None
    if fit.has_offset:  # its R² is of the response less the offset
        r_squared = adjusted = None
    summary = (deparse(fit.formula), fit.rank, r_squared, adjusted, sigma, aic, bic, fit.has_intercept)
    if own is None or fit.rank == own.rank or fit.is_perfect or own.is_perfect or not are_nested(own, fit):
        return Rival(*summary)
    test = nested_test(own, fit)
    return Rival(*summary, "larger" if fit.rank > own.rank else "smaller", finite(test.f_value), finite(test.p_value))
