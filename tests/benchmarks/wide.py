"""Many kinds of work, each at a tenth of its size and at ten times too, to see how the cost grows."""

import sys

import projects
import timing
from projects import saved, table, write_project


def _posts(folder, size):
    return write_project(folder, projects.simple(projects.real_reports(folder / "data", 1)), posts=size)


def _analyses(folder, size):
    return write_project(folder, projects.simple(projects.real_reports(folder / "data", size)))


def _one(folder, data, name="table.csv", messy=False, **keys):
    return write_project(folder, [{"dataset": saved(data, folder / name, messy), **(keys or {"x": "x", "y": "y"})}])


# What is timed, its sizes, and how to make it. A size that is past a limit or takes minutes to write is left out.
CASES = [
    ("posts", (50, 500, 5000), _posts),
    ("analyses", (20, 200, 2000), _analyses),
    ("predictors, 10,000 rows", (5, 50, 500), lambda at, size: _one(at, table(10_000, size), formula="y ~ .")),
    (
        "levels, 10,000 rows",
        (20, 200, 1000),
        lambda at, size: _one(at, table(10_000, levels=size), formula="y ~ x + g"),
    ),
    (
        "groups, 10,000 rows",
        (2, 20, 30),
        lambda at, size: _one(at, table(10_000, levels=size), x="x", y="y", group="g"),
    ),
    ("columns, 10,000 rows", (50, 500, 5000), lambda at, size: _one(at, table(10_000, size))),
    ("rows of a workbook", (10**4, 10**5, 10**6), lambda at, size: _one(at, table(size), "table.xlsx")),
    ("rows of a messy CSV", (10**5, 10**6, 10**7), lambda at, size: _one(at, table(size), messy=True)),
]


def measure(folder):
    timing.print_heading("Cold build", "Smaller", "Usual", "Larger")
    for number, (name, sizes, make) in enumerate(CASES):
        cells = []
        for size in sizes:
            cost = timing.cold(make(folder / f"{number}-{size}", size), repeats=1 if size == sizes[-1] else 3)
            cells.append(f"{size:,}: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB")
        timing.print_row(name.capitalize().replace("csv", "CSV"), *cells)

    timing.print_heading("Command", "Time")
    ten, blog = _analyses(folder / "ten", 10), folder / "0-500"
    for name, cost in {
        "Cold, 10 reports, with `--url`": timing.cold(ten, "--url", "https://example.org/"),
        "Nothing changed, 500 posts": timing.run(timing.lmsite(blog)),
        "Nothing changed, 200 analyses": timing.run(timing.lmsite(folder / "1-200")),
        "`summary`": timing.run(timing.lmsite(ten, "summary", "report1")),
        "`--help`": timing.run([sys.executable, timing.ROOT / "build.py", "--help"]),
    }.items():
        timing.print_row(name, f"{cost.seconds:.2f} s")
