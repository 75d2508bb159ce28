import io

import pytest

from regression.data import open_table
from regression.dataset import Dataset


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes, and opens the file with the given options."""

    def read(content, name="t.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_table(Dataset(path, **options))

    return read


@pytest.fixture
def column(read):
    """Opens a table whose column x has the given cells."""

    def column(cells, **options):
        return read("id,x\n" + "".join(f'r{row},"{cell}"\n' for row, cell in enumerate(cells)), **options)

    return column


@pytest.fixture
def book(read):
    """Saves sheets of rows as a workbook, after `edit` has had its last sheet, and opens it."""
    from openpyxl import Workbook

    def book(sheets, edit=lambda sheet: None, **options):
        workbook, file = Workbook(), io.BytesIO()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        edit(sheet)
        workbook.save(file)
        return read(file.getvalue(), "t.xlsx", **options)

    return book
