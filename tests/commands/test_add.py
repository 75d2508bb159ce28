import os
import subprocess

import pytest

from regression.render.markup import plain_text

MODEL = ("--x", "day", "--y", "height")


@pytest.fixture
def outside(project, tmp_path_factory):
    """A data file that is not in the project."""
    file = tmp_path_factory.mktemp("downloads") / "plants.csv"
    project.write_data(name=file)
    return file


def test_it_appends_and_prints_the_finding_of_the_report(project, lmsite):
    project.write_data()
    project.write("config.yaml", "site:\n  title: Mine # keep\n")
    status, said, _ = lmsite("add", "plants", *MODEL)
    entry = "  height-by-day:\n    dataset: content/data/plants.csv\n    x: day\n    y: height\n"
    assert status == 0 and project.config.read_text() == f"site:\n  title: Mine # keep\n\nanalyses:\n{entry}"
    assert project.build().analysed == 0
    title, finding, *_ = said.split("\n\n")
    report = plain_text(project.read("reports/height-by-day/index.html"))
    assert title == "How does height vary with day?" and "1.990" in finding
    assert "".join(finding.split()) in "".join(report.split())


def test_without_columns_it_lists_them(project, lmsite):
    project.write("mixed.csv", "when,size,kind,bad\n2024-01-02,1.5,a,1\n2024-03-04,,b,2\n2024-02-01,3,a,inf\n")
    status, said, _ = lmsite("add", "mixed.csv")
    rows = [" ".join(line.split()) for line in said.splitlines()]
    assert rows[3:6] == ["when date 0 2024-01-02 to 2024-03-04", "size number 1 1.5 to 3", "kind text 0 a, b"]
    assert status == 0 and rows[6].startswith("bad unreadable mixed.csv:4") and project.config.read_text() == ""


def test_ids_are_unique_and_a_repeat_adds_nothing(project, lmsite):
    project.write_analyses(**{"Height-by-day": "level: 0.9"})
    assert 'Added "height-by-day-2"' in lmsite("add", "plants", *MODEL)[1]
    before = project.config.read_text()
    assert 'already, as "height-by-day-2"' in lmsite("add", "plants", *MODEL)[1]
    assert project.config.read_text() == before
    assert 'Added "log-height-by-day"' in lmsite("add", "plants", "--formula", "log(height) ~ day")[1]
    assert project.build().documents["report"] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--x", "dya", "--y", "height"], 'Did you mean "day"?'),
        (["--x", "day"], "both --x and --y"),
        ([*MODEL, "--formula", "height ~ day"], "either"),
        (["--formula", "height ~ lg(day)"], "lg"),
        (["--x", "day", "--y", "keeper"], "keeper"),
        ([*MODEL, "--group", "bed"], 'no column "bed"'),
        ([*MODEL, "--id", "GROWTH"], "is taken"),
        ([*MODEL, "--id", "../up"], "cannot be an id"),
    ],
)
def test_a_mistake_changes_nothing(project, lmsite, outside, arguments, message):
    project.write_analyses(growth="")
    before = project.config.read_bytes(), project.files("content")
    status, _, errors = lmsite("add", outside, *arguments)
    assert status == 1 and message in errors
    assert (project.config.read_bytes(), project.files("content")) == before


def test_a_broken_config_is_reported_and_left(project, lmsite):
    project.write_data()
    project.write("config.yaml", "analyses: [\n")
    assert lmsite("add", "plants", *MODEL)[2].startswith("config.yaml:")
    assert project.config.read_text() == "analyses: [\n"


def test_a_full_disk_leaves_the_project_as_it_was(project, lmsite, outside, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in lmsite("add", outside, *MODEL)[2]
    assert {name: text for name, text in project.files(".").items() if ".lmsite" not in name} == {"config.yaml": b""}


def test_a_file_from_outside_is_copied_once_and_overwrites_nothing(project, lmsite, outside):
    project.write_data(slope=-1, name="content/data/plants.txt")
    project.write("config.yaml", "analyses:\n  old: {dataset: plants, x: day, y: height}\n")
    assert "content/data/plants-2.csv" in lmsite("add", outside, *MODEL)[1]
    lmsite("add", outside, "--x", "height", "--y", "day")
    assert sorted(project.files("content/data")) == ["plants-2.csv", "plants.txt"]
    outside.unlink()
    assert project.build().documents["report"] == 3


def test_it_makes_a_config_and_keeps_how_the_file_is_read(project, lmsite):
    project.config.unlink()
    project.write("a b.csv", "no;yes: %\n1,234;2\n2,345;4\n3,456;5\n4,567;9\n5,678;-999\n")
    said = lmsite("add", "a b.csv", "--x", "no", "--y", "yes: %", "--decimal", ",", "--missing", "-999", "--id", "a")[1]
    assert "a new config.yaml" in said
    assert "1.9802" in lmsite("summary", "a")[1]


def test_two_at_once_both_arrive(project):
    project.write_data()
    commands = [project.command("add", "plants", *MODEL, "--id", name) for name in ("one", "two")]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0, 0]
    assert project.build().project.analyses.keys() == {"one", "two"}
