"""The generated code is run, and must give the fit's own numbers."""

import csv
import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from regression import lm
from regression.formula import backticked, formula_for
from regression.reproduce import Reproduction

HOSTILE = '=a"); system("touch ran") #`\\\'{x}'
RISKY_LEVELS = ["=1+1", "+1", "-x", "@SUM(A1)", "'quoted", 'say "hi", twice', "NA", "007", "Émile"]


def make_data():
    rng = np.random.default_rng(1)
    n = 90
    data = pd.DataFrame(
        {
            "y": rng.lognormal(2, 0.4, n),
            "x": rng.uniform(1, 9, n),
            "z": rng.normal(size=n),
            "count": rng.integers(50_000, 90_000, n),
            "k": rng.choice([4, 6, 8], n),
            "g": rng.choice(["a", "b", "c"], n),
            "mixed": rng.choice(["apple", "Banana", "cherry pie"], n),
            "sex": rng.choice(["F", "T"], n),
            "risky": pd.Categorical(np.resize(RISKY_LEVELS, n), RISKY_LEVELS),
            "flag": rng.random(n) < 0.5,
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 300, n), unit="D"),
            "moment": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 10**7, n), unit="s"),
            "w": rng.uniform(0.5, 2, n),
            "secret": np.arange(n) + 0.123456,
        }
    )
    return data.assign(
        twice=2 * data.x,
        gappy=data.z.where(np.arange(n) % 9 > 0) + data.x,
        w0=data.w * (np.arange(n) % 7 > 0),
        w_no_a=data.w * (data.g != "a"),
        g_gaps=data.g.where(np.arange(n) % 8 > 0),
        flag_gaps=data.flag.astype("boolean").where(np.arange(n) % 6 > 0),
        day_gaps=data.day.where(np.arange(n) % 5 > 0),
        w_gaps=data.w.where(np.arange(n) % 11 > 0),
        cylinders=np.resize(["4", "6", "8", "10", "rotary"], n),
        huge=data.x * 1e15,
        fit=data.z**2,
        **{"Head Size(cm^3)": data.x**2, "Petal.Width": data.z + 1, "lambda": data.x + data.z, HOSTILE: data.z**3},
    )


DATA = make_data()
SHAPES = [
    *(
        (formula, {})
        for formula in [
            "y ~ x",
            "y ~ 1",
            "y ~ g",
            "y ~ x + g + flag + Petal.Width",
            "y ~ 0 + x",
            "y ~ 0 + g + x",
            "y ~ x * mixed",
            "y ~ g * flag + sex",
            "y ~ g/x",
            "log(y) ~ log(x, 2) + sqrt(w) + I(-z^2) + I(k^-1)",
            "y ~ poly(x, 3)",
            "y ~ poly(x, 2) * g",
            "y ~ poly(count, 4, raw = TRUE)",
            "y ~ I(count * count) + I(count %% 7) + I(count %/% 9000)",
            "y ~ poly(x, 2) + scale(z) + gappy",
            "y ~ poly(gappy, 2)",
            "scale(y) ~ I(gappy - mean(gappy)) + I((z - min(z))^2)",
            "y ~ poly(scale(x), 2) + gappy",
            "scale(y) ~ g",
            "y ~ as.numeric(flag)",
            "y ~ factor(k) + x",
            "y ~ factor(k/3)",
            'y ~ factor(k, levels = c(8, 4), labels = c("big", "small"))',
            'y ~ relevel(g, "b") + relevel(factor(k), ref = 3)',
            "y ~ cut(x, 3) + gappy",
            "y ~ cut(k, c(4, 6, 8), right = FALSE, include.lowest = TRUE)",
            "y ~ cut(x, seq(2, 8, 2)) + cut(z, 4, labels = FALSE)",
            "y ~ x + offset(2 * z)",
            "y ~ x + offset(log(x))",
            "y ~ day",
            "y ~ moment",
            "day ~ x",
            'y ~ poly(day, 2) + I(day > "2024-06-01")',
            'y ~ I((day - as.Date("2024-01-01"))^2) + as.Date(moment)',
            "flag ~ x",
            'y ~ I(flag + (x > 5)) + I(g == "B" | !flag) + I(k %in% c("4", "6")) + I(factor(k) != 6)',
            'y ~ ifelse(x > 5, "High", "above") + pmax(z, 0) + sin(2 * pi * x)',
            "y ~ is.na(gappy) + ifelse(is.na(gappy), 0, gappy)",
            "y ~ x + twice + z",
            "y ~ huge + z",
            "y ~ x + gappy - gappy",
            "y ~ risky",
            "y ~ fit * g",
            "`Head Size(cm^3)` ~ lambda",
            formula_for("y", [HOSTILE]),
            formula_for(HOSTILE, ["risky", "x"]),
        ]
    ),
    ("y ~ gappy", {}),
    ("y ~ g_gaps", {}),
    ("y ~ flag_gaps + day_gaps + factor(cylinders)", {}),
    ("y ~ x + g_gaps + flag_gaps", {"weights": "w_gaps"}),
    ("y ~ cut(x, c(2, 5, 8), include.lowest = TRUE)", {}),
    ("y ~ x", {"subset": 'sex == "F"'}),
    ("log(z) ~ x", {"subset": "z > 0"}),
    ("y ~ gappy + mixed", {"subset": 'mixed != "Banana" | x > 20', "weights": "w0"}),
    ("y ~ x", {"subset": 'g_gaps != "a" & !flag_gaps'}),
    ("y ~ x", {"subset": "!(gappy > 4 & flag_gaps) | k %in% c(4)"}),
    ("y ~ scale(x)", {"subset": 'x > mean(x) & day_gaps >= "2024-03-01"'}),
    ("y ~ x", {"weights": "w", "level": 0.9}),
    ("y ~ x + g", {"weights": "w0"}),
    ("y ~ x + g", {"weights": "w_no_a"}),
    ("y ~ log(x)", {"weights": "1/x^2"}),
    ("y ~ poly(x, 2) + g", {"subset": 'secret < 60 & g != "a"'}),
    ("y ~ g + factor(k) + flag", {"reference": {"g": "c", "k": "6", "flag": "true"}}),
    ("y ~ x", {"group": "cut(z, 3)", "subset": "z < 1"}),
    ("y ~ x + g", {"group": "k"}),
    ("y ~ x + z", {"group": "risky"}),
]


