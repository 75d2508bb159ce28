"""Ill-conditioned problems, held against solutions in exact fractions."""

from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest

from regression import lm
from regression.model import least_squares

extended = pytest.mark.skipif(np.finfo(np.longdouble).eps > 1e-18, reason="longdouble is a plain double here")


def exact_solution(design, response):
    exactly = np.vectorize(Fraction, otypes=[object])
    system = exactly(design).T @ exactly(np.column_stack([design, response]))
    for pivot in range(len(system)):
        system[pivot] /= system[pivot, pivot]
        for row in set(range(len(system))) - {pivot}:
            system[row] -= system[row, pivot] * system[pivot]
    return system[:, -1].astype(float)


@extended
@pytest.mark.parametrize("noise", [0, 1, 100, 10_000])
@pytest.mark.parametrize("copies", [1, 700])
def test_a_quintic_under_huge_residuals(noise, copies):
    """Built like NIST's Wampler problems. Sixth differences are orthogonal to a quintic, so each estimate is 1."""
    x = np.arange(21.0)
    residuals = noise * np.tile([(-1) ** k * comb(6, k) for k in range(7)], 3) * 100.0
    data = pd.DataFrame({"x": np.tile(x, copies), "y": np.tile(np.polyval(np.ones(6), x) + residuals, copies)})
    np.testing.assert_allclose(lm("y ~ poly(x, 5, raw = TRUE)", data).fit.estimates, 1, rtol=1e-9)


@extended
@pytest.mark.parametrize("seed", range(5))
def test_nearly_collinear_columns(seed):
    rng = np.random.default_rng(seed)
    design = np.column_stack([np.ones(30), 2000 + rng.normal(size=(30, 1)) + 1e-3 * rng.normal(size=(30, 4))])
    response = rng.normal(size=30)
    np.testing.assert_allclose(least_squares(design, response).estimates, exact_solution(design, response), rtol=1e-9)


def test_many_blocks_of_rows_with_weights_and_an_aliased_column():
    rng = np.random.default_rng(0)
    design, response, weights = rng.normal(size=(50_001, 5)), rng.normal(size=50_001), rng.uniform(1, 2, 50_001)
    design[:, 2] = design[:, 0] - design[:, 1]
    found, kept = least_squares(design, response, weights), [0, 1, 3, 4]
    expected, (squares,), *_ = np.linalg.lstsq(design[:, kept] * weights[:, None] ** 0.5, response * weights**0.5)
    assert found.kept.tolist() == kept
    np.testing.assert_allclose(found.estimates[kept], expected, rtol=1e-9)
    assert found.residual_sum_of_squares == pytest.approx(squares)
