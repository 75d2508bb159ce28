"""The misses of the mean beside the misses of the fit."""

from dataclasses import replace

import numpy as np

from regression.figures.canvas import Plot
from regression.figures.scene import Scene, axis_for
from regression.results import Figure, Quantity
from regression.study import Study


def has_sums(study: Study) -> bool:
    return bool(study.fit.df_model) and not study.fit.has_offset and not study.fit.is_perfect


def centre_of(study: Study) -> float:
    return float(np.average(study.fit.response, weights=study.fit.weights)) if study.fit.has_intercept else 0.0


def draw(scene: Scene) -> Figure | None:
    study, fit = scene.study, scene.study.fit
    if not has_sums(study):
        return None
    is_line = study.shape == "line"
    x = (fit.design[:, -1] if is_line else fit.fitted)[scene.sample]
    y, fitted, centre = fit.response[scene.sample], fit.fitted[scene.sample], centre_of(study)
    x_axis = axis_for(study.x if is_line else Quantity("Fitted value", study.modelled.unit, study.modelled.is_date), x)
    y_axis = axis_for(study.modelled, y, fitted, centre)
    # The strip hangs below the data, on the same scale, so that a segment keeps its length.
    floor = y_axis.low - 1.08 * float(np.abs([y - centre, y - fitted]).max())
    slots = np.linspace(x_axis.low, x_axis.high, len(x) + 2)[1:-1]
    ends = [x.argmin(), x.argmax()]
    simplest = "The mean" if fit.has_intercept else "Zero"
    plots = []
    for name, guess in ((simplest, np.full(len(x), centre)), ("The fit", fitted)):
        axis = replace(y_axis, low=floor, tick_floor=y_axis.low, title=f"{name}: {y_axis.title}")
        plot = Plot(x_axis, axis, height=820)
        plot.segments(x, y, x, guess, "errors")
        plot.line(x[ends], guess[ends])
        plot.points(x, y, size=18)
        plot.segments(x_axis.low, floor, x_axis.high, floor, "reference")
        plot.segments(slots, floor, slots, floor + np.sort(np.abs(y - guess)), "trend")
        plots.append(plot)
    return scene.figure(*plots, sample=scene.sample_size)
