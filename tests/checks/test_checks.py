"""Each check: its statistic against R, and its verdict on data whose truth is known."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regression import lm
from regression.checks.normality import shapiro_wilk

pytestmark = pytest.mark.filterwarnings("error")
DATA = Path(__file__).parents[2] / "content/data"
RUNS = 100


def simulate(error, n, formula="y ~ x", runs=RUNS, **options):
    rng = np.random.default_rng(n)
    for _ in range(runs):
        data = pd.DataFrame({"t": range(n), "x": rng.uniform(-1, 1, n), "z": rng.normal(size=n)})
        data["g"] = pd.Categorical(np.resize(list("abcd"), n))
        data["y"] = 2 + 3 * data.x + error(data, rng.normal(size=n))
        yield lm(formula, data, order="t", **options).checks


@pytest.mark.parametrize(
    ("formula", "file", "p_value"),
    [("alcohol ~ density", "wine.csv", 0.01614426472), ("Ozone ~ Wind", "airquality.csv", 5.108845830e-04)],
)
def test_a_bend_gets_the_plain_p_value_under_even_spread_and_the_robust_one_under_a_fan(formula, file, p_value):
    assert lm(formula, DATA / file).checks["linearity"].p_value == pytest.approx(p_value)


def test_statistics_are_those_of_the_r_calls_in_the_docs():
    cars = pd.read_csv(DATA / "mtcars.csv")
    found = lm("mpg ~ hp", cars.assign(t=cars.qsec + cars.index / 1e6), order="t").checks
    expected = {
        "linearity": (9.246701703, 0.0008255315948),
        "independence": (1.7201545001, 0.3347572663),
        "equal_variance": (9.206508799, np.exp(-9.206508799 / 2)),
        "influence": (1.0522305538, 0.5002101805),
    }
    for name, numbers in expected.items():
        assert (found[name].statistic, found[name].p_value) == pytest.approx(numbers)
    assert lm("mpg ~ factor(cyl)", cars).checks["equal_variance"].statistic == pytest.approx(9.795339497)


@pytest.mark.parametrize(
    ("n", "statistic", "p_value"),
    [
        (3, 0.9880062233, 0.7904192748),
        (4, 0.9957585988, 0.9847401941),
        (5, 0.9699729591, 0.8750800315),
        (6, 0.956654316, 0.7936205035),
        (11, 0.9562364319, 0.7240330145),
        (12, 0.9551146042, 0.7124881529),
        (5000, 0.9267031678, 3.979853676e-44),
    ],
)
def test_shapiro_wilk_is_r_s(n, statistic, p_value):
    steps = np.arange(1, n + 1)
    found = shapiro_wilk(np.sin(steps) ** 3 + np.log(steps))
    assert (found.statistic, found.p_value) == pytest.approx((statistic, p_value), rel=1e-6, abs=0)


def test_anscombe_s_four_sets_are_told_apart():
    sets = [lm(f"y{i} ~ x{i}", DATA / "anscombe.csv").checks for i in range(1, 5)]
    assert {found.verdict for found in sets[0].values()} == {"too_few", "not_assessed"}
    assert [{found.pattern for found in each.values() if found.verdict == "problem"} for each in sets[1:]] == [
        {"curves_down"},
        {"moves_coefficient", "right_skew"},
        {"fixes_slope"},
    ]
    assert [each["influence"].row.position for each in sets[2:]] == [2, 7]


def test_the_maserati_is_doubtful():
    found = lm("mpg ~ hp", DATA / "mtcars.csv").checks["influence"]
    assert (found.verdict, found.row.position, found.row.coefficient) == ("doubtful", 30, "hp")
    assert (found.row.shift, found.row.threshold) == pytest.approx((1.4875748698, 0.7094118423))
    without = lm("mpg ~ hp", DATA / "mtcars.csv", subset="hp < 335").fit.estimates[1]
    assert found.row.estimate_without == pytest.approx(without)


def test_a_level_with_one_row_is_doubtful():
    found = lm("mpg ~ wt + factor(carb)", DATA / "mtcars.csv").checks["influence"]
    assert (found.verdict, found.pattern) == ("doubtful", "alone_in_level")
    assert (found.row.position, found.row.coefficient) in [(29, "factor(carb)6"), (30, "factor(carb)8")]


@pytest.mark.parametrize(("formula", "n"), [("y ~ x", 12), ("y ~ x", 200), ("y ~ poly(x, 2) + z + g", 50)])
def test_clean_data_is_seldom_a_problem(formula, n):
    runs = simulate(lambda d, e: e, n, formula)
    problems = Counter(name for checks in runs for name, found in checks.items() if found.verdict == "problem")
    assert max(problems.values(), default=0) <= 5


@pytest.mark.parametrize(
    ("check", "formula", "error", "pattern", "along"),
    [
        ("linearity", "y ~ x", lambda d, e: e + 2.5 * d.x**2, "curves_up", "x"),
        ("linearity", "y ~ x + z + g", lambda d, e: e - d.z**2, "curves_down", "z"),
        ("linearity", "y ~ poly(x, 2)", lambda d, e: e + 5 * d.x**3, "s_shape", "poly(x, 2)"),
        ("independence", "y ~ x", lambda d, e: e.cumsum(), "positive", None),
        ("independence", "y ~ x", lambda d, e: e - np.roll(e, 1), "negative", None),
        ("normality", "y ~ x", lambda d, e: np.exp(e), "right_skew", None),
        ("normality", "y ~ x", lambda d, e: -np.exp(e), "left_skew", None),
        ("normality", "y ~ x", lambda d, e: e * abs(e), "heavy_tails", None),
        ("equal_variance", "y ~ x", lambda d, e: e * (1 + 0.75 * d.x), "grows", None),
        ("equal_variance", "y ~ x", lambda d, e: e * (0.15 + abs(d.x)), "bow_tie", None),
        ("equal_variance", "y ~ x + z", lambda d, e: e * np.exp(-d.z / 2), "shrinks", "z"),
        ("equal_variance", "y ~ x + g", lambda d, e: e * (1 + 2 * (d.g == "b")), "differs_by_level", "g"),
        ("influence", "y ~ x", lambda d, e: e + 60 * (d.x == d.x.max()), "moves_coefficient", None),
    ],
)
def test_a_clear_fault_is_named(check, formula, error, pattern, along):
    seen = [(each[check].verdict, each[check].pattern, each[check].along) for each in simulate(error, 200, formula, 20)]
    assert seen.count(("problem", pattern, along)) >= 17


@pytest.mark.parametrize(
    ("check", "error"),
    [
        ("linearity", lambda d, e: e + 0.3 * d.x**2),
        ("equal_variance", lambda d, e: e * (1 + 0.1 * d.x)),
        ("independence", lambda d, e: e + 0.1 * np.roll(e, 1)),
        ("normality", lambda d, e: e + 0.05 * e**2),
    ],
)
def test_a_trivial_fault_in_many_rows_is_minor(check, error):
    assert {each[check].verdict for each in simulate(error, 50_000, runs=2)} == {"minor"}


def test_uneven_spread_does_not_pass_for_a_bend():
    runs = simulate(lambda d, e: e * np.exp(d.z), 100, "y ~ x + z")
    assert sum(each["linearity"].verdict == "problem" for each in runs) <= 5


def test_the_right_weights_even_out_the_spread():
    runs = simulate(lambda d, e: e * np.exp(d.x), 100, weights="exp(-2 * x)")
    assert sum(each["equal_variance"].verdict == "problem" for each in runs) <= 5


def test_a_file_sorted_by_y_within_tied_times_is_not_dependent():
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"y": np.sort(rng.normal(size=400)), "x": rng.normal(size=400), "t": rng.integers(3, size=400)})
    assert lm("y ~ x", data, order="t").checks["independence"].verdict == "no_sign"


@pytest.mark.parametrize(
    ("formula", "options", "check", "reason"),
    [
        ("mpg ~ hp", {}, "independence", "no_order"),
        ("mpg ~ hp", {"order": "am", "subset": "am == 1"}, "independence", "tied_order"),
        ("mpg ~ factor(cyl)", {}, "linearity", "no_numeric_predictor"),
        ("mpg ~ am", {}, "linearity", "too_few_values"),
        ("mpg ~ 1", {}, "equal_variance", "constant_fit"),
        ("mpg ~ I(mpg/3)", {}, "normality", "perfect_fit"),
        ("mpg ~ hp", {"subset": "hp > 250"}, "influence", "no_residual_df"),
        ("mpg ~ hp", {"subset": "hp < 66"}, "normality", "too_few_rows"),
    ],
)
def test_why_a_check_is_not_assessed(formula, options, check, reason):
    found = lm(formula, DATA / "mtcars.csv", **options).checks[check]
    assert (found.verdict, found.pattern) == ("not_assessed", reason)
