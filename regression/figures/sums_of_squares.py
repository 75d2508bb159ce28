"""The three sums of squares, each as the gaps that it squares."""

from dataclasses import replace
from typing import Literal

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.scene import Scene, axis_for
from regression.results import Figure
from regression.study import Study


def has_sums(study: Study) -> bool:
    return bool(study.fit.df_model) and not study.fit.has_offset and not study.fit.is_perfect


def can_follow_by_hand(scene: Scene) -> bool:
    return scene.study.is_simple and not scene.study.fit.is_weighted and not scene.sample_size


def centre_of(study: Study) -> float:
    return float(np.average(study.fit.response, weights=study.fit.weights)) if study.fit.has_intercept else 0.0


def draw(scene: Scene) -> Figure | None:
    if not has_sums(scene.study):
        return None
    return scene.figure(_gaps(scene, "total"), _gaps(scene, "residual"), sample=scene.sample_size)


def mean_alone(scene: Scene) -> Figure | None:
    return scene.figure(_gaps(scene, "total", height=560)) if can_follow_by_hand(scene) else None


def model_sum(scene: Scene) -> Figure | None:
    return scene.figure(_gaps(scene, "model"), _gaps(scene, "residual")) if can_follow_by_hand(scene) else None


def _gaps(scene: Scene, kind: Literal["total", "model", "residual"], height: float = 820) -> Plot:
    study, fit = scene.study, scene.study.fit
    rows = scene.sample
    if study.shape == "line":
        rows = rows[np.argsort(fit.design[rows, -1], kind="stable")]
        x = fit.design[rows, -1]
        x_axis = axis_for(study.x, x)
    else:
        rows = rows[np.argsort(fit.fitted[rows], kind="stable")]
        x = np.arange(len(rows)) + 1.0
        x_axis = Axis.around(x, title="Rows, from lowest fitted value to highest", is_whole=True)
    y, fitted, centre = fit.response[rows], fit.fitted[rows], np.full(len(x), centre_of(study))
    y_axis = axis_for(study.modelled, y, fitted, centre)
    # The strip hangs below the data, on the same scale, so that a gap keeps its length.
    floor = y_axis.low - 1.08 * float(np.abs([y - centre, y - fitted, fitted - centre]).max())
    name, start, guess = {
        "total": ("Around the mean" if fit.has_intercept else "Around zero", y, centre),
        "model": ("From mean to fit", centre, fitted),
        "residual": ("Around the fit", y, fitted),
    }[kind]
    plot = Plot(
        x_axis, replace(y_axis, low=floor, tick_floor=y_axis.low, title=f"{name}: {y_axis.title}"), height=height
    )
    if kind == "model":
        plot.line(x, centre, "reference")
    plot.segments(x, start, x, guess, "errors")
    plot.line(x, guess)
    plot.points(x, y, size=18)
    plot.segments(x_axis.low, floor, x_axis.high, floor, "bars")
    plot.segments(x, floor, x, floor + np.abs(start - guess), "errors")
    return plot
