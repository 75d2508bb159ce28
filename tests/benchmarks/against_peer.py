"""The targets: whole processes, side by side with R Markdown."""

import shutil

import peer
import projects
import timing
from saving import save_to_rebuilt


def measure(folder):
    timing.print_heading("Work", "R Markdown", "lmsite", "Times faster", "Target")

    def row(work, theirs, ours, target):
        timing.print_row(work, f"{theirs:.2f} s", f"{ours:.3f} s", f"{theirs / ours:.1f}", target)

    def pair(name, reports, posts=0, large=False):
        theirs = folder / name / "peer"
        peer.write_site(theirs, reports, large)
        seconds = timing.run(peer.command(theirs), lambda: shutil.rmtree(theirs / "_site", ignore_errors=True)).seconds
        return theirs, seconds, projects.write_project(folder / name / "ours", projects.simple(reports), posts)

    sites = {}
    for count, target in ((1, 1), (10, 3), (40, 5)):
        theirs, seconds, ours = sites[count] = pair(str(count), projects.real_reports(folder / f"data{count}", count))
        row(f"Cold, {count} report{'s' * (count > 1)}", seconds, timing.cold(ours, repeats=5).seconds, target)

    theirs, _, ours = sites[10]
    row(
        "Nothing changed, 10 reports",
        timing.run(peer.command(theirs)).seconds,
        timing.run(timing.lmsite(ours), repeats=9).seconds,
        50,
    )

    one_page = timing.run(peer.command(theirs, "report01.Rmd"), repeats=5).seconds
    projects.write_project(ours, projects.simple(projects.real_reports(folder / "edited", 10)), posts=5)
    post, data = ours / "content/posts/note0.md", folder / "edited/iris1.csv"

    def edit_prose():
        post.write_text(post.read_text() + "\nOne more sentence.\n")

    def edit_data():
        data.write_text(data.read_text() + "5.0,3.0,4.0,1.2,versicolor\n")

    timing.run(timing.lmsite(ours), repeats=1)
    row("One post's prose edited", one_page, timing.run(timing.lmsite(ours), edit_prose, 9).seconds, 4)
    prose, analysis = save_to_rebuilt(ours, edit_prose, edit_data)
    row("`serve`: prose saved", one_page, prose, 14)
    row("`serve`: one analysis's data saved", one_page, analysis, 3)

    million = [(projects.saved(projects.table(10**6), folder / "million.csv"), "x", "y")]
    _, seconds, ours = pair("million", million, large=True)
    first = timing.cold(ours)
    row("1 million rows", seconds, first.seconds, 4)
    ten = [(projects.saved(projects.table(10**7), folder / "ten.csv"), "x", "y")]
    cost = timing.cold(projects.write_project(folder / "ten", projects.simple(ten)))
    growth = f"{cost.seconds / first.seconds:.1f} times 1 million, {cost.megabytes / 1000:.2f} GB"
    timing.print_row("10 million rows", "", f"{cost.seconds:.2f} s", growth, "10 times, 2 GB")
