"""A fit and its printed summary from a table in memory, beside statsmodels and R."""

import subprocess

import projects
import statsmodels.formula.api as smf
import timing

from regression import lm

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
