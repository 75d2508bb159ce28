"""Whole articles: every shape of model, the page's weight, and what it gives away."""

import gzip
import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from articles import Report, number, varied_table

FORMULAS = [
    *("y ~ 1", "y ~ x", "y ~ 0 + x", "log(y) ~ log(x)", "sqrt(y) ~ I(1 / x)", "y ~ poly(x, 3)", "y ~ day", "day ~ x"),
    *("y ~ soil", "y ~ 0 + soil", "y ~ soil * shaded", "y ~ cut(x, 4)", "y ~ x * soil", "y ~ poly(x, 2) * shaded"),
    *("y ~ x * z", "y ~ x * z * soil", "y ~ I(x * z)", "y ~ x + offset(z)", "y ~ offset(z)", "shaded ~ x", "y ~ ."),
    *("y ~ I(x > 10) + z", "y ~ x + I(2 * x)", "y ~ soil:shaded", 'y ~ I(soil == "clay" & x > 5)'),
]


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("rows", [7, 90])
@pytest.mark.filterwarnings("error")
def test_every_shape_of_model_makes_a_sound_page(project, formula, rows):
    report = Report(project, varied_table(rows), formula=formula, weights="w", order="day", group="shaded")
    assert not re.findall(r"\b(?:nan|NaN|inf|None)\b|[{}]|\w [,.] |\(\)", report.text())
    assert report.text("finding").count(".") > 2
    for figure in report.page.select("figure"):
        assert re.match(r"Figure \d+\. \S", " ".join(figure.figcaption.get_text().split()))
        for svg in figure.select("svg"):
            assert len(svg["aria-label"]) > 15 and svg.select(".points *, .bars *, .estimates *")
        download = (report.folder / figure.select_one(".download")["href"]).read_text("utf-8")
        assert ElementTree.fromstring(download).tag.endswith("svg") and not re.search(r"\b(nan|inf)\b", download)


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        (1150, {"x": "x"}),
        (800, {"x": "x", "group": "soil", "order": "day", "predict": [{"x": 3}]}),
        (520, {"x": ["x", "z", "day", "w"], "order": "day"}),
        (650, {"x": "x", "row_label": "id"}),
        (60_000, {"x": ["x", "z", "day", "soil"], "order": "day", "group": "shaded"}),
    ],
)
def test_a_page_stays_light_at_any_size(project, rows, keys):
    random = np.random.default_rng(0)
    table = varied_table(rows).assign(id=[random.bytes(16).hex() for _ in range(rows)], x=random.normal(size=rows))
    report = Report(project, table, y="y", **keys)
    loads = [
        report.folder / (tag.get("href") or tag["src"]) for tag in report.page.select("link[rel=stylesheet], [src]")
    ]
    assert sum(len(gzip.compress(path.read_bytes())) for path in [report.folder / "index.html", *loads]) < 100_000
    assert ("too many to draw one by one" in report.text("finding")) == bool(report.page.select(".density"))
    assert f"rows used {rows:,}" in report.text("finding")


def test_a_large_table_gives_away_only_its_notable_rows(project):
    report = Report(
        project, varied_table(5000).assign(who=lambda t: "p" + t.index.astype(str)), x="x", y="y", row_label="who"
    )
    columns = json.loads(report.page.select_one("script[data-rows-of]").string)["columns"]
    assert len(columns[0][1].split("\t")) == len(report.page.select("#fig-fit-fit .points circle")) <= 25


def test_the_table_is_published_only_when_asked(project):
    assert not list(Report(project, varied_table(), x="x", y="y").folder.glob("*.csv"))
    report = Report(project, varied_table(), x="x", y="y", publish_data=True)
    assert sorted(pd.read_csv(report.folder / "table.csv")) == ["x", "y"] and 'href="./table.csv"' in report.html


def test_names_levels_and_labels_stay_text(project):
    attack = "</script><b id=\"x\" onload='y'>$\\frac{{7*7}}$ &amp; \x01"
    table = varied_table(30)
    table = table.assign(soil=attack + table.soil, who=attack).rename(columns={"x": attack + "x"})
    keys = {"labels": {"y": attack[:-1]}, "units": {"y": attack[:-1]}, "group": "soil", "row_label": "who"}
    report = Report(project, table, x=[attack + "x", "soil"], y="y", **keys)
    assert not report.page.select("b, [onload]") and attack[:-2] in report.text("finding")
    assert json.loads(report.page.select_one("script[data-rows-of]").string)["columns"][1][0].startswith("</script><b")
    for path in report.folder.glob("*.svg"):
        assert not [
            each for each in ElementTree.parse(path).iter() if each.tag.endswith("}b") or "onload" in each.attrib
        ]


def test_sections_are_picked_and_ordered_and_brief_drops_the_teaching(project):
    keys = {"x": "x", "y": "y", "sections": ["assumptions", "finding", "groups"]}
    full = Report(project, varied_table(), **keys)
    assert [heading["id"] for heading in full.page.select("section > h2")] == ["assumptions", "finding"]
    brief = Report(project, varied_table(), style="brief", **keys)
    assert "spell LINE" in full.text() and "spell LINE" not in brief.text()
    assert len(brief.page.select("h3 .verdict")) == 5


@pytest.mark.parametrize("seed", range(5))
def test_the_sums_add_up_as_printed(project, seed):
    report = Report(project, varied_table(seed=seed), formula="y ~ x + z + soil", sections=["sums-of-squares"])
    total, model, residual = (number(each.string) for each in report.page.select("munder mn"))
    assert total == pytest.approx(model + residual, abs=1e-9)
    *_, left, whole = (number(row.select("td")[1].string) for row in report.page.select("tbody tr, tfoot tr"))
    assert (left, whole) == (residual, total)
