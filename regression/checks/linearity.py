"""Linearity: would a square and a cube, of a predictor or of the fitted values, improve the fit?"""

from dataclasses import dataclass

import numpy as np

from regression.checks.evidence import Evidence, gravest, not_assessed
from regression.findings import Finding
from regression.model import Fit
from regression.model.distributions import f_p_value, ratio
from regression.model.least_squares import row_blocks

LARGE_BEND = 0.25  # residual SDs
_NOTHING_NEW = 1e-9  # the share of a power's sum of squares that rounding may leave outside the model


@dataclass(frozen=True)
class _Bend:
    along: str | None
    statistic: float
    p_value: float
    size: float
    pattern: str


def check(evidence: Evidence) -> Finding:
    fit = evidence.fit
    if not evidence.predictors:
        return not_assessed("no_numeric_predictor")
    directions: dict[str | None, np.ndarray] = dict(evidence.predictors.items())
    if len(fit.predictors) > 1 and evidence.fit_varies:
        directions[None] = fit.fitted - fit.offset
    if fit.df_residual < 3:
        return not_assessed("too_few_rows")
    bends = [bend for bend in _bends(fit, directions) if bend]
    if not bends:
        return not_assessed("too_few_values")
    findings = []
    for bend in bends:
        p_value = min(1.0, bend.p_value * len(bends))  # Bonferroni, for having looked along each
        verdict = evidence.verdict(p_value, bend.size >= LARGE_BEND)
        test = "added_powers" if bend.along else "added_powers_of_fit"
        findings.append(Finding(verdict, bend.pattern, test, bend.statistic, p_value, bend.size, bend.along))
    return gravest(findings)


def _bends(fit: Fit, directions: dict[str | None, np.ndarray]) -> list[_Bend | None]:
    """One pass over the rows gathers, for every direction, what the F test of its added powers needs."""
    columns = list(directions.values())
    centres, reaches = np.array([[column.mean(), np.ptp(column)] for column in columns]).T
    lowest = np.array([_lowest_new_power(fit, label) for label in directions])
    products = np.zeros((len(columns), 2, 2))
    in_model = np.zeros((len(columns), 2, fit.rank))
    with_residuals = np.zeros((len(columns), 2))
    for rows in row_blocks(fit.n, fit.rank):
        z = (np.array([column[rows] for column in columns]) - centres[:, None]) / reaches[:, None]
        powers = np.empty((len(columns), 2, z.shape[1]))
        powers[:, 0] = z * z
        for place in np.flatnonzero(lowest > 2):
            powers[place, 0] = z[place] ** lowest[place]
        powers[:, 1] = powers[:, 0] * z
        if fit.is_weighted:
            powers *= np.sqrt(fit.weights[rows])
        flat = powers.reshape(-1, z.shape[1])
        products += np.einsum("dir,djr->dij", powers, powers)
        in_model += (flat @ fit.orthonormal_rows(rows)).reshape(in_model.shape)
        with_residuals += (flat @ fit.weighted_residuals[rows]).reshape(with_residuals.shape)
    return [_bend(fit, *parts) for parts in zip(directions, lowest, products, in_model, with_residuals, strict=True)]


def _lowest_new_power(fit: Fit, label: str | None) -> int:
    """2, or the power after the highest of a poly()."""
    return 1 + max((variable.width for variable in fit.variables if variable.label == label), default=1)


def _bend(
    fit: Fit, along: str | None, lowest: int, products: np.ndarray, in_model: np.ndarray, with_residuals: np.ndarray
) -> _Bend | None:
    outside = products - in_model @ in_model.T
    effects = {}  # by power: the signed root of the sum of squares that it adds
    if outside[0, 0] > _NOTHING_NEW * products[0, 0]:
        effects[lowest] = with_residuals[0] / outside[0, 0] ** 0.5
        overlap = outside[0, 1] / outside[0, 0]
        outside[1, 1] -= overlap * outside[0, 1]
        with_residuals[1] -= overlap * with_residuals[0]
    if outside[1, 1] > _NOTHING_NEW * products[1, 1]:
        effects[lowest + 1] = with_residuals[1] / outside[1, 1] ** 0.5
    if not effects:
        return None
    gain, df = sum(effect**2 for effect in effects.values()), len(effects)
    # An exact curve leaves only rounding error, which may even be negative.
    variance = max(fit.residual_sum_of_squares - gain, 1e-15 * gain) / (fit.df_residual - df)
    statistic = float(ratio(gain / df, variance))
    power = max(effects, key=lambda power: abs(effects[power]))
    pattern = "s_shape" if power > 2 else "curves_up" if effects[power] > 0 else "curves_down"
    size = float(np.sqrt(gain / fit.n / variance))
    return _Bend(along, statistic, f_p_value(statistic, df, fit.df_residual - df), size, pattern)
