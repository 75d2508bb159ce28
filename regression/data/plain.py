"""Whether R's read.csv() and pandas' read_csv() would take a file's cells as they are taken here."""

import csv
import re
from collections.abc import Collection

import pandas as pd

from regression.data.cells import Column
from regression.data.sources import Source

_SPELLINGS = {
    "number": [r" *[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"],
    "logical": [r"TRUE|FALSE|True|False|true|false"],
    "date": [r"\d{4}-\d\d-\d\d", r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d"],
}


def has_plain_layout(source: Source, names: Collection[str]) -> bool:
    """UTF-8 and commas, with a first line that spells the names exactly, and then only rows and empty lines."""
    grid, kept, reading = source.body.grid, source.body.kept, source.reading
    return (
        reading.format == "text"
        and reading.separator in (",", None)
        and reading.encoding in ("utf-8", "ascii")
        and reading.header_line == 1
        and not reading.notes
        and set(names) <= set(next(csv.reader([grid.first_line])))
        and not grid.uneven(kept, len(next(grid.rows([0]))))[0].any()
        and not grid.uneven(~kept, 1)[0].any()  # the header, at 0, does not count
    )


def has_plain_cells(written: pd.Series, column: Column) -> bool:
    """`written` is the column's text, untrimmed."""
    values, reading = column
    is_missing = values.isna().to_numpy()
    if reading.thousands or reading.decimal == "," or not written[is_missing].isin(reading.missing_marks).all():
        return False
    labels = written[~is_missing].unique()
    if reading.kind == "text":
        return set(labels) <= set(values.cat.categories)
    return any(all(map(re.compile(spelling).fullmatch, labels)) for spelling in _SPELLINGS[reading.kind])
