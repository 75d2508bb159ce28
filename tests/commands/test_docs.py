"""Runs the examples in docs/commands.md and docs/publishing.md."""

import re
import shlex
from pathlib import Path

import pytest

from regression.cli import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"
PAGE, PUBLISHING = ((DOCS / name).read_text("utf-8") for name in ("commands.md", "publishing.md"))


def test_the_examples_run(project, lmsite):
    project.config.unlink()
    for line in "".join(re.findall(r"```sh\n(.*?)```", PAGE + PUBLISHING, re.DOTALL)).splitlines():
        status, _, errors = lmsite(*shlex.split(line)[1:])
        assert (status, errors) == (0, ""), line
    assert "https://example.org/notes/reports/growth/" in project.read("sitemap.xml")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_documented(lmsite, command):
    options = set(re.findall(r"--[a-z-]+", lmsite(command, "--help")[1])) - {"--help"}
    assert f"`{command}" in PAGE and not options - set(re.findall(r"--[a-z-]+", PAGE + PUBLISHING))
