"""Opens a file of any format, and finds the table in it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from regression.data.body import Body
from regression.data.delimited import TextGrid
from regression.data.dialect import decode
from regression.data.files import read_bytes
from regression.data.grid import FrameGrid, Grid, Header, spell
from regression.data.header import SAMPLE_ROWS, header_of
from regression.data.marks import trim
from regression.data.regular import read_regular
from regression.data.totals import drop_totals
from regression.dataset import Dataset, Reading
from regression.errors import InputError

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"$FL2": "an SPSS file",
    b"<stata_dta>": "a Stata file",
    b"SQLite format": "a database",
    b"\xfd7zXZ": "packed with xz",
    b"BZh91AY": "packed with bzip2",
    b"<!DOCTYPE html": "a web page",
    b"<!doctype html": "a web page",
    b"version https://git-lfs": "a Git LFS pointer, and not the data",
}


@dataclass(frozen=True)
class Source:
    options: Dataset
    body: Body
    reading: Reading
    other_sheets: list[str] = field(default_factory=list)


def from_frame(frame: pd.DataFrame) -> Source:
    """A DataFrame is taken as it is: no row is set aside."""
    return Source(Dataset(Path("data")), _frame_body(frame, "data"), Reading("frame"))


def _frame_body(frame: pd.DataFrame, name: str) -> Body:
    valued = frozenset(column for column, dtype in enumerate(frame.dtypes) if dtype.kind in "iuf")
    header = Header([trim(spell(column)) for column in frame.columns], valued=valued)
    if frame.empty:
        raise InputError(f"{name} has no rows of data.")
    return Body(FrameGrid(frame), header, lambda row: f"{name}, row {row + 1}")


def from_file(options: Dataset) -> Source:
    name = options.path.name
    if options.decimal not in (None, ".", ","):
        raise InputError(f'{name}: "decimal" must be "." or ",".')
    if regular := read_regular(options):
        return _finish(Source(options, _body(regular, regular.header, name), regular.ends.reading()))
    data = read_bytes(options.path)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"{name} is {kind}. Save the table as CSV, xlsx or Parquet.")
    if data.startswith(b"PK\3\4"):
        from regression.data.workbook import read_sheet

        sheet, sheets = read_sheet(data, options)
        body = _body(sheet, header_of(sheet, options), name)
        reading = Reading("workbook", sheet=sheet.sheet)
        return _finish(Source(options, body, reading, [other for other in sheets if other != sheet.sheet]))
    if options.sheet:
        raise InputError(f'{name} is not a workbook, so it has no sheet "{options.sheet}".')
    if data.startswith(b"PAR1") and b"\0" in data:
        from regression.data.parquet import read_parquet

        body = _frame_body(read_parquet(data, name), name)
        body.header = replace(body.header, sample=list(body.grid.rows(range(min(SAMPLE_ROWS, len(body.kept))))))
        body.survey()
        return _finish(Source(options, body, Reading("parquet")))
    text = TextGrid(*decode(data, options), options)
    del data
    body = _body(text, text.aligned(header_of(text, options)), name)
    source = _finish(Source(options, body, text.reading()))
    text.spare_memory()
    return source


def _body(grid: Grid, header: Header, name: str) -> Body:
    header = replace(header, valued=header.valued.intersection(range(len(header.names))))
    body = Body(grid, header, lambda row: f"{name}:{grid.line(row)}")
    body.sort_rows()
    return body


def _finish(source: Source) -> Source:
    body, header = source.body, source.body.header
    drop_totals(body, source.reading.decimal or source.options.decimal)
    if not body.kept.any():
        raise InputError(f"{source.options.path.name} has no rows of data below its header.")
    header_line = body.grid.line(header.row) if header.row >= 0 else None
    reading = replace(
        source.reading,
        header_line=header_line,
        titles=header_line - 1 if header_line else 0,
        notes=len(body.aside["note"]),
        empty=int(np.count_nonzero(np.array(body.aside["empty"]) < body.end)),
        repeated_headers=len(body.aside["header"]),
        units_line=None if header.units_row is None else body.grid.line(header.units_row),
        total_lines=tuple(body.grid.lines(np.sort(np.array(body.aside["total"], int))).tolist()),
    )
    return replace(source, reading=reading)
