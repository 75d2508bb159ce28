from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from regression.errors import InputError, Mistakes
from regression.project.config import read_config

START = "analyses:\n  growth:\n    dataset: plants\n    x: day\n    y: height\n"


def read(project, text):
    project.write_data()
    project.config.write_bytes(text if isinstance(text, bytes) else text.encode())
    mistakes = Mistakes()
    config = read_config(project.config, mistakes)
    mistakes.raise_any()
    return config


def refusal(project, text):
    with pytest.raises(InputError) as raised:
        read(project, text)
    return str(raised.value).replace(f"{project.root}/", "")


@pytest.mark.parametrize("name", ["no", "y", "010", "2024", "10:00", "null", "1e3", "Head Size(cm^3)"])
def test_lookalikes_are_column_names(project, name):
    spec = read(project, START.replace("day", name).replace("height", name)).analyses["growth"]
    assert (spec.x, spec.y) == ((name,), name)


def test_each_type_is_converted_and_placed(project):
    keys = "level: 90%", "draft: Yes", "date: 2025-03-31", "tags: soil, light", "predict: {day: 010}", "title:"
    spec = read(project, START + "".join(f"    {key}\n" for key in keys)).analyses["growth"]
    assert (spec.level, spec.draft, spec.date, spec.title) == (0.9, True, date(2025, 3, 31), None)
    assert (spec.tags, spec.predict) == (("soil", "light"), ({"day": "010"},))
    assert [spec.place(key).line for key in ("", "y", "tags", "group")] == [2, 5, 9, 2]


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(project):
    assert read(project, START.replace("\n", "\r\n").encode("utf-8-sig")) == read(project, START)


def test_merged_keys_give_way_to_own_keys(project):
    text = START.replace("growth:", "growth: &shared") + "  other:\n    <<: *shared\n    x: keeper\n"
    other = read(project, text).analyses["other"]
    assert (other.x, other.y) == (("keeper",), "height")


@pytest.mark.parametrize("named", ["plants", "plants.csv", "content/data/plants.csv", r"content\data\plants.csv"])
def test_a_dataset_is_found(project, named):
    dataset = read(project, START.replace("plants", named)).analyses["growth"].dataset
    assert dataset.path == project.root / "content/data/plants.csv"


def test_a_dataset_can_say_how_it_is_read(project):
    text = START.replace("plants", "{path: plants, skip: 2, missing: -99, sheet: 2024}")
    dataset = read(project, text).analyses["growth"].dataset
    assert (dataset.skip, dataset.missing, dataset.sheet) == (2, ("-99",), "2024")


def test_a_name_that_fits_two_files_is_refused(project):
    project.write("content/data/plants.xlsx", "")
    assert 'config.yaml:3: "plants" could be "plants.csv" or "plants.xlsx"' in refusal(project, START)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (START + "    titel: A\n", 6, 'Did you mean "title"?'),
        (START + "    x: other\n", 6, '"x" is given twice. The first is on line 4'),
        (START + "\ttitle: A\n", 6, "tab"),
        (START + "    title: Note: this\n", 6, "quotes"),
        (START + "    tags: [a, b\n    title: A\n", 6, "brackets"),
        (START + "    title:A\n    draft: no\n", 6, "space after the colon"),
        (START + "    title: [a]\n", 6, "one value"),
        (START + "    title: a\x07\n", 6, "control character"),
        (START + "    draft: maybe\n", 6, "true or false"),
        (START + "    level: 95\n", 6, "0.95 or 95%"),
        (START + "    level: nan\n", 6, "between 0 and 1"),
        (START + "    date: 01/02/2025\n", 6, "year-month-day"),
        (START + "    style: breif\n", 6, 'Did you mean "brief"?'),
        (START + "    sections: [findings]\n", 6, 'Did you mean "finding"?'),
        (START + "    predict: [{day: 1,500}]\n", 6, "comma"),
        (START + "    formula: height ~ day\n", 6, "not both"),
        (START + "    compare: [grwth, nothing]\n", 6, "neither a formula nor the id"),
        (START.replace("    y: height\n", ""), 2, 'needs "y"'),
        (START.replace("plants", "plant"), 3, 'Did you mean "plants.csv"?'),
        (START.replace("plants", "{sheet: A}"), 3, 'needs a "path"'),
        (START.replace("growth", "../up"), 2, "cannot be an id"),
        (START.replace("growth", "_hidden"), 2, "cannot be an id"),
        (START + START[10:].replace("growth", "Growth"), 6, "differ only in case"),
        (START.replace("analyses", "analysis"), 1, 'Did you mean "analyses"?'),
        ("analyses:\n  - dataset: plants\n", 2, "not a list"),
        ("site:\n  accent: #a23b72\n", 2, 'accent: "#a23b72"'),
        ("site:\n  url: example.org\n", 2, "https://"),
        ("site:\n  per_page: 0\n", 2, "at least 1"),
        ("site: {}\n# café\n".encode("windows-1252"), 2, "UTF-8"),
        ("site: " + "[" * 100, 1, "levels of nesting"),
        ("site: &loop {<<: *loop}", 1, "aliases"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)), 7, "aliases"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_mistake_has_its_line_and_cause(project, text, line, cause):
    said = refusal(project, text)
    assert said.startswith(f"config.yaml:{line}: ") and cause in said and "\n" not in said


def test_compare_takes_the_formula_of_another_analysis(project):
    text = START + "    compare: [other, height ~ 1]\n  other: {dataset: plants.csv, x: [day, day two], y: height}\n"
    assert read(project, text).analyses["growth"].compare == ("height ~ day + `day two`", "height ~ 1")
    assert '"subset"' in refusal(project, text.replace("y: height}", "y: height, subset: day > 2}"))


PIECES = [*START.splitlines(keepends=True), *"[]{}:,&*!|>'\"#-? \n\t", "<<", "site", "dataset", "predict", "---", "a"]


@settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_project_or_a_located_message(project, text):
    try:
        assert read(project, text).config == project.config
    except InputError as error:
        assert error.args and all(message.startswith(f"{project.config}:") for message in error.args)
