"""Build the site (the default)."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from regression.cli.options import add_config, add_jobs
from regression.cli.progress import progress_shown

if TYPE_CHECKING:
    from regression.pipeline.build import Built, Options


def add_arguments(parser: ArgumentParser) -> None:
    add_config(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="where the site goes (default: site/ beside the config)")
    add("--url", help="the site's public address, instead of site.url")
    add("--force", action="store_true", help="make everything again, ignoring the cache")
    add("--drafts", action="store_true", help="include drafts")
    add_jobs(parser)
    add("--strict", action="store_true", help="fail on a warning, such as a broken link")


def run(arguments: Namespace) -> None:
    start = perf_counter()
    from regression.pipeline.build import build

    with progress_shown() as progress:
        built = build(options_from(arguments), progress)
    for warning in built.warnings:
        print(warning, file=sys.stderr)
    print(describe(built, perf_counter() - start))
    if not built.project.site.url:
        print("Without site.url or --url there is no feed, sitemap, canonical link or preview card.")
    print(f"Open {(built.out / 'index.html').resolve().as_uri()}")


def options_from(arguments: Namespace) -> "Options":
    from regression.pipeline.build import Options

    return Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})


def describe(built: "Built", seconds: float) -> str:
    kinds = [_counted(built.documents[kind], kind) for kind in ("report", "post", "page") if built.documents[kind]]
    listed = " and ".join(filter(None, [", ".join(kinds[:-1]), *kinds[-1:]])) or "an empty site"
    work = [f"{_counted(built.analysed, 'model')} fitted"] if built.analysed else []
    work += [f"{_counted(built.written, 'file')} written"] if built.written else []
    work += [f"{_counted(built.removed, 'file')} removed"] if built.removed else []
    return f"Built {listed} in {seconds:.2f} s: {', '.join(work) or 'nothing had changed'}."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
