"""The quick way through a large file gives what the scan gives: the same table, or the same message."""

import random

import numpy as np
import pandas as pd
import pytest

from regression import InputError, lm
from regression.data import packed, regular, survey
from regression.data.summary_words import FIRST_WORDS, LAST_WORDS
from regression.dataset import Dataset

pytestmark = [
    pytest.mark.skipif(not regular._IS_PANDAS_STRICT, reason="this pandas has no quick way"),
    pytest.mark.filterwarnings("error"),
]

CELLS = {
    "id": lambda row: f"P{row:06}",
    "group": lambda row: ("north", "Süd", "None")[row % 3],
    "count": lambda row: str(row * 7 % 31),
    "x": lambda row: f"{row * 37 % 101 / 8 - 3:.3f}",
    "flag": lambda row: ("TRUE", "FALSE")[row % 2],
    "day": lambda row: str(np.datetime64("2001-01-01") + row),
    "remark": lambda row: f"remark {row}" + "!" * 200 * (row == 5),
}
ODD_CELLS = [
    *("", "NA", "-", "inf", "1", "1.5", "1,5", "007", "true", "Total", "Subtotal", "North Total", "# note", "---"),
    *(" a ", '"a,b"', '"a\nb"', '"a""b"', ' "a"', '12"', '"open', "a\0b", "a\0", "\0", "a" * 300, "\udce9", "9" * 25),
]
ODD_ROWS = {
    "long": lambda row, names: row + ",1\n",
    "spare separator": lambda row, names: row + ",\n",
    "short": lambda row, names: row.rpartition(",")[0] + "\n",
    "long and short": lambda row, names: row + ",1\n" + row.rpartition(",")[0] + "\n",
    "blank": lambda row, names: "\n",
    "spaces": lambda row, names: "  \n",
    "empty cells": lambda row, names: "," * (len(names) - 1) + "\n",
    "header": lambda row, names: ",".join(names) + "\n",
    "comment": lambda row, names: "# checked\n",
    "lone return": lambda row, names: row + "\r",
    "doubled return": lambda row, names: row + "\r\r\n",
    "zeroed block": lambda row, names: row[:3] + "\0" * 512 + row[3:] + "\n",
}
LAYOUTS = [["id", "count", "x"], ["x", "flag", "group"], ["group", "remark", "day"], ["x"], ["count", "id"]]


def lines_of(names, rows=1500):
    return [",".join(names) + "\n", *(",".join(CELLS[name](row) for name in names) + "\n" for row in range(rows))]


def outcome(work):
    try:
        return work()
    except InputError as error:
        return str(error)


def described(table):
    def column(name):
        values = table.column(name)
        cells = values.astype(object).where(values.notna(), None).tolist()
        return str(values.dtype), cells, table.reading([name]), table.is_plain_csv([name]), table.text(name).tolist()

    return table.rows.tolist(), {name: outcome(lambda name=name: column(name)) for name in table.names}


@pytest.fixture
def compare(read, monkeypatch, tmp_path):
    """Reads lines in both ways, and tells whether the quick one took the file."""

    def compare(lines, **options):
        content = "".join(lines).encode(errors="surrogateescape")
        monkeypatch.setattr(regular, "_SIZES", range(0))
        scanned = outcome(lambda: described(read(content, **options)))
        monkeypatch.setattr(regular, "_SIZES", range(2**28))
        assert outcome(lambda: described(read(content, **options))) == scanned
        return regular.read_regular(Dataset(tmp_path / "t.csv", **options)) is not None

    return compare


@pytest.mark.parametrize(
    "respell",
    [
        lambda line: line,
        lambda line: line.replace("\n", "\r\n"),
        lambda line: line.replace(",", "\t"),
        lambda line: line.replace(",", ";").replace(".", ","),
        lambda line: '"' + line[:-1].replace(",", '","') + '"\n',
    ],
)
def test_a_clean_file_goes_the_quick_way(compare, respell):
    lines = list(map(respell, lines_of(list(CELLS))))
    assert compare(lines)
    assert compare(["\ufeff", *lines[:-1], lines[-1].rstrip()])


