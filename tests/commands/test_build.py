import json
import sys

import pytest

from regression import __version__, lm
from regression.cli import progress


def test_a_build_says_what_it_made_and_where(project, lmsite):
    project.write_analyses(growth="")
    project.write_post("Text")
    status, said, _ = lmsite()
    assert status == 0 and said.startswith("Built 1 report and 1 post in ") and "1 model fitted" in said
    assert said.count("site.url") == 1 and (project.site / "index.html").as_uri() in said
    assert "nothing had changed" in lmsite("build")[1]
    assert "site.url" not in lmsite("--url", "https://example.org")[1]


def test_all_mistakes_come_in_one_run_and_the_site_is_kept(project, lmsite):
    project.write_analyses(growth="")
    lmsite()
    before = project.files()
    project.write_analyses(site="{titel: A}", growth="weights: dya", other="level: 2")
    project.write_post("$x^$", "a")
    project.write_post("{{< value other n >}}", "b", dat="today")
    status, _, errors = lmsite()
    places = sorted(line.partition(": ")[0] for line in errors.splitlines())
    assert places == ["config.yaml:1", "config.yaml:3", "config.yaml:4", "content/posts/a.md:3", "content/posts/b.md:2"]
    assert status == 1 and project.files() == before


def test_summary_prints_text_or_json_and_builds_nothing(project, lmsite):
    project.write_analyses(growth="")
    fit = lm("height ~ day", project.root / "content/data/plants.csv")
    assert lmsite("summary", "growth")[1].strip() == fit.summary().strip()
    assert json.loads(lmsite("--config", ".", "summary", "growth", "--json")[1]) == fit.to_dict()
    assert not project.site.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summary", "grwth"], 'Did you mean "growth"?'),
        (["sumary"], 'Did you mean "summary"?'),
        (["--config", "other.yaml", "summary", "growth"], "other.yaml: There is no such file"),
        (["--jobs", "0"], "1 or more"),
        (["--url", "example.org"], "https://"),
        (["--out", "config.yaml/site"], "config.yaml"),
    ],
)
def test_a_wrong_argument_is_named(project, lmsite, arguments, message):
    project.write_analyses(growth="page: false")
    status, _, errors = lmsite(*arguments)
    assert status != 0 and message in errors


def test_help_and_version(lmsite):
    assert lmsite("--version")[:2] == (0, f"lmsite {__version__}\n")
    assert all(word in lmsite("--help")[1] for word in ("summary", "--strict", "--drafts"))


@pytest.mark.parametrize("in_terminal", [True, False])
def test_a_long_build_shows_its_progress(capsys, monkeypatch, in_terminal):
    clock = iter([0, 0.1, 10, 10])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: in_terminal)
    with progress.progress_shown() as show:
        show(1, 9)
        assert capsys.readouterr().err == ""
        show(2, 9)
    shown = capsys.readouterr().err
    assert "2 of 9" in shown and ("\r" in shown) == in_terminal
