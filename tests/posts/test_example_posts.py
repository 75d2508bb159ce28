"""The five example posts: their numbers are R's, and come from the data."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from articles import number

from regression.project.shortcodes import SHORTCODE, parse_call
from regression.render.markup import plain_text

POSTS = {path.stem: path.read_text("utf-8") for path in (Path(__file__).parents[2] / "content/posts").glob("*.md")}
ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text("utf-8"))
LESSONS = {
    "checking-a-regression": ["Shapiro–Wilk 0.024", "0.038", "at 26.3 g"],
    "reading-rs-summary": ["error, 0.48 cm", "average miss is 0.37 cm", "not 15 women", "−0.60", "37 have no ozone"],
    "from-the-mean-to-the-best-line": ["21.25 total = 13.85 model + 7.40 residual", "65% of the variation"],
    "direction-and-strength": ["this car’s is 1.05", "from 0.60 to 0.72"],
    "prediction-and-groups": ["0.18 in the short cluster", "0.10 in the long one", "falls from 27 to 9"],
}


def lessons_in(example, post):
    """Spaces are ignored, as a formula has none in its text."""
    text = plain_text(str(example.page(f"posts/{post}").article)).replace(" ", "")
    return [phrase for phrase in LESSONS[post] if phrase.replace(" ", "") in text]


def test_every_value_is_rs_to_the_digits_shown(example):
    quoted = sorted({found for text in POSTS.values() for found in re.findall(r"\{\{< value .*?>\}\}", text)})
    assert len(quoted) > 100
    for shortcode, html in example.results(quoted).items():
        call, shown = parse_call(shortcode[3:-3]), plain_text(html)
        answer = ANSWERS[" ".join(call.arguments)]  # after quoting a new value, run record.R
        if isinstance(answer, str):
            assert shown == answer
            continue
        answer *= float(call.options.get("times", 1)) * (100 if "percent" in call.options else 1)
        answer = abs(answer) if "abs" in call.options else answer
        digits = shown.removesuffix("%")
        assert number(digits) == round(answer, len(digits.partition(".")[2])), shortcode


@pytest.mark.parametrize("post", POSTS)
def test_a_post_states_its_lesson(example, post):
    assert lessons_in(example, post) == LESSONS[post]


@pytest.mark.parametrize("post", POSTS)
def test_no_result_is_typed(post):
    prose = re.sub(r"```.*?```", "", SHORTCODE.sub("", POSTS[post]), flags=re.DOTALL)
    assert set(re.findall(r"\d+\.\d+|\d+%", prose)) <= {"0.05", "95%"}


def test_editing_the_data_changes_each_lesson(example_to_edit):
    random = np.random.default_rng(0)
    for path in sorted((example_to_edit.root / "content/data").glob("*.csv")):
        table = pd.read_csv(path)
        jumbled = table.apply(lambda column: random.permutation(column.to_numpy()))
        pd.concat([table, jumbled]).to_csv(path, index=False)
    example_to_edit.build()
    assert [phrase for post in POSTS for phrase in lessons_in(example_to_edit, post)] == []


def test_the_home_page_lists_the_posts_in_reading_order(example):
    linked = re.findall(r'href="(?:\./)?posts/([\w-]+)/', str(example.page("").main))
    assert [post for post in dict.fromkeys(linked) if post in POSTS] == list(LESSONS)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_the_r_code_runs(tmp_path):
    if subprocess.run(["Rscript", "-e", "library(ggplot2)"], capture_output=True).returncode:
        pytest.skip("needs ggplot2")
    blocks = [block for text in POSTS.values() for block in re.findall(r"```r\n(.*?)```", text, re.DOTALL)]
    (tmp_path / "posts.R").write_text("\n".join(["options(warn = 2)", *blocks]), "utf-8")
    done = subprocess.run(["Rscript", "posts.R"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "0.4782 on 148" in done.stdout and "0.7204118" in done.stdout
