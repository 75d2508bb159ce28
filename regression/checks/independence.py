"""Independence: does each residual resemble the one before it, in the order that the user declared?"""

import re

import numpy as np
import pandas as pd

from regression.checks.evidence import Evidence, not_assessed
from regression.errors import InputError
from regression.findings import Finding
from regression.model.distributions import normal_upper_tail
from regression.model.least_squares import row_blocks
from regression.model.values import Values

LARGE_CORRELATION = 0.3
_FEWEST_ROWS = 5


def check(evidence: Evidence) -> Finding:
    if evidence.order is None:
        return not_assessed("no_order")
    fit = evidence.fit
    times = Values.of_series(evidence.order).data[fit.rows]
    sequence = _sequence(times)
    if len(sequence) < _FEWEST_ROWS:
        return not_assessed("too_few_rows")
    if times[sequence[0]] == times[sequence[-1]]:
        return not_assessed("tied_order")
    residuals = fit.weighted_residuals[sequence]
    total = residuals @ residuals
    if not total:
        return not_assessed("perfect_fit")
    correlation = float(residuals[1:] @ residuals[:-1] / total)
    durbin_watson = float(np.sum(np.diff(residuals) ** 2) / total)
    mean, variance = _moments(evidence, sequence)
    p_value = 2 * normal_upper_tail(abs(durbin_watson - mean) / variance**0.5) if variance > 0 else 1.0
    is_large = abs(correlation) >= LARGE_CORRELATION
    verdict = evidence.verdict(p_value, is_large)
    pattern = "positive" if correlation > 0 else "negative"
    return Finding(verdict, pattern, "durbin_watson", durbin_watson, p_value, correlation, is_large=is_large)


def _sequence(times: np.ndarray) -> np.ndarray:
    """The rows that have a time, in order. Ties are shuffled, or a file sorted by y would seem dependent."""
    sequence = np.argsort(times)
    ordered = times[sequence]
    if np.any(ordered[1:] == ordered[:-1]):
        shuffled = np.random.default_rng(0).permutation(len(times))
        sequence = shuffled[np.argsort(times[shuffled], kind="stable")]
    return sequence[: np.count_nonzero(~np.isnan(times))]


def require_sortable(order: pd.Series, name: str) -> None:
    """Text such as 2024-Q1 sorts into the order of time. Jan, Feb, Mar or 9a, 10a would silently not."""
    if isinstance(order.dtype, pd.CategoricalDtype):
        labels = list(map(str, order.dtype.categories))
        if len({re.sub(r"\d", "0", label) for label in labels}) > 1:
            raise InputError(f'The order must be numbers or dates, but {name} holds text, such as "{labels[0]}".')


def _moments(evidence: Evidence, sequence: np.ndarray) -> tuple[float, float]:
    """The mean and variance of the Durbin-Watson statistic under independence, for this design.

    With D the matrix of differences, A = D'D and M = I - QQ', they follow from the traces of MA and of (MA)².
    """
    fit, n = evidence.fit, len(sequence)
    inner = np.zeros((fit.rank, fit.rank))  # Q'AQ
    twice = 0.0  # the trace of Q'AAQ
    last_step = np.zeros((1, fit.rank))
    for rows in row_blocks(n - 1, fit.rank):
        steps = np.diff(fit.orthonormal_rows(sequence[rows.start : rows.stop + 1]), axis=0)
        inner += steps.T @ steps
        twice += np.sum(np.diff(steps, axis=0, prepend=last_step) ** 2)
        last_step = steps[-1:]
    trace = 2 * (n - 1) - np.trace(inner)
    trace_of_square = 2 * (3 * n - 4) - 2 * (twice + np.sum(last_step**2)) + np.sum(inner**2)
    df = max(n - fit.leverage[sequence].sum(), 1)
    mean = trace / df
    return float(mean), float(2 * (trace_of_square - trace * mean) / (df * (df + 2)))
