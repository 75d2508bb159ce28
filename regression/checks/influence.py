"""Influence: does one row move a coefficient, or fix it alone?"""

import numpy as np

from regression.checks.evidence import Evidence, gravity
from regression.findings import Finding, InfluentialRow, Verdict
from regression.model import Fit
from regression.model.distributions import f_median, t_p_value

LARGE_SHIFT = 1.0  # standard errors
_LARGEST_SHIFT = 1e6  # stands for a row without which the fit is perfect


def check(evidence: Evidence) -> Finding:
    fit = evidence.fit
    threshold = f_median(fit.rank, fit.df_residual)
    findings = [_forced(fit, threshold)] if fit.leverage.max() == 1 else []
    findings += [_moved(evidence, row, threshold) for row in _candidates(fit, threshold)]
    return min(findings, key=gravity)


def _candidates(fit: Fit, threshold: float) -> list[int]:
    """The rows past the threshold, largest first, then the one of largest distance and the wildest."""
    distance = fit.cooks_distance
    past = np.flatnonzero(distance > threshold)
    extremes = [np.nanargmax(distance), np.nanargmax(np.abs(fit.standardised_residuals))]
    return list(dict.fromkeys(map(int, [*past[np.argsort(-distance[past])], *extremes])))


def _moved(evidence: Evidence, row: int, threshold: float) -> Finding:
    fit, rows = evidence.fit, np.array([row])
    shifts = np.nan_to_num(fit.dfbetas(rows)[0]).clip(-_LARGEST_SHIFT, _LARGEST_SHIFT)
    # The intercept's shift depends on where zero happens to lie, so it counts only where there is nothing else.
    places = fit.solution.kept[int(fit.has_intercept and fit.rank > 1) :]
    moved = places[np.abs(shifts[places]).argmax()]
    distance, shift = float(fit.cooks_distance[row]), float(shifts[moved])
    # Bonferroni: the chance that any of n rows lies this far from the fit of the others.
    p_value = min(1.0, fit.n * float(t_p_value(fit.studentised(rows)[0], fit.df_residual - 1)))
    is_large = distance > threshold and abs(shift) >= LARGE_SHIFT
    verdict: Verdict = evidence.verdict(p_value, is_large)
    if is_large and verdict != "problem":
        verdict = "doubtful"
    pattern = "moves_coefficient" if is_large else "outlier" if verdict == "minor" else "none"
    without = float(fit.estimates[moved] - fit.dfbeta(rows)[0, moved])
    found = InfluentialRow(
        int(fit.rows[row]), float(fit.leverage[row]), distance, threshold, fit.names[moved], shift, without
    )
    return Finding(verdict, pattern, "cooks_distance", distance, p_value, abs(shift), row=found, is_large=is_large)


def _forced(fit: Fit, threshold: float) -> Finding:
    """Of the rows of leverage 1, on each of which some coefficient rests alone, the one that matters most."""
    rows, solution = np.flatnonzero(fit.leverage == 1), fit.solution
    shares = np.abs(fit.orthonormal_rows(rows) @ solution.inverse_triangle.T) / solution.unscaled_errors[solution.kept]
    columns = [fit.columns[place] for place in solution.kept]
    slopes = [any(not part.variable.is_factor for part in column.parts) for column in columns]
    fixes_slope = bool(np.any(shares[:, slopes] > 1e-6))
    shares *= slopes if fixes_slope else [bool(column.parts) for column in columns]
    row, column = np.unravel_index(shares.argmax(), shares.shape)
    found = InfluentialRow(int(fit.rows[rows[row]]), 1.0, None, threshold, columns[column].name, None, None)
    if fixes_slope:
        return Finding("problem", "fixes_slope", "cooks_distance", row=found, is_large=True)
    return Finding("doubtful", "alone_in_level", "cooks_distance", row=found, is_large=True)
