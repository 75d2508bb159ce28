"""Linearity: would a square and a cube, of a predictor or of the fitted values, improve the fit?"""

from collections.abc import Iterator

import numpy as np

from regression.checks.evidence import Evidence, gravest, not_assessed, varies
from regression.findings import Finding
from regression.model import Fit
from regression.model.distributions import chi_squared_p_value, f_p_value

LARGE_BEND = 0.25  # residual SDs
_HINT_OF_UNEVEN = 0.2  # a p-value
_NOTHING_NEW = 1e-9  # the share of a sum of squares that is put down to rounding


def check(evidence: Evidence) -> Finding:
    fit = evidence.fit
    if not evidence.predictors:
        return not_assessed("no_numeric_predictor")
    if fit.df_residual < 3:
        return not_assessed("too_few_rows")
    directions: dict[str | None, np.ndarray] = dict(evidence.predictors.items())
    if len(fit.predictors) > 1 and len(fit.variables) > 1 and varies(explained := fit.fitted - fit.offset, fit):
        directions[None] = explained
    added = _AddedPowers(fit, directions)
    tested = np.flatnonzero(added.df)
    if not len(tested):
        return not_assessed("too_few_values")

    gains = np.sum(added.effects**2, axis=1)
    # An exact curve leaves only rounding error, which may even be negative.
    variances = np.maximum(fit.residual_sum_of_squares - gains, 1e-15 * gains) / (fit.df_residual - added.df)
    robust_gains, is_uneven = added.robust_gains()
    findings = []
    for place in tested:
        along, df, effects = list(directions)[place], int(added.df[place]), added.effects[place]
        statistic = float(gains[place] / variances[place] / df)
        # Uneven spread or one wild row would pass for a bend in the plain F test, so there the robust one must agree.
        # Elsewhere it would only cost power: half of it, with 16 rows of a skewed x.
        agreed = min(statistic, robust_gains[place] / df) if is_uneven[place] else statistic
        p_value = f_p_value(agreed, df, fit.df_residual - df)
        p_value = min(1.0, p_value * len(tested))  # Bonferroni
        size = float(np.sqrt(gains[place] / fit.n / variances[place]))
        is_square = added.lowest[place] == 2 and abs(effects[0]) >= abs(effects[1])
        pattern = "s_shape" if not is_square else "curves_up" if effects[0] > 0 else "curves_down"
        test = "added_powers" if along else "added_powers_of_fit"
        is_large = size >= LARGE_BEND
        verdict = evidence.verdict(p_value, is_large)
        findings.append(Finding(verdict, pattern, test, statistic, p_value, size, along, is_large=is_large))
    return gravest(findings)


class _AddedPowers:
    """For each direction, its next two powers, made orthonormal to the model and to each other.

    Arrays run by direction and then by power. The rows are taken in blocks, for all directions at once.
    """

    def __init__(self, fit: Fit, directions: dict[str | None, np.ndarray]) -> None:
        self.fit = fit
        self.columns = list(directions.values())
        self.centres, self.ranges = np.array([[column.mean(), np.ptp(column)] for column in self.columns]).T
        degrees = {variable.label: variable.width for variable in fit.variables}
        self.lowest = np.array([1 + degrees.get(label or "", 1) for label in directions])

        products = np.zeros((len(directions), 2, 2))
        self.in_model = np.zeros((len(directions) * 2, fit.rank))
        with_residuals = np.zeros((len(directions), 2))
        for rows, basis, _, powers in self._blocks():
            products += _cross_products(powers)
            self.in_model += powers.reshape(-1, len(basis)) @ basis
            with_residuals += powers @ fit.weighted_residuals[rows]
        outside = products - _cross_products(self.in_model.reshape(-1, 2, fit.rank))
        self.mixing = np.array([_orthonormalising(*pair) for pair in zip(outside, products, strict=True)])
        self.df = self.mixing.any(axis=2).sum(axis=1)
        self.effects = np.einsum("dij,dj->di", self.mixing, with_residuals)

    def robust_gains(self) -> tuple[np.ndarray, list[bool]]:
        """Wald statistics with the HC3 covariance of each enlarged model, and whether its spread may be uneven."""
        fit = self.fit
        covariances = np.zeros_like(self.mixing)
        moments = np.zeros((len(self.columns), 4, 4))
        for rows, basis, z, powers in self._blocks():
            new = self.mixing @ (powers - (self.in_model @ basis.T).reshape(powers.shape))
            residuals = fit.weighted_residuals[rows] - np.einsum("di,dir->dr", self.effects, new)
            freedom = 1 - fit.leverage[rows] - np.einsum("dir,dir->dr", new, new)
            # A row that the enlarged model must pass through tells nothing of its own error, so it gets the usual one.
            misses = np.divide(residuals, freedom, out=np.full_like(residuals, fit.sigma), where=freedom > 1e-7)
            covariances += _cross_products(new * misses[:, None])
            squares = misses**2 * freedom / fit.sigma**2
            moments += _cross_products(np.stack([np.ones_like(z), z, z * z, squares], axis=1))
        floor = 1e-13 * (fit.sigma**2 + np.trace(covariances, axis1=1, axis2=2))
        scaled = np.linalg.solve(covariances + floor[:, None, None] * np.eye(2), self.effects[:, :, None])
        return np.sum(self.effects * scaled[:, :, 0], axis=1), [_may_be_uneven(each) for each in moments]

    def _blocks(self) -> Iterator[tuple[slice, np.ndarray, np.ndarray, np.ndarray]]:
        for rows, basis in self.fit.orthonormal_blocks():
            z = (np.array([column[rows] for column in self.columns]) - self.centres[:, None]) / self.ranges[:, None]
            powers = np.empty((len(z), 2, len(basis)))
            powers[:, 0] = z * z
            for place in np.flatnonzero(self.lowest > 2):
                powers[place, 0] = z[place] ** self.lowest[place]
            powers[:, 1] = powers[:, 0] * z
            yield rows, basis, z, powers * np.sqrt(self.fit.weights[rows]) if self.fit.is_weighted else powers


def _may_be_uneven(moments: np.ndarray) -> bool:
    """Koenker's test, from the cross products of 1, z, z² and the squared residuals."""
    n, means = moments[0, 0], moments[0, 1:] / moments[0, 0]
    centred = moments[1:, 1:] - n * np.outer(means, means)
    explained = centred[2, :2] @ np.linalg.pinv(centred[:2, :2]) @ centred[:2, 2]
    return bool(centred[2, 2] > 0 and chi_squared_p_value(n * explained / centred[2, 2], 2) < _HINT_OF_UNEVEN)


def _cross_products(vectors: np.ndarray) -> np.ndarray:
    return vectors @ vectors.swapaxes(1, 2)


def _orthonormalising(outside: np.ndarray, products: np.ndarray) -> np.ndarray:
    """Gram-Schmidt on two vectors, from their cross products. One that adds nothing gets a row of zeros."""
    mixing = np.zeros((2, 2))
    for power, unit in enumerate(np.eye(2)):
        mixture = unit - (mixing[0] @ outside @ unit) * mixing[0]
        if (squared_length := mixture @ outside @ mixture) > _NOTHING_NEW * products[power, power]:
            mixing[power] = mixture / squared_length**0.5
    return mixing
