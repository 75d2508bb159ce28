"""Drawing with matplotlib's artists, in one style. Nothing here knows about models."""

from regression.figures.canvas.axis import Axis
from regression.figures.canvas.legend import Key, level_keys
from regression.figures.canvas.plot import Plot

__all__ = ["Axis", "Key", "Plot", "level_keys"]
