"""Projects and data to time. Every report is the default, full article."""

import json
from itertools import cycle, islice

import numpy as np
import pandas as pd
from timing import ROOT

_DATA = ROOT / "content/data"
_REAL = [
    *(("iris", "Petal.Width", "Petal.Length"), ("mtcars", "hp", "mpg"), ("faithful", "eruptions", "waiting")),
    *(("airquality", "Wind", "Ozone"), ("wine", "density", "alcohol"), ("women", "height", "weight")),
    *(("puromycin", "conc", "rate"), ("mtcars", "disp", "hp"), ("iris", "Sepal.Length", "Petal.Length")),
    ("airquality", "Temp", "Ozone"),
]

POST = """---
title: Note {number}
date: 2026-01-01
tags: [topic {topic}]
---
The slope is {{{{< value report1 slope >}}}}, in the model $y = \\beta_0 + \\beta_1 x + \\varepsilon$.

{{{{< figure report1 >}}}}

{prose}
```r
summary(lm(y ~ x))
```
"""


def real_reports(folder, count):
    """Each gets its own file, so that none can share another's work."""
    folder.mkdir(parents=True)
    reports = []
    for number, (name, x, y) in enumerate(islice(cycle(_REAL), count), 1):
        path = folder / f"{name}{number}.csv"
        path.write_bytes((_DATA / f"{name}.csv").read_bytes())
        reports.append((path, x, y))
    return reports


def write_project(folder, analyses, posts=0):
    (folder / "content/posts").mkdir(parents=True, exist_ok=True)
    named = {f"report{number}": keys for number, keys in enumerate(analyses, 1)}
    (folder / "config.yaml").write_text(json.dumps({"analyses": named}, default=str, indent=1))
    prose = "".join(f"## Part {part}\n\n{'A residual is what the *line* leaves over. ' * 20}\n\n" for part in range(6))
    for number in range(posts):
        (folder / f"content/posts/note{number}.md").write_text(
            POST.format(number=number, topic=number % 12, prose=prose)
        )
    return folder


def simple(reports):
    return [{"dataset": path, "x": x, "y": y} for path, x, y in reports]


def table(rows, predictors=1, levels=0):
    random = np.random.default_rng(rows)
    names = ["x", *(f"x{number}" for number in range(2, predictors + 1))]
    data = pd.DataFrame(random.normal(50, 10, (rows, predictors)).round(3), columns=names)
    data["y"] = (1000 + 2 * data.x + random.normal(0, 15, rows)).round(3)
    if levels:
        data["g"] = pd.Categorical.from_codes(np.arange(rows) % levels, [f"level {i}" for i in range(levels)])
    return data


def saved(data, path, messy=False):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx":
        data.to_excel(path, index=False)
    elif messy:
        priced = data.y.map("{:,.2f} €".format).str.translate(str.maketrans(",.", ".,"))
        cells = data.assign(x=data.x.mask(data.index % 97 == 0), y=priced)
        body = cells.to_csv(sep=";", decimal=",", na_rep="n/a", index=False, lineterminator="\r\n")
        path.write_bytes(f"Sales report\r\n\r\n{body}\r\nSource: made up\r\n".encode("windows-1252"))
    else:
        data.to_csv(path, index=False)
    return path
