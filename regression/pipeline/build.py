"""The whole build. All is read and made before anything is written, so a mistake leaves the last site as it was."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from regression.errors import InputError, Mistakes
from regression.pipeline.cache import FOLDER, Cache
from regression.pipeline.keys import PACKAGE
from regression.pipeline.library import Library, Progress
from regression.pipeline.output import locked_output, refuse_overlap
from regression.pipeline.site import assemble
from regression.pipeline.workers import cores
from regression.project.config import read_config, site_url
from regression.project.posts import read_posts
from regression.project.specs import Project
from regression.render.theme import SHIPPED, misnamed_files, read_theme


@dataclass(frozen=True, kw_only=True)
class Options:
    config: Path = Path("config.yaml")
    out: Path | None = None
    url: str | None = None
    force: bool = False
    drafts: bool = False
    jobs: int | None = None
    strict: bool = False


@dataclass(frozen=True, kw_only=True)
class Built:
    project: Project
    out: Path
    documents: Counter[str]
    """How many there are of each kind: report, post and page."""
    analysed: int
    written: int
    removed: int
    warnings: list[str]


def build(options: Options, progress: Progress = lambda *_: None) -> Built:
    """Raises InputError with every mistake that it can find. It may be called again and again in one process."""
    mistakes = Mistakes()
    project = _read_project(options, mistakes)
    out = options.out or options.config.parent / "site"
    _check_output(out, project)
    theme = read_theme(options.config.parent / "templates")
    cache = Cache(project.root, ignore_old=options.force)

    library = Library(project, theme, cache, options.drafts, mistakes)
    outlines = library.outlines(options.jobs or cores(), progress, mistakes)
    mistakes.raise_any()

    with locked_output(out) as output:
        site = assemble(project, theme, library, outlines, cache, output)
        warnings = [*misnamed_files(options.config.parent / "templates", theme), *site.broken_links]
        if options.strict and warnings:
            raise InputError(*warnings)
        written, removed = output.update(site.paths, site.made)
    cache.prune()
    return Built(
        project=project,
        out=out,
        documents=Counter(outline.listing.kind for outline in outlines.values()),
        analysed=library.analysed,
        written=written,
        removed=removed,
        warnings=warnings,
    )


def _read_project(options: Options, mistakes: Mistakes) -> Project:
    project = read_config(options.config, mistakes)
    site = replace(project.site, url=site_url(options.url)) if options.url else project.site
    return replace(project, site=site, posts=read_posts(options.config.parent / "content", mistakes))


def _check_output(out: Path, project: Project) -> None:
    files = {project.config, *(spec.dataset.path for spec in project.analyses.values())}
    folders = [project.content, project.root / "templates", project.root / FOLDER, PACKAGE, SHIPPED]
    refuse_overlap(out, sorted(files, key=lambda file: file != project.config), folders)
