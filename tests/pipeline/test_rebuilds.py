import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regression.pipeline import analyses, cache, keys, workers

POST = """It grows by {{< value growth slope >}} a day, as $y = a + bx$.

```r
lm(y ~ x)
```

{{< figure growth fit >}}
"""


@pytest.fixture
def garden(project):
    project.write_analyses(growth="")
    project.write_post(POST)
    return project


def modules_loaded(project):
    script = "import sys; from regression.cli import main; assert main(sys.argv[1:]) == 0; print(*sys.modules)"
    command = [sys.executable, "-c", script, "--config", project.config, "--jobs", "1"]  # no worker hides an import
    return set(subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2]).split())


def test_a_rebuild_loads_only_what_the_edit_needs(garden):
    slow = {"numpy", "pandas", "matplotlib", "latex2mathml", "pygments", "regression.results"}
    assert slow < modules_loaded(garden)
    assert not modules_loaded(garden) & {*slow, "jinja2", "markdown"}
    garden.write_post(f"A new opening.\n\n{POST}")
    assert not modules_loaded(garden) & slow
    assert garden.files() == garden.clean_files()


def test_only_what_changes_the_numbers_fits_again(garden):
    assert garden.build().analysed == 1
    garden.write_analyses(site="{title: Moved down}", unused="page: false", growth="title: Taller, style: brief")
    assert garden.build().analysed == 0
    garden.write_analyses(growth="level: 0.9")
    assert garden.build().analysed == 1


def test_an_edit_of_equal_size_and_time_changes_the_post(garden):
    assert "grows by 1.9" in garden.article(POST)
    data = garden.root / "content/data/plants.csv"
    before = data.stat()
    garden.write_data(slope=3)
    os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert data.stat().st_size == before.st_size
    assert "grows by 2.9" in garden.article(POST)


def test_a_new_library_version_stales_everything(garden, monkeypatch):
    garden.build()
    (garden.root / "libraries/numpy-99.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(garden.root / "libraries")
    monkeypatch.setattr(keys, "_program", keys._program.__wrapped__)
    assert garden.build().analysed == 1


def test_data_that_changes_during_a_build_is_not_cached(garden, monkeypatch):
    analyse = analyses._analyse
    with monkeypatch.context() as patch:
        patch.setattr(analyses, "_analyse", lambda *a, **k: garden.write_data(slope=30) or analyse(*a, **k))
        assert "changed during the build" in garden.refusal()
    garden.write_data(slope=2)
    assert "grows by 1.9" in garden.article(POST)


@pytest.mark.parametrize("damage", [lambda entry: entry[:-1], lambda entry: entry.replace(b"grows", b"falls")])
def test_damaged_entries_are_made_again(garden, damage):
    garden.build()
    before = garden.files()
    for entry in (garden.root / cache.FOLDER / "entries").iterdir():
        if not entry.name.endswith("outline"):
            entry.write_bytes(damage(entry.read_bytes()))
    shutil.rmtree(garden.site)
    garden.build()
    assert garden.files() == before


def test_a_cache_that_cannot_be_written_stops_no_build(project):
    project.write(cache.FOLDER, "a file in the way")
    assert "Text" in project.article("Text")


def test_the_cache_is_pruned_and_ignored_by_git(project, monkeypatch):
    monkeypatch.setattr(cache, "SPARE_ENTRIES", 3)
    counts = []
    for version in range(5):
        project.article(f"Version {version}")
        counts.append(len(project.files(cache.FOLDER)))
    assert counts[1:] == [counts[0] + 3] * 4
    assert project.files(cache.FOLDER)[".gitignore"] == b"*\n"


@pytest.mark.parametrize("fork", [True, False], ids=["forked", "spawned"])
def test_workers_make_the_same_bytes(garden, monkeypatch, fork):
    garden.write_analyses(growth="", early="subset: day < 9")
    for number in range(13):
        garden.write_post(POST, f"post-{number}")
    if fork:
        assert garden.run("--jobs", 2).returncode == 0
    else:
        monkeypatch.setattr(workers, "can_fork", lambda: False)
        monkeypatch.setattr(workers, "TASKS_WORTH_SPAWNING", 2)
        monkeypatch.setattr(workers, "TASKS_WORTH_SPAWNING_WHEN_WARM", 2)
        garden.build(jobs=2)
    assert garden.files() == garden.clean_files(jobs=1)


def test_after_random_edits_each_rebuild_equals_a_clean_build(garden):
    chance = random.Random(8)
    pick = chance.choice

    def edit_data():
        garden.write_data(slope=pick([-1, 2, 5]))

    def edit_config():
        growth = pick(["", "title: Taller", "units: {height: cm}", "page: false", "tags: soil", "sections: finding"])
        site = pick(["{}", "{title: Garden}", "{per_page: 1}", "{url: 'https://example.org/'}", "{accent: '#a00'}"])
        garden.write_analyses(
            site, growth=growth, **pick([{}, {}, {"other": "draft: true"}, {"other": "style: brief"}])
        )

    def edit_post():
        text = pick([POST, "![Leaf](leaf.svg)", "[Other](a.md)", "{{< value growth n >}} rows"]) + pick(
            ["", "\n## More"]
        )
        keys = {"title": pick("ABC"), "date": f"2025-01-0{pick('123')}", "tags": pick(["soil", "light"])}
        garden.write_post(text, pick("ab"), slides=pick(["yes", "no"]), draft=pick(["no", "no", "yes"]), **keys)

    def edit_theme():
        name = pick(["parts/footer.html", "assets/custom.css", "article/figure.html"])
        extra = f"{{% include 'lmsite/{name}' %}}" if name.endswith("html") else ""
        garden.write(f"templates/{name}", f"{extra}/* {chance.random()} */")

    def edit_image():
        garden.write("content/posts/leaf.svg", f"<svg>{chance.random()}</svg>")

    def remove_something():
        folder = pick(["content/posts", "templates", "site", f"{cache.FOLDER}/entries"])
        names = sorted(name for name in garden.files(folder) if not name.startswith("."))
        for name in chance.sample(names, min(len(names), 1 + len(names) // 4)):
            (garden.root / folder / name).unlink()

    garden.build()
    for step in range(12):
        edits = chance.sample(
            [edit_data, edit_config, edit_post, edit_post, edit_theme, edit_image, remove_something], 2
        )
        for edit in edits:
            edit()
        garden.build()
        # From a copy, since a clean build in place would mend the cache that is being tested.
        copy = garden.root.with_name(f"{garden.root.name}-{step}")
        shutil.copytree(garden.root, copy, ignore=shutil.ignore_patterns("site", cache.FOLDER))
        clean = type(garden)(copy)
        shutil.copy(garden.config, clean.config)
        clean.build()
        assert garden.files() == clean.files(), (step, edits)
