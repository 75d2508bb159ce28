"""Other lines beside the best one: one that the reader moves, and three to choose among."""

import numpy as np

from regression.figures.canvas import Key, Plot
from regression.figures.scene import Scene, axis_for
from regression.model import least_squares
from regression.results import Figure


def draw(scene: Scene) -> Figure | None:
    study, rows = scene.study, scene.sample
    if not study.is_simple:
        return None
    x, y, weights = study.fit.design[rows, 1], study.fit.response[rows], study.fit.weights[rows]
    centre = np.average(x, weights=weights)
    best = least_squares(np.column_stack([np.ones(len(x)), x - centre]), y, weights)
    if best.residual_sum_of_squares <= 1e-20 * np.sum(weights * y**2):
        return None  # the sample happens to lie on a line
    height, slope = best.estimates
    ends = np.array([x.min(), x.max()])
    best_ends = height + slope * (ends - centre)
    legend = [Key("Trial line", "highlight"), Key("Best line", "line")]
    plot = Plot(axis_for(study.x, x), axis_for(study.modelled, y, best_ends), legend=legend)

    trial = height + 0.05 * np.ptp(y), slope - (1 if slope > 0 else -1) * 0.3 * np.ptp(y) / np.ptp(x)
    across = np.array([plot.x.low, plot.x.high])
    drops = trial[0] + trial[1] * (x - centre) - y
    sides = drops * np.sqrt(weights / weights.mean())
    x_per_y = (np.ptp(across) / plot.frame.width) / ((plot.y.high - plot.y.low) / plot.frame.height)
    plot.boxes(x, y, x + np.abs(sides) * x_per_y * np.where(x > centre, -1, 1), y + sides, "squares")
    plot.segments(x, y, x, (y + drops).clip(plot.y.low, plot.y.high), "errors")
    plot.line(across, height + slope * (across - centre))
    plot.points(x, y, size=14)
    plot.line(across, trial[0] + trial[1] * (across - centre), "highlight")
    return scene.figure(
        plot,
        sample=scene.sample_size,
        least=best.residual_sum_of_squares,
        trial_sum=float(weights @ drops**2),
        script={"x": x.tolist(), "y": y.tolist(), "weights": weights.tolist(), "trial": [*map(float, trial)]},
    )


def candidates(scene: Scene) -> Figure | None:
    study, fit = scene.study, scene.study.fit
    if not study.is_simple:
        return None
    x, y = fit.design[:, 1], fit.response
    centre, ends = np.average(x, weights=fit.weights), np.array([x.min(), x.max()])
    tilt = 0.3 * np.ptp(y) / np.ptp(x) * (1 if fit.estimates[1] > 0 else -1)
    legend = [Key(f"Line {name}", mark, group) for group, (name, mark) in enumerate(zip("ABC", _MARKS, strict=True))]
    plot = Plot(axis_for(study.x, x), axis_for(study.modelled, y), legend=legend)
    scene.scatter(plot, x, y)
    lines = []
    for group, (name, turn) in enumerate(zip("ABC", (-tilt, 0, 1.5 * tilt), strict=True)):
        change = np.array([-turn * centre, turn])
        intercept, slope = map(float, fit.estimates + change)
        excess = float(np.sum((fit.solution.triangle @ change) ** 2))
        plot.line(ends, intercept + slope * ends, _MARKS[group], group=group)
        lines.append((name, intercept, slope, fit.residual_sum_of_squares + excess))
    return scene.figure(plot, lines=lines, best="B")


# Told apart by more than colour, and the best is not the only one that stands out.
_MARKS = ("line", "rival", "dotted")
