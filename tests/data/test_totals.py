"""A total never becomes a point, and an honest row is never taken for one."""

import pytest

from regression import InputError

pytestmark = pytest.mark.filterwarnings("error")

HEADER = "region,shop,x,y\n"
NORTH = "N,a,1.5,110\nN,b,2.25,230\nN,c,4,170\n"
SOUTH = "S,d,3,90\nS,e,5.5,310\nS,f,7,260\n"
ROWS = NORTH + SOUTH


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (ROWS + "Total,,23.25,1170\n", [8]),
        (ROWS + ",TOTAL:,23.25,1170\n", [8]),
        (ROWS + "all,Summe,,1170\n", [8]),
        (ROWS + "合计,-,23.25,1170\n", [8]),
        (ROWS + "Jumlah,semua,23.25,1170\n", [8]),
        (ROWS + ",,23.25,1170\n", [8]),
        (ROWS + ",,,1170\n", [8]),
        (ROWS + ",,3.875,195\n", [8]),
        (ROWS + ",,Total,1170\n", [8]),
        (ROWS + "Total,1170\n", [8]),
        (ROWS + "Total,all,3.9,1170\n", [8]),
        (ROWS + "Total,all,21,1100\n", [8]),
        (ROWS + "Total (6 shops),all,23.25,1170\n", [8]),
        (ROWS + "\nTotal,,23.25,1170\n\nSource: the tills\n", [9]),
        (ROWS + "Mean,all,3.88,195\nSD,all,2.07,86.2\nn,all,6,6\n", [8, 9, 10]),
        (ROWS + "Total,all,23.25,1170\nAverage,all,3.9,195\n", [8, 9]),
        (ROWS + ",,23.25,1170\n,,3.875,195\n", [8, 9]),
        (ROWS + "Jumlah,semua,23.25,1170\nMean,all,3.875,195\n", [8, 9]),
        ("Total,all,23.25,1170\n" + ROWS, [2]),
        ("World,any,23.25,1170\n" + ROWS, [2]),
        ("All regions,any,23.25,1170\n" + ROWS, [2]),
        (NORTH + "N Total,,7.75,510\n" + SOUTH + "S Total,,15.5,660\nGrand Total,,23.25,1170\n", [5, 9, 10]),
        (NORTH + "N,Total,7.75,510\n" + SOUTH + "S,Total,15.5,660\nAll,Total,23.25,1170\n", [5, 9, 10]),
        (NORTH + "N,,7.75,510\n" + SOUTH + "S,,15.5,660\n", [5, 9]),
        (NORTH + "N,Mean,2.58,170\n" + SOUTH + "S,Mean,5.17,220\n", [5, 9]),
        ("N,Total,7.75,510\n" + NORTH + "S,Total,15.5,660\n" + SOUTH, [2, 6]),
        (NORTH + "N,Total,7.75,510\n" + SOUTH, [5]),
    ],
)
def test_totals_are_set_aside(read, rows, lines):
    table = read(HEADER + rows)
    assert list(table.column("y")) == [110, 230, 170, 90, 310, 260]
    assert list(table.reading([]).total_lines) == lines


@pytest.mark.parametrize(
    "rows",
    [
        NORTH + "N,Total,3.7,205\n" + SOUTH,
        NORTH + "N,Total,3.7,205\n" + SOUTH + "S,Total,2.5,400\n",
        ROWS + "S,Total Recall,3.7,205\n",
        ROWS + "S,Max,3.7,205\n",
        ROWS + "S,Max,7,200\n",
        ROWS + "Average,g,3.7,205\n",
        NORTH + "Average,g,3.7,205\n" + SOUTH + "Average,h,2,100\n",
        ROWS + "S,,3.7,205\n",
        ROWS + "S,g,3.5,1170\n",
        "Poor,a,1,10\nAverage,b,2,20\nGood,c,3,30\n",
        "Poor,a,1,10\nGood,c,3,35\nAverage,b,2,20\n",
        "N,a,1,2\nN,b,2,4\nN,c,3,6\nN,d,6,12\n",
        "S,a,1,2\nS,b,2,4\nN,c,3,6\n",
        "S,a,1,2\nS,b,3,4\nS,b,3,5\nN,c,3,5\n",
        "N,a,1,5\nN,b,2,4\nS,c,1,4\nS,d,2,5\n",
        "All,a,1,5\nAll,b,2,4\nSome,c,1,4\nSome,d,2,5\n",
        "Total,a,1,50\nTotal,b,2,41\nPartial,a,1,43\nPartial,b,2,57\n",
    ],
)
def test_honest_rows_stay(read, rows):
    assert len(read(HEADER + rows)) == rows.count("\n")


def test_a_true_total_below_honest_rows_of_that_name(read):
    rows = NORTH + "N,Total,3.7,205\n" + SOUTH + "all,Total,26.95,1375\n"
    assert read(HEADER + rows).reading([]).total_lines == (9,)


def test_totals_with_currency_and_decimal_commas(read):
    table = read("a;y\nu;1.000,50 €\nv;2.000,25 €\nw;500,00 €\nz;3,00 €\nJumlah;3.503,75 €\n")
    assert list(table.column("y")) == [1000.5, 2000.25, 500, 3]


def test_doublings_are_no_total(read):
    assert len(read("y\n1\n1\n2\n4\n8\n16\n32\n64\n128\n")) == 9


def test_a_total_beside_a_column_of_years(read):
    assert len(read("year,y\n2020,5\n2021,7\n2022,6\nTotal,18\n")) == 3


def test_rates_pooled_in_each_block_are_refused(read):
    rows = "".join(
        f"{year},Men,{year % 7}.5\n{year},Women,{year % 7 + 2}.1\n{year},Total,{year % 7 + 1}.4\n"
        for year in range(2000, 2008)
    )
    with pytest.raises(InputError, match=r't\.csv:4: the row "Total"'):
        read("year,sex,rate\n" + rows)


def test_a_last_total_that_does_not_add_up_is_refused(read):
    with pytest.raises(InputError, match=r't\.csv:8: the row "Total"'):
        read(HEADER + ROWS + "S,Total,3.7,205\n")
