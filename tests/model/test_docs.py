"""The examples in the pages on formulas and on Python are run."""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from regression import lm

ROOT = Path(__file__).parents[2]
FORMULAS = re.findall(r"`(mpg ~ [^`]+|\w+\(mpg\) ~ [^`]+)`", (ROOT / "docs/formulas.md").read_text("utf-8"))


def test_the_python_page(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text("utf-8").replace("\n```", "\n\n```")
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert attempted and not failed


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_formulas_page(formula):
    assert lm(formula, ROOT / "content/data/mtcars.csv").fit.n == 32


def test_the_r_calls_in_the_methods_page(tmp_path):
    packages = "library(lmtest); library(sandwich); library(car)"
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", packages], capture_output=True).returncode:
        pytest.skip("needs R with lmtest, sandwich and car")
    calls = re.findall(r"```r\n(.*?)```", (ROOT / "docs/methods.md").read_text("utf-8"), re.DOTALL)
    setting = "y <- mtcars$mpg; x <- mtcars$hp; time <- 1:32; fit <- lm(y ~ x)"
    (tmp_path / "calls.R").write_text("\n".join([setting, *calls]))
    printed = subprocess.run(["Rscript", tmp_path / "calls.R"], capture_output=True, text=True, check=True).stdout
    checks = lm("mpg ~ hp", pd.read_csv(ROOT / "content/data/mtcars.csv").assign(time=range(32)), order="time").checks
    numbers = [float(number) for number in re.findall(r"\d+\.\d+", printed)]
    for name in ("linearity", "independence", "normality", "equal_variance"):
        assert pytest.approx(checks[name].statistic, rel=1e-4) in numbers
