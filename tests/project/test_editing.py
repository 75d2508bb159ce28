"""Appending to a config in any layout."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from regression.errors import InputError
from regression.project.editing import append_analysis, with_analysis

ENTRY = {"dataset": "d.csv", "x": "a"}
FLOW = "new: {dataset: d.csv, x: a}"
BLOCK = "  new:\n    dataset: d.csv\n    x: a\n"

LAYOUTS = {
    "empty": ("", f"analyses:\n{BLOCK}"),
    "only a comment": ("# mine", f"# mine\nanalyses:\n{BLOCK}"),
    "only a start mark": ("---\n", f"---\nanalyses:\n{BLOCK}"),
    "none yet": ("site:\n  title: T", f"site:\n  title: T\n\nanalyses:\n{BLOCK}"),
    "no value": ("analyses: # later\n  # how\nsite:\n", f"analyses: # later\n  # how\n{BLOCK}site:\n"),
    "no value or newline": ("analyses:", f"analyses:\n{BLOCK}"),
    "tilde": ("analyses: ~ # none\n", f"analyses: # none\n{BLOCK}"),
    "empty braces": ("analyses: {}\nsite:\n", f"analyses:\n{BLOCK}site:\n"),
    "no last newline": ("analyses:\n  a:\n    x: 1", f"analyses:\n  a:\n    x: 1\n\n{BLOCK}"),
    "last line a comment": ("analyses:\n  a:\n    x: 1\n    # y", f"analyses:\n  a:\n    x: 1\n    # y\n\n{BLOCK}"),
    "tight": ("analyses:\n  a: {x: 1}\n  b: {x: 2}\n", f"analyses:\n  a: {{x: 1}}\n  b: {{x: 2}}\n{BLOCK}"),
    "not last": (
        "analyses:\n  a:\n    x: é😀 # why\n    # y: 2\n\n# The site\nsite:\n",
        f"analyses:\n  a:\n    x: é😀 # why\n    # y: 2\n\n{BLOCK}\n# The site\nsite:\n",
    ),
    "four spaces": (
        "analyses:\n    a:\n        x: 1\n",
        "analyses:\n    a:\n        x: 1\n\n    new:\n        dataset: d.csv\n        x: a\n",
    ),
    "all indented": (
        " analyses:\n  a:\n   x: 1\n site:\n",
        " analyses:\n  a:\n   x: 1\n\n  new:\n   dataset: d.csv\n   x: a\n site:\n",
    ),
    "end mark": ("analyses:\n  a:\n    x: 1\n...\n", f"analyses:\n  a:\n    x: 1\n\n{BLOCK}...\n"),
    "ends in text": ("analyses:\n  a:\n    t: |\n      # 1", f"analyses:\n  a:\n    t: |\n      # 1\n\n{BLOCK}"),
    "ends in an alias": ("analyses:\n  a: &a {x: 1}\n  b: *a\n", f"analyses:\n  a: &a {{x: 1}}\n  b: *a\n{BLOCK}"),
    "flow": ("analyses: {é: &a {x: 1}, b: *a} # c\n", f"analyses: {{é: &a {{x: 1}}, b: *a, {FLOW}}} # c\n"),
    "flow in lines": ("analyses: {\n  a: {x: 1} # c\n}\n", f"analyses: {{\n  a: {{x: 1}}, # c\n  {FLOW}\n}}\n"),
    "flow with a last comma": ("analyses: {a: {x: 1}, }", f"analyses: {{a: {{x: 1}}, {FLOW} }}"),
    "all flow": ('{"site": {}}', f'{{"site": {{}}, analyses: {{{FLOW}}}}}'),
    "all flow and empty": ("{analyses: {}}", f"{{analyses: {{{FLOW}}}}}"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_is_kept(layout, newline):
    before, after = (text.replace("\n", newline if "\n" in LAYOUTS[layout][0] else "\n") for text in LAYOUTS[layout])
    assert with_analysis(before, "config.yaml", "new", ENTRY) == after


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(list(LAYOUTS)), st.text("a1 :#,{}[]'\"\\&*%-?\n\t\x85\u2028é😀~", min_size=1) | st.just("no"))
def test_any_name_stays_text(layout, name):
    entry = {"x": [name, "010"], "y": name}
    assert yaml.safe_load(with_analysis(LAYOUTS[layout][0], "config.yaml", "2024", entry))["analyses"]["2024"] == entry


def test_a_layout_that_would_change_meaning_is_left_alone(project):
    before = project.write("config.yaml", "<<: {analyses: {a: {x: 1}}}\nsite: &s {}\nanalyses: *s\n").read_bytes()
    with pytest.raises(InputError, match="yourself:\n  new:\n    dataset"):
        append_analysis(project.config, "new", ENTRY)
    assert project.config.read_bytes() == before


def test_a_byte_order_mark_a_link_and_permissions_survive(project):
    target = project.root / "real.yaml"
    target.write_bytes(b"\xef\xbb\xbfanalyses:\r\n")
    target.chmod(0o640)
    project.config.unlink()
    project.config.symlink_to(target)
    append_analysis(project.config, "new", ENTRY)
    assert target.read_bytes() == b"\xef\xbb\xbfanalyses:\r\n" + BLOCK.replace("\n", "\r\n").encode()
    assert project.config.is_symlink() and target.stat().st_mode & 0o777 == 0o640
