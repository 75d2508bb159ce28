"""The schema agrees with the reader of the config."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from regression.errors import Mistakes
from regression.project.config import read_config
from regression.project.schema import schema_text
from regression.starter import FILES

SCHEMA = json.loads(schema_text())


def is_valid(text):
    # An editor reads a date as text.
    return Draft7Validator(SCHEMA).is_valid(json.loads(json.dumps(yaml.safe_load(text), default=str)))


@pytest.mark.parametrize("folder", [Path(__file__).parents[2], FILES], ids=["example", "starter"])
def test_our_own_configs_are_valid(folder):
    Draft7Validator.check_schema(SCHEMA)
    assert is_valid((folder / "config.yaml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("keys", "is_sound"),
    [
        ("title: 2024, level: 95%, draft: 'Yes', date: 2025-03-31, group: ", True),
        ("tags: 'a, b', sections: 'finding, data', predict: {day: 3}, compare: height ~ 1", True),
        ("tags: [a, 1], sections: [finding], predict: [{day: 3}], style: brief, level: 0.9", True),
        ("titel: A", False),
        ("style: short", False),
        ("sections: [findings]", False),
        ("draft: perhaps", False),
        ("date: today", False),
        ("labels: [a]", False),
        ("title: [a]", False),
    ],
)
def test_the_schema_and_the_reader_agree(project, keys, is_sound):
    project.write_analyses(growth=keys)
    mistakes = Mistakes()
    read_config(project.config, mistakes)
    assert is_valid(project.config.read_text()) == (not mistakes.messages) == is_sound


def test_a_dataset_is_needed_and_may_be_a_mapping():
    assert is_valid("analyses: {a: {dataset: {path: a.xlsx, sheet: 2, skip: 1, missing: -999}}}")
    assert not is_valid("analyses: {a: {dataset: {sheet: 2}}}")
    assert not is_valid("analyses: {a: {x: b}}")
