from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression.errors import InputError
from regression.render.math import mathml, tex_text


def formula(tex):
    return ElementTree.fromstring(mathml(tex))[0][0]


def shown(tex):
    return "".join(formula(tex).itertext()).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\beta_0 < 1", "β0<1"),
        (r"95% \text{ of R\&D \{all\} 5% up}", "95% of R&D {all} 5% up"),
        (r"\text{<img src=x>}", "<img src=x>"),
        (r"\arg\min_b", "argminb"),
        (r"\frac{{a}}{b}", "ab"),
        (r"a \label{eq:a} \nonumber", "a"),
    ],
)
def test_it_shows_what_was_typed(tex, text):
    assert shown(tex) == text


@pytest.mark.parametrize("tex", [r"\begin{aligned} a &= b \\ c &= d \end{aligned}", r"a &= b \\ c &= d"])
def test_lines_are_rows_of_a_table(tex):
    assert ["".join(row.itertext()) for row in formula(tex).iter("mtr")] == ["a=b", "c=d"]


def test_symbols_are_spaced_as_in_tex():
    operators = {(sign.text, sign.get("rspace")) for sign in formula(r"y \sim -a \pm \log x + \exp(x)").iter("mo")}
    assert {("∼", None), ("−", "0"), ("±", None), ("log", "0.17em"), ("+", None), ("exp", "0")} <= operators


@pytest.mark.parametrize(
    ("tex", "accent", "stretchy"),
    [(r"\hat\beta", "ˆ", "false"), (r"\widehat{SE}", "\u0302", "true")],
)
def test_an_accent_is_as_wide_as_its_letters(tex, accent, stretchy):
    [over] = formula(tex).iter("mover")
    assert (over.get("accent"), over[1].text, over[1].get("stretchy")) == ("true", accent, stretchy)


def test_a_function_is_spaced_whatever_its_limits():
    row = formula(r"\Pr(a) \log_2 b = \underset{c}{\operatorname{argmin}} d")
    after = {name.text: name.get("rspace") for name in row.iter("mo") if name.text.isalpha()}
    assert after == {"Pr": "0", "log": "0.17em", "argmin": "0.17em"}


def test_a_formula_is_no_link():
    assert not any(element.get("href") for element in formula(r"\href{javascript:go()}{x}").iter())


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\bta", r'Did you mean "\beta"?'),
        (r"\frac{a}", "lacks an argument"),
        (r"\frac{a}{b", "braces"),
        ("x^", "missing argument"),
        (r"\begin{alinged}a\end{alinged}", 'Did you mean "aligned"?'),
    ],
)
def test_bad_tex_is_refused(tex, cause):
    with pytest.raises(InputError) as raised:
        mathml(tex)
    assert cause in str(raised.value)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("\\{}$&#_%^~<>\"'; ax1", min_size=1))
def test_any_text_stays_text(text):
    assert shown(tex_text(text)) == text
