"""Separators, titles, notes and ragged rows."""

import gzip

import pytest

from regression import InputError

ROWS = "a,1.5,10\nb,2.5,30\nc,4,20\n"
CLEAN = "g,x,y\n" + ROWS
SAME_TABLE = {
    "no last line end": CLEAN.strip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "comma in each name": "g;x;y;size, m\na;1,5;10;1\nb;2,5;30;2\nc;4;20;3,5\n",
    "semicolon in each row": "g,x,y,tags\na,1.5,10,p;q\nb,2.5,30,p;r\nc,4,20,q;r\n",
    "aligned": "  g     x    y\n  a   1.5   10\n  b   2.5   30\n  c     4   20\n",
    "spaces and decimal commas": "g x y\na 1,5 10\nb 2,5 30\nc 4 20\n",
    "markdown": "| g | x | y |\n|---|--:|---|\n| a | 1.5 | 10 |\n| b | 2.5 | 30 |\n| c | 4 | 20 |\n",
    "fenced": "```csv\n" + CLEAN + "```\n",
    "write.csv": '"","g","x","y"\n"1","a",1.5,10\n"2","b",2.5,30\n"3","c",4,20\n',
    "write.table": '"g" "x" "y"\n"1" "a" 1.5 10\n"2" "b" 2.5 30\n"3" "c" 4 20\n',
    "write.table with tabs": "g\tx\ty\nr1\ta\t1.5\t10\nr2\tb\t2.5\t30\nr3\tc\t4\t20\n",
    "savetxt": "# g,x,y\n" + ROWS,
    "savetxt with spaces": "# " + CLEAN.replace(",", " "),
    "padded quotes": 'g, x, y\n "a" , "1.5", 10\n"b", 2.5 , 30\n"c", 4, "20" \n',
    "inch marks": 'g,x,y,size\na,1.5,10,12" pie\nb,2.5,30,9" pie\nc,4,20,"Big" pie\n',
    "rows end in a separator": "g,x,y\n" + ROWS.replace("\n", ",\n"),
    "header ends in a separator": "g,x,y,\n" + ROWS,
    "empty margin": ",,,\n,g,x,y\n" + "".join(f",{row}\n" for row in ROWS.split()),
    "title": "Sales, by region\n\n" + CLEAN,
    "title with a year": "Sales,2024,\n" + CLEAN,
    "keys and values": "Station,Oslo\nYear,2024\nBy,me\nOn,2024-01-05\n\n" + CLEAN,
    "group names above": ",Size,Size\n" + CLEAN,
    "long comments": "# one, two, three\n" * 300 + CLEAN,
    "blank below the header": "g,x,y\n\n" + ROWS,
    "units": "g,x,y\n,(cm),kg\n" + ROWS,
    "unknown units": "g,x,y\n,widgets,furlongs\n" + ROWS,
    "notes": CLEAN + "\nSource: the survey, 2024\n* provisional\nAll rights reserved\n",
    "padded notes": CLEAN + ",,\nFigures are provisional,,\n",
    "note in a column of numbers": CLEAN + ",,\n,Figures are provisional,\n",
    "row count": CLEAN + "(3 rows)\n",
    "comment within": "g,x,y\na,1.5,10\n# b was measured twice, 3, 4, 5\nb,2.5,30\nc,4,20\n",
    "row commented out": "x,y,g\n1.5,10,a\n#9,9,z\n2.5,30,b\n4,20,c\n",
    "header repeated": "g,x,y\na,1.5,10\n\n\ufeffG,X,Y\nb,2.5,30\ng,x,y\nc,4,20\n",
    "fault in an unused column": "g,x,y,z,z\na,1.5,10,1,\nb,2.5,30,2O,\nc,4,20,inf,\n",
    "note at the side": "g,x,y,\na,1.5,10,check\nb,2.5,30,\nc,4,20,\n",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", SAME_TABLE)
def test_same_table(read, form):
    table = read(SAME_TABLE[form])
    assert [list(table.column(name)) for name in "gxy"] == [["a", "b", "c"], [1.5, 2.5, 4], [10, 30, 20]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "d,1,5,7\n", r"t.csv:5: .* 4 cells, but the header on line 1 has 3"),
        ("g,x,y\na,1,5,7\n" + ROWS, r"t.csv:2: .* 4 cells"),
        (CLEAN + "d,1,5,\n", r"t.csv:5: .* 4 cells"),
        (CLEAN + "d,1", r"t.csv:5: .* 2 cells"),
        ("g,x\na,1,5\nb,2,5\nc,3,5\n", r"t.csv:2: .* 3 cells"),
        ("x,y\n1,5,3\n2,5,4\n3,5,9\n", r"t.csv:2: .* 3 cells"),
        ("g,x,y,\n" + ROWS.replace("\n", ",\n") * 2 + "d,1,5,7\n", r"t.csv:8: .* 4 cells"),
        ('g,x,y\n"a,1,2\n' + ROWS, "t.csv:2: a quote opens"),
        ("g,x,X \n1,2,3\n".replace("X ", "x"), "more than once, in columns 2 and 3"),
        (CLEAN + "g,y,x\n" + ROWS, 't.csv:5: column "x" has "y"'),
        (CLEAN + "\nh,u,v\n" + ROWS * 3, 't.csv:6: column "x" has "u"'),
        ("g,x,y\na,abc,def\n" + ROWS, 't.csv:2: column "x" has "abc"'),
        ("x,y\n1,2\n3,4\n5,6\nabc,def\n", 't.csv:5: column "x" has "abc"'),
        (ROWS, "may have no header"),
        ("Station,Oslo\nx,y\n1,2\n3,4\n5,7\n", 'set the dataset\'s "skip" to 1'),
        ("g,x,y\n", "no rows"),
        ("", "is empty"),
        ("\ufeff", "is empty"),
        ("x,都市\n1,\u3000東京\n".encode("shift-jis"), '"encoding"'),
        (CLEAN.encode("utf-16-le"), '"encoding"'),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (b"\xd0\xcf\x11\xe0 and so on", "xls"),
        (b"PK\3\4 and so on", "damaged"),
        (b"PAR1\0 and so on", "damaged"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content).column("x")


def test_lines_count_breaks_within_quotes(read):
    table = read('Title\n\nnote,x\n"two\nlines",1\n\n"and ""three""\n\nhere",2\nlast,3\nend,4o\n')
    assert list(table.rows) == [4, 7, 10, 11]
    assert table.where(2) == "t.csv:10"
    with pytest.raises(InputError, match=r"t\.csv:11: "):
        table.column("x")


@pytest.mark.parametrize(
    ("content", "values"),
    [("x\n1.5\n2\n", [1.5, 2]), ("x\n1,5\n2\n3,25\n", [1.5, 2, 3.25]), ("x\n1\n\n2\n\nSource: me\n", [1, 2])],
)
def test_one_column(read, content, values):
    assert list(read(content).column("x")) == values


@pytest.mark.parametrize("header", ["2023,2024", "010,2024", "no,2024"])
@pytest.mark.parametrize("title", ["", "Yearly figures\n"])
def test_names_that_are_numbers(read, title, header):
    assert list(read(f"{title}{header},2025\n1,2,1\n3,4,1\n5,7,2\n").column("2024")) == [2, 4, 7]


@pytest.mark.parametrize("title", ["Sales report,2024\n", "Station,Oslo\n\n"])
def test_names_that_are_units(read, title):
    assert read(title + "year,count\n1,2\n3,4\n5,7\n").names == ["year", "count"]


def test_workings_below_the_table(read):
    assert list(read("x,y\n1,2\n3,4\n5,7\n\nslope,1.25\nintercept,0.3\n").column("y")) == [2, 4, 7]


def test_a_large_file_that_changes_is_refused(read, monkeypatch, tmp_path):
    monkeypatch.setattr("regression.data.delimited._MOST_HELD_BYTES", 1)
    table = read(CLEAN)
    (tmp_path / "t.csv").write_text(CLEAN + ROWS)
    with pytest.raises(InputError, match="changed"):
        table.text("g")


def test_hash_can_be_a_name_and_start_a_label(read):
    table = read("#,x,y\n#a,1,2\n#b,3,4\n#c,5,7\n")
    assert list(table.column("#")) == ["#a", "#b", "#c"]


def test_a_title_with_a_colon_is_data(read):
    assert len(read("film,x\nJaws,1\nUp,2\nCars,4\nAlien: Covenant,5\n")) == 4


def test_rows_of_missing_values_are_rows(read):
    assert len(read("x,y\nNA,NA\n1,2\n3,4\nNA,NA\n")) == 4


def test_options(read):
    text = 'an "odd\nx:y\nč:ř\nx:č\n1:2\n3:4\n'.encode("cp1250")
    table = read(text, skip=3, separator=":", encoding="cp1250")
    assert table.names == ["x", "č"]
    assert list(table.rows) == [5, 6]


@pytest.mark.parametrize("option", ["encoding", "separator", "decimal", "sheet"])
def test_bad_options(read, option):
    with pytest.raises(InputError, match=option):
        read(CLEAN, **{option: "nonsense"})


def test_an_oddity_far_down(read, monkeypatch):
    monkeypatch.setattr("regression.data.delimited._BLOCK_BYTES", 1)
    monkeypatch.setattr("regression.data.delimited._MOST_HELD_BYTES", 1)
    top = "id,g,x,y\n" + "".join(f'{row:05},"a\nb",{row},0.5\n' for row in range(30_000))
    table = read(top + 'id,g,x,y\nA1,TRUE,"1,000",n/a\nTotal,,449986000,15000\n')
    assert len(table) == 30_001
    assert table.column("x").sum() == 449_986_000
    assert list(table.column("g").cat.categories) == ["a b", "TRUE"]
    assert table.text("id")[7] == "00007"
    assert table.reading(["y"]).columns[0].missing_marks == ("n/a",)
    with pytest.raises(InputError, match=r"t\.csv:60002: .* 5 cells"):
        read(top + "1,a,2,3,4\n1,a,2\n1,a,2,3\n")


def test_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr("regression.data.files.FREELY_UNPACKED", 2**20)
    with pytest.raises(InputError, match="unpacked size is over the limit of 1 MB"):
        read(gzip.compress(b"x,y\n" + b"1,2\n" * 2**20))


@pytest.mark.parametrize(("gap", "line"), [("", 5), ("\n", 6)])
def test_a_blank_line_among_the_rows_does_not_make_a_note_of_the_last(read, gap, line):
    with pytest.raises(InputError, match=rf't\.csv:{line}: .*"about nine"'):
        read(f"x\n1.5\n{gap}2.5\n4.5\nabout nine\n").column("x")