def reproduce(formula, options, data=DATA, is_published=True):
    model = lm(formula, data, **{name: value for name, value in options.items() if name != "group"})
    labels = {"x": 'A "label"\n', "y": "Größe"}
    return model.fit, Reproduction(model.fit, model.table, "table.csv", labels, options.get("group"), is_published)


def prepare(folder, formula, options, is_published):
    """Leaves in the folder the cleaned table, or else the author's file with every row and column."""
    path = folder / "table.csv"
    # In a file, NA would be a missing value, and T beside F a logical.
    source = DATA.assign(risky=DATA.risky.cat.rename_categories({"NA": "N.B."}), sex=DATA.sex.replace("T", "M"))
    source.to_csv(path, na_rep="NA" if len(formula) % 2 else "")
    fit, code = reproduce(formula, options, DATA if is_published else path, is_published)
    if is_published:
        path.write_text(code.csv(), "utf-8")
    assert is_published or code.reads_source
    return fit, code


def numbers_of(fit):
    kept = fit.solution.kept
    return [*fit.estimates[kept], *fit.std_errors[kept], *fit.intervals()[kept, 0], fit.sigma, fit.df_residual]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("formula", "options"), SHAPES)
@pytest.mark.parametrize("is_published", [True, False])
def test_the_python_gives_the_same_numbers(formula, options, is_published, tmp_path, monkeypatch):
    fit, code = prepare(tmp_path, formula, options, is_published)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code.python, names)
    theirs = names["fit"]
    # A formula puts factors first in statsmodels.
    order = np.argsort(theirs.params.to_numpy())[np.argsort(np.argsort(fit.estimates[fit.solution.kept]))]
    by_term = [theirs.params, theirs.bse, theirs.conf_int(1 - fit.level)[0]]
    got = [*np.concatenate([column.to_numpy()[order] for column in by_term]), theirs.scale**0.5, theirs.df_resid]
    assert got == pytest.approx(numbers_of(fit), rel=1e-6, abs=0)
    assert theirs.rsquared == pytest.approx(fit.r_squared, abs=1e-9)
    assert [path.name for path in tmp_path.iterdir()] == ["table.csv"]


R_DRIVER = """
pdf(NULL)
for (folder in list.dirs(recursive = FALSE)) local({
  setwd(folder)
  result <- try({
    figure <- source("code.R", local = TRUE, encoding = "UTF-8")$value
    stopifnot(all(sapply(ggplot_build(figure)$data, nrow) > 0))
    model <- Filter(function(object) inherits(object, "lm"), as.list(environment()))[[1]]
    limits <- na.omit(confint(model, level = scan("level", quiet = TRUE)))
    sprintf("%.17g", c(coef(summary(model))[, 1:2], limits[, 1], summary(model)$sigma, df.residual(model)))
  })
  writeLines(result, "numbers", useBytes = TRUE)
  setwd("..")
})
"""


