"""A data file: what its reader may need to be told, and how it was read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Dataset:
    path: Path
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    date_format: str | None = None
    skip: int | None = None


@dataclass(frozen=True)
class ColumnReading:
    name: str
    kind: Literal["number", "logical", "text", "date"]
    unit: str | None = None
    decimal: str | None = None  # None unless a cell of text has a fraction
    thousands: str | None = None
    date_format: str | None = None  # as for strptime
    missing_marks: tuple[str, ...] = ()  # "" stands for an empty cell
    respelled: int = 0  # spellings, such as "north" beside "North", that were taken as a commoner level


@dataclass(frozen=True)
class Reading:
    """How a table was read. It is published, so it holds no path and no text of titles, notes or unused columns.

    A line is a line of a text file or a row of a sheet, counted from 1.
    """

    format: Literal["text", "workbook", "parquet", "frame"]
    sheet: str | None = None
    separator: str | None = None  # " " stands for any run of blanks
    decimal: str | None = None
    encoding: str | None = None
    header_line: int | None = None
    titles: int = 0  # lines above the header
    notes: int = 0  # lines below the table, and comments within it
    empty: int = 0  # empty lines within the table
    repeated_headers: int = 0
    units_line: int | None = None
    total_lines: tuple[int, ...] = ()  # totals, subtotals, means and the like
    columns: tuple[ColumnReading, ...] = ()
