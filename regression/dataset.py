"""A data file: what its reader may need to be told, and how it was read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

ROW_NAMES = "rownames"  # what a first column with no name is called


@dataclass(frozen=True)
class Dataset:
    path: Annotated[Path, "A path, or the name of a file in content/data/."]
    sheet: Annotated[str | None, "A workbook's sheet, by name or position."] = None
    separator: Annotated[str | None, 'What parts the cells, such as ";", tab or space.'] = None
    decimal: Annotated[str | None, 'The decimal mark: "." or ",".'] = None
    encoding: Annotated[str | None, "The text's encoding, such as cp1250."] = None
    missing: Annotated[tuple[str, ...], "More marks for a missing value, such as -999."] = ()
    date_format: Annotated[str | None, 'The order of the parts of a date, such as "%d/%m/%Y".'] = None
    skip: Annotated[int | None, "The number of lines above the header."] = None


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

    @property
    def row_word(self) -> str:
        """What the file's own numbers count."""
        return "line" if self.format == "text" else "row"
