"""Adds an analysis to a project. It is fitted and written up first, so that what is added will build."""

import filecmp
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock
from markupsafe import Markup

from regression.dataset import Dataset
from regression.errors import InputError, Mistakes, Place
from regression.pipeline.analyses import results_of
from regression.pipeline.cache import FOLDER
from regression.project.config import id_fault, read_config
from regression.project.datasets import DATA_FOLDER, find_dataset
from regression.project.editing import append_analysis
from regression.project.specs import AnalysisSpec, Project, SiteSpec
from regression.project.text import is_file, slugify
from regression.render import markup
from regression.render.articles import Articles
from regression.render.report import report_document
from regression.render.theme import read_theme

_LONGEST_MADE_ID = 48


@dataclass(frozen=True)
class Added:
    id: str
    finding: list[str]
    """The report's title, and the paragraphs that open it."""
    is_new: bool
    copy: Path | None
    """Where the data file is in the project, if it came from outside."""


def dataset_named(named: Path, reading: dict[str, Any], config: Path) -> Dataset:
    """A path from the working folder, as the shell completes it, or else whatever `dataset` takes."""
    path = named if is_file(named) else find_dataset(named, config.parent.resolve())
    return Dataset(path.parent.resolve() / path.name, **reading)


def add_analysis(config: Path, dataset: Dataset, model: dict[str, Any], name: str | None) -> Added:
    """`model` holds keys of an analysis. The config is made if there is none."""
    if not config.parent.is_dir():
        raise InputError(f"{config.parent}: There is no such folder. Start a project with: lmsite init DIR")
    (config.parent / FOLDER).mkdir(exist_ok=True)
    with FileLock(config.parent / FOLDER / "adding"):  # or two commands at once would each drop the other's entry
        project = _read(config)
        home = _home(dataset.path, project)
        copy = None if home == dataset.path else config.parent / home.relative_to(project.root)
        spec = AnalysisSpec(id=_id(model, name, project), places={"": Place("lmsite add")}, dataset=dataset, **model)
        placed = replace(spec, dataset=replace(dataset, path=home))
        same = next((old.id for old in project.analyses.values() if replace(placed, id=old.id) == old), None)
        finding = _finding(spec, project)
        if same and not name:
            return Added(same, finding, False, copy)
        _write(project, placed, model, dataset.path)
        return Added(spec.id, finding, True, copy)


def _read(config: Path) -> Project:
    if not config.exists():
        return Project(config=config, site=SiteSpec(), analyses={})
    mistakes = Mistakes()
    project = read_config(config, mistakes)
    mistakes.raise_any()
    return project


def _home(file: Path, project: Project) -> Path:
    """Where the project keeps this file. One from outside gets a copy, or no clone of the project would build."""
    if file.is_relative_to(project.root) and not file.is_relative_to(project.root / "site"):
        return file
    folder = project.root / DATA_FOLDER
    there = sorted(folder.iterdir()) if folder.is_dir() else []
    stem, dot, suffixes = file.name.partition(".")
    # A second file of one stem would make "dataset: stem" ambiguous.
    taken = {path.name.partition(".")[0].casefold() for path in there}
    homes = (folder / f"{each}{dot}{suffixes}" for each in _numbered(stem))
    return next(
        home
        for home in homes
        if home.name.partition(".")[0].casefold() not in taken or (is_file(home) and filecmp.cmp(file, home, False))
    )


def _id(model: dict[str, Any], asked: str | None, project: Project) -> str:
    taken = {name.casefold() for name in project.analyses}
    if asked is not None:
        if asked.casefold() in taken:
            raise InputError(f'{project.config}: The id "{asked}" is taken. Choose another, or leave out --id.')
        if fault := id_fault(asked):
            raise InputError(fault)
        return asked
    words = model["formula"].replace("~", " by ") if "formula" in model else " ".join([model["y"], "by", *model["x"]])
    stem = slugify(words)[:_LONGEST_MADE_ID].rstrip("-")
    return next(name for name in _numbered("analysis" if id_fault(stem) else stem) if name.casefold() not in taken)


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def _finding(spec: AnalysisSpec, project: Project) -> list[str]:
    results = results_of(spec, project)
    theme = read_theme(project.config.parent / "templates")
    opening = replace(spec, sections=("finding",), style="brief")
    report = report_document(opening, Articles(theme, {spec.id: opening}, {}, {spec.id: results}))
    inside = report.body.partition("</h2>")[2].rpartition("</section>")[0]
    prose = [block for block in markup.blocks(inside) if block.startswith(("<p", "<ul"))]
    paragraphs = [Markup(item).striptags() for block in prose for item in block.split("</li>")]
    return [report.outline.listing.title, *filter(None, paragraphs)]


def _write(project: Project, spec: AnalysisSpec, model: dict[str, Any], original: Path) -> None:
    home = spec.dataset.path
    path = home.relative_to(project.root).as_posix()
    options = (field for field in fields(Dataset) if field.name != "path")
    reading = {key.name: value for key in options if (value := getattr(spec.dataset, key.name)) != key.default}
    entry = {"dataset": {"path": path, **reading} if reading else path, **model}
    if len(spec.x) == 1:
        entry["x"] = spec.x[0]
    needs_copy = not home.exists()
    try:
        if needs_copy:
            home.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, home)
        append_analysis(project.config, spec.id, entry)
    except BaseException:
        if needs_copy and is_file(home):
            home.unlink()
        raise
