"""Jinja, set up over a theme."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from datetime import date
from functools import lru_cache
from traceback import walk_tb
from types import FrameType

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateError, TemplateNotFound, TemplateSyntaxError
from jinja2.environment import TemplateModule

from regression.errors import InputError, Place, suggestion
from regression.render.documents import CARD, THUMBNAIL, tag_folder
from regression.render.highlight import highlight
from regression.render.math import mathml
from regression.render.theme import Template, Theme


def environment(theme: Theme) -> Environment:
    """Builds in one process share it, and so its compiled templates, until a template changes."""
    return _environment(tuple(theme.templates.items()))


@lru_cache(maxsize=1)
def _environment(templates: tuple[tuple[str, Template], ...]) -> Environment:
    jinja = Environment(
        loader=_Loader(dict(templates)),
        autoescape=True,
        undefined=_Undefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {"mathml": mathml, "highlight": highlight, "tag_folder": tag_folder, "long_date": _long_date}
    jinja.globals |= {"THUMBNAIL": THUMBNAIL, "CARD": CARD}
    return jinja


class _Undefined(StrictUndefined):
    """Names the choices, where Jinja would name a Python class."""

    @property
    def _undefined_message(self) -> str:
        owner, name = self._undefined_obj, self._undefined_name
        if not isinstance(name, str) or not (isinstance(owner, TemplateModule) or is_dataclass(owner)):
            return super()._undefined_message
        choices = [choice for choice in dir(owner) if not choice.startswith("_")]
        return f'There is no "{name}" here.{suggestion(name, choices, most=60)}'.removesuffix(".")


class _Loader(BaseLoader):
    """Serves the very texts that the cache's keys were made from."""

    def __init__(self, templates: dict[str, Template]) -> None:
        self._templates = templates

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if template not in self._templates:
            raise TemplateNotFound(template)
        return self._templates[template].text, self._templates[template].file, None

    def list_templates(self) -> list[str]:
        return sorted(self._templates)


def _long_date(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


@contextmanager
def template_mistakes(theme: Theme) -> Iterator[None]:
    """Turns a failure in a template into a message with its file and line."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except TemplateSyntaxError as error:
        raise InputError(f"{Place(str(error.filename), error.lineno)}: {error.message}") from None
    except Exception as error:
        users = {template.file for template in theme.templates.values() if template.is_users}
        shipped = {template.file for template in theme.templates.values()}
        frames = [_place(frame, line) for frame, line in walk_tb(error.__traceback__)]
        blamed = [place for place in frames if place.file in users]
        if not blamed and isinstance(error, TemplateError):
            blamed = [place for place in frames if place.file in shipped]
        if not blamed:
            raise
        raise InputError(f"{blamed[-1]}: {_cause(error, theme)}") from None


def _place(frame: FrameType, line: int) -> Place:
    """Jinja corrects the lines of a traceback for a template that it renders, but not for one run as a module."""
    template = frame.f_globals.get("__jinja_template__")
    return Place(frame.f_code.co_filename, template.get_corresponding_lineno(line) if template else line)


def _cause(error: Exception, theme: Theme) -> str:
    if isinstance(error, TemplateNotFound):
        return f'There is no template "{error.name}".{suggestion(str(error.name), theme.templates)}'
    if isinstance(error, RecursionError):
        return 'This template uses itself. To build on the shipped one, name that "lmsite/" and then its name.'
    return f"This template fails: {error}{'' if str(error).endswith('?') else '.'}"
