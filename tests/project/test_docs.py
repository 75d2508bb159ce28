"""Runs the examples in docs/config.md and docs/site.md."""

import re
import shutil
from pathlib import Path

from regression.project.convert import keys_of
from regression.project.specs import AnalysisSpec, SiteSpec

ROOT = Path(__file__).parents[2]
CONFIG, SITE = ((ROOT / "docs" / name).read_text("utf-8") for name in ("config.md", "site.md"))


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_tables_list_exactly_the_keys():
    assert re.findall(r"^\| `(\w+)` ", CONFIG, re.MULTILINE) == [*keys_of(SiteSpec), *keys_of(AnalysisSpec)]


def test_the_examples_build(project):
    shutil.copytree(ROOT / "content/data", project.root / "content/data")
    project.write("config.yaml", example(CONFIG, "yaml"))
    project.write("content/about.md", "## Team")
    project.write("content/images/leaf.svg", "<svg/>")
    project.write("templates/assets/custom.css", example(SITE, "css"))
    project.write("templates/document.html", example(SITE, "jinja"))
    project.write_post(example(SITE, "markdown"))
    project.build(strict=True)
    assert "Questions about “What costs a car its mileage?”" in project.read("reports/fuel/index.html")
    assert "Palatino" in project.read("404.html")
