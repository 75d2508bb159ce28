"""Expected spellings and terms are those of R's deparse() and terms()."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression import InputError
from regression.formula import (
    Name,
    columns_of,
    deparse,
    expand,
    formula_for,
    parse_expression,
    parse_formula,
    spell_out_dot,
)


def terms_of(right):
    expansion = expand(spell_out_dot(parse_formula(f"y ~ {right}"), ["a", "b", "c"]))
    return " ".join(["1"] * expansion.has_intercept + [":".join(map(deparse, term)) for term in expansion.terms])


@pytest.mark.parametrize(
    ("right", "terms"),
    [
        ("a * b", "1 a b a:b"),
        ("b:a + a", "1 a b:a"),
        ("a * b * c - a:b:c", "1 a b c a:b a:c b:c"),
        ("(a + b + c)^2", "1 a b c a:b a:c b:c"),
        (".^2 - b:c", "1 a b c a:b a:c"),
        ("(a + b)/c", "1 a b a:b:c"),
        ("a + b %in% a", "1 a a:b"),
        (". - b", "1 a c"),
        ("a - a + a + a", "1 a"),
        ("0 + a", "a"),
        ("-1 + a", "a"),
        ("a - 1 + 1", "1 a"),
        ("a - 0", "1 a"),
        ("a + offset(b)", "1 a"),
        ("1", "1"),
    ],
)
def test_terms(right, terms):
    assert terms_of(right) == terms


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("I( x**2+.50/z )", "I(x^2 + 0.5/z)"),
        ("100000*x - 123456 + 0.0001", "1e+05 * x - 123456 + 1e-04"),
        ("poly(x,2,raw=T)", "poly(x, 2, raw = T)"),
        ("g=='it\\'s'&!b", 'g == "it\'s" & !b'),
        ("`x`+`a b`+`if`+`2x`+größe+`m²`", "x + `a b` + `if` + `2x` + größe + `m²`"),
        ("x%%2%in%c(0,1)", "x%%2 %in% c(0, 1)"),
    ],
)
def test_deparse(typed, printed):
    assert deparse(parse_expression(typed)) == printed


def test_a_power_binds_tighter_than_a_sign_and_to_the_right():
    assert parse_expression("-x^2").operator == "-"
    assert deparse(parse_expression("x^2^3").right) == "2^3"


def test_columns_of():
    formula = parse_formula("log(y) ~ poly(x, 2, raw = T) + sin(pi * x):`a b`")
    assert columns_of(formula, header=["y", "x", "a b"]) == ("y", "x", "a b")
    assert "pi" in columns_of(formula, header=["pi"])


@settings(derandomize=True, database=None)
@given(st.text(min_size=1), st.text(min_size=1))
def test_any_column_name_survives_a_formula(y, x):
    formula = parse_formula(formula_for(y, [x]))
    assert (formula.response, formula.summands) == (Name(y), (("+", Name(x)),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y ~ x^2", r"I\(x\^2\)"),
        ("y ~ x + log(x)^0.5", r"I\(log\(x\)\^0.5\)"),
        ("y ~ x/1000", r"I\(x/1000\)"),
        ("y ~ x + 2", "2 is not a term"),
        ('y ~ "x"', "backticks"),
        ("y ~ Head Size", '"Size" was not expected at character 10.*backticks'),
        ("y ~ log(x", r'"\)" is missing'),
        ("y ~ x +", "ends too soon"),
        ("y = x", '"~"'),
        ("y", '"~"'),
        ("d$y ~ d$x", "without its table"),
        ("y ~ x + (1 | g)", "random effects"),
        ("y ~ y + x", "is the response"),
        ("y ~ sqr(x)", 'Did you mean "sqrt"'),
        ("y ~ system('ls')", 'no function "system"'),
        ("y ~ poly(x, 2, TRUE)", "too many"),
        ("y ~ cut(x)", '"breaks"'),
        ("y ~ scale(x, centre = FALSE)", 'Did you mean "center"'),
        ("y ~ " + "(" * 5000 + "x" + ")" * 5000, "more than 100 deep"),
        ("y ~ " + "*".join(f"x{i}" for i in range(40)), "more than 1,000 terms"),
        ("y ~ (" + "+".join(f"x{i}" for i in range(60)) + ")^1e9", "more than 1,000 terms"),
        ("y ~ " + "x+" * 30_000 + "x", "limit is 50,000"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        expand(parse_formula(text))


def test_a_long_sum_is_within_the_limits():
    text = "y ~ " + " + ".join(f"x{i}" for i in range(1000))
    assert len(expand(parse_formula(text)).terms) == 1000
    assert deparse(parse_formula(text)) == text


def test_parsing_loads_no_numeric_library():
    code = "import sys, regression.formula as f; f.parse_formula('y ~ x'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
