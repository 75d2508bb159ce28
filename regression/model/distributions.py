"""Tail areas and quantiles, from scipy.special, as scipy.stats takes half a second to import."""

from typing import Any

import numpy as np
from scipy import special


def t_p_value(t: Any, df: float) -> Any:
    """Two-sided."""
    return 2 * special.stdtr(df, -np.abs(t))


def t_multiplier(level: float, df: float) -> float:
    """The half-width of an interval, in standard errors."""
    return -float(special.stdtrit(df, (1 - level) / 2)) if df else np.nan


def f_p_value(f: float, df: float, df_residual: float) -> float:
    return float(special.fdtrc(df, df_residual, f))


def f_median(df: float, df_residual: float) -> float:
    return float(special.fdtri(df, df_residual, 0.5))


def chi_squared_p_value(statistic: float, df: float) -> float:
    return float(special.chdtrc(df, statistic))


def normal_upper_tail(z: float) -> float:
    return float(special.ndtr(-z))


def normal_quantile(probability: Any) -> Any:
    return special.ndtri(probability)


def ratio(numerator: Any, denominator: Any) -> Any:
    """Division that gives Inf or NaN at zero, as R's does, with no warning."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return np.divide(numerator, denominator)
