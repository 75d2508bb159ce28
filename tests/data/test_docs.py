"""The examples in docs/data.md."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "data.md").read_text("utf-8")


def spellings(kind):
    return re.findall(r"`(.+?)`", re.search(rf"^\| {kind} \|.*", PAGE, re.M)[0])


def test_the_first_file(read):
    table = read(re.search(r"```csv\n(.*?)```", PAGE, re.S)[1])
    assert list(table.column("Day").dt.day) == [3, 4, 5]
    assert list(table.column("Heat").isna()) == [False, True, False]
    assert list(table.column("Sales")) == [1204.5, 980, 1730.25]
    assert (table.unit("Heat"), table.unit("Sales")) == ("°C", "€")


@pytest.mark.parametrize("kind", ["Number", "Date", "Logical"])
def test_spellings(column, kind):
    kinds = {column([cell, cell]).reading(["x"]).columns[0].kind for cell in spellings(kind)}
    assert kinds == {kind.lower()}


@pytest.mark.parametrize("other", ["1", "word"])
def test_missing_marks(column, other):
    assert column([other, *spellings("Missing")]).column("x").count() == 1
