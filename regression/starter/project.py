"""Writes the starter project, around whatever is in its folder already."""

import os
from dataclasses import dataclass
from pathlib import Path

from regression.errors import InputError
from regression.project.schema import schema_text
from regression.project.text import is_file
from regression.starter import FILES
from regression.starter.source import install_source

# These are shipped under other names, so that git and GitHub do not act on them in our own repository.
_RENAMED = {"gitignore": ".gitignore", "pages.yml": ".github/workflows/pages.yml"}
_LISTS = (".gitignore", "requirements.txt")
_REQUIREMENTS = """\
# What the workflow installs. Do not shorten it to "lmsite": on PyPI that name may be someone else's.
{}
"""


@dataclass(frozen=True)
class Started:
    written: list[str]
    kept: list[str]
    lacking: dict[str, list[str]]
    """The lines that a kept file needs."""


def start_project(folder: Path, source: str | None) -> Started:
    files = _files(source)
    sample = [name for name in files if name.startswith("content/")]
    if os.path.lexists(folder / "config.yaml"):
        files = {name: content for name, content in files.items() if name not in sample}  # it needs our config
    kept = [name for name in files if os.path.lexists(folder / name)]
    for name in files:
        _check_way(folder / name, files[name] if name in sample else None)

    written = [name for name in files if name not in kept]
    for name in written:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(files[name])
    lacking = {name: lines for name in _LISTS if (lines := _lacking(folder / name, files[name]))}
    return Started(written, kept, lacking)


def _files(source: str | None) -> dict[str, bytes]:
    shipped = {path.relative_to(FILES).as_posix(): path for path in FILES.rglob("*") if path.is_file()}
    files = {_RENAMED.get(name, name): path.read_bytes() for name, path in shipped.items()}
    requirement, wheel = install_source(source)
    files["requirements.txt"] = _REQUIREMENTS.format(requirement).encode()
    files["config.schema.json"] = schema_text().encode()
    return dict(sorted((files | wheel).items()))


def _check_way(file: Path, needed: bytes | None) -> None:
    """Stops before anything is written where the project could not be whole."""
    for above in file.parents:
        if os.path.lexists(above) and not above.is_dir():
            raise InputError(f"{above}: This is a file, and the project needs a folder of that name.")
    if needed and os.path.lexists(file) and not (is_file(file) and file.read_bytes() == needed):
        raise InputError(f"{file}: The sample needs this name, and nothing is overwritten. Rename the file.")


def _lacking(file: Path, ours: bytes) -> list[str]:
    there = file.read_text("utf-8-sig", errors="replace").splitlines() if is_file(file) else []
    return [line for line in ours.decode().splitlines() if line not in there and not line.startswith("#")]
