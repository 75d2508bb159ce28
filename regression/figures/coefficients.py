"""The coefficients' intervals, on one scale."""

import math

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.scene import Scene, axis_for
from regression.figures.strips import intervals, row_heights
from regression.model import Fit, Part
from regression.results import Figure, Quantity
from regression.study.predictors import is_binary

_MOST = 20


def strongest(fit: Fit, places: list[int], most: int) -> list[int]:
    """The coefficients with the largest t values, in the model's order."""
    return sorted(sorted(places, key=lambda place: -abs(fit.t_values[place]))[:most])


def draw(scene: Scene) -> Figure | None:
    study, fit = scene.study, scene.study.fit
    slopes = [int(place) for place in fit.solution.kept if fit.columns[place].parts]
    if len(study.predictors) < 2 or len(slopes) < 2 or fit.is_perfect:
        return None
    places = strongest(fit, slopes, _MOST)
    scales = np.array([math.prod(_scale(fit, part) for part in fit.columns[place].parts) for place in places])
    centres, reaches = fit.estimates[places] * scales, study.reach(1) * fit.std_errors[places] * scales
    unit = study.modelled.difference_unit
    x = axis_for(Quantity(f"Difference in {study.modelled.label}", unit), centres - reaches, centres + reaches, 0)
    labels = [study.column_label(fit.columns[place]) for place in places]
    plot = Plot(x, Axis.of_levels(labels), height=row_heights(labels, 64))
    plot.segments(0, plot.y.low, 0, plot.y.high, "reference")
    intervals(plot, centres, reaches)
    conclusive = int(np.sum(np.abs(centres) > reaches))
    return scene.figure(plot, drawn=len(places), conclusive=conclusive, omitted=len(slopes) - len(places))


def _scale(fit: Fit, part: Part) -> float:
    """A variable's own SD, so that its main term and its interactions share a scale."""
    data = fit.frame.values[part.variable.expression].data
    column = data[:, part.index] if data.ndim > 1 else data
    return 1 if part.variable.is_factor or is_binary(column) else float(column.std(ddof=1))
