"""The generated articles that documents draw on, each opened only when it is needed."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import msgpack

from regression.project.specs import AnalysisSpec
from regression.render.documents import CARD, THUMBNAIL
from regression.render.theme import SHIPPED_PREFIX, Theme

if TYPE_CHECKING:
    from regression.render.article import Article
    from regression.results import Analysis


def shows_points(html: str) -> bool:
    """Thumbnails and cards draw the data, so only a page that does the same may have them."""
    return '" data-kind="fit"' in html or '" data-rows="' in html


@dataclass
class Articles:
    theme: Theme
    specs: dict[str, AnalysisSpec]
    """Every analysis of the project, for messages."""
    stamps: dict[str, str]
    """For each that may be shown, a key of all that its article depends on."""
    results: dict[str, bytes]
    """The encoded results of those that are about to be shown."""
    _opened: dict[str, tuple["Article", "Analysis"]] = field(default_factory=dict)

    def article(self, name: str) -> "Article":
        return self._open(name)[0]

    def pictures(self, name: str) -> dict[str, bytes]:
        analysis = self._open(name)[1]
        return {THUMBNAIL: analysis.thumbnail.encode()} | ({CARD: analysis.card} if analysis.card else {})

    def _open(self, name: str) -> tuple["Article", "Analysis"]:
        from regression.render.article import Article
        from regression.render.environment import environment
        from regression.results import Analysis

        if name not in self._opened:
            analysis = msgpack.decode(self.results[name], type=Analysis)
            self._opened[name] = Article(environment(self.theme), self.specs[name], analysis), analysis
        return self._opened[name]


def compile_templates(theme: Theme) -> None:
    """Does ahead of need what takes longest in rendering a first article. Mistakes are reported when they matter."""
    from jinja2 import TemplateError

    from regression.render.article.writer import for_prose
    from regression.render.environment import environment

    for name in theme.templates:
        if not name.startswith(SHIPPED_PREFIX):
            with suppress(TemplateError):
                jinja = environment(theme)
                (for_prose(jinja) if name.startswith("article/") else jinja).get_template(name)
