"""The same reports in R Markdown's fastest form: base graphics and, for large data, fread and dots for points."""

import shutil
from pathlib import Path
from string import Template

FIGURES = [
    "Scatter plot with fitted line and confidence band",
    "Residuals against the predictor",
    "Residuals against fitted values",
    "Density histogram of residuals with a normal curve",
    "Normal Q-Q plot",
    "Residuals against leverage",
]

# The fit and its summary, then one chunk for each figure.
R_FIT = """d <- read.csv("$csv")
fit <- lm($y ~ $x, data = d)
a <- data.frame(x = fit$$model[[2]], y = fit$$model[[1]], yhat = fitted(fit),
                e = resid(fit), z = rstandard(fit), h = hatvalues(fit))
summary(fit)"""

BASE = [
    R_FIT,
    "g <- data.frame($x = seq(min(a$$x), max(a$$x), length.out = 80))\n"
    'plot(a$$x, a$$y, xlab = "$x", ylab = "$y")\n'
    'matlines(g[[1]], predict(fit, g, interval = "confidence"), lty = c(1, 2, 2), col = "blue")',
    'plot(a$$x, a$$e, xlab = "$x", ylab = "Residual"); abline(h = 0)',
    'plot(a$$yhat, a$$e, xlab = "Fitted", ylab = "Residual"); abline(h = 0)',
    'hist(a$$e, freq = FALSE, main = "", xlab = "Residual")\n'
    'curve(dnorm(x, sd = sigma(fit)), add = TRUE, col = "blue")',
    "qqnorm(a$$z); qqline(a$$z)",
    'plot(a$$h, a$$z, xlab = "Leverage", ylab = "Std. residual"); abline(h = 0)',
]

BASE_LARGE = [
    BASE[0].replace("read.csv", "data.table::fread"),
    *(chunk if "hist(" in chunk else 'par(pch = ".")\n' + chunk for chunk in BASE[1:]),
]

CONFIG = """name: reports
navbar: {title: Reports, left: [{text: Home, href: index.html}]}
output: html_document
exclude: [data]
"""

INTRO = r"""---
title: "$y against $x"
---

We fit a straight line by least squares.

$$$$y_i = \beta_0 + \beta_1 x_i + \varepsilon_i, \qquad \varepsilon_i \sim N(0, \sigma^2)$$$$
"""


def write_site(out, reports, large=False):
    """`reports` holds a CSV's path, x and y for each."""
    page = INTRO + "".join(
        f'\n## {heading}\n\n```{{r}}\n#| echo = FALSE, fig.alt = "{heading}"\n{code}\n```\n'
        for heading, code in zip(["Model summary", *FIGURES], BASE_LARGE if large else BASE, strict=True)
    )
    (out / "data").mkdir(parents=True)
    (out / "_site.yml").write_text(CONFIG)
    index = "---\ntitle: Reports\n---\n\n"
    for number, (csv, x, y) in enumerate(reports, 1):
        name, copy = f"report{number:02}", f"data/{Path(csv).name}"
        shutil.copy(csv, out / copy)
        (out / f"{name}.Rmd").write_text(Template(page).substitute(csv=copy, x=x, y=y))
        index += f"- [{y} against {x}]({name}.html)\n"
    (out / "index.Rmd").write_text(index)


def command(out, page=None):
    return ["Rscript", "-e", f'rmarkdown::render_site("{out / page if page else out}", quiet = TRUE)']
