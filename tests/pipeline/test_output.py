import errno
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from regression.pipeline.output import MANIFEST


@pytest.fixture
def edited(project):
    """A built site, whose sources have since gained, changed and lost a post."""
    for name in ("kept", "changed", "lost"):
        project.write_post("First", name)
    project.build()
    project.write_post("Second " * 20_000, "changed")
    project.write_post("New", "gained")
    (project.root / "content/posts/lost.md").unlink()
    return project


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/posts/out", "templates", "tables", "config.yaml", "link"]
)
def test_the_sources_are_no_output_folder(project, out):
    project.write_data(name="tables/plants.csv")
    project.write("config.yaml", "analyses: {growth: {dataset: tables/plants.csv, x: day, y: height}}")
    (project.root / "link").symlink_to(project.root)
    before = sorted(os.walk(project.root))
    assert "--out" in project.refusal(out=project.root / out)
    assert sorted(os.walk(project.root)) == before


def test_only_our_files_are_removed_even_without_the_cache(edited):
    edited.write("site/CNAME", "example.org")
    edited.write("site/posts/kept/handout.pdf", "mine")
    edited.build(force=True)
    assert edited.files() == edited.clean_files() | {"CNAME": b"example.org", "posts/kept/handout.pdf": b"mine"}
    assert not (edited.site / "posts/lost").exists()


def test_a_file_that_no_build_made_is_not_overwritten(project):
    project.write("site/index.html", "mine")
    assert "site/index.html: No build made this" in project.refusal()
    assert project.read("index.html") == "mine"


def test_neither_the_list_nor_a_link_reaches_outside(edited):
    outside = edited.write("outside/index.html", "mine")
    (edited.site / "link").symlink_to(outside.parent)
    listed = json.loads(edited.read(MANIFEST))
    edited.write(
        f"site/{MANIFEST}", json.dumps([*listed, "../outside/index.html", str(outside), "link/index.html", ""])
    )
    edited.build()
    assert outside.read_text() == "mine"

    edited.write("content/link.md", "A page")
    outside.unlink()
    assert "not written through a link" in edited.refusal()
    assert not outside.exists()


def test_unchanged_files_are_left_alone_and_spoilt_ones_mended(project):
    project.write_post("Text")
    project.build()
    inodes = {path: path.stat().st_ino for path in project.site.rglob("*.html")}
    assert project.build().written == project.build(force=True).written == 0
    assert inodes == {path: path.stat().st_ino for path in inodes}
    project.write("site/posts/note/index.html", "spoilt")
    assert project.build().written == 1 and project.files() == project.clean_files()


def test_the_site_is_ready_for_a_static_host(project):
    project.write("content/posts/_chart.svg", "<svg/>")
    project.write_post("![Chart](_chart.svg)", tags="_tag")
    assert project.run(umask=0o077).returncode == 0
    paths = list(project.site.rglob("*"))
    assert all(path.stat().st_mode & 0o004 and not path.is_symlink() for path in paths)
    assert {path.name for path in paths if path.name[0] in "._"} <= {".nojekyll", MANIFEST, ".lmsite-lock"}
    assert (project.site / ".nojekyll").exists()


def test_a_full_disk_leaves_the_old_site(edited):
    before = edited.files()
    done = edited.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert done.returncode == 1 and os.strerror(errno.EFBIG) in done.stderr and "Traceback" not in done.stderr
    assert edited.files() == before
    edited.build()
    assert edited.files() == edited.clean_files()


DIE_AT_RENAME = """
import itertools, os, sys
from regression.cli import main
renames = itertools.count(1)
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == int(sys.argv[1]) and os._exit(9))
main(sys.argv[2:])
"""


@pytest.mark.parametrize("rename", [1, 2, 4, 7])
def test_a_killed_build_leaves_whole_files_and_the_next_is_right(edited, rename):
    before, after = edited.files(), edited.clean_files()
    command = [sys.executable, "-c", DIE_AT_RENAME, str(rename), "--config", str(edited.config)]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
    for name, content in edited.files().items():
        assert name.startswith(".lmsite") or content in (before.get(name), after.get(name)), name
    (edited.root / "content/posts/gained.md").unlink()
    edited.build()
    assert edited.files() == edited.clean_files()


def test_builds_at_once_leave_one_whole_site(edited):
    edited.write_post("Unfinished", "draft", draft="true")
    flags = [["--drafts"], [], ["--drafts", "--force"], ["--force"]]
    builds = [subprocess.Popen(edited.command(*flag), stdout=subprocess.DEVNULL) for flag in flags]
    assert [build.wait() for build in builds] == [0] * len(flags)
    assert edited.files() in (edited.clean_files(), edited.clean_files(drafts=True))
