import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from regression.starter import source

CHECKOUT = Path(__file__).parents[2]


def requirement(folder):
    return (folder / "requirements.txt").read_text().splitlines()[-1]


def test_a_new_project_builds_and_holds_no_local_path(project, lmsite):
    assert lmsite("init", "my notes/new")[0] == 0
    folder = project.root / "my notes/new"
    with ZipFile(folder / requirement(folder)) as wheel:
        contents = [*project.files("my notes").values(), *map(wheel.read, wheel.namelist())]
    assert not [text for text in contents if bytes(CHECKOUT) + b"/" in text or bytes(project.root) in text]
    schema = re.match(r"# yaml-language-server: \$schema=(.*)", (folder / "config.yaml").read_text("utf-8"))[1]
    assert (folder / schema).read_text() == lmsite("schema")[1]
    status, said, errors = lmsite("--config", folder, "--strict")
    assert (status, errors) == (0, "") and "1 report and 1 post" in said


def test_new_projects_get_the_workflow_of_this_repository(project, lmsite):
    lmsite("init", "new")
    name = ".github/workflows/pages.yml"
    assert (project.root / "new" / name).read_text() == (CHECKOUT / name).read_text()


def test_an_existing_project_gains_only_what_it_lacks(project, lmsite):
    project.write_analyses(growth="")
    project.write("requirements.txt", "numpy\n")
    project.write(".gitignore", "/.venv/\n")
    before = project.files(".")
    said = lmsite("init", ".")[1]
    after = project.files(".")
    assert before.items() < after.items() and ".github/workflows/pages.yml" in after
    assert "own requirements.txt:\n  ./vendor/lmsite-" in said and "own .gitignore:\n  /site/\n" in said
    assert project.build(strict=True).documents == {"report": 1}
    assert "nothing to add" in lmsite("init", ".")[1]


@pytest.mark.parametrize("name", ["new", "new/content", "new/content/data/cherry-trees.csv"])
def test_a_file_in_the_way_stops_it_before_it_writes(project, lmsite, name):
    project.write(name, "mine")
    before = project.files(".")
    status, _, errors = lmsite("init", "new")
    assert status == 1 and errors.startswith(f"{name}: ") and project.files(".") == before


@pytest.mark.parametrize(
    ("named", "address"),
    [
        ("https://example.org/a/lmsite", "git+https://example.org/a/lmsite"),
        ("lmsite @ git+https://example.org/a/lmsite@v1", "git+https://example.org/a/lmsite@v1"),
        ("https://example.org/lmsite-1-py3-none-any.whl", "https://example.org/lmsite-1-py3-none-any.whl"),
    ],
)
def test_a_named_public_source_is_written(project, lmsite, named, address):
    lmsite("init", "new", "--source", named)
    assert requirement(project.root / "new") == f"lmsite @ {address}" and not project.files("new/vendor")


@pytest.mark.parametrize("named", ["lmsite", "lmsite==0.1.0", "missing.whl", "https://example.org/a\nother"])
def test_a_bare_name_is_refused(project, lmsite, named):
    assert "none of them" in lmsite("init", "new", "--source", named)[2] and not (project.root / "new").exists()


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("record", "address"),
    [
        ({"url": "https://example.org/a.git", **GIT}, "git+https://example.org/a.git@abc123"),
        (
            {"url": "https://example.org/a.zip", "archive_info": {"hashes": {"sha256": "ff"}}, "subdirectory": "b"},
            "https://example.org/a.zip#sha256=ff&subdirectory=b",
        ),
        ({"url": "file:///home/a/lmsite", **GIT}, None),
        ({"url": "ssh://git@example.org/a.git", **GIT}, None),
        ({"url": "https://secret@example.org/a.git", **GIT}, None),
        ({"url": "https://example.org/a.whl?token=secret", "archive_info": {}}, None),
        ({"url": "https://localhost/a.git", **GIT}, None),
        ({"url": "https://127.0.0.1/a.git", **GIT}, None),
        (None, None),
    ],
)
def test_the_installed_source_is_pinned_or_else_packed(tmp_path, monkeypatch, record, address):
    installed = tmp_path / "lmsite-0.1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: lmsite\n")
    if record:
        (installed / "direct_url.json").write_text(json.dumps(record))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(source, "CHECKOUT", None)
    line, files = source.install_source(None)
    assert line == (f"lmsite @ {address}" if address else f"./{next(iter(files))}")
