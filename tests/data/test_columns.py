"""Numbers, dates, logicals and levels."""

import numpy as np
import pandas as pd
import pytest

from regression import InputError

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        ("1,234.5|2,000|7", [1234.5, 2000, 7], None),
        ("1.234,5|2.000|7", [1234.5, 2000, 7], None),
        ("1,234,567|2,000", [1234567, 2000], None),
        ("0,125|2,000", [0.125, 2], None),
        ("1\u202f234,5|2\xa0000", [1234.5, 2000], None),
        ("1’234.5|2'000", [1234.5, 2000], None),
        ("12,34,567|1,000", [1234567, 1000], None),
        ("1.234|2.500", [1.234, 2.5], None),
        ("−1.5|(2.5)|3-|+4|１２|.5|5.|1E−3", [-1.5, -2.5, -3, 4, 12, 0.5, 5, 0.001], None),
        ("$1,200|-$5|$-6|($7)|$ (8)|9", [1200, -5, -6, -7, -8, 9], "$"),
        ("1,5 €|-2 €|(3 €)", [1.5, -2, -3], "€"),
        ("12%|7.5 %|0|(3%)", [12, 7.5, 0, -3], "%"),
        ("'1|'-2.5", [1, -2.5], None),
        ("5 kg|6kg", [5, 6], "kg"),
        ("5 m2|6.5 m2", [5, 6.5], "m²"),
        ("1 goal|3 goals", [1, 3], "goals"),
        ("1|n/a|-|None|#DIV/0!| NA |.|2", [1, *[np.nan] * 6, 2], None),
        ("1|99999999999999999999999", [1, 1e23], None),
    ],
)
def test_numbers(column, cells, values, unit):
    table = column(cells.split("|"))
    np.testing.assert_allclose(table.column("x"), values, rtol=1e-15)
    assert table.column("x").dtype == float
    assert table.unit("x") == unit


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("1,234|2,500|17", ':2: column "x" has "1,234".*"decimal"'),
        ("1.5|2.5|3,5", ':4: column "x" has "3,5"'),
        ("1|2|1O", ':4: column "x" has "1O".*"missing"'),
        ("1|1O", ':3: column "x" has "1O"'),
        ("1|2|TRUE", '"TRUE"'),
        ("<0.1|<0.1|<0.1|0.4", '"<0.1"'),
        ("later|later|later|later|1|2|3", '"later"'),
        ("1|2|-Inf", '"-Inf"'),
        ("$1|$2|$1e999", "infinite"),
        ("$1|$2|€3", '"€3", but other cells are in "\\$"'),
        ("5 kg|6 kg|700 g", '"700 g"'),
        ("12%|15%|0.2", '"0.2"'),
        ("500|700|1.2k", '"1.2k"'),
        ("5 kg|6 kg|7 stone", '"7 stone"'),
        ("01/02/2024|03/04/2024", '"date_format" to "%d/%m/%Y" or "%m/%d/%Y"'),
        ("13/02/2024|14/02/2024|02/15/2024", ':4: column "x" has "02/15/2024"'),
        ("2024-01-05|2024-02-30|2024-03-01", ':3: column "x" has "2024-02-30"'),
        ("2024-01-05|2024-01-06|soon", '"soon"'),
        ("2024-01-05|2024-01-06|45300", '"45300"'),
        ("25/12/55|26/12/71", "century"),
        ("24/01/15|24/02/20|24/03/28", "order of day, month and year"),
        ("2024-01-05 10:00Z|2024-01-05 11:00", "no time zone"),
        ("2024-01-05 10:00 CST|2024-01-05 11:00 CST", "time zone"),
        ("Jan-24|Feb-24", "date_format"),
        ("|".join(f"1:{minute}" for minute in range(10, 30)), "a time with no date"),
    ],
)
def test_refusals(column, cells, message):
    with pytest.raises(InputError, match=message):
        column(cells.split("|")).column("x")


@pytest.mark.parametrize(
    ("content", "options", "first"),
    [
        ("x;y\n1.234;2,5\n987;3\n", {}, 1234),
        ("x;y\n1.234;2.5\n987;3\n", {}, 1.234),
        ('x,y\n"1,234",2.5\n987,3\n', {}, 1234),
        ("x;y\n1,234;2,5\n987;3\n", {}, 1.234),
        ("x;y\n" + "1.234;2\n" * 200 + "987;3,5\n", {}, 1234),
        ("x;y\n1.234;2\n987;3\n", {"decimal": ","}, 1234),
        ("x;y\n1,234;2\n987;3\n", {"decimal": ","}, 1.234),
    ],
)
def test_the_rest_of_the_file_tells_the_decimal_mark(read, content, options, first):
    assert read(content, **options).column("x")[0] == first


