"""A fit and its printed summary from a table in memory, beside statsmodels and R; and reading beside pandas."""

import subprocess

import pandas as pd
import projects
import statsmodels.formula.api as smf
import timing

from regression import lm
from regression.data import open_table

_R = """
d <- data.table::fread("{path}", data.table = FALSE)
once <- function() {{
  start <- Sys.time()
  capture.output(print(summary(lm(y ~ x, d))))
  as.numeric(Sys.time() - start, units = "secs")
}}
cat(median(replicate({repeats}, once())))
"""


def measure(folder):
    timing.print_heading("`lm()` and `summary()`", "R", "statsmodels", "lmsite", "Times the faster")
    for rows, repeats in ((100, 200), (10**6, 5), (10**7, 3)):
        data = projects.table(rows)
        path = projects.saved(data, folder / f"{rows}.csv")
        in_r = float(subprocess.check_output(["Rscript", "-e", _R.format(path=path, repeats=repeats)]))
        theirs = timing.in_process(lambda data=data: str(smf.ols("y ~ x", data).fit().summary()), repeats)
        ours = timing.in_process(lambda data=data: lm("y ~ x", data).summary(), repeats)
        times = (f"{1000 * seconds:,.1f} ms" for seconds in (in_r, theirs, ours))
        timing.print_row(f"{rows:,} rows", *times, f"{min(in_r, theirs) / ours:.1f}")

    timing.print_heading("Reading a million clean rows", "`pandas.read_csv`", "lmsite", "Ratio")
    for name, data in {
        "Two numbers": projects.table(10**6),
        "Ten numbers": projects.table(10**6, predictors=9),
        "Two numbers and a factor": projects.table(10**6, levels=5),
    }.items():
        path = projects.saved(data, folder / "clean.csv")
        bare = timing.in_process(lambda path=path: pd.read_csv(path), 7)
        ours = timing.in_process(lambda path=path: list(map(open_table(path).column, "xy")), 7)
        timing.print_row(name, f"{1000 * bare:.0f} ms", f"{1000 * ours:.0f} ms", f"{ours / bare:.1f}")
