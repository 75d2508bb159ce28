"""Generated models over R's own data sets, held against what r/record.R recorded. R_ANSWERS names another folder."""

import json
import os
import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regression import lm
from regression.data import open_table

FOLDER = Path(os.environ.get("R_ANSWERS", Path(__file__).parent / "r"))
CASES = [json.loads(line) for line in (FOLDER / "answers.jsonl").read_text("utf-8").splitlines()]


@cache
def table(name):
    return open_table(FOLDER / f"{name}.csv")


def fitted(case, formula=None):
    return lm(formula or case["formula"], table(case["data"]), weights=case["weights"], subset=case["subset"])


def assert_close(ours, theirs, floor=0.0):
    if theirs is not None:
        np.testing.assert_allclose(np.asarray(ours, float), np.array(theirs, float), rtol=2e-6, atol=floor)


def without_offset_lines(text):
    """R 4.2 counts an offset as explained variation. Later versions do not, and nor do we."""
    return re.sub(r"Multiple R-squared.*\n.*\n", "", text) if "offset(" in text else text


each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['data']}: {case['formula']}")


@each_case
def test_printed_text(case):
    model = fitted(case)
    if case["summary"]:
        assert without_offset_lines(model.summary()) == without_offset_lines(case["summary"])
    if case["anova"]:
        assert model.anova() == case["anova"]
    if case["smaller"] and case["smaller"]["anova"]:
        assert fitted(case, case["smaller"]["formula"]).anova(model) == case["smaller"]["anova"]


@each_case
def test_numbers(case):
    model = fitted(case)
    fit, results = model.fit, model.to_dict()
    kept = fit.solution.kept
    assert list(fit.names) == case["terms"]
    assert_close(fit.estimates / fit.std_errors, np.array(case["estimates"], float) / fit.std_errors, 1e-7)
    assert_close(model.confint(0.9).conf_low, case["limits"])
    assert_close([results["aic"], results["bic"]], case["criteria"])
    assert fit.rows[:2].tolist() == case["rows"]
    if fit.leverage[:2].max() < 0.999:
        assert_close(model.diagnostics().iloc[:2, 2:], case["by_row"], 1e-9)
        assert_close(model.dfbetas().iloc[0, kept], case["dfbetas"], 1e-7)
    assert_close(fit.hc3_std_errors[kept], case["hc3"])
    assert_close(model.vif().gvif, case["vif"])
    new_rows = pd.read_csv(FOLDER / f"{case['data']}.csv").iloc[case["rows"]]
    for interval in ("confidence", "prediction"):
        assert_close(model.predict(new_rows, interval), case[interval], 1e-9 * fit.sigma)
    for name in ("breusch_pagan", "shapiro_wilk"):
        if case[name]:
            assert_close([results[name]["statistic"], results[name]["p_value"]], case[name], 1e-12)
