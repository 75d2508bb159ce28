"""Pays for imports, fonts and compiling templates before the first save, so that it is as quick as the rest."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import TemplateError

from regression.errors import InputError, Mistakes
from regression.pipeline.cache import Cache
from regression.pipeline.library import Library
from regression.project.config import read_config
from regression.project.posts import read_posts
from regression.render.articles import compile_templates
from regression.render.theme import read_theme
from regression.starter import FILES


def warm_up(templates: Path) -> None:
    """Makes the starter project's documents with the user's templates, and throws them away."""
    mistakes = Mistakes()  # any are in those templates, and the real build reports them
    sample = replace(read_config(FILES / "config.yaml", mistakes), posts=read_posts(FILES / "content", mistakes))
    with suppress(InputError, TemplateError, OSError), TemporaryDirectory() as scratch:
        theme = read_theme(templates)
        library = Library(sample, theme, Cache(Path(scratch), ignore_old=True), False, mistakes)
        library.outlines(1, lambda *_: None, mistakes)
        compile_templates(theme)
