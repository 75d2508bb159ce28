"""The figures as a reader drives them."""

import json

import numpy as np
import pandas as pd
import pytest
from articles import Report, number, varied_table
from browsing import DESKTOP, PHONE


@pytest.fixture
def report(project):
    table = varied_table(200).assign(plot=lambda table: "plot " + table.index.astype(str))
    return Report(project, table, x="x", y="y", weights="w", row_label="plot", group="soil").folder / "index.html"


def figure(page, kind):
    found = page.locator(f"figure[data-kind={kind}]")
    found.scroll_into_view_if_needed()
    return found


def sums(squares):
    return [number(text) for text in squares.locator("output").all_text_contents()]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_no_dragged_line_beats_the_best_one_and_the_sums_are_of_the_points_shown(visit, report):
    page = visit(report)
    squares = figure(page, "least-squares")
    facts = json.loads(squares.get_attribute("data-facts"))
    least = np.polyfit(facts["x"], facts["y"], 1, w=np.sqrt(facts["weights"]), full=True)[1][0]
    assert len(facts["x"]) == squares.locator(".points circle").count() == 30
    assert "a sample of 30 rows" in squares.inner_text()
    assert sums(squares)[0] > sums(squares)[1] == pytest.approx(least, rel=1e-3)

    squares.get_by_role("button", name="Best line").click()
    assert sums(squares)[0] == sums(squares)[1]
    x, y = centre(squares.locator(".handle").last)
    page.mouse.move(x, y)
    page.mouse.down()
    seen = []
    for drop in (-90, -30, 25, 80):
        page.mouse.move(x, y + drop)
        seen.append(sums(squares)[0])
    assert seen[0] > seen[1] > least < seen[2] < seen[3]


def test_the_keyboard_moves_the_line_and_play_sweeps_it(visit, report):
    page = visit(report)
    squares = figure(page, "least-squares")
    before = sums(squares)[0]
    squares.get_by_label("Left end").press("PageUp")
    moved = sums(squares)[0]
    assert moved != before
    squares.get_by_role("button", name="Play").click()
    squares.get_by_role("button", name="Stop").click()
    assert sums(squares)[0] != moved


@pytest.mark.parametrize("r", [-1, -0.4, 0, 0.85])
def test_r_on_screen_is_that_of_the_points_drawn(visit, report, r):
    cloud = figure(visit(report), "correlation")
    cloud.get_by_label("Correlation", exact=True).fill(str(r))
    x, down = np.array(
        cloud.locator(".points circle").evaluate_all("all => all.map(c => [c.cx.baseVal.value, c.cy.baseVal.value])")
    ).T
    assert (
        number(cloud.locator("output").first.inner_text()) == r == pytest.approx(np.corrcoef(x, -down)[0, 1], abs=0.005)
    )
    regression, sd_line = (
        cloud.locator(f".{mark} path").last.evaluate("p => p.getBBox().height") for mark in ("line", "rival")
    )
    assert regression / sd_line == pytest.approx(abs(r), abs=0.005)


def test_hovering_names_a_row_and_lights_it_in_the_other_plots(visit, report):
    page = visit(report)
    table = varied_table(200)
    row = int(table.y.idxmax())
    page.mouse.move(*centre(figure(page, "fit").locator(".points circle").nth(row)))
    tooltip = page.locator("figure[data-kind=fit] .tooltip").inner_text()
    assert tooltip.startswith(f"plot {row}\nx: {table.x[row]:g}\ny: {table.y[row]:g}\n")
    for kind in ("residuals-fitted", "qq", "leverage"):
        other = page.locator(f"figure[data-kind={kind}]")
        assert centre(other.locator(".lit")) == pytest.approx(centre(other.locator(".points circle").nth(row)), abs=0.5)
    lit, top = (page.locator(f"figure[data-kind=groups] {part}").bounding_box() for part in (".lit", ".points.g1"))
    assert lit["y"] < top["y"] < lit["y"] + lit["height"]


def test_a_tap_and_the_arrow_keys_reach_points(visit, report):
    page = visit(report, viewport=PHONE, has_touch=True)
    scatter, table = figure(page, "fit"), varied_table(200)
    page.touchscreen.tap(*centre(scatter.locator(".points circle").nth(int(table.y.idxmin()))))
    assert scatter.locator(".tooltip").inner_text().startswith(f"plot {table.y.idxmin()}\n")
    scatter.locator(".panel").press("End")
    last = scatter.locator(".tooltip").inner_text()
    assert number(last.split("\n")[1][3:]) == pytest.approx(table.x.max(), abs=0.05)
    page.keyboard.press("ArrowLeft")
    assert scatter.locator(".tooltip").inner_text() != last
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_number_of_the_summary_explains_itself(visit, report):
    page = visit(report)
    page.locator("[data-role=std_error]").last.hover()
    assert page.locator(".explanation").inner_text().startswith("Standard error (x): ")
    page.locator("[data-role=sigma]").press("ArrowRight")
    assert page.locator(".explanation").inner_text().startswith("Degrees of freedom: 198.")


def test_without_scripts_each_interactive_is_a_still(visit, report):
    page = visit(report, java_script_enabled=False)
    squares = page.locator("figure[data-kind=least-squares]")
    assert sums(squares) == pytest.approx(sums(figure(visit(report), "least-squares")), rel=1e-3)
    assert (
        squares.locator(".squares path").is_visible()
        and page.locator("figure[data-kind=correlation] .points").is_visible()
    )
    assert not page.locator(".controls:visible, .needs-script:visible").count()


CLASHES = """() => [...document.querySelectorAll("svg.plot")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(svg).fontSize) * svg.getScreenCTM().a;
  const texts = [...svg.querySelectorAll("text")].map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    return { words: text.textContent, left, right, top: middle - size / 2.2, bottom: middle + size / 2.2 };
  });
  const outside = (a) =>
    a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1;
  const touch = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return texts.filter((a) => size < 11 || outside(a) || texts.some((b) => touch(a, b))).map((a) => a.words);
})"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
@pytest.mark.parametrize("predictors", [["長い名前" * 9], ["level"], ["長い名前" * 9, "level", "day"]])
def test_labels_are_legible_and_neither_collide_nor_clip(visit, project, viewport, predictors):
    table = varied_table(120)
    levels = pd.Series(np.resize([f"Очень длинное название WWW {number}" for number in range(20)], 120))
    response = "How satisfied were you, all in all, with the canteen's offer in the last quarter of the year?"
    table = table.assign(level=levels, **{"長い名前" * 9: 1e6 + table.x, response: -1e-7 * table.y})
    report = Report(project, table, x=predictors, y=response, group="level", order="day")
    page = visit(report.folder / "index.html", viewport=viewport)
    assert page.locator("svg.plot text").count() > 50
    assert page.evaluate(CLASHES) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
