"""Opening a file of a million rows and typing its x and y, beside a bare pandas.read_csv."""

import csv
from statistics import median

import numpy as np
import pandas as pd
import projects
import timing

from regression.data import open_table

_ROWS = 10**6


def _tables():
    """Each with its name, and how it is saved."""
    data, random = projects.table(_ROWS), np.random.default_rng(0)
    levelled = projects.table(_ROWS, levels=5)
    days = np.datetime64("2015-01-01") + random.integers(0, 3650, _ROWS)
    yield "Two numbers", data, {}
    yield "Two whole numbers", data.astype(int), {}
    yield "Two numbers of 17 digits", data / 7, {}
    yield "Ten numbers", projects.table(_ROWS, predictors=9), {}
    yield "Two numbers and a factor", levelled, {}
    yield "The same, as R writes it", levelled.rename(str), {"index": True, "quoting": csv.QUOTE_NONNUMERIC}
    yield "Two numbers and a date", data.assign(day=days), {}
    yield "Two numbers and an id", data.assign(id=data.index.map("P{:07}".format)), {}
    yield "Not clean: two numbers, 1% missing", data.mask(random.random(data.shape) < 0.01), {"na_rep": "NA"}


def measure(folder):
    path = folder / "table.csv"
    readers = (lambda: pd.read_csv(path), lambda: list(map(open_table(path).column, "xy")))
    timing.print_heading("A million rows", "`pandas.read_csv`", "lmsite", "Ratio")
    for name, data, options in _tables():
        data.to_csv(path, **{"index": False, **options})
        # By turns, so that both meet the same noise.
        turns = [[timing.in_process(reader, 1) for reader in readers] for _ in range(15)]
        bare, ours = map(median, zip(*turns, strict=True))
        timing.print_row(name, f"{1000 * bare:.0f} ms", f"{1000 * ours:.0f} ms", f"{ours / bare:.2f}")
