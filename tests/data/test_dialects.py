"""Random tables, saved in random dialects, give the fit of the table itself."""

import csv
import gzip
import io
import random

import numpy as np
import pandas as pd
import pytest

from regression import InputError, lm

LEVELS = ["None", "Süd", "a, b", 'say "hi"', "x;y", "Average", "New York", "N"]


def random_table(draw):
    rows = draw.randint(8, 40)
    levels = draw.sample(LEVELS, 3)
    frame = pd.DataFrame(
        {
            "group": [levels[row % 3] for row in range(rows)],
            "day": pd.Timestamp("2023-01-25") + pd.to_timedelta([0, *draw.sample(range(1, 900), rows - 1)], "D"),
            "x": [round(draw.gauss(0, 30), 2) for _ in range(rows)],
            "y": [round(draw.uniform(-2000, 90_000), 2) for _ in range(rows)],
        }
    )
    if draw.random() < 0.5:
        frame.loc[draw.randrange(rows), "x"] = np.nan
    return frame[draw.sample(list(frame), 4)]


def save(frame, draw):
    decimal, thousands = draw.choice([(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\xa0")])
    money, negative = draw.choice(["{}", "${}", "{} €", "{}%"]), draw.choice(["-{}", "({})"])
    missing, pad = draw.choice(["", "NA", "n/a", "#N/A", "-"]), draw.choice(["", " "])
    day = draw.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"])

    def number(value, form="{}"):
        if np.isnan(value):
            return missing
        text = form.format(f"{abs(value):,.2f}".translate({ord(","): thousands, ord("."): decimal}))
        return negative.format(text) if value < 0 else text

    spell = {"group": str, "day": lambda value: value.strftime(day), "x": number, "y": lambda y: number(y, money)}
    header = [draw.choice([str, str.upper])(name) for name in frame]
    rows = [[pad + spell[name](row[name]) for name in frame] for _, row in frame.iterrows()]
    extras = [[], [""] * 4, header]
    for extra in draw.sample(extras, draw.randint(0, 3)):
        rows.insert(draw.randint(1, len(rows)), extra)
    if draw.random() < 0.3:
        rows.insert(0, [{"x": "cm", "y": "(each)"}.get(name, "") for name in frame])
    if draw.random() < 0.5:
        total = {"group": draw.choice(["Total", "Summe", ""]), "x": number(frame.x.sum()), "day": ""}
        rows.append([total.get(name, number(frame.y.sum(), money)) for name in frame])
    above = draw.choice([[], [["Figures, by day"], []], [["# exported"]], [["Year", "2024"], ["By", "us"], []]])
    below = draw.choice([[], [[], ["Source: a survey"]], [["Figures are provisional"]]])
    rows = [*above, header, *rows, *below]
    if draw.random() < 0.5:
        margin = [""] * draw.randint(0, 1)
        rows = [margin + row + [""] * (5 - len(row)) for row in rows]
    file = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    line_end = draw.choice(["\n", "\r\n", "\r"])
    csv.writer(file, delimiter=draw.choice(",;\t|"), lineterminator=line_end, quoting=quoting).writerows(rows)
    data = file.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return gzip.compress(data) if draw.random() < 0.2 else data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [*range(150), 679, 2163])
def test_same_fit(read, seed):
    draw = random.Random(seed)
    frame = random_table(draw)
    table = read(save(frame, draw))
    saved = pd.DataFrame({name: table.column(name) for name in frame})
    pd.testing.assert_frame_equal(saved.astype({"group": str}), frame, check_dtype=False, rtol=1e-14)
    if seed % 10 == 0:
        fits = (lm("y ~ x + day + group", data).to_dict() for data in (table, frame))
        got, expected = ([term["estimate"] for term in fit["coefficients"]] for fit in fits)
        assert got == pytest.approx(expected, rel=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_any_text_gives_a_table_or_a_message(read, seed):
    draw = random.Random(seed)
    pieces = [*',,,;;\t |"\n\n\n\r#-.%$(\\é\ufeff', "1", "2.5", "1,234", "x", "Total", "Mean", "NA", "1/2/24", "TRUE"]
    for _ in range(25):
        start = draw.choice(["", "x,y\n", "g,x,y\na,1,2\nb,3,4\n"])
        try:
            table = read(start + "".join(draw.choices(pieces, k=draw.randint(0, 25))))
            for name in table.names:
                assert len(table.text(name)) == len(table.rows) == len(table.column(name))
        except InputError as error:
            assert "t.csv" in str(error)
