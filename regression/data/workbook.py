"""Excel workbooks. calamine reads the cells, and the sheet's XML tells what it leaves out."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from regression.data import numerals
from regression.data.files import check_cells, check_size
from regression.data.grid import Grid, Header, spell, spelled
from regression.data.header import SAMPLE_ROWS, filled, folded, is_value
from regression.data.marks import trim
from regression.dataset import Dataset
from regression.errors import InputError, suggestion

UNCALCULATED = "=a formula that was never calculated"
_CELL = rb"<(?:\w+:)?c "
_REFERENCE = re.compile(rb' r="([A-Z]+)(\d+)"')


class Percent(float):
    """A number as a cell formatted with % shows it: 12 for 0.12."""

    def __str__(self) -> str:
        return f"{self:.15g}%"


class SheetGrid(Grid):
    def __init__(self, sheet: str, cells: list[list[Any]], skip: int) -> None:
        self.sheet = sheet
        self._skipped = skip
        self._cells = np.array(cells[skip:] or [[""]], object)
        self.size = self._cells.size

    def __len__(self) -> int:
        return len(self._cells)

    def lines(self, positions: np.ndarray) -> np.ndarray:
        return positions + self._skipped + 1

    def rows(self, positions: Iterable[int]) -> Iterator[list[str]]:
        return ([trim(spell(cell)) for cell in self._cells[position]] for position in positions)

    def load(self, chosen: np.ndarray, header: Header) -> Iterator[list[pd.Series]]:
        yield [self.values(column, chosen) for column in range(len(header.names))]

    def values(self, column: int, chosen: np.ndarray) -> pd.Series:
        cells = self._cells[chosen, column]
        kinds = set(map(type, cells))
        if kinds <= {float, int, str}:
            words = [cell for cell in cells if type(cell) is str] if str in kinds else []
            if not any(words):
                return pd.Series(np.where(cells == "", np.nan, cells).astype(float))
        text = self.text(column, chosen).to_numpy(copy=True)
        if kinds & {float, Percent}:
            # True numbers among numbers stored as text are written in their style, and so that they read one way only.
            typed = numerals.plain(trim(cell) for cell in cells if type(cell) is str)
            mark = "," if numerals.decimal_marks(typed) == {","} else "."
            for position, cell in enumerate(cells):
                if isinstance(cell, float):
                    text[position] = re.sub(r"(\.\d{3})(?=%?$)", r"\g<1>0", text[position]).replace(".", mark)
        return pd.Series(text, dtype=object)

    def text(self, column: int, chosen: np.ndarray) -> pd.Series:
        return spelled(pd.Series(self._cells[chosen, column], dtype=object))

    def holds_table(self) -> bool:
        rows = [row for row in self.rows(range(min(SAMPLE_ROWS, len(self._cells)))) if filled(row) > 1]
        return 2 * sum(any(map(is_value, row)) for row in rows) >= len(rows) > 2


def read_sheet(data: bytes, options: Dataset) -> tuple[SheetGrid, list[str]]:
    """The chosen sheet, or else the first visible one that holds a table, and the names of all the sheets."""
    name = options.path.name
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_size(name, sum(part.file_size for part in archive.infolist()), len(data))
        parts = _sheet_parts(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        percent_styles = _percent_styles(archive)
        grids = []
        for sheet in _candidates(book, options):
            cells = _cells(book, sheet, archive.read(parts[sheet]), percent_styles, name)
            grids.append(SheetGrid(sheet, cells, options.skip or 0))
            if grids[-1].holds_table():
                return grids[-1], book.sheet_names
        return max(grids, key=lambda grid: grid.size), book.sheet_names
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        LookupError,
        ValueError,
        RuntimeError,
    ):
        raise InputError(f"{name} is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from None


def _candidates(book: CalamineWorkbook, options: Dataset) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if options.sheet is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    if named := [name for name in names if folded(name) == folded(options.sheet)]:
        return named[:1]
    if options.sheet.isdecimal() and 1 <= int(options.sheet) <= len(names):
        return [names[int(options.sheet) - 1]]
    raise InputError(f'{options.path.name} has no sheet "{options.sheet}".{suggestion(options.sheet, names)}')


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {relation.get("Id"): relation.attrib["Target"] for relation in relations}
    return {
        sheet.attrib["name"]: "xl/" + targets[value].removeprefix("/").removeprefix("xl/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _percent_styles(archive: zipfile.ZipFile) -> list[bytes]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {"9": "0%", "10": "0.00%"}  # built in
    codes |= {form.attrib["numFmtId"]: form.attrib["formatCode"] for form in styles.iterfind("{*}numFmts/{*}numFmt")}
    # A quoted or escaped % is only shown, and does not scale the number.
    scaled = {key for key, code in codes.items() if "%" in re.sub(r'"[^"]*"|[\\_*].', "", code)}
    formats = styles.iterfind("{*}cellXfs/{*}xf")
    return [b"%d" % index for index, style in enumerate(formats) if style.get("numFmtId") in scaled]


def _place(tag: bytes) -> tuple[int, int]:
    ((letters, row),) = _REFERENCE.findall(tag)
    return int(row) - 1, _column(letters)


@cache
def _column(letters: bytes) -> int:
    return sum(26**power * (letter - 64) for power, letter in enumerate(reversed(letters))) - 1


def _cells(book: CalamineWorkbook, sheet: str, xml: bytes, percent_styles: list[bytes], name: str) -> list[list[Any]]:
    _check_extent(xml, name)
    with warnings.catch_warnings(action="ignore"):  # newer versions warn of an option that older ones lack
        cells: list[list[Any]] = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
    if percent_styles:
        for tag in re.finditer(_CELL + rb'[^>]*?\bs="(?:%b)"[^>/]*>' % b"|".join(percent_styles), xml):
            row, column = _place(tag[0])
            if row < len(cells) and column < len(cells[row]) and type(cells[row][column]) in (float, int):
                cells[row][column] = Percent(100 * cells[row][column])
    for formula in re.finditer(rb"</f>(?:<v ?/>|<v></v>)?</c>", xml):
        tag_start = xml.rindex(b"<c ", 0, formula.start())
        opening = xml[tag_start : xml.index(b">", tag_start)]
        row, column = _place(opening)
        if b't="str"' not in opening and row < len(cells) and column < len(cells[row]):
            cells[row][column] = UNCALCULATED
    # A label merged down several rows belongs to each of them.
    for letters, first, last in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"', xml):
        top, left = int(first) - 1, _column(letters)
        if top < len(cells) and left < len(cells[top]):
            for below in cells[top + 1 : int(last)]:
                below[left] = cells[top][left]
    return cells


def _check_extent(xml: bytes, name: str) -> None:
    """calamine sets memory aside for the whole rectangle, however few of its cells are filled."""
    filled_cell = rb' r="(%b)(%b)"[^>/]*>'
    if not re.search(filled_cell % (rb"[A-Z]{2,}", rb"\d+"), xml) and not re.search(rb' r="[A-Z]\d{7}', xml):
        return  # at most 26 columns by a million rows
    rows = columns = 0
    for cell in re.finditer(filled_cell % (rb"[A-Z]+", rb"\d+"), xml):
        rows, columns = max(rows, int(cell[2])), max(columns, _column(cell[1]) + 1)
    check_cells(name, rows, columns)
