"""What a project says, after validation. A field with a description is a key that users can write."""

from dataclasses import dataclass, field
from datetime import date as Date
from pathlib import Path
from typing import Annotated, Literal

from regression.dataset import Dataset
from regression.errors import Place

SECTIONS = (
    "finding",
    "data",
    "model",
    "summary",
    "least-squares",
    "sums-of-squares",
    "assumptions",
    "correlation",
    "groups",
    "predictions",
    "comparison",
    "reproduce",
)

Texts = tuple[str, ...]
ByName = dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Placed:
    places: dict[str, Place] = field(default_factory=dict, compare=False)

    def place(self, key: str = "") -> Place:
        """Where `key` stands in its file, or else where this spec starts."""
        return self.places.get(key) or self.places[""]


@dataclass(frozen=True, kw_only=True)
class SiteSpec(Placed):
    title: Annotated[str, "The site's name, in the header of each page."] = "Regression notes"
    description: Annotated[str | None, "A sentence under the home page's title, and for the feed."] = None
    author: Annotated[str | None, "Who writes, unless a post names someone else."] = None
    url: Annotated[str | None, "The public address, which the feed, sitemap and link previews need."] = None
    language: Annotated[str, "The language that you write in, as a tag such as en or pt-BR."] = "en"
    accent: Annotated[str | None, 'The accent colour, such as "#a23b72". It is adjusted to stay readable.'] = None
    per_page: Annotated[int, "How many entries a page of the home list holds."] = 12


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """The keys of an analysis that change its numbers or figures."""

    dataset: Annotated[Dataset, "A path, the name of a file in content/data/, or a mapping with a path."]
    x: Annotated[Texts, "The predictor's column, or a list of columns."] = ()
    y: Annotated[str | None, "The response's column."] = None
    formula: Annotated[str | None, "The model as an R formula, instead of x and y."] = None
    group: Annotated[str | None, "A column or expression: each of its values gets a colour and a line."] = None
    weights: Annotated[str | None, "The column of weights."] = None
    subset: Annotated[str | None, "A condition that picks the rows, such as Month > 6."] = None
    order: Annotated[str | None, "The column that orders the rows in time, to check independence."] = None
    row_label: Annotated[str | None, "The column that names rows in figures. Its values are published."] = None
    reference: Annotated[ByName, "The baseline level of each factor."] = field(default_factory=dict)
    level: Annotated[float, "The confidence level of intervals."] = 0.95
    compare: Annotated[Texts, "Other models of the same rows: formulas, or ids of analyses."] = ()
    predict: Annotated[tuple[ByName, ...], "Values of the predictors to predict at."] = ()
    labels: Annotated[ByName, "What to call each column in prose and figures."] = field(default_factory=dict)
    units: Annotated[ByName, "The unit of each column."] = field(default_factory=dict)
    publish_data: Annotated[bool, "Whether to publish the used rows and columns, as a CSV."] = False


@dataclass(frozen=True, kw_only=True)
class AnalysisSpec(ModelSpec, Placed):
    id: str
    title: Annotated[str | None, "The report's title, instead of the generated one."] = None
    description: Annotated[str | None, "A sentence for lists and link previews, instead of the generated one."] = None
    date: Annotated[Date | None, "The report's date, which orders the home page."] = None
    tags: Annotated[Texts, "Topics, each of which gets a page."] = ()
    sections: Annotated[Texts, "The sections to show, in order."] = SECTIONS
    style: Annotated[Literal["full", "brief"], "brief keeps the findings and leaves out the teaching."] = "full"
    page: Annotated[bool, "false keeps the analysis for posts only."] = True
    draft: Annotated[bool, "true leaves it out of the site, unless you build with --drafts."] = False

    @property
    def folder(self) -> str:
        return f"reports/{self.id}/"


@dataclass(frozen=True, kw_only=True)
class PostSpec(Placed):
    """A post or a plain page: its front matter and its Markdown."""

    kind: Literal["post", "page"]
    slug: str
    path: Path = field(compare=False)
    markdown: str
    """The whole file with its front matter blanked, so that lines keep their numbers."""
    title: Annotated[str | None, "The title. Without it, a first # heading or the file's name."] = None
    date: Annotated[Date | None, "The date, which orders the home page."] = None
    description: Annotated[str | None, "A sentence for lists and link previews."] = None
    author: Annotated[str | None, "Who wrote it, instead of the site's author."] = None
    tags: Annotated[Texts, "Topics, each of which gets a page."] = ()
    draft: Annotated[bool, "true leaves it out of the site, unless you build with --drafts."] = False
    slides: Annotated[bool, "true also makes a deck from the same text."] = False

    @property
    def folder(self) -> str:
        """Where it stands in the site. content/index.md opens the home page."""
        if self.kind == "post":
            return f"posts/{self.slug}/"
        return "" if self.slug == "index" else f"{self.slug}/"


@dataclass(frozen=True, kw_only=True)
class Project:
    config: Path
    site: SiteSpec
    analyses: dict[str, AnalysisSpec]
    posts: tuple[PostSpec, ...] = ()
    faulty: frozenset[str] = frozenset()
    """The ids of analyses that are left out because of a mistake."""
    data_paths: frozenset[Path] = frozenset()
    """Where the analyses look for their data, the faulty ones too, whether a file is there or not."""

    @property
    def root(self) -> Path:
        return self.config.parent.resolve()

    @property
    def content(self) -> Path:
        return self.root / "content"
