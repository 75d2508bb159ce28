"""The examples of docs/article.md and the README."""

import re
from pathlib import Path

from articles import Report, varied_table

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_a_section_can_be_replaced_or_added_to(project):
    replacement, addition = blocks("docs/article.md", "jinja")
    project.write("templates/article/sections/data.html", replacement)
    project.write("templates/article/sections/finding.html", addition)
    report = Report(project, varied_table(), x="x", y="y")
    assert report.text("data").startswith("Our sample We measured y in 90 plants. The variables")
    assert re.fullmatch(
        r"The answer .*where x is 10 higher.* Bring one objection to class\.", report.text("finding"), re.I
    )


def test_the_readmes_three_keys_make_an_article(project):
    project.write("content/data/cars.csv", "speed,distance\n4,2\n7,13\n12,24\n15,41\n20,52\n24,93\n")
    (keys,) = blocks("README.md", "yaml")
    project.config.write_text(f"analyses:\n{keys}")
    project.build()
    assert "How does distance vary with speed?" in project.read("reports/stopping/index.html")
