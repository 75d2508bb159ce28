"""Diagnostics that weigh evidence and size together. docs/methods.md gives each test and its thresholds."""

from collections.abc import Callable

import pandas as pd

from regression.checks import equal_variance, independence, influence, linearity, normality
from regression.checks.evidence import Evidence, not_assessed
from regression.findings import Finding, PlainTest
from regression.model import Fit

CHECKS: dict[str, Callable[[Evidence], Finding]] = {
    "linearity": linearity.check,
    "independence": independence.check,
    "normality": normality.check,
    "equal_variance": equal_variance.check,
    "influence": influence.check,
}


def run_checks(fit: Fit, order: pd.Series | None = None) -> dict[str, Finding]:
    """`order` has a value for each row of the table."""
    if fit.is_perfect:
        return dict.fromkeys(CHECKS, not_assessed("no_residual_df" if fit.is_saturated else "perfect_fit"))
    if fit.df_residual < 2:  # the design alone then fixes the residuals' pattern
        return dict.fromkeys(CHECKS, not_assessed("too_few_rows"))
    evidence = Evidence(fit, order)
    return {name: check(evidence) for name, check in CHECKS.items()}


def plain_tests(fit: Fit) -> dict[str, PlainTest | None]:
    return {
        "breusch_pagan": None if fit.is_perfect else equal_variance.breusch_pagan(fit),
        "shapiro_wilk": None if fit.is_perfect else normality.shapiro_wilk(fit.weighted_residuals),
    }