@pytest.fixture(params=[True, False])
def r_results(request, tmp_path_factory):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(ggplot2)"]).returncode:
        pytest.skip("needs R with ggplot2")
    root = tmp_path_factory.mktemp("r")
    cases = []
    for number, shape in enumerate(SHAPES):
        (folder := root / str(number)).mkdir()
        fit, code = prepare(folder, *shape, request.param)
        cases.append((folder, fit, code))
        for name, text in {"code.R": code.r, "level": f"{fit.level}\n"}.items():
            (folder / name).write_text(text, "utf-8")
    (root / "driver.R").write_text('invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))' + R_DRIVER)
    subprocess.run(["Rscript", "driver.R"], cwd=root, check=True, capture_output=True)
    return cases


def test_the_r_gives_the_same_numbers_and_draws(r_results):
    wrong = []
    for folder, fit, code in r_results:
        assert not (folder / "ran").exists()
        text = (folder / "numbers").read_text("utf-8")
        if "Error" in text or list(map(float, text.split())) != pytest.approx(numbers_of(fit), rel=1e-6, abs=0):
            wrong.append(code.r + text)
    assert not wrong, "\n".join(wrong)


def test_the_simple_case_is_as_a_teacher_writes_it():
    model = lm("y ~ x", DATA[["y", "x", "z"]])
    code = Reproduction(model.fit, model.table, "growth.csv", {"x": "Age"})
    assert code.r.splitlines() == [
        'growth <- read.csv("growth.csv")',
        "fit <- lm(y ~ x, data = growth)",
        "summary(fit)",
        "confint(fit)",
        "",
        "library(ggplot2)",
        "ggplot(growth, aes(x = x, y = y)) +",
        "  geom_point() +",
        '  geom_smooth(method = "lm", formula = y ~ x) +',
        '  labs(x = "Age", y = "y")',
    ]
    assert code.python.splitlines()[3:] == [
        'data = pd.read_csv("growth.csv")',
        'fit = smf.ols("y ~ x", data).fit()',
        "print(fit.summary())",
    ]


def test_only_the_rows_and_columns_used_are_published():
    fit, code = reproduce(
        "y ~ poly(x, 2) + gappy + mixed", {"subset": 'secret < 60 & mixed != "Banana"', "weights": "w0"}
    )
    published = pd.read_csv(io.StringIO(code.csv()))
    assert tuple(published) == code.columns
    assert set(published) == {"y", "x", "gappy", "mixed", "w0"}
    assert published.y.tolist() == pytest.approx(DATA.y[fit.rows].tolist(), rel=1e-15)
    assert not any(word in text for word in ("secret", "Banana") for text in (code.csv(), code.r, code.python))


@pytest.mark.parametrize(
    ("old", "new", "is_plain"),
    [
        ("", "", True),
        ("2.5", "n.a.", True),
        ("y,", "\ufeffy,", True),
        ("\n", "\r\n", True),
        (",", ";", False),
        ("y,", "Sales\ny,", False),
        (",x", ", x", False),
        (",a", ", a", False),
        ("2.5", "$2.5", False),
        ("2.5", "−2.5", False),
        ("9,5,a\n", "9,5,a\nTotal,15,\n", False),
    ],
)
def test_a_file_that_other_readers_would_misread_is_known(old, new, is_plain, tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes("y,x,g\n1,1,a\n2.5,2,b\n4,3,a\n3,4,b\n9,5,a\n".replace(old, new).encode())
    assert reproduce("y ~ x + g", {}, path, False)[1].reads_source == is_plain


@pytest.mark.parametrize(
    ("formula", "options"),
    [("log(z) ~ g_gaps", {"subset": 'z > 0 & g_gaps != "a"', "weights": "w0"}), ("y ~ gappy", {})],
)
def test_published_code_also_runs_on_the_whole_table(formula, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    DATA.to_csv("table.csv")
    fit, code = reproduce(formula, options, "table.csv")
    exec(code.python, names := {})
    assert names["fit"].params.tolist() == pytest.approx(fit.estimates)


def test_a_dot_is_spelt_out():
    _, code = reproduce("y ~ . - secret", {}, DATA[["y", "x", "secret", "g"]])
    assert code.columns == ("y", "x", "g")
    assert "lm(y ~ x + g, " in code.r


def test_no_text_cell_starts_a_spreadsheet_formula():
    _, code = reproduce(f"y ~ risky + {backticked(HOSTILE)}", {})
    header, *rows = csv.reader(io.StringIO(code.csv()))
    assert header == ["y", "risky", "'" + HOSTILE]
    assert [row[1] for row in rows[:6]] == ["'=1+1", "'+1", "'-x", "'@SUM(A1)", "''quoted", 'say "hi", twice']
