"""The sentences against numbers worked out apart from the product: direction, size, units and baseline."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from articles import Report, number, varied_table

NUMBER = r"−?[\d,.]*\d(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
CHANGE = rf"({NUMBER})(?:%| \w+)? (higher|lower) \(\d+% interval: ({NUMBER})%? to ({NUMBER})"


def stated(text, after):
    """The first change that follows the words `after`: its value and both ends, with their sign."""
    size, direction, *ends = re.search(CHANGE, text[text.index(after) :]).groups()
    sign = 1 if direction == "higher" else -1
    return [sign * number(size), *sorted(sign * number(end) for end in ends)]


def close_to(value, low, high):
    return pytest.approx([value, low, high], abs=0.06 * (high - low) / 2)


def contrast(fit, text):
    test = fit.t_test(text)
    return [test.effect.item(), *test.conf_int()[0]]


@pytest.mark.parametrize("seed", range(12))
def test_a_slope_is_told_in_any_units(project, seed):
    random = np.random.default_rng(seed)
    x_unit, y_unit = 10.0 ** random.integers(-9, 10, 2)
    x = random.normal(5, 2, 40)
    table = pd.DataFrame({"x": x * x_unit, "y": (random.choice([-3, 3]) * x + random.normal(size=40)) * y_unit})
    text = Report(project, table, x="x", y="y", units={"x": "cm", "y": "kg"}, sections=["finding"]).text()
    step = number(re.search(rf"Where x is ({NUMBER}) cm higher", text)[1])
    assert table.x.std() / 10 < step < 2 * table.x.std()
    scaled = smf.ols("y ~ x", table / [x_unit, y_unit]).fit()
    assert stated(text, "y is on average") == close_to(*np.array(contrast(scaled, "x")) * step * y_unit / x_unit)
    assert re.search(r"kg (higher|lower)", text)


def test_an_interval_that_spans_zero_gets_no_direction(project):
    text = Report(project, varied_table(), x="z", y="x").text("finding")
    assert "leave open whether x rises or falls with z" in text and "anywhere from" in text
    assert not re.search(CHANGE, text)


def test_logs_read_as_percentages(project):
    table = varied_table().query("soil == 'loam'")
    text = Report(project, table, formula="log10(y) ~ log(x)").text("finding")
    doubled = np.array(contrast(smf.ols("np.log(y) ~ np.log(x)", table).fit(), [0, np.log(2)]))
    assert stated(text, "Where x is twice as large") == close_to(*100 * np.expm1(doubled))
    assert "typically" in text and "% higher" in text


def test_levels_are_told_against_the_named_baseline(project):
    table = varied_table()
    text = Report(project, table, formula="y ~ soil + x", reference={"soil": "sand"}).text("model")
    fit = smf.ols("y ~ soil + x", table).fit()
    assert stated(text, "soil is loam rather than sand") == close_to(*contrast(fit, [0, 1, -1, 0]))
    assert "where soil is sand and x is 0. That lies outside these data" in text


@pytest.mark.parametrize("formula", ["y ~ x * soil", "y ~ soil / x", "y ~ 0 + soil + scale(x):soil"])
def test_an_interaction_is_told_as_slopes_however_it_is_coded(project, formula):
    table = varied_table()
    text = Report(project, table, formula=formula).text("finding")
    fit = smf.ols("y ~ 0 + soil + soil:x", table).fit()
    for place, level in enumerate(["clay", "loam", "sand"]):
        assert stated(text, f"soil “{level}”: where x is 10 higher") == close_to(
            *contrast(fit, 10 * np.eye(6)[3 + place])
        )


def test_weights_and_level_reach_the_sentence(project):
    table = varied_table().query("soil == 'sand'")
    text = Report(project, table, x="x", y="y", weights="w", level=0.8).text("finding")
    fit = smf.wls("y ~ x", table, weights=table.w).fit()
    assert stated(text, "Where x is 10 higher") == close_to(10 * fit.params.x, *10 * fit.conf_int(0.2).loc["x"])
    assert "80% interval" in text and f"{fit.rsquared:.0%} of the weighted variation" in text


def test_a_date_moves_by_a_calendar_step(project):
    table = varied_table()
    days = (table.day - pd.Timestamp("1970-01-01")).dt.days
    table = table.assign(days=days, y=table.z + 0.05 * days)
    text = Report(project, table, x="day", y="y").text("finding")
    assert stated(text, "Where day is 1 year later") == close_to(
        *contrast(smf.ols("y ~ days", table).fit(), [0, 365.25])
    )


def test_a_polynomial_is_told_as_a_curve_with_its_peak(project):
    table = varied_table().eval("y = z / 8 - (x - 12) ** 2 / 4")
    text = Report(project, table, formula="y ~ poly(x, 2)").text("finding")
    assert "highest near 12" in text
    end, start = map(float, re.search(r"x is ([\d.]+) rather than ([\d.]+),", text).groups())
    fit = smf.ols("y ~ x + I(x ** 2)", table).fit()
    assert stated(text, "rather than") == close_to(*contrast(fit, [0, end - start, end**2 - start**2]))


def test_a_predictor_that_moves_with_another_gets_no_slope(project):
    text = Report(project, varied_table().eval("twice = 2 * x"), formula="y ~ x + twice + z").text("finding")
    assert "x and twice never vary apart" in text and "Where x is" not in text and "Where z is" in text


def test_r_squared_without_an_intercept_is_called_uncentred(project):
    text = Report(project, varied_table(), formula="y ~ 0 + x").text("finding")
    assert "uncentred" in text and "accounts for" not in text


def test_an_exact_fit_has_no_intervals_and_no_checks(project):
    report = Report(project, pd.DataFrame({"x": range(9), "y": np.arange(9) * -0.5}), x="x", y="y")
    assert "Where x is 1 higher, y is 0.5 lower." in report.text("finding")
    assert "interval:" not in report.text() and report.figures() == ["fit"]


def test_a_percentage_differs_in_points_and_a_header_can_give_the_unit(project):
    table = varied_table().query("soil == 'loam'").rename(columns={"x": "Dose (mg)", "y": "Yield (%)"})
    text = Report(project, table, x="Dose (mg)", y="Yield (%)").text("finding")
    assert re.search(r"Where Dose is 10 mg higher, Yield is on average [\d.]+ percentage points higher", text)


def test_prose_multiplies_a_unit_out_and_the_equation_says_which_it_keeps(project):
    report = Report(project, varied_table().query("soil == 'loam'"), x="x", y="y", units={"x": "1000 lb"})
    assert "Where x is 10,000 lb higher" in report.text("finding") and "Units: x in 1000 lb." in report.text("model")


def test_the_gravest_caveat_comes_first(project):
    text = Report(project, varied_table().eval("y = (x - 10) ** 2 + z"), x="x", y="y").text("finding")
    assert "Read with care. The residuals bend like a U along x" in text


def test_groups_that_reverse_the_slope_are_pointed_out(project):
    table = varied_table()
    shift = table.soil.map({"clay": 0, "loam": 40, "sand": 80})
    table = table.assign(x=table.x + shift, y=table.z / 4 - table.x + 3 * shift)
    report = Report(project, table, x="x", y="y", group="soil")
    assert "the slope has the opposite sign" in report.text("finding") and "Simpson" in report.text("groups")
    row = re.search(rf"loam 30 ({NUMBER}) ({NUMBER}) to ({NUMBER})", report.text("groups")).groups()
    assert list(map(number, row)) == close_to(*contrast(smf.ols("y ~ x", table.query("soil == 'loam'")).fit(), [0, 10]))


def test_predictions_return_to_the_responses_own_units(project):
    table = varied_table().query("soil == 'loam'")
    text = Report(project, table, formula="log(y) ~ x", predict=[{"x": 12}, {"x": 90}]).text("predictions")
    expected = np.exp(
        smf.ols("np.log(y) ~ x", table).fit().get_prediction(pd.DataFrame({"x": [12]})).summary_frame().iloc[0]
    )
    row = re.search(rf"x is 12 ({NUMBER}) ({NUMBER}) to ({NUMBER}) ({NUMBER}) to ({NUMBER})", text).groups()
    wanted = expected[["mean", "mean_ci_lower", "mean_ci_upper", "obs_ci_lower", "obs_ci_upper"]]
    assert list(map(number, row)) == pytest.approx(list(wanted), rel=0.003)
    assert "x is 90 extrapolation" in text and "x is 12 extrapolation" not in text


def test_models_are_compared_on_the_rows_that_all_can_use(project):
    table = varied_table()
    table.loc[:9, "z"] = np.nan
    text = Report(project, table, x="x", y="y", compare=["y ~ x + z"]).text("comparison")
    smaller, larger = (smf.ols(formula, table.dropna()).fit() for formula in ("y ~ x", "y ~ x + z"))
    assert "the same 80 rows" in text and f"{smaller.rsquared:.3f}" in text
    assert f"{larger.compare_f_test(smaller)[0]:#.3g}" in text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("compare: [log(height) ~ day]", "another response"),
        ("predict: [{dya: 3}]", 'Did you mean "day"?'),
        ("predict: [{day: soon}]", '"soon" is not a number'),
        ("labels: {hieght: Height}", 'Did you mean "height"?'),
        ("row_label: keper", 'Did you mean "keeper"?'),
    ],
)
def test_a_mistake_in_a_key_is_located(project, keys, message):
    project.write_analyses(growth=keys)
    said = project.refusal()
    assert said.startswith("config.yaml:3: ") and message in said


def test_a_column_of_zeros_and_ones_is_two_groups(project):
    table = varied_table().eval("treated = 1 * shaded").eval("y = z + 20 * treated")
    text = Report(project, table, x="treated", y="y").text("finding")
    expected = contrast(smf.ols("y ~ treated", table).fit(), "treated")
    assert stated(text, "Where treated is 1 rather than 0") == close_to(*expected)
    assert "logistic regression" in Report(project, table, x="z", y="treated").text("finding")


def test_an_offset_counts_in_its_own_predictors_slope(project):
    table = varied_table().query("soil == 'loam'")
    text = Report(project, table, formula="y ~ x + offset(x)").text("finding")
    assert stated(text, "Where x is 10 higher") == close_to(*contrast(smf.ols("y ~ x", table).fit(), [0, 10]))


def test_a_turn_is_not_named_on_a_curve_of_the_wrong_shape(project):
    table = varied_table().eval("y = exp(x / 5) + z / 50")
    text = Report(project, table, formula="y ~ poly(x, 2)").text("finding")
    assert "still bend along x" in text and "lowest near" not in text


def test_every_influential_row_is_named_and_shifts_use_the_printed_error(project):
    table = varied_table(30).query("soil == 'loam'").assign(who="usual")[["x", "y", "who"]]
    table = pd.concat([table, pd.DataFrame({"x": [200, 300], "y": [900, 300], "who": ["tall", "wide"]})])
    text = Report(project, table, x="x", y="y", row_label="who").text("assumptions")
    assert "One row, “wide”, has a large pull on the fit. Also unusual is tall." in text
    whole, without = (smf.ols("y ~ x", rows).fit() for rows in (table, table[:-1]))
    assert f"a shift of {abs(whole.params.x - without.params.x) / whole.bse.x:.1f} standard errors" in text


def test_a_new_row_can_have_a_weight_and_an_impossible_prediction_is_marked(project):
    table = varied_table().query("soil == 'sand'")
    text = Report(project, table, x="x", y="y", weights="w", predict=[{"x": 9, "w": 4}, {"x": 400}]).text("predictions")
    fit = smf.wls("y ~ x", table, weights=table.w).fit()
    expected = fit.get_prediction(pd.DataFrame({"x": [9]}), weights=4).conf_int(obs=True)[0]
    ends = re.search(rf"of weight 4 could fall anywhere from ({NUMBER}) to ({NUMBER})", text).groups()
    assert list(map(number, ends)) == pytest.approx(expected, abs=0.06)
    assert "negative, though no observed y is" in text


def test_values_can_carry_their_sign_or_relation_and_name_a_levels_slope(project):
    varied_table().to_csv(project.root / "table.csv", index=False)
    project.write("config.yaml", "analyses: {fit: {dataset: table.csv, formula: y ~ x * soil, page: false}}")
    names = (
        "change.x.sand signed=true digits=0",
        "coef.x signed=true digits=0",
        "f_p_value equals=true",
        "n equals=true",
    )
    html = project.article("; ".join(f"{{{{< value fit {name} >}}}}" for name in names))
    slopes = smf.ols("y ~ 0 + soil + soil:x", varied_table()).fit().params
    assert f"− {-10 * slopes.iloc[5]:.0f}; + {slopes.iloc[3]:.0f}; &lt; 0.001; = 90" in html.replace("\xa0", " ")


def test_factor_makes_levels_of_a_column_that_is_mostly_numbers(project):
    table = varied_table().assign(cylinders=np.resize(["4", "6", "8", "4", "6", "4", "8", "6", "rotary"], 90))
    assert "cylinders is rotary rather than 4" in Report(project, table, formula="y ~ factor(cylinders)").text(
        "finding"
    )