@pytest.mark.parametrize(
    "content", ["x;y\n1.234;2\n987;3\n", "x\ty\n1.234\t2\n987\t3\n", 'x,y\n1.234,"1,2"\n2.345,3\n']
)
def test_points_that_may_be_thousands_are_refused(read, content):
    with pytest.raises(InputError, match="decimal"):
        read(content).column("x")


@pytest.mark.parametrize(
    ("cells", "first", "date_format"),
    [
        ("2024-03-05|NA", "2024-03-05", "%Y-%m-%d"),
        ("2024/3/5", "2024-03-05", "%Y/%m/%d"),
        ("05/03/2024|13/03/2024", "2024-03-05", "%d/%m/%Y"),
        ("3/5/24|3/13/24", "2024-03-05", "%m/%d/%y"),
        ("05.03.2024|06.03.2024", "2024-03-05", "%d.%m.%Y"),
        ("5-Mar-99|6-Mar-01", "1999-03-05", "%d-%b-%y"),
        ("Tuesday, March 5th, 2024", "2024-03-05", "%B %dth, %Y"),
        ("5. März 2024", "2024-03-05", "%d. %B %Y"),
        ("5 de marzo de 2024", "2024-03-05", "%d de %B de %Y"),
        ("05MAR2024", "2024-03-05", "%d%b%Y"),
        ("Mar 2024|Apr 2024", "2024-03-01", "%b %Y"),
        ("2024-03|2024-04", "2024-03-01", "%Y-%m"),
        ("3/15/2024 1:30 PM|3/16/2024", "2024-03-15 13:30", "%m/%d/%Y"),
        ("2024-03-05T01:00:00.5+05:30|2024-03-05T01:00Z", "2024-03-04 19:30:00.5", "%Y-%m-%d"),
    ],
)
def test_dates(column, cells, first, date_format):
    table = column(cells.split("|"))
    assert table.column("x")[0] == pd.Timestamp(first)
    assert table.reading(["x"]).columns[0].date_format == date_format


@pytest.mark.parametrize(
    ("cell", "date_format"), [("05/03/2024", "%d/%m/%Y"), ("03/05/24", "%m/%d/%y"), ("20240305", "%Y%m%d")]
)
def test_date_format(read, cell, date_format):
    table = read(f"x,y\n{cell},202411\n{cell},2\n", date_format=date_format)
    assert table.column("x")[0] == pd.Timestamp("2024-03-05")
    assert list(table.column("y")) == [202411, 2]


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        ("None|Low|NA|n/a|", ["Low", "None"]),
        ("NA|EU|APAC", ["APAC", "EU", "NA"]),
        ("Na|K|Ca", ["Ca", "K", "Na"]),
        ("+|-|+", ["-", "+"]),
        ("zoo|Émile|apple|Eve", ["apple", "Émile", "Eve", "zoo"]),
        ("Süd|Su\u0308d| Süd ", ["Süd"]),
        ("North|north|North|NORTH|North.|Ｎｏｒｔｈ", ["North"]),
        ("AA|Aa|aa", ["aa", "Aa", "AA"]),
        ("F|F", ["F"]),
        ("1st|2nd|3rd", ["1st", "2nd", "3rd"]),
        ("1 Poor|2 Fair|3 Good", ["1 Poor", "2 Fair", "3 Good"]),
        ("18-24|<18|25-34|65+", ["<18", "18-24", "25-34", "65+"]),
        ("1980s|1990s", ["1980s", "1990s"]),
        ("2010-11|2011-12", ["2010-11", "2011-12"]),
        ("May|June", ["June", "May"]),
        ("A|B|C|1", ["1", "A", "B", "C"]),
    ],
)
def test_levels(column, cells, levels):
    assert list(column(cells.split("|")).column("x").cat.categories) == levels


@pytest.mark.parametrize("cells", ["TRUE|false|NA", "T|F|", "WAHR|FALSCH|#NV"])
@pytest.mark.parametrize("times", [1, 10])
def test_logicals(column, cells, times):
    expected = pd.Series([True, False, None] * times, dtype="boolean", name="x")
    pd.testing.assert_series_equal(column(cells.split("|") * times).column("x"), expected)


@pytest.mark.parametrize("cells", ["1|-999.0|-999", "1|-999.0|lost", "1|inf|-999"])
def test_the_users_own_missing_marks(column, cells):
    assert list(column(cells.split("|"), missing=("-999", "lost", "inf")).column("x").isna()) == [False, True, True]
