"""lm() as its users meet it: odd data, options, prediction and messages."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regression import InputError, lm
from regression.data import open_table
from regression.model import evaluate

pytestmark = pytest.mark.filterwarnings("error")
R_DATA = Path(__file__).parent / "r"
CARS, IRIS, AIR = (R_DATA / f"{name}.csv" for name in ("mtcars", "iris", "airquality"))


def frame(**columns):
    return pd.DataFrame(columns)


def test_the_summary_s_pieces_know_their_roles():
    model = lm("Petal.Length ~ Petal.Width", IRIS)
    found = {(role, term): text for text, role, term in model.summary_pieces}
    assert found["call", None] == "lm(formula = Petal.Length ~ Petal.Width, data = iris)"
    assert found["estimate", "(Intercept)"] == "1.08356"
    assert [found[role, "Petal.Width"] for role in ("estimate", "p_value", "stars")] == ["2.22994", "<2e-16", "***"]
    assert [found[role, None] for role in ("sigma", "df", "r_squared", "f_statistic")] == [
        "0.4782",
        "148",
        "0.9271",
        "1882",
    ]


def test_names_beyond_ascii_are_wrapped_and_aligned_as_in_r():
    data = pd.read_csv(CARS).rename(columns={"mpg": "größe über äöü", "wt": "身長", "hp": "x"})
    lines = lm("`größe über äöü` ~ 身長 + I(身長^2) + I(身長^3) + x", data).summary().splitlines()
    assert lines[2] == "lm(formula = `größe über äöü` ~ 身長 + I(身長^2) + "
    assert [len(line) - len(lines[10]) for line in lines[12:15]] == [-2, -2, -2]


def test_rows_are_left_out_by_reason():
    data = frame(
        y=[1, None, 3, 4, 5, 7, 6, 9.0], x=[1, None, None, 4, 5, 6, 7, 8.0], w=[1, 1, 1, 0, 1, 1, 1, 1], k=[*[1] * 7, 2]
    )
    model = lm("y ~ x", data, weights="w", subset="k == 1")
    left_out = model.fit.left_out
    assert model.fit.rows.tolist() == [0, 4, 5, 6]
    assert {name: rows.tolist() for name, rows in left_out.missing_by_column.items()} == {"y": [1], "x": [1, 2]}
    assert (left_out.subset.tolist(), left_out.zero_weight.tolist()) == ([7], [3])
    assert model.to_dict()["left_out"] == {"subset": 1, "missing": 2, "zero_weight": 1}
    assert "(2 observations deleted due to missingness)" in model.summary()


def test_poly_works_over_missing_values():
    orthogonal, raw = (lm(f"Wind ~ poly(Ozone, 2, raw = {raw})", AIR).fit for raw in ("FALSE", "TRUE"))
    np.testing.assert_allclose(orthogonal.fitted, raw.fitted)


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y ~ log(x)", {}, r"table.csv:3: log\(x\) is infinite or undefined in this row, where x is 0"),
        ("y ~ sqrt(x - 2)", {}, r"table.csv:2: .* 1 more row\."),
        ("y ~ x", {"weights": "w"}, "table.csv:4: The weight is negative"),
        ("y ~ x", {"weights": "g"}, "must be numbers"),
        ("y ~ x", {"weights": [1, 2, 3, 4]}, "must be text"),
        ("y ~ x", {"order": "month"}, "numbers or dates"),
        ("g ~ x", {}, "response must be numbers"),
        ("y ~ log(g)", {}, "g is text"),
        ("k ~ x", {}, "k is constant"),
        ("y ~ scale(k)", {}, "no spread"),
        ("y ~ 0", {}, "nothing to estimate"),
        ("y ~ g", {"subset": 'g == "a"'}, 'only one level, "a"'),
        ("y ~ x", {"subset": 'g != "c"'}, 'no level "c"'),
        ("y ~ x", {"subset": "x > 99"}, "4 outside the subset"),
        ("y ~ x", {"subset": "x"}, "true or false"),
        ("y ~ x", {"subset": "x == c(1, 2)"}, "%in%"),
        ("y ~ poly(x, 4)", {}, "at least 5 different values"),
        ("y ~ I(x * 1e200)", {}, "Change its units"),
        ("y ~ cut(x, seq(0, 1e9))", {}, "at most 1,000 steps"),
        ("y ~ g", {"reference": {"g": "z"}}, 'reference for g: There is no level "z"'),
        ("y ~ x", {"reference": {"x": "1"}}, "not a factor"),
        ("y ~ x", {"level": 95}, "between 0 and 1"),
        ("y ~ mnth", {}, 'Did you mean "month"'),
    ],
)
def test_mistakes_are_named(formula, options, message, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("y,x,w,g,k,month\n1,1,1,a,5,Jan\n3,0,1,a,5,Feb\n2,3,-1,b,5,Mar\n5,4,1,b,5,Apr\n")
    with pytest.raises(InputError, match=message):
        lm(formula, path, **options)


def test_a_bad_value_outside_the_subset_does_no_harm():
    assert lm("y ~ log(x)", frame(y=[1, 2, 4, 3], x=[0, 1, 2, 3]), subset="x > 0").fit.n == 3


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ factor(id)", "like a name or an id"),
        ("y ~ factor(id %% 1001)", "1,001 levels"),
        ("y ~ factor(id %% 50) * factor(id %% 49)", "2,450 coefficients"),
        ("y ~ factor(id %% 1000) + id", "design matrix of 250,250,000 cells"),
        pytest.param(
            "y ~ " + "+".join(f"I(id + {i})" for i in range(1000)), "250,250,000 cells in all", id="variables"
        ),
    ],
)
def test_limits(formula, message):
    with pytest.raises(InputError, match=message):
        lm(formula, frame(id=np.arange(250_000), y=np.arange(250_000) % 7))


def test_an_id_can_be_taken_out_of_a_dot():
    data = pd.read_csv(CARS)[["mpg", "wt"]].assign(name=[f"car {i}" for i in range(32)])
    assert lm("mpg ~ . - name", data).fit.names == ("(Intercept)", "wt")


def test_no_residual_degrees_of_freedom():
    model = lm("y ~ x", frame(x=[4, 25], y=[2, 85]))
    assert model.summary().splitlines()[4:-1] == [
        "Residuals:",
        "ALL 2 residuals are 0: no residual degrees of freedom!",
        "",
        "Coefficients:",
        "            Estimate Std. Error t value Pr(>|t|)",
        "(Intercept)  -13.810        NaN     NaN      NaN",
        "x              3.952        NaN     NaN      NaN",
        "",
        "Residual standard error: NaN on 0 degrees of freedom",
        "Multiple R-squared:      1,\tAdjusted R-squared:    NaN ",
        "F-statistic:   NaN on 1 and 0 DF,  p-value: NA",
    ]
    assert model.anova().splitlines()[4:] == [
        "x          1 3444.5  3444.5     NaN    NaN",
        "Residuals  0    0.0     NaN               ",
    ]
    assert json.loads(json.dumps(model.to_dict(), allow_nan=False))["sigma"] is None


@pytest.mark.parametrize("n", [5, 50_000])
def test_a_perfect_fit_is_flagged_and_a_near_one_is_not(n):
    x = np.linspace(1000, 1010, n)
    assert lm("y ~ x", frame(x=x, y=0.1 * x - 100)).fit.is_perfect
    assert not lm("y ~ x", frame(x=x, y=0.1 * x - 100 + 1e-9 * np.sin(np.arange(n)))).fit.is_perfect


def test_a_constant_predictor_is_aliased_and_predicts_only_at_its_value():
    model = lm("y ~ x", frame(x=[3] * 4, y=[1, 2, 3, 6]))
    assert [row["estimate"] for row in model.to_dict()["coefficients"]] == [3, None]
    assert model.predict({"x": 3}).fit.tolist() == [3]
    with pytest.raises(InputError, match="undefined"):
        model.predict({"x": 4})


def test_an_offset_is_not_explained_variation():
    with_offset, subtracted = (lm(text, CARS).fit for text in ("mpg ~ wt + offset(hp/10)", "I(mpg - hp/10) ~ wt"))
    assert (with_offset.r_squared, with_offset.f_statistic) == (subtracted.r_squared, subtracted.f_statistic)


def test_reference_picks_the_baseline():
    model = lm("mpg ~ factor(cyl) + manual", CARS, reference={"cyl": 8, "manual": "true"})
    assert model.fit.names == ("(Intercept)", "factor(cyl)4", "factor(cyl)6", "manualFALSE")
    assert model.predict({"cyl": 8, "manual": True}).fit[0] == model.fit.estimates[0]


def test_the_structure_of_an_interaction():
    column = lm("Petal.Length ~ poly(Petal.Width, 2) * Species", IRIS).fit.columns[-1]
    assert column.term.label == "poly(Petal.Width, 2):Species"
    assert [(part.variable.columns, part.index, part.level) for part in column.parts] == [
        (("Petal.Width",), 1, None),
        (("Species",), 2, "virginica"),
    ]


def test_a_date_is_days_since_1970():
    data = frame(day=pd.to_datetime(["1970-01-02", "1970-01-03", "1970-01-11"]), y=[3, 5, 21])
    model = lm("y ~ day", data)
    assert model.fit.estimates == pytest.approx([1, 2])
    assert model.predict({"day": "1970-02-01"}).fit[0] == pytest.approx(63)


def test_prediction_takes_text_and_reuses_what_the_fit_learnt():
    model = lm("mpg ~ poly(hp, 2) + scale(wt) + cut(qsec, 3) + I((disp - mean(disp))^2) + factor(cyl) + manual", CARS)
    typed = {"hp": "110", "wt": "2.62", "qsec": "16.46", "disp": "160", "cyl": "6", "manual": "true"}
    for new_rows in (typed, [typed], {name: [text] for name, text in typed.items()}):
        assert model.predict(new_rows).fit.tolist() == pytest.approx([model.fit.fitted[0]])


def test_a_missing_value_gives_a_missing_prediction():
    model = lm("mpg ~ factor(cyl)", CARS)
    assert model.predict({"cyl": [4, None]}).fit.isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("new_row", "message"),
    [
        ({"Species": "virginca", "Petal.Width": 1}, 'no level "virginca". Did you mean "virginica"'),
        ({"Species": "setosa", "Petal.Width": 1}, 'no level "setosa" in the rows used'),
        ({"Species": "virginica"}, '"Petal.Width"'),
        ({"Species": "virginica", "Petal.Width": "wide"}, '"wide" is not a number'),
        ({"Species": "virginica", "Petal.Width": 0}, "infinite or undefined in row 1"),
    ],
)
def test_mistakes_in_new_rows_are_named(new_row, message):
    model = lm("Petal.Length ~ log(Petal.Width) + Species", IRIS, subset='Species != "setosa"')
    with pytest.raises(InputError, match=message):
        model.predict(new_row)


def test_only_nested_models_on_the_same_rows_are_compared():
    line = lm("Ozone ~ Wind", AIR)
    assert "Pr(>F)" in line.anova(lm("Ozone ~ poly(Wind, 2)", AIR))
    with pytest.raises(InputError, match="not nested"):
        line.anova(lm("Ozone ~ Temp + Month", AIR))
    with pytest.raises(InputError, match="116 and 111 rows"):
        line.anova(lm("Ozone ~ Wind + Solar.R", AIR))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cut(x, seq(40, 60, 10), right = FALSE)", ["[40,50)", "[50,60)", None, None]),
        ("cut(x, c(40, 50, Inf), include.lowest = TRUE)", ["[40,50]", "[40,50]", "(50, Inf]", None]),
        ("x > 45 & b", [False, None, True, False]),
        ("x > 45 | b", [None, True, True, None]),
        ("x %in% c(40, 60)", [True, False, True, False]),
        ("x (cm)", [1, 2, 3, 4]),
    ],
)
def test_evaluate(text, expected):
    columns = {"x": [40, 50, 60, None], "b": pd.array([None, None, True, False], "boolean"), "x (cm)": [1, 2, 3, 4]}
    found = evaluate(text, open_table(pd.DataFrame(columns)))
    assert [None if pd.isna(value) else value for value in found] == expected
