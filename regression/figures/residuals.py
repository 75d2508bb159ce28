"""Residuals against the predictors, the fitted values and the order of the rows."""

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.scene import Scene, axis_for, positions, residual_axis
from regression.figures.strips import strips
from regression.results import Figure, Quantity
from regression.study import Predictor

_BINS = 80


def against_predictors(scene: Scene) -> Figure | None:
    if scene.study.fit.is_perfect or not scene.plotted:
        return None
    drawn = [_against(scene, predictor) for predictor in scene.plotted]
    return scene.figure(
        *(plot for plot, _ in drawn),
        predictors=[predictor.quantity for predictor in scene.plotted],
        has_log_axis=any(predictor.form == "log" for predictor in scene.plotted),
        has_trend=any(has_trend for _, has_trend in drawn),
    )


def against_fitted(scene: Scene) -> Figure | None:
    study = scene.study
    if study.fit.is_perfect:
        return None
    axis = axis_for(Quantity("Fitted value", study.modelled.unit, study.modelled.is_date), study.fit.fitted)
    plot = _around_zero(scene, study.fit.fitted, axis)
    trend = _local_average(study.fit.fitted, study.fit.weighted_residuals) if len(study.predictors) > 1 else None
    if trend:
        plot.line(*trend)
    return scene.figure(plot, has_trend=bool(trend))


def in_order(scene: Scene) -> Figure | None:
    if scene.study.fit.is_perfect or scene.order is None:
        return None
    quantity, values = scene.order
    ranks = np.empty(len(values))
    ranks[np.argsort(values, kind="stable")] = np.arange(1, len(values) + 1)
    ranks[np.isnan(values)] = np.nan
    if np.isnan(ranks).all():
        return None
    axis = Axis.around(ranks, title=f"Position in order of {quantity.label}", is_whole=True)
    return scene.figure(_around_zero(scene, ranks, axis), order=quantity)


def _around_zero(scene: Scene, x: np.ndarray, axis: Axis, height: float = 420) -> Plot:
    residuals = scene.study.fit.weighted_residuals
    plot = Plot(axis, residual_axis(scene.study, residuals, 0), height=height)
    plot.segments(axis.low, 0, axis.high, 0, "reference")
    scene.scatter(plot, x, residuals)
    return plot


def _against(scene: Scene, predictor: Predictor) -> tuple[Plot, bool]:
    residuals = scene.study.fit.weighted_residuals
    if predictor.levels:
        axis = residual_axis(scene.study, residuals, 0)
        plot, _ = strips(scene, residuals, axis, predictor.values, predictor.levels, predictor.quantity.label)
        plot.segments(0, plot.y.low, 0, plot.y.high, "reference")
        return plot, False
    x, axis = positions(predictor, predictor.form == "log")
    plot = _around_zero(scene, x, axis, 420 if len(scene.plotted) == 1 else 560)
    if trend := _local_average(x, residuals):
        plot.line(*trend)
    return plot, bool(trend)


def _local_average(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Local straight lines with tricube weights, as in lowess, over binned rows so that any n is quick."""
    low, spread = x.min(), np.ptp(x)
    if len(x) < 10 or not spread:
        return None
    z = (x - low) / spread
    bins = (z * _BINS).astype(int)
    counts = np.bincount(bins)
    filled = counts > 0
    if filled.sum() < 6:
        return None
    counts = counts[filled]
    centres, means = (np.bincount(bins, each)[filled] / counts for each in (z, y))
    span = min(0.75 * len(x), 8 * np.sqrt(len(x)))  # in rows
    # It stops where too few rows lie beyond to say what their average is.
    least = max(3, span / 20) if len(x) > 20 else 1
    first, last = centres[counts.cumsum() >= least][0], centres[counts[::-1].cumsum()[::-1] >= least][-1]
    if first >= last:
        return None
    grid = np.linspace(first, last, 40)
    gaps = centres - grid[:, None]
    nearest = np.argsort(np.abs(gaps), axis=1)
    reached = np.maximum((counts[nearest].cumsum(axis=1) >= span).argmax(axis=1), 5)
    widths = 1.05 * np.abs(gaps)[range(len(grid)), nearest[range(len(grid)), reached]]
    weights = counts * (1 - (np.abs(gaps) / widths[:, None]).clip(max=1) ** 3) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    offset = (weights * gaps).sum(axis=1)
    centred = gaps - offset[:, None]
    slope = (weights * centred) @ means / (weights * centred**2).sum(axis=1)
    return low + grid * spread, weights @ means - slope * offset