def test_a_clean_file_is_not_scanned(read, monkeypatch):
    monkeypatch.setattr(regular, "_SIZES", range(2**28))
    monkeypatch.delattr(regular, "read_bytes")
    table = read("".join(lines_of(list(CELLS))))
    assert table.column("count").sum() == sum(row * 7 % 31 for row in range(1500))
    assert [table.column(name).nunique() for name in CELLS] == [1500, 3, 31, 101, 2, 1500, 1500]


@pytest.mark.parametrize("names", LAYOUTS, ids="-".join)
@pytest.mark.parametrize("oddity", ODD_ROWS)
def test_an_odd_row_in_the_middle(compare, names, oddity):
    lines = lines_of(names)
    lines[300] = ODD_ROWS[oddity](lines[300][:-1], names)
    compare(lines)


@pytest.mark.parametrize("cell", ODD_CELLS, ids=lambda cell: ascii(cell[:12]))
@pytest.mark.parametrize("name", CELLS)
def test_an_odd_cell_in_the_middle(compare, name, cell):
    lines = lines_of([name, "x"] if name != "x" else ["count", "x"], rows=800)
    lines[200] = f"{cell},1.5\n" if name != "x" else f"1,{cell}\n"
    compare(lines)


@pytest.mark.parametrize("label", ["Total", "World", ""])
def test_a_total_at_the_foot(compare, read, label):
    lines = lines_of(["id", "count"])
    lines.append(f"{label},{sum(row * 7 % 31 for row in range(1500))}\n")
    assert compare(lines)
    assert len(read("".join(lines))) == 1500


def test_options(compare):
    lines = lines_of(["flag", "count", "x", "id"])
    assert compare(lines, missing=("FALSE", "7", "P000400"))
    assert not compare(lines, skip=1)
    assert not compare(lines, encoding="cp1250")


def test_a_large_file_goes_the_quick_way_unless_its_rows_are_many(compare, monkeypatch):
    monkeypatch.setattr(regular, "_LARGE_BYTES", 1000)
    monkeypatch.setattr(regular, "_MANY_ROWS", 2000)
    assert compare(lines_of(["id", "x"], rows=1500))
    assert not compare(lines_of(["id", "x"], rows=2500))


def test_a_long_row_where_pandas_shares_the_file_among_cores(read):
    lines = ["x,y\n", *["10.125,20.0625\n", "11.125,22.0625\n"] * 200_000]
    lines[200_001] = "1,2,3\n"
    with pytest.raises(InputError, match=r"t\.csv:200002: .* 3 cells"):
        read("".join(lines))


def test_the_file_is_needed_only_for_cells_as_written(read, monkeypatch, tmp_path):
    monkeypatch.setattr(regular, "_SIZES", range(2**28))
    lines = lines_of(["id", "count", "x"])
    table = read("".join(lines))
    fit = lm("x ~ count", tmp_path / "t.csv")
    (tmp_path / "t.csv").write_text("".join(lines[:-1]))
    assert "1498 degrees of freedom" in str(fit.summary())
    with pytest.raises(InputError, match="changed"):
        table.text("id")


@pytest.mark.parametrize("seed", range(5))
def test_packed_labels_tell_what_text_tells(seed):
    draw = random.Random(seed)
    words = [*FIRST_WORDS, *LAST_WORDS, "Name", "P1", "Nord", "é", "", "#", "//", "--", "=="]
    signs = ["", "", "", " ", "\xa0", "*", ":", "(", ")", ".", " x"]
    labels = [
        draw.choice(signs) + draw.choice([str, str.upper, str.title])(draw.choice(words)) + draw.choice(signs)
        for _ in range(2000)
    ]
    cells = pd.Series(np.array([label.encode() for label in labels], packed.dtype_for(labels) or "S64"))
    assert list(packed.unpacked(cells.to_numpy())) == labels
    header = survey.Header(["Name"], valued=frozenset({0}))
    got, expected = (survey.survey([[each]], header) for each in (cells, pd.Series(labels, dtype=object)))
    assert got.suspects.tolist() == expected.suspects.tolist()
    assert {key: sorted(rows) for key, rows in got.labels.items()} == {
        key: sorted(rows) for key, rows in expected.labels.items()
    }
