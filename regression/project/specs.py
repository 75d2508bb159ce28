"""What a config says, after validation."""

from dataclasses import dataclass, field
from datetime import date as Date
from typing import Literal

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


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """The keys of an analysis that change its numbers or figures."""

    dataset: Dataset
    x: tuple[str, ...] = ()
    y: str | None = None
    formula: str | None = None
    group: str | None = None
    weights: str | None = None
    subset: str | None = None
    order: str | None = None
    row_label: str | None = None
    reference: dict[str, str] = field(default_factory=dict)
    level: float = 0.95
    compare: tuple[str, ...] = ()
    predict: tuple[dict[str, str], ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    publish_data: bool = False


@dataclass(frozen=True, kw_only=True)
class AnalysisSpec(ModelSpec):
    id: str
    title: str | None = None
    description: str | None = None
    date: Date | None = None
    tags: tuple[str, ...] = ()
    sections: tuple[str, ...] = SECTIONS
    style: Literal["full", "brief"] = "full"
    page: bool = True
    draft: bool = False
    places: dict[str, Place] = field(default_factory=dict, compare=False)

    def place(self, key: str = "") -> Place:
        """Where `key` stands in the config, or else where the analysis starts."""
        return self.places.get(key) or self.places[""]
