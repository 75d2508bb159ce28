"""The rows by group: a line for each or, where the model has no single x, each group's residuals."""

import numpy as np

from regression.figures.canvas import Plot, level_keys
from regression.figures.scene import Grouping, Scene, axis_for, residual_axis
from regression.figures.strips import intervals, strips
from regression.results import Figure


def draw(scene: Scene) -> Figure | None:
    grouping = scene.grouping
    if grouping is None:
        return None
    return scene.figure(_residuals(scene, grouping) if grouping.x is None else _lines(scene, grouping, grouping.x))


def _lines(scene: Scene, grouping: Grouping, x: np.ndarray) -> Plot:
    study = scene.study
    predictor, y = study.numeric[0], study.fit.response
    plot = Plot(
        axis_for(predictor.quantity, x, log_base=np.e if predictor.form == "log" else None),
        axis_for(study.response, y, log_base=study.log_base),
        legend=level_keys(grouping.quantity.label, grouping.names),
    )
    scene.scatter(plot, x, y, grouping.places)
    for group, line in [(None, grouping.overall), *enumerate(grouping.lines)]:
        if line:
            own = x if group is None else x[grouping.places == group]
            ends = np.array([own.min(), own.max()])
            plot.line(ends, line[0] + line[1] * ends, "reference" if group is None else "line", group=group)
    return plot


def _residuals(scene: Scene, grouping: Grouping) -> Plot:
    residuals = scene.study.fit.weighted_residuals
    axis = residual_axis(scene.study, residuals, 0)
    plot, drawn = strips(scene, residuals, axis, grouping.places, grouping.names, grouping.quantity.label)
    plot.segments(0, plot.y.low, 0, plot.y.high, "reference")
    centres, reaches = np.array(grouping.means)[drawn].T
    intervals(plot, centres, reaches)
    return plot
