"""The regression line beside the SD line: on the data, and on simulated points whose r the reader moves."""

import numpy as np

from regression.figures.canvas import Axis, Key, Plot
from regression.figures.scene import Scene, axis_for
from regression.results import Correlation, Figure
from regression.study import Study

_LEGEND = (Key("Regression line", "line"), Key("SD line", "rival"))
_SIMULATED, _REACH = 120, 3.3


def correlation_of(study: Study) -> Correlation:
    """From the fit's own sums, so that it is weighted where the fit is."""
    fit = study.fit
    per_row = fit.n / (fit.n - 1) / fit.solution.triangle[0, 0] ** 2
    return Correlation(
        r=float(np.copysign(np.sqrt(fit.r_squared), fit.estimates[1])),
        sd_x=float(abs(fit.solution.triangle[1, 1]) * np.sqrt(per_row)),
        sd_y=float(np.sqrt(fit.total_sum_of_squares * per_row)),
    )


def sd_line(scene: Scene) -> Figure | None:
    study, fit = scene.study, scene.study.fit
    if not study.is_simple:
        return None
    x, y, found = fit.design[:, 1], fit.response, correlation_of(study)
    mean_x, mean_y = (np.average(each, weights=fit.weights) for each in (x, y))
    ends = np.array([x.min(), x.max()])
    plot = Plot(axis_for(study.x, ends), axis_for(study.modelled, y), legend=_LEGEND)
    scene.scatter(plot, x, y)
    plot.line(ends, mean_y + np.copysign(found.sd_y / found.sd_x, found.r) * (ends - mean_x), "rival")
    plot.line(ends, mean_y + fit.estimates[1] * (ends - mean_x))
    plot.points(mean_x, mean_y, "estimates", size=14)
    return scene.figure(plot)


def simulated(scene: Scene) -> Figure | None:
    if not scene.study.is_simple:
        return None
    r = correlation_of(scene.study).r
    # Two centred, uncorrelated columns of SD 1. Mixing them gives any r exactly, and their radius bounds the mix.
    draws = np.random.default_rng(1).normal(size=(2 * _SIMULATED, 2))
    draws = draws[np.hypot(*draws.T) < 2.6][:_SIMULATED]
    basis = np.linalg.qr(draws - draws.mean(axis=0)).Q
    x, noise = (basis * np.sqrt(_SIMULATED - 1)).round(3).T
    plot = Plot(Axis(-_REACH, _REACH, "x, in SDs"), Axis(-_REACH, _REACH, "y, in SDs"), legend=_LEGEND)
    ends = 0.95 * np.array([-_REACH, _REACH])
    plot.points(x, r * x + np.sqrt(1 - r * r) * noise)
    plot.line(ends, np.copysign(1, r) * ends, "rival")
    plot.line(ends, r * ends)
    return scene.figure(plot, script={"x": x.tolist(), "noise": noise.tolist(), "r": r})
