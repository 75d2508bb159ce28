"""Standardised residuals against leverage, with the contour of a large Cook's distance."""

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.scene import Scene
from regression.model.distributions import f_median
from regression.results import Figure


def draw(scene: Scene) -> Figure | None:
    fit = scene.study.fit
    if fit.is_perfect or np.ptp(fit.leverage) < 1e-9 * fit.leverage[0]:  # as in a balanced design
        return None
    leverage, residuals = fit.leverage, fit.standardised_residuals
    if has_exact_rows := bool(leverage.max() == 1):
        residuals = np.nan_to_num(residuals)
    plot = Plot(
        Axis.around(leverage, 0, title="Leverage"),
        Axis.around(residuals, -2.5, 2.5, title="Standardised residual"),
        height=420,
    )
    threshold = f_median(fit.rank, fit.df_residual)
    grid = np.linspace(plot.x.high / 50, min(plot.x.high, 1), 60)
    contour = np.sqrt(threshold * fit.rank * (1 - grid) / grid)
    sides = [side * contour for side in (1, -1) if plot.y.low < side * contour[-1] < plot.y.high]
    for side in sides:
        plot.line(grid, side, "rival")
    scene.scatter(plot, leverage, residuals)
    scene.mark_suspect(plot, leverage, residuals)
    if scene.labels is not None and not len(scene.suspect):
        for row in scene.shown[np.argsort(-fit.cooks_distance[scene.shown])[:3]]:
            plot.label(leverage[row], residuals[row], scene.name(row))
    return scene.figure(plot, threshold=threshold, has_contour=bool(sides), has_exact_rows=has_exact_rows)
