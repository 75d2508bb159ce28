"""What the checks share: the residuals, the directions to look along, and the rule for a verdict."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regression.findings import Finding, Verdict
from regression.model import Fit

FEW_ROWS = 30


@dataclass(frozen=True, eq=False)
class Evidence:
    fit: Fit
    order: pd.Series | None

    @cached_property
    def residuals(self) -> np.ndarray:
        """Standardised, so that all have one variance under the model. NaN where the fit must pass through a row."""
        return self.fit.standardised_residuals

    @cached_property
    def free(self) -> np.ndarray | slice:
        """The rows whose residuals can differ from zero."""
        forced = np.isnan(self.residuals)
        return ~forced if forced.any() else slice(None)

    @cached_property
    def predictors(self) -> dict[str, np.ndarray]:
        """The numeric variables that vary. poly(x, 2) is represented by its first column, which rises with x."""
        found = {}
        for variable in self.fit.variables:
            data = self.fit.frame.values[variable.expression].data
            if not variable.is_factor and np.ptp(column := data[:, 0] if data.ndim > 1 else data):
                found[variable.label] = column
        return found

    def verdict(self, p_value: float, is_large: bool) -> Verdict:
        if is_large and p_value < 0.05:
            return "problem" if p_value < 0.01 else "doubtful"
        if p_value < 0.01:
            return "minor"
        return "too_few" if self.fit.n < FEW_ROWS else "no_sign"


def not_assessed(reason: str) -> Finding:
    return Finding("not_assessed", reason)


def varies(fitted: np.ndarray, fit: Fit) -> bool:
    """Whether fitted values differ by more than rounding."""
    return bool(np.ptp(fitted) > 1e-7 * max(np.ptp(fit.response), np.ptp(fit.offset)))


def standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean()
    centred /= np.sqrt(centred @ centred / len(values)) or 1
    return centred


def gravity(finding: Finding) -> int:
    """A key that sorts the worst verdict first."""
    return {"problem": 0, "doubtful": 1, "minor": 2}.get(finding.verdict, 3)


def gravest(findings: list[Finding]) -> Finding:
    """The worst verdict and, among equals, the strongest evidence and then the largest size."""
    return min(findings, key=lambda found: (gravity(found), found.p_value, -(found.size or 0)))
