"""config.yaml to specs."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any

from yaml import Node

from regression.errors import InputError, Mistakes, Place, located, suggestion
from regression.project.convert import Converter
from regression.project.datasets import dataset_paths, find_dataset
from regression.project.specs import SECTIONS, AnalysisSpec, Project, SiteSpec
from regression.project.text import LONGEST_NAME, is_file, read_text, slugify
from regression.project.yaml_nodes import compose

_PARTS = ("site", "analyses")


def read_config(path: Path, mistakes: Mistakes) -> Project:
    """What is sound in the config. The rest goes to `mistakes`, so that the build can look for more."""
    require_config(path)
    text = read_text(path)
    converter = Converter(text, str(path), mistakes)
    parts = converter.entries(compose(text, str(path)), "the config")
    for key, (place, _) in parts.items():
        if key not in _PARTS:
            mistakes.add(place, f'There is no key "{key}" at the top of the config.{suggestion(key, _PARTS)}')
    nodes = {key: node for key, (_, node) in parts.items()}

    site, entries = SiteSpec(), {}
    with mistakes.gather():
        site = _site(converter, nodes.get("site"))
    with mistakes.gather():
        entries = converter.entries(nodes.get("analyses"), '"analyses"')
    _check_ids({name: place for name, (place, _) in entries.items()}, mistakes)

    root, written, analyses = path.parent.resolve(), {}, {}
    data_paths: set[Path] = set()
    for name, (place, node) in entries.items():
        with mistakes.gather():
            values, places = converter.keys(node, AnalysisSpec, f'the analysis "{name}"')
            data_paths.update(dataset_paths(values["dataset"].path, root) if "dataset" in values else ())
            written[name] = _analysis(name, place, values, places, root)
    faulty = entries.keys() - written.keys()
    for name, spec in written.items():
        with mistakes.gather(), located(spec.place("compare")):
            formulas = [_compared(other, spec, written) for other in spec.compare if other not in faulty]
            analyses[name] = replace(spec, compare=tuple(formulas))
    left_out = frozenset(entries.keys() - analyses.keys())
    return Project(config=path, site=site, analyses=analyses, faulty=left_out, data_paths=frozenset(data_paths))


def read_analysis(path: Path, name: str) -> tuple[Project, AnalysisSpec]:
    """For a command about one analysis. The config must be sound."""
    mistakes = Mistakes()
    project = read_config(path, mistakes)
    mistakes.raise_any()
    if name not in project.analyses:
        raise InputError(f'{path}: There is no analysis "{name}".{suggestion(name, project.analyses)}')
    return project, project.analyses[name]


def require_config(path: Path) -> None:
    if not is_file(path):
        raise InputError(f"{path}: There is no such file. Name a config with --config, or start one with lmsite init.")


def id_fault(name: str) -> str | None:
    if re.fullmatch(r"[^\W_]([\w.-]*\w)?", name) and len(name) <= LONGEST_NAME:
        return None
    rule = f"It names a folder, so use up to {LONGEST_NAME} letters, digits, hyphens and underscores"
    return f'"{name}" cannot be an id. {rule}, as in "{slugify(name) or "growth"}".'


def site_url(text: str) -> str:
    """The site's address, ending in a slash."""
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^\s?#<>\"']*)?", text):
        raise InputError(f'"{text}" is not a whole address such as https://example.org/notes/.')
    return text.rstrip("/") + "/"


def _site(converter: Converter, node: Node | None) -> SiteSpec:
    values, places = converter.keys(node, SiteSpec, '"site"')
    site, mistakes = SiteSpec(**values, places=places), converter.mistakes
    if site.accent and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", site.accent):
        mistakes.add(places["accent"], f'"accent" takes a colour such as "#a23b72", not "{site.accent}".')
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", site.language):
        mistakes.add(places["language"], f'"language" takes a tag such as en or pt-BR, not "{site.language}".')
    if site.per_page < 1:
        mistakes.add(places["per_page"], '"per_page" must be at least 1.')
    if not site.url:
        return site
    with located(places["url"]):
        return replace(site, url=site_url(site.url))


def _check_ids(places: dict[str, Place], mistakes: Mistakes) -> None:
    folders: dict[str, str] = {}
    for name, place in places.items():
        if fault := id_fault(name):
            mistakes.add(place, fault)
        elif (first := folders.setdefault(unicodedata.normalize("NFC", name).casefold(), name)) != name:
            mistakes.add(place, f'The ids "{first}" and "{name}" differ only in case, so they could share a folder.')


def _analysis(name: str, place: Place, values: dict[str, Any], places: dict[str, Place], root: Path) -> AnalysisSpec:
    faults = Mistakes()
    for key, message in _faults(name, values, places):
        faults.add(places.get(key, place), message)
    if dataset := values.get("dataset"):
        with faults.gather(), located(places["dataset"]):
            values["dataset"] = replace(dataset, path=find_dataset(dataset.path, root))
    if faults.messages or places.keys() - values.keys():
        raise InputError(*faults.messages)
    return AnalysisSpec(id=name, places={"": place, **places}, **values)


def _faults(name: str, values: dict[str, Any], given: dict[str, Place]) -> list[tuple[str, str]]:
    """What is wrong beyond the types, each with the key to point at."""
    faults = []
    if "dataset" not in given:
        faults.append(("", f'The analysis "{name}" needs a "dataset".'))
    lacking = [f'"{key}"' for key in ("x", "y") if key not in given or values.get(key) in ((), "")]
    if "formula" in given and len(lacking) < 2:
        faults.append(("formula", 'Give either "formula" or "x" and "y", not both.'))
    elif "formula" not in given and lacking:
        faults.append(("", f'The analysis "{name}" needs {" and ".join(lacking)}, or else a "formula".'))
    if not 0 < values.get("level", 0.5) < 1:
        faults.append(("level", '"level" must lie between 0 and 1. Write 0.95 or 95%.'))
    sections = values.get("sections", ())
    for section in dict.fromkeys(sections):
        if section not in SECTIONS:
            faults.append(("sections", f'There is no section "{section}".{suggestion(section, SECTIONS)}'))
        elif sections.count(section) > 1:
            faults.append(("sections", f'The section "{section}" is listed twice.'))
    return faults


def _compared(other: str, spec: AnalysisSpec, analyses: dict[str, AnalysisSpec]) -> str:
    """The formula that an entry of `compare` stands for."""
    if "~" in other:
        return other
    if other not in analyses:
        others = [name for name in analyses if name != spec.id]
        raise InputError(f'"{other}" is neither a formula nor the id of an analysis.{suggestion(other, others)}')
    rival = analyses[other]
    rows = {"dataset": lambda of: replace(of.dataset, path=of.dataset.path.resolve())}
    rows |= {"subset": lambda of: of.subset, "weights": lambda of: of.weights}
    if differing := [key for key, read in rows.items() if read(rival) != read(spec)]:
        keys = " and ".join(f'"{key}"' for key in differing)
        raise InputError(f'"{other}" differs from "{spec.id}" in {keys}. Models compare only on the same rows.')
    if rival.formula:
        return rival.formula
    from regression.formula import formula_for

    return formula_for(str(rival.y), rival.x)
