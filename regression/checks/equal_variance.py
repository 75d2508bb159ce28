"""Equal variance: does the residuals' spread change along the fit, along a predictor, or between levels?"""

from dataclasses import dataclass

import numpy as np

from regression.checks.evidence import Evidence, gravest, not_assessed, standardised, varies
from regression.findings import Finding, PlainTest
from regression.model import Fit, least_squares
from regression.model.distributions import chi_squared_p_value
from regression.model.least_squares import row_blocks

LARGE_RATIO = 1.5
_FEWEST_IN_LEVEL = 5
_SAMPLE_FOR_THIRDS = 20_000
_LARGEST_RATIO = 1e6  # stands for a group with no spread at all


@dataclass(frozen=True)
class _Change:
    test: str
    along: str | None
    statistic: float
    df: int
    size: float
    pattern: str


def check(evidence: Evidence) -> Finding:
    fit, free = evidence.fit, evidence.free
    squares = evidence.residuals[free] ** 2
    if np.ptp(squares) < 1e-9:
        return not_assessed("too_few_values")
    excess, fit_varies = standardised(squares), varies(fit.fitted, fit)
    directions: dict[str | None, np.ndarray] = {None: fit.fitted} if evidence.predictors and fit_varies else {}
    # With one straight-line predictor, the fitted values are that predictor over again.
    if fit.df_model > 1 or not directions:
        directions |= evidence.predictors.items()
    found = [_along(label, values[free], squares, excess) for label, values in directions.items()]
    for variable in fit.variables:
        if variable.is_factor:
            levels = fit.frame.values[variable.expression].data[free].astype(int)
            found.append(_between(variable.label, levels, squares, excess))
    changes = [change for change in found if change]
    if not changes:
        return not_assessed("too_few_rows" if fit_varies else "constant_fit")
    findings = []
    for change in changes:
        p_value = min(1.0, chi_squared_p_value(change.statistic, change.df) * len(changes))  # Bonferroni
        is_large = change.size >= LARGE_RATIO
        verdict = evidence.verdict(p_value, is_large)
        findings.append(
            Finding(
                verdict,
                change.pattern,
                change.test,
                change.statistic,
                p_value,
                change.size,
                change.along,
                is_large=is_large,
            )
        )
    return gravest(findings)


def breusch_pagan(fit: Fit) -> PlainTest | None:
    """Koenker's form, on the model's own columns, as lmtest::bptest(fit). A weighted fit gives weighted residuals."""
    squares = fit.weighted_residuals**2
    if fit.rank < 2 or np.ptp(squares) <= 1e-9 * fit.sigma**2:
        return None
    excess = standardised(squares)
    if fit.is_weighted:
        effects = least_squares(fit.design, excess).effects
    else:
        products = sum(excess[rows] @ fit.design[rows] for rows in row_blocks(fit.n, fit.rank))
        effects = fit.solution.orthonormal(np.atleast_2d(products))[0]
    statistic = float(effects @ effects)
    return PlainTest(statistic, chi_squared_p_value(statistic, fit.rank - 1), fit.rank - 1)


def _along(label: str | None, values: np.ndarray, squares: np.ndarray, excess: np.ndarray) -> _Change | None:
    """Koenker's n R² of the squared residuals on `values` and their square, which lets it see a bow tie."""
    if np.ptp(values) <= 1e-12 * abs(values[0]):
        return None
    n, z = len(values), standardised(values)
    curve = z * z
    curve -= 1 + (curve @ z / n) * z
    has_curve = bool(curve @ curve > 1e-9 * n)  # two values alone have none
    slope = float(excess @ z) / n**0.5
    bow = float(excess @ curve / (curve @ curve) ** 0.5) if has_curve else 0.0
    spreads = _spreads(_thirds(z) if has_curve else (z > 0).astype(int), squares)
    size = _ratio(spreads)
    # The middle must stand apart from both ends, as a steady rise in variance is curved too.
    ends = sorted([spreads[0], spreads[-1]])
    if len(spreads) == 3 and abs(bow) > abs(slope) and (spreads[1] < ends[0] if bow > 0 else spreads[1] > ends[1]):
        pattern = "bow_tie" if bow > 0 else "bulge"
    else:
        pattern = "grows" if slope > 0 else "shrinks"
    test = "koenker_predictor" if label else "koenker_fit"
    return _Change(test, label, slope**2 + bow**2, 1 + has_curve, size, pattern)


def _between(label: str, levels: np.ndarray, squares: np.ndarray, excess: np.ndarray) -> _Change | None:
    """Koenker's n R² of the squared residuals on the levels. The size compares thirds, as along a predictor."""
    counts = np.bincount(levels)
    # The mean square of a few rows is far from normal, so such levels are tested as one.
    groups = np.where(counts >= _FEWEST_IN_LEVEL, np.arange(len(counts)), len(counts))[levels]
    counts = np.bincount(groups)
    enough = counts >= _FEWEST_IN_LEVEL
    if enough.sum() < 2:
        return None
    totals = np.bincount(groups, excess)
    between = totals[enough] - counts[enough] * totals[enough].sum() / counts[enough].sum()
    statistic = float(np.sum(between**2 / counts[enough]))
    size = _ratio(_spreads(_thirds((totals / np.maximum(counts, 1))[groups]), squares))
    return _Change("koenker_levels", label, statistic, int(enough.sum()) - 1, size, "differs_by_level")


def _thirds(z: np.ndarray) -> np.ndarray:
    """0, 1 or 2 for each row. Equal values stay together, and neither end is left empty."""
    if len(z) > _SAMPLE_FOR_THIRDS:
        sample = np.sort(z[np.random.default_rng(0).integers(len(z), size=_SAMPLE_FOR_THIRDS)])
    else:
        sample = np.sort(z)
    third = (len(sample) - 1) // 3
    low, high = sample[third], sample[-1 - third]
    tie = 1e-9
    if high - low < tie:
        return (z > low - tie).view(np.int8) + (z > high + tie)
    return (z > low + tie).view(np.int8) + (z > high - tie)


def _spreads(groups: np.ndarray, squares: np.ndarray) -> np.ndarray:
    counts = np.bincount(groups)
    return np.sqrt(np.bincount(groups, squares)[counts > 0] / counts[counts > 0])


def _ratio(spreads: np.ndarray) -> float:
    return float(spreads.max() / max(spreads.min(), spreads.max() / _LARGEST_RATIO))
