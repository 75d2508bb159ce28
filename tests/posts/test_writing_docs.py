"""Builds the examples in docs/writing.md, and holds its lists to what a post can use."""

import re
from pathlib import Path

import pytest
from articles import varied_table

from regression.analysis import analyse_all
from regression.errors import InputError, Mistakes
from regression.project.config import read_config
from regression.project.convert import keys_of
from regression.project.specs import PostSpec
from regression.render.article.shortcodes import SHORTCODES
from regression.render.article.values import values_of
from regression.render.markup import plain_text

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/writing.md").read_text("utf-8")


def first_cells(heading):
    """The names in the first column of the table whose first heading this is."""
    table = re.search(rf"^\| {heading} \|.*?\n\n", PAGE + "\n", re.MULTILINE | re.DOTALL)[0]
    return [name for row in table.splitlines()[2:-1] for name in re.findall(r"`(.*?)`", row.split("|")[1])]


def test_each_shortcode_gives_the_result_shown(example):
    shown = dict(re.findall(r"^\| `(\{\{<.*?>\}\})` \| (.*?) \|", PAGE, re.MULTILINE))
    assert {shortcode.split()[1] for shortcode in shown} == set(SHORTCODES)
    for shortcode, html in example.results(list(shown)).items():
        if shortcode.split()[1] == "value":
            assert plain_text(html) == shown[shortcode]
        else:
            assert shown[shortcode].replace(" ", "") in plain_text(html).replace(" ", "")


def test_the_markdown_examples_build(example):
    (example.root / "content/posts/iris.svg").write_text("<svg/>")
    link = re.search(r"`(\[the data\].*?)`", PAGE)[1]
    blocks = re.findall(r"```markdown\n(.*?)```", PAGE, re.DOTALL)
    page = example.write("\n".join([*blocks, "{{< code petals >}}\n", link]))
    article, deck = plain_text(str(page.article)), plain_text(str(example.page("posts/trial/slides")))
    assert "2.23 cm longer, as Figure 1 shows" in article and "All 150 flowers" in deck
    assert "not in the slides" in article and "not in the slides" not in deck
    assert all(page.select(part) for part in ("#method", ".callout-warning", "#fig-iris", "#fn1", "math[display]"))
    assert (example.root / "site/posts/trial/iris.csv").exists()


def test_the_lists_are_complete():
    assert first_cells("Key") == list(keys_of(PostSpec))
    assert first_cells("Shortcode") == [*SHORTCODES, "ref", "slide"]
    for heading in ("Figure", "Table"):
        templates = (ROOT / f"templates/article/{heading.lower()}s").glob("*.html")
        assert sorted(first_cells(heading)) == sorted(path.stem for path in templates)


def test_the_names_of_values_are_exactly_those_listed(project):
    project.write_analyses(line="group: day > 5, predict: {day: 3}, compare: 'height ~ poly(day, 2)'")
    with project.config.open("a") as config:
        config.write("  factor: {dataset: sites, formula: y ~ soil * x + z, group: x > 15}\n")
    varied_table().to_csv(project.root / "content/data/sites.csv", index=False)
    specs = read_config(project.config, Mistakes()).analyses.values()
    names = {name for spec in specs for analysis in analyse_all([spec], card=False) for name in values_of(analysis)}

    patterns = [re.sub("[A-Z]+", ".+", re.escape(name)) for name in first_cells("Names")]
    names = {re.sub(r"\.(low|high|half_width)$", "", name) for name in names}
    assert [name for name in names if not any(re.fullmatch(pattern, name) for pattern in patterns)] == []
    assert [pattern for pattern in patterns if not any(re.fullmatch(pattern, name) for name in names)] == []


@pytest.mark.parametrize(
    ("part", "start", "end"),
    [
        ("call", "Call: lm(", "data = airquality)"),
        ("residuals", "Residuals: Min", "90.000"),
        ("coefficients", "Coefficients: Estimate", "' ' 1"),
        ("fit", "Residual standard error: 26.47", "p-value: 9.272e-13"),
    ],
)
def test_a_part_of_the_summary_is_whole_and_alone(example, part, start, end):
    [text] = map(plain_text, example.results([f"{{{{< summary ozone {part} >}}}}"]).values())
    assert text.startswith(start) and text.endswith(end)


def test_a_figure_can_lose_its_flag_or_all_but_one_panel(example):
    wanted = ("horsepower fit", "horsepower fit flag=false", "wine sums-of-squares", "wine sums-of-squares panel=2")
    flagged, plain, both, second = example.results([f"{{{{< figure {each} >}}}}" for each in wanted]).values()
    assert "Maserati" in flagged and "Maserati" not in plain
    assert (both.count("<svg"), second.count("<svg")) == (2, 1) and "7.40" in second and "21.25" not in second
    with pytest.raises(InputError, match=r'trial\.md:1: This figure has no panel "3"'):
        example.write("{{< figure wine sums-of-squares panel=3 >}}")
