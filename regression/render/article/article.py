"""What the rest of the site asks of an analysis."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property

from jinja2 import Environment
from markupsafe import Markup

from regression.project.specs import AnalysisSpec
from regression.render.article.shortcodes import SHORTCODES, Call
from regression.render.article.writer import Writer
from regression.render.fragment import Fragment
from regression.results import Analysis


class Article:
    def __init__(self, environment: Environment, spec: AnalysisSpec, analysis: Analysis) -> None:
        self._spec, self._analysis = spec, analysis
        self._writer = Writer(environment, spec, analysis)

    @cached_property
    def title(self) -> str:
        return self._spec.title or self._writer.headline("title")

    @cached_property
    def description(self) -> str:
        return self._spec.description or self._writer.headline("description")

    def report(self) -> Fragment:
        sections = [self._writer.section(name, is_report=True) for name in self._spec.sections]
        report = self._writer.fragment(Markup("\n").join(filter(None, sections)))
        results = json.dumps(self._analysis.published, indent=2, ensure_ascii=False) + "\n"
        summary = "".join(text for text, _, _ in self._analysis.model.summary)
        files = {"results.json": results.encode(), "summary.txt": summary.encode(), **self._writer.data_file()}
        return Fragment(report.html, files=report.files | files, once=report.once)

    def shortcode(self, name: str, arguments: Sequence[str], options: Mapping[str, str]) -> Fragment:
        return SHORTCODES[name](self._writer, Call(name, arguments, options))
