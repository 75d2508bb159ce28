"""Workbooks, Parquet, DataFrames, and what a table says of itself."""

from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from regression import InputError
from regression.data import open_table
from regression.dataset import ColumnReading, Reading

ROWS = [["g", "x", "y"], ["a", 0.07, 10], ["b", 0.125, 30], ["c", 0.5, 25]]


def formatted(code, cells=("B2", "B3", "B4")):
    def edit(sheet):
        for cell in cells:
            sheet[cell].number_format = code

    return edit


@pytest.mark.parametrize(
    ("code", "values", "unit"),
    [("0%", [7, 12.5, 50], "%"), ("0.0%;[Red]-0.0%", [7, 12.5, 50], "%"), ('0.0"%"', [0.07, 0.125, 0.5], None)],
)
def test_percent_cells(book, code, values, unit):
    table = book({"Data": ROWS}, formatted(code))
    assert (list(table.column("x")), table.unit("x")) == (values, unit)


def test_a_sheet_with_only_a_header(book):
    with pytest.raises(InputError, match="no rows of data below its header"):
        book({"Data": ROWS[:1]})


def test_percent_in_some_cells_only(book):
    with pytest.raises(InputError, match=r"t\.xlsx:4: "):
        book({"Data": ROWS}, formatted("0%", ["B2", "B3"])).column("x")


@pytest.mark.parametrize("text", ["2.5", "2,5", " 2.5 "])
def test_numbers_stored_as_text_among_true_ones(book, text):
    table = book({"Data": [["x", "y"], [1.234, 1], [text, 2], ["n/a", 3], [1e-7, 5]]})
    np.testing.assert_array_equal(table.column("x"), [1.234, 2.5, np.nan, 1e-7])


def test_dates_logicals_and_rows_of_a_sheet(book):
    rows = [
        [],
        [None, "Title"],
        [None, "d", "ok"],
        [None, date(2024, 1, 2), True],
        [None, datetime(2024, 1, 3, 6), False],
    ]
    table = book({"Data": rows})
    assert list(table.column("d")) == [pd.Timestamp("2024-01-02"), pd.Timestamp("2024-01-03 06:00")]
    assert list(table.column("ok")) == [True, False]
    assert list(table.rows) == [4, 5]


def test_choice_of_sheet(book):
    sheets = {"Empty": [], "About": [["Made by", "us"], ["For", "you"]], "Data": ROWS, "More": [["z"], [1]]}
    assert book(sheets).reading([]).sheet == "Data"
    assert book(sheets, sheet="more").names == book(sheets, sheet="4").names == ["z"]
    with pytest.raises(InputError, match='Did you mean "Data"'):
        book(sheets, sheet="Date")
    with pytest.raises(InputError, match='set "sheet"'):
        book(sheets).find("z")


def test_a_merged_label_belongs_to_each_row(book):
    assert list(book({"Data": ROWS}, lambda sheet: sheet.merge_cells("A2:A3")).column("g")) == ["a", "a", "c"]


def test_a_formula_without_a_value_is_not_missing(book):
    with pytest.raises(InputError, match=r"t\.xlsx:5: .*never calculated"):
        book({"Data": [*ROWS, ["d", "=B2*2", 7]]}).column("x")


def test_a_total_of_formulas_without_values(book):
    assert len(book({"Data": [*ROWS, ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)"]]})) == 3


def test_a_stray_cell_far_away(book):
    with pytest.raises(InputError, match="1,048,576 rows by 16,384 columns"):
        book({"Data": ROWS}, lambda sheet: sheet.cell(1_048_576, 16_384, 1))


@pytest.mark.filterwarnings("ignore:.*infer_string")
def test_parquet(tmp_path):
    from fastparquet import write

    frame = pd.DataFrame({"g": ["b", None, "a", "Total"], "x": [1.5, 2, 4, 7.5], "d": pd.date_range("2024", periods=4)})
    write(str(tmp_path / "t.parquet"), frame.astype({"g": object}))
    table = open_table(tmp_path / "t.parquet")
    assert list(table.column("x")) == [1.5, 2, 4]
    assert list(table.column("g").cat.codes) == [1, -1, 0]
    assert table.column("d")[1] == pd.Timestamp("2024-01-02")


def test_dataframe():
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["small", "large", "small"], ["small", "medium", "large"]),
            "count": pd.array([1, None, 3], "Int64"),
            "mixed": [Decimal("1.5"), "2", None],
            "ok": [True, None, False],
            "day": [date(2024, 1, 2), None, date(2024, 1, 3)],
            "zoned": pd.date_range("2024-01-01", periods=3, tz="Europe/Oslo"),
            2024: [1, 2, np.inf],
        },
        index=[7, 7, 2],
    )
    before, table = frame.copy(), open_table(frame)
    assert list(table.column("size").cat.categories) == ["small", "large"]
    np.testing.assert_array_equal(table.column("count"), [1, np.nan, 3])
    np.testing.assert_array_equal(table.column("mixed"), [1.5, 2, np.nan])
    assert table.column("ok").dtype == "boolean"
    assert table.column("day")[2] == pd.Timestamp("2024-01-03")
    assert table.column("zoned")[0] == pd.Timestamp("2023-12-31 23:00")
    assert list(table.text("count")) == ["1", "", "3"]
    with pytest.raises(InputError, match='data, row 3: column "2024" has "inf"'):
        table.column("2024")
    pd.testing.assert_frame_equal(frame, before)
    assert open_table(table) is table


def test_names(read):
    table = read(",Petal.Length, Süd ,x,X,none\n1,2,3,4,5,\n2,3,4,5,6,\n", "iris.CSV.gz")
    assert (table.stem, table.names) == ("iris", ["rownames", "Petal.Length", "Süd", "x", "X"])
    assert [table.find(name) for name in ("petal.length ", "SU\u0308D", "X")] == ["Petal.Length", "Süd", "X"]
    with pytest.raises(InputError, match=r'has no column "Petal.Lenght". Did you mean "Petal.Length"\?$'):
        table.find("Petal.Lenght")


def test_no_file(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="file"):
            open_table(path)


def test_reading(read):
    text = "Secret\n\nname;x;y\n;°C;\na;1,5;1.000\n\nb;n/a;2.500\nc;2;700\nTotal;3,5;4.200\n\nSource: secret\n"
    assert read(text.encode("cp1252")).reading(["X", "y", "x"]) == Reading(
        "text",
        separator=";",
        decimal=",",
        encoding="windows-1252",
        header_line=3,
        titles=2,
        notes=1,
        empty=1,
        units_line=4,
        total_lines=(9,),
        columns=(
            ColumnReading("x", "number", unit="°C", missing_marks=("n/a",)),
            ColumnReading("y", "number", thousands="."),
        ),
    )
