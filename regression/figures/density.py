"""Many rows as shaded cells, whose weight on the page does not grow with their number."""

import numpy as np

from regression.figures.canvas import Plot

_CELL = 12  # panel units
_OPACITIES = (0.22, 0.36, 0.52, 0.7, 0.9)
_BLOCK = 2**16  # rows whose temporaries stay in the processor's cache


def shade(plot: Plot, x: np.ndarray, y: np.ndarray, groups: np.ndarray | None = None) -> None:
    """With `groups`, a cell takes the colour of the group that has most rows in it."""
    columns, rows = round(plot.frame.width / _CELL), round(plot.frame.height / _CELL)
    width, height = (plot.x.high - plot.x.low) / columns, (plot.y.high - plot.y.low) / rows
    layers = 1 if groups is None else int(groups.max()) + 1
    counts = np.zeros(layers * rows * columns, int)
    for start in range(0, len(x), _BLOCK):
        block = slice(start, start + _BLOCK)
        cells = np.floor((y[block] - plot.y.low) / height).clip(0, rows - 1) * columns
        cells += np.floor((x[block] - plot.x.low) / width).clip(0, columns - 1)
        if groups is not None:
            cells += np.where(groups[block] < 0, np.nan, groups[block] * float(rows * columns))
        counts += np.bincount(cells[~np.isnan(cells)].astype(int), minlength=len(counts))
    by_group = counts.reshape(layers, rows, columns)
    total, leader = by_group.sum(axis=0), by_group.argmax(axis=0)
    # On a log scale a lone row still shows, and the core keeps its shape.
    shades = np.ceil(len(_OPACITIES) * (np.log1p(total) / np.log1p(max(total.max(), 12))) ** 1.5)
    for group in range(layers):
        for strength, opacity in enumerate(_OPACITIES, 1):
            edges = np.diff((shades == strength) & (leader == group), axis=1, prepend=False, append=False)
            row, column = (each.reshape(-1, 2) for each in np.nonzero(edges))
            left, right = (plot.x.low + column * width).T
            bottom = plot.y.low + row[:, 0] * height
            plot.boxes(
                left, bottom, right, bottom + height, "density", group=None if groups is None else group, fill=opacity
            )
