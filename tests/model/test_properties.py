"""What the algebra says must hold, on random data."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression import InputError, lm
from regression.reproduce import Reproduction

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)
seeds = st.integers(0, 10**6)
FORMULAS = st.sampled_from(["y ~ x", "y ~ x + z + g", "y ~ x * g", "y ~ poly(x, 2) + scale(z)"])


def random_data(seed, n=40):
    rng = np.random.default_rng(seed)
    x, z, error = rng.normal(size=(3, n))
    columns = {"x": x, "z": z, "y": 1 + x + x * z + error, "w": rng.uniform(0.2, 3, n), "t": rng.permutation(n)}
    return pd.DataFrame(columns).assign(g=np.resize(["a", "b", "c"], n))


def check_numbers(model):
    assessed = [found for found in model.checks.values() if found.test]
    return [number for found in assessed for number in (found.statistic, found.p_value, found.size)]


@seeded
@given(seeds, FORMULAS)
def test_row_order_changes_nothing(seed, formula):
    data = random_data(seed)
    one, other = (lm(formula, rows, weights="w", order="t") for rows in (data, data.sample(frac=1, random_state=seed)))
    np.testing.assert_allclose(one.coefficients(), other.coefficients(), rtol=1e-9)
    assert check_numbers(one) == pytest.approx(check_numbers(other), rel=1e-7)


@seeded
@given(seeds, FORMULAS, st.integers(-20, 20), st.integers(-20, 20))
def test_units_scale_the_estimates_and_nothing_else(seed, formula, x_power, y_power):
    data = random_data(seed)
    rescaled = data.assign(x=data.x * 10.0**x_power, y=data.y * 10.0**y_power, w=data.w * 1e5)
    one, other = (lm(formula, rows, weights="w", order="t") for rows in (data, rescaled))
    assert other.fit.estimates[0] == pytest.approx(one.fit.estimates[0] * 10.0**y_power, rel=1e-9, abs=0)
    np.testing.assert_allclose(one.fit.t_values, other.fit.t_values, rtol=1e-8)
    assert check_numbers(one) == pytest.approx(check_numbers(other), rel=1e-7)


@seeded
@given(seeds, st.floats(-1e5, 1e5), st.floats(-1e5, 1e5))
def test_a_shift_moves_only_the_intercept(seed, x_shift, y_shift):
    data = random_data(seed)
    one, other = (lm("y ~ x + g", rows) for rows in (data, data.assign(x=data.x + x_shift, y=data.y + y_shift)))
    np.testing.assert_allclose(one.coefficients()[1:], other.coefficients()[1:], rtol=1e-6)
    expected = one.fit.estimates[0] + y_shift - x_shift * one.fit.estimates[1]
    assert other.fit.estimates[0] == pytest.approx(expected, abs=1e-4)
    assert check_numbers(one) == pytest.approx(check_numbers(other), rel=1e-5)


@seeded
@given(seeds, FORMULAS)
def test_the_sums_of_squares_add_up(seed, formula):
    data = random_data(seed)
    fit = lm(formula, data, weights="w").fit
    assert fit.total_sum_of_squares == pytest.approx(data.w @ (data.y - np.average(data.y, weights=data.w)) ** 2)
    assert fit.leverage.sum() == pytest.approx(fit.rank)
    np.testing.assert_allclose(fit.fitted + fit.residuals, data.y, atol=1e-12)


@seeded
@given(seeds, st.integers(0, 39))
def test_dfbeta_is_what_leaving_the_row_out_does(seed, row):
    data = random_data(seed)
    whole, rest = (lm("y ~ x * g", rows, weights="w").fit for rows in (data, data.drop(row)))
    np.testing.assert_allclose(whole.dfbeta()[row], whole.estimates - rest.estimates, atol=1e-10)


ODD = pd.DataFrame(
    {
        "y": [1.5, 2, 0, 7, 4, 4, 9, 3, 1, 8, 2, 6],
        "x": [0, 1, 2, 3, -4, 5, 6, 7, 8, 9, None, 11],
        "z": [1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3],
        "k": 5,
        "g": ["a", "b", "c", None] * 3,
        "b": [True, False] * 6,
        "d": pd.date_range("2024-01-01", periods=12),
    }
)
ATOMS = [*"xxzzkgbdy.0123", "T", "pi", "TRUE", "1e308", "Inf", "0.5", '"a"', '"2024-01-05"', "c(1, 2)", "c()", "nope"]
FUNCTIONS = (
    "I I I log sqrt exp scale poly factor as.factor cut offset c seq mean sd min relevel as.numeric as.Date is.na pmax"
)
OPERATORS = [*"+++-*/:^<&|", "==", "%in%", "%%"]
ARGUMENT_NAMES = ["", "", "", "raw = ", "labels = ", "levels = ", "right = ", "by = ", "center = ", "x = "]
expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from(["", "-", "!", *FUNCTIONS.split()]), inner),
        st.builds(
            "{}({}, {}{})".format, st.sampled_from(FUNCTIONS.split()), inner, st.sampled_from(ARGUMENT_NAMES), inner
        ),
        st.builds("ifelse({}, {}, {})".format, inner, inner, inner),
    ),
    max_leaves=5,
)


def use_fully(formula, data, **options):
    try:
        model = lm(formula, data, **options)
    except InputError:
        return
    assert model.summary().startswith("\nCall:")
    assert model.anova().startswith("Analysis")
    json.dumps(model.to_dict(), allow_nan=False)
    assert len(model.diagnostics()) == len(model.dfbetas()) == model.fit.n
    predicted = model.predict(data.iloc[model.fit.rows], "prediction")
    np.testing.assert_allclose(predicted.fit, model.fit.fitted, atol=1e-6 * np.abs(model.fit.fitted).max())
    code = Reproduction(model.fit, model.table, "data.csv")
    compile(code.python, "code", "exec")
    assert code.csv().count("\n") > model.fit.n


@settings(seeded, max_examples=400)
@given(st.one_of(st.text(), st.builds("y ~ {}".format, expressions), st.builds("{} ~ z".format, expressions)))
def test_any_formula_gives_a_model_or_a_message(formula):
    use_fully(formula, ODD)


@settings(seeded, max_examples=100)
@given(st.sampled_from(["weights", "subset", "order"]), expressions)
def test_any_option_gives_a_model_or_a_message(option, text):
    use_fully("y ~ z", ODD, **{option: text})


@settings(seeded, max_examples=300)
@given(
    st.lists(
        st.tuples(*[st.sampled_from([0, 1, 1, 2, 7, 1e-9, 1e9])] * 2, st.integers(0, 3), st.sampled_from("ab")),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from(["y ~ x", "y ~ 0 + x", "y ~ 1", "y ~ g", "y ~ x * g", "y ~ poly(x, 2)", "y ~ 0 + offset(x) + w"]),
    st.sampled_from([None, "w"]),
)
def test_any_small_table_gives_a_model_or_a_message(rows, formula, weights):
    use_fully(formula, pd.DataFrame(rows, columns=["y", "x", "w", "g"]), weights=weights, order="x")
