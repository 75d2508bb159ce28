"""Least squares on matrices, by Householder QR."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

RANK_TOLERANCE = 1e-7  # R's
_BLOCK_CELLS = 2**16  # a block of rows this size stays in the processor's cache
_ILL_CONDITIONED = 100  # a column's length over that of its part which the others do not explain
_CHEAP_TO_REFINE = 10_000  # cells
_SPECK = 2.0**-53  # half the relative spacing of doubles


@dataclass(frozen=True, eq=False)
class LeastSquares:
    estimates: np.ndarray  # NaN where a column is aliased
    residuals: np.ndarray  # not weighted
    residual_sum_of_squares: float
    kept: np.ndarray  # the places of the columns that are not aliased
    triangle: np.ndarray  # R of the QR of the kept columns, after weighting
    inverse_triangle: np.ndarray
    effects: np.ndarray  # Q'y: its squares are the sums of squares that each kept column adds
    aliases: np.ndarray  # the aliased columns as combinations of the kept ones

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def df_residual(self) -> int:
        return len(self.residuals) - self.rank

    @property
    def sigma(self) -> float:
        return (self.residual_sum_of_squares / self.df_residual) ** 0.5 if self.df_residual else np.nan

    @cached_property
    def unscaled_errors(self) -> np.ndarray:
        """The standard errors if sigma were 1."""
        return self.by_column(np.linalg.norm(self.inverse_triangle, axis=1))

    @property
    def std_errors(self) -> np.ndarray:
        return self.sigma * self.unscaled_errors

    def by_column(self, of_kept: np.ndarray) -> np.ndarray:
        """Values for the kept columns, with NaN put in for the aliased ones."""
        values = np.full((*of_kept.shape[:-1], len(self.estimates)), np.nan)
        values[..., self.kept] = of_kept
        return values

    def orthonormal(self, design_rows: np.ndarray) -> np.ndarray:
        """Rows of a design in the coordinates of Q, before weighting."""
        all_kept = self.rank == design_rows.shape[1]
        return (design_rows if all_kept else design_rows[:, self.kept]) @ self.inverse_triangle


def least_squares(design: np.ndarray, response: np.ndarray, weights: np.ndarray | None = None) -> LeastSquares:
    """Weights must be positive. A column that earlier columns explain is dropped, as in R."""
    reduced, kept = _drop_aliased(_triangulate(design, response, weights))
    rank = len(kept)
    triangle, effects = reduced[:rank, kept], reduced[:rank, -1]
    inverse = np.linalg.inv(triangle)
    estimates = np.zeros(design.shape[1])
    estimates[kept] = np.linalg.solve(triangle, effects)
    lengths = np.linalg.norm(triangle, axis=0)
    condition = np.linalg.norm(lengths[:, None] * inverse, axis=1).max(initial=0)
    if design.size <= _CHEAP_TO_REFINE or condition > _ILL_CONDITIONED:
        estimates, residuals = _refine(design, response, weights, estimates, kept, inverse)
        # What is left of an exact zero would differ between machines, and put a whole table in scientific notation.
        contributions = np.abs(estimates[kept]) * lengths
        estimates[kept[contributions < _SPECK * contributions.max(initial=0)]] = 0
        residuals[np.abs(residuals) < _SPECK * np.abs(response).max()] = 0
    else:
        residuals = response - design @ estimates
    if rank == len(response):
        residuals[:] = 0
    aliased = np.ones(len(estimates), bool)
    aliased[kept] = False
    estimates[aliased] = np.nan
    sum_of_squares = float(residuals @ (residuals if weights is None else weights * residuals))
    aliases = inverse @ reduced[:rank, :-1][:, aliased]
    return LeastSquares(estimates, residuals, sum_of_squares, kept, triangle, inverse, effects, aliases)


def row_blocks(n: int, width: int) -> Iterator[slice]:
    """Slices of rows. While they are taken, BLAS keeps to one thread.

    On blocks this small its threads mostly wait for each other: a fit took 3 to 25 times as long with them.
    """
    size = max(_BLOCK_CELLS // max(width, 1), 16 * width)
    with _thread_pools().limit(limits=1, user_api="blas") if n > size else nullcontext():
        yield from (slice(start, start + size) for start in range(0, n, size))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _triangulate(design: np.ndarray, response: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """R of the QR of [X y]. Each block of rows is reduced beneath the R so far, so X is never copied whole."""
    width = design.shape[1] + 1
    triangle = np.empty((0, width))
    for rows in row_blocks(len(response), width):
        stack = np.empty((len(triangle) + len(response[rows]), width), order="F")
        stack[: len(triangle)] = triangle
        block = stack[len(triangle) :]
        block[:, :-1], block[:, -1] = design[rows], response[rows]
        if weights is not None:
            block *= np.sqrt(weights[rows, None])
        triangle = np.asarray(np.linalg.qr(stack, mode="r"))
    return triangle


def _drop_aliased(triangle: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Goes through the columns in order, and reflects the rows so that the kept ones are triangular again."""
    lengths = np.linalg.norm(triangle[:, :-1], axis=0)
    kept: list[int] = []
    for column, length in enumerate(lengths):
        rest = triangle[len(kept) : column + 1, column:]
        unexplained = (rest[:, 0] @ rest[:, 0]) ** 0.5
        if unexplained <= RANK_TOLERANCE * length:
            continue
        if len(rest) > 1:
            mirror = rest[:, 0].copy()
            mirror[0] += np.copysign(unexplained, mirror[0])
            rest -= np.outer(mirror, mirror @ rest * (2 / (mirror @ mirror)))
            rest[1:, 0] = 0
        kept.append(column)
    return triangle, np.array(kept, int)


def _refine(
    design: np.ndarray,
    response: np.ndarray,
    weights: np.ndarray | None,
    estimates: np.ndarray,
    kept: np.ndarray,
    inverse: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Iterative refinement. The residuals and X'r both need extended precision, or it gains nothing."""
    refined = estimates.astype(np.longdouble)
    residuals = np.empty(len(response))
    for _ in range(2):
        gradient = np.zeros_like(refined)
        for rows in row_blocks(*design.shape):
            block = design[rows].astype(np.longdouble)
            misses = response[rows] - block @ refined
            gradient += (misses if weights is None else misses * weights[rows]) @ block
            residuals[rows] = misses
        refined[kept] += inverse @ (gradient[kept] @ inverse)
    return refined.astype(float), residuals
