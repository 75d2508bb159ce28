"""The residuals against the normal distribution: a histogram and a Q-Q plot."""

from dataclasses import replace

import numpy as np
from scipy import special

from regression.figures.canvas import Axis, Plot
from regression.figures.scene import Scene, residual_axis
from regression.results import Figure


def histogram(scene: Scene) -> Figure | None:
    fit = scene.study.fit
    if fit.is_perfect:
        return None
    residuals, sd = fit.weighted_residuals, fit.sigma
    low, high = residuals.min(), residuals.max()
    if high - low < 1e-6 * sd:  # without an intercept, all can be alike
        low, high = low - sd / 2, high + sd / 2
    width = 3.5 * sd * fit.n ** (-1 / 3)  # Scott's rule
    density, edges = np.histogram(
        residuals, int(np.clip(np.ceil((high - low) / width), 5, 60)), (low, high), density=True
    )
    x = residual_axis(scene.study, edges, -3 * sd, 3 * sd)
    grid = np.union1d(np.linspace(x.low, x.high, 40), np.linspace(-3, 3, 61) * sd)
    curve = np.exp(-0.5 * (grid / sd) ** 2) / (sd * np.sqrt(2 * np.pi))
    plot = Plot(x, replace(Axis.around(density, curve, 0, title="Density"), low=0), height=400)
    plot.boxes(edges[:-1], 0, edges[1:], density, "bars")
    plot.line(grid, curve)
    return scene.figure(plot)


def quantiles(scene: Scene) -> Figure | None:
    fit = scene.study.fit
    if fit.is_perfect:
        return None
    residuals = fit.standardised_residuals
    n = int(np.count_nonzero(~np.isnan(residuals)))
    ordered = np.sort(residuals)[:n]

    def expected(ranks: np.ndarray) -> np.ndarray:
        offset = 3 / 8 if n <= 10 else 1 / 2  # as R's qqnorm places them
        return special.ndtri((ranks - offset) / (n + 1 - 2 * offset))

    # Ranks evenly spaced along the horizontal axis. The k-th of n uniform values follows Beta(k, n + 1 - k).
    first, last = expected(np.array([1, n]))
    ranks = np.unique((special.ndtr(np.linspace(first, last, 70)) * n + 0.5).round().clip(1, n))
    tail = (1 - fit.level) / 2
    x = expected(ranks)
    low, high = (special.ndtri(special.betaincinv(ranks, n + 1 - ranks, share)) for share in (tail, 1 - tail))
    plot = Plot(
        Axis.around(x, title="Expected if normal"),
        Axis.around(ordered[[0, -1]], low, high, title="Standardised residual"),
        height=460,
    )
    plot.band(x, low, high)
    plot.line(x[[0, -1]], x[[0, -1]], "reference")
    shown = residuals[scene.shown]
    if scene.is_dense:
        plot.line(x, ordered[ranks.astype(int) - 1], "trend")
        places = np.searchsorted(ordered, shown)
    else:
        places = shown.argsort(kind="stable").argsort()
    scene.points(plot, expected(np.minimum(places + 1, n)), shown)
    return scene.figure(plot)
