"""Values by level: a row of points for each, so that long names have room."""

from collections.abc import Sequence

import numpy as np

from regression.figures.canvas import Axis, Plot, text
from regression.figures.canvas.plot import LEVEL_ROOM
from regression.figures.scene import Scene

MOST_LEVELS = 30


def strips(
    scene: Scene, values: np.ndarray, axis: Axis, places: np.ndarray, levels: Sequence[str], title: str
) -> tuple[Plot, np.ndarray]:
    """The plot, and the places of the levels drawn: the largest, where there are too many. -1 is no level."""
    places = places.astype(int)
    counts = np.bincount(places[places >= 0], minlength=len(levels))
    drawn = np.sort(np.argsort(-counts, kind="stable")[: min(MOST_LEVELS, np.count_nonzero(counts))])
    heights = np.full(len(levels) + 1, np.nan)
    heights[drawn] = range(len(drawn))
    spread = np.random.default_rng(0).uniform(-0.28, 0.28, len(values))
    names = [levels[place] for place in drawn]
    plot = Plot(axis, Axis.of_levels(names, title), height=row_heights(names, 110))
    scene.scatter(plot, values, heights[places] + spread)
    return plot, drawn


def row_heights(names: Sequence[str], most: float) -> float:
    """Rows are tall enough for two lines where a name needs them."""
    least = 88 if any(text.width(name) > LEVEL_ROOM for name in names) else 44
    return max((len(names) + 0.2) * max(least, min(most, 480 / len(names))), 160)


def intervals(plot: Plot, centres: np.ndarray, reaches: np.ndarray) -> None:
    """A dot and a bar in each row of a plot of levels."""
    heights, has_bar, has_dot = np.arange(len(centres)), np.isfinite(reaches), np.isfinite(centres)
    plot.segments(
        (centres - reaches)[has_bar], heights[has_bar], (centres + reaches)[has_bar], heights[has_bar], "line"
    )
    plot.points(centres[has_dot], heights[has_dot], "estimates", size=16)
