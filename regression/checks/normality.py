"""Normality: are the residuals skewed, or their tails heavy or light?"""

import numpy as np

from regression.checks.evidence import Evidence, not_assessed, standardised
from regression.findings import Finding, PlainTest
from regression.model.distributions import chi_squared_p_value, normal_quantile, normal_upper_tail

LARGE_SKEW = 1.0
LARGE_KURTOSIS = 2.0
SHAPIRO_WILK_ROWS = range(3, 5001)


def check(evidence: Evidence) -> Finding:
    residuals = evidence.fit.weighted_residuals[evidence.free]
    if len(residuals) < SHAPIRO_WILK_ROWS.start or np.ptp(residuals) <= 1e-10 * evidence.fit.sigma:
        return not_assessed("too_few_values")
    z = standardised(residuals)
    squares = z * z
    skew, kurtosis = float(squares @ z) / len(z), float(squares @ squares) / len(z) - 3
    if test := shapiro_wilk(residuals):
        name = "shapiro_wilk"
    else:
        statistic = len(z) * (skew**2 / 6 + kurtosis**2 / 24)
        name, test = "jarque_bera", PlainTest(statistic, chi_squared_p_value(statistic, 2))
    is_large = abs(skew) >= LARGE_SKEW or kurtosis >= LARGE_KURTOSIS
    # One long tail brings an excess kurtosis of up to about 3 skew². More than that takes two.
    if abs(kurtosis) <= max(3 * skew**2, abs(skew) * LARGE_KURTOSIS / LARGE_SKEW):
        pattern, size = "right_skew" if skew > 0 else "left_skew", skew
    else:
        pattern, size = "heavy_tails" if kurtosis > 0 else "light_tails", kurtosis
    verdict = evidence.verdict(test.p_value, is_large)
    return Finding(verdict, pattern, name, test.statistic, test.p_value, size, is_large=is_large)


def shapiro_wilk(sample: np.ndarray) -> PlainTest | None:
    """By the approximations of Royston (1992), Statistics and Computing 2, 117-119."""
    n = len(sample)
    if n not in SHAPIRO_WILK_ROWS or not np.ptp(sample):
        return None
    w = min(float(_weights(n) @ standardised(np.sort(sample))) ** 2 / n, 1 - 1e-16)
    if n == 3:
        return PlainTest(w, max(0.0, float(6 / np.pi * (np.arcsin(w**0.5) - np.pi / 3))))
    if n < 12:
        transformed = -np.log(0.459 * n - 2.273 - np.log1p(-w))
        mean = _polynomial(n, 0.5440, -0.39978, 0.025054, -0.0006714)
        log_spread = _polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)
    else:
        transformed = np.log1p(-w)
        mean = _polynomial(np.log(n), -1.5861, -0.31082, -0.083751, 0.0038915)
        log_spread = _polynomial(np.log(n), -0.4803, -0.082676, 0.0030302)
    return PlainTest(w, normal_upper_tail((transformed - mean) / np.exp(log_spread)))


def _weights(n: int) -> np.ndarray:
    """Normal scores of unit length, with the one or two outermost pairs corrected."""
    scores = normal_quantile((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    scores /= np.linalg.norm(scores)
    if n == 3:
        return scores
    corrections = [
        _polynomial(n**-0.5, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
        _polynomial(n**-0.5, 0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    ][n <= 5 :]
    ends = len(corrections)
    outer, inner = scores[-ends:] + corrections, scores[ends:-ends]
    return np.concatenate([-outer[::-1], inner * np.sqrt((1 - 2 * outer @ outer) / (inner @ inner)), outer])


def _polynomial(x: float, *rising: float) -> float:
    return sum(coefficient * x**power for power, coefficient in enumerate(rising))
