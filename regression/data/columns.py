"""Decides what a column holds: numbers, dates, logicals or levels."""

from contextlib import nullcontext, suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from regression.data.cells import Cells, Column
from regression.data.dates import is_time, read_dates
from regression.data.levels import read_levels, read_logicals
from regression.data.marks import AMONG_VALUES
from regression.data.numbers import DecimalGuess, read_numbers
from regression.dataset import ColumnReading, Dataset
from regression.errors import InputError

MOST_TIMES_AS_LEVELS = 12


def read_column(cells: Cells, options: Dataset, guess: DecimalGuess, may_be_levels: bool) -> Column:
    marks = AMONG_VALUES | {mark.casefold() for mark in options.missing}
    present = np.array([label.casefold() not in marks for label in cells.labels])
    if present.any():
        column = read_dates(cells, present, options.date_format)
        with suppress(InputError) if may_be_levels else nullcontext():
            column = column or read_numbers(cells, present, options.decimal, guess) or read_logicals(cells, present)
        if column:
            seen = tuple(sorted(set(cells.labels[~present])))
            return Column(column.values, replace(column.reading, missing_marks=seen))
    if present.sum() > MOST_TIMES_AS_LEVELS and all(map(is_time, cells.labels[present])):
        raise cells.fault(present, "a time with no date. Give the column as a number of hours, minutes or seconds.")
    column = read_levels(cells, options.missing)
    if column.values.cat.categories.empty:
        reading = ColumnReading(cells.name, "number", missing_marks=column.reading.missing_marks)
        return Column(pd.Series(np.full(len(cells.codes), np.nan)), reading)
    return column
