"""Runs the templates in article/ over one analysis, and keeps the files that their HTML links to."""

import re
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Any

from jinja2 import Environment
from jinja2.environment import TemplateModule
from markupsafe import Markup

from regression.project.specs import AnalysisSpec
from regression.render.article import numbers, quantities
from regression.render.fragment import Fragment
from regression.results import Analysis, Figure
from regression.typography import fit_for_xml

_FILTERS = (
    *(numbers.adding_up, numbers.adding_up_decimals, numbers.as_ratio, numbers.as_typed, numbers.beside),
    *(numbers.fixed, numbers.fraction, numbers.interval, numbers.p_equals, numbers.p_value, numbers.percent),
    *(numbers.rounded, numbers.significant),
    *(quantities.aligned, quantities.setting, quantities.span, quantities.step_size, quantities.with_unit),
)
_OPTIONAL_MARKS = {"line": ("line", "estimates"), "band": ("band", "wide-band"), "flag": ("notable", "tag")}


@lru_cache(maxsize=1)
def for_prose(environment: Environment) -> Environment:
    # Trimming the line break after a tag would run words together.
    prose = environment.overlay(trim_blocks=False, lstrip_blocks=False)
    prose.filters = environment.filters | {function.__name__: function for function in _FILTERS}
    return prose


class Writer:
    """A part that makes no sense for the model comes out empty."""

    def __init__(self, environment: Environment, spec: AnalysisSpec, analysis: Analysis) -> None:
        self.spec, self.analysis = spec, analysis
        self._environment = for_prose(environment)
        self._files: dict[str, bytes] = {}
        self._needs_rows = False
        self._checks: dict[str, TemplateModule] = {}
        self._context: dict[str, Any] = {
            "spec": spec,
            "analysis": analysis,
            "model": analysis.model,
            "teach": spec.style == "full",
            **{name: getattr(self, name) for name in ("check", "describe", "equation", "figure", "summary", "table")},
        }

    def fragment(self, html: str, block: bool = True) -> Fragment:
        """`html`, with what the parts written since the last fragment need."""
        once = {f"rows-{self.spec.id}": str(self._render("rows.html")).strip()} if self._needs_rows else {}
        files, self._files, self._needs_rows = self._files, {}, False
        return Fragment(str(html), block, files, once)

    def names(self, folder: str) -> list[str]:
        """The templates in one folder of article/, whether shipped or the user's."""
        prefix = f"article/{folder}/"
        found = self._environment.list_templates(filter_func=lambda name: name.startswith(prefix))
        return [name.removeprefix(prefix).removesuffix(".html") for name in found]

    def headline(self, part: str) -> str:
        return _plain(getattr(self._render("headline.html"), part))

    def section(self, name: str, title: str | None = None, is_report: bool = False, **context: Any) -> Markup:
        """An empty `title` leaves the heading out."""
        module = self._render(f"sections/{name}.html", is_report=is_report, **context)
        if not (body := _tidy(module)):
            return Markup()
        if name == "reproduce":
            self._files |= self.data_file()
        title = getattr(module, "title", name) if title is None else title
        heading = Markup('<h2 id="{}">{}</h2>\n').format(name, title) if title else ""
        return Markup("<section>\n{}{}\n</section>").format(heading, body)

    def figure(
        self,
        kind: str,
        name: str = "",
        caption: str | None = None,
        line: bool = True,
        band: bool = True,
        flag: bool = True,
        panel: int | None = None,
    ) -> Markup:
        """`line`, `band` and `flag` keep or drop those marks. `panel` keeps one panel, counted from 1."""
        if kind not in self.analysis.figures:
            return Markup()
        wanted = {"line": line, "band": line and band, "flag": flag}
        dropped = [mark for option, marks in _OPTIONAL_MARKS.items() if not wanted[option] for mark in marks]
        figure = _without(self.analysis.figures[kind], dropped)
        module: Any = self._render(f"figures/{kind}.html", figure=figure, **wanted)
        alts = [_plain(alt) for alt in (module.alt if isinstance(module.alt, list) else [module.alt])]
        if panel:
            figure, alts = replace(figure, panels=figure.panels[panel - 1 : panel]), alts[panel - 1 : panel]
        words = _tidy(module.caption) if caption is None else caption
        download = str(self._render("download.svg", figure=figure, alts=alts, caption=_plain(words))).encode()
        is_usual = not dropped and not panel and caption is None
        file = f"{self.spec.id}-{kind}{'' if is_usual else '-' + sha256(download).hexdigest()[:6]}.svg"
        self._files[file] = download
        self._needs_rows |= any(layer.rows is not None for each in figure.panels for layer in each.layers)
        parts = {"figure": figure, "alts": alts, "caption": words, "controls": _tidy(module), "file": file}
        return _tidy(self._render("figure.html", kind=kind, name=name or f"{self.spec.id}-{kind}", **parts))

    def table(self, name: str, caption: str | None = None) -> Markup:
        module: Any = self._render(f"tables/{name}.html")
        if not (rows := _tidy(module)):
            return Markup()
        caption = _tidy(module.caption) if caption is None else caption
        return _tidy(self._render("table.html", rows=rows, caption=caption, note=_tidy(getattr(module, "note", ""))))

    def equation(self, form: str) -> Markup:
        if form == "sums":
            return _tidy(self._render("sums-equation.html")) if self.analysis.sums else Markup()
        return _tidy(self._render("equation.html", form=form))

    def summary(self) -> Markup:
        return _tidy(self._render("summary.html"))

    def describe(self, effect: Any, most: int | None = None, lead: bool = False) -> Markup:
        return _tidy(self._render("effect.html", effect=effect, most=most, lead=lead))

    def check(self, name: str) -> TemplateModule:
        """The phrases and macros of one check."""
        if name not in self._checks:
            result = self.analysis.checks[name]
            self._checks[name] = self._render(f"checks/{name}.html", result=result, finding=result.finding)
        return self._checks[name]

    def data_file(self) -> dict[str, bytes]:
        code = self.analysis.code
        return {} if code.csv is None else {code.file: code.csv}

    def _render(self, template: str, **context: Any) -> TemplateModule:
        if "say" not in self._context:
            self._context["say"] = self._environment.get_template("article/words.html").make_module(self._context)
        return self._environment.get_template(f"article/{template}").make_module(self._context | context)


def _without(figure: Figure, marks: list[str]) -> Figure:
    panels = (
        replace(panel, layers=tuple(layer for layer in panel.layers if layer.mark not in marks))
        for panel in figure.panels
    )
    return replace(figure, panels=tuple(panels)) if marks else figure


_BLANKS = re.compile(r"(<pre\b.*?</pre>)|[ \t]*\n[ \t\n]*", re.DOTALL)


def _tidy(text: Any) -> Markup:
    """Escaped unless it is markup, and without the templates' indentation."""
    return Markup(_BLANKS.sub(lambda match: match[1] or "\n", Markup.escape(text or "")).strip())


def _plain(text: Any) -> str:
    return fit_for_xml(Markup.escape(text).striptags())
