"""What an analysis hands to rendering: plain values, which the cache can store. None stands where R has no value."""

from dataclasses import dataclass, field
from typing import Any, Literal

from regression.dataset import Reading
from regression.findings import Finding

Shape = Literal["mean", "line", "curve", "lines", "levels", "several"]
"""By predictors: none; a number with one slope; a number with more; a number and a factor; factors; anything else."""


@dataclass(frozen=True)
class Quantity:
    """A column or an expression, as the reader should meet it."""

    label: str
    unit: str | None = None
    is_date: bool = False
    is_named: bool = False
    """The author chose the label, so it is a word that a title may capitalise."""

    @property
    def difference_unit(self) -> str | None:
        return "days" if self.is_date else self.unit


@dataclass(frozen=True)
class Estimate:
    """A value with its interval, which is absent where the residuals leave nothing to measure it by."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def sign(self) -> int:
        """The direction that the data support, or 0."""
        low, high = (self.value if end is None else end for end in (self.low, self.high))
        return (low > 0) - (high < 0)


@dataclass(frozen=True)
class Layer:
    mark: str
    svg: str
    group: int | None = None
    rows: tuple[int, ...] | None = None
    """The points' places in `ShownRows`. Empty for all of them in order; None for marks that are not rows."""


@dataclass(frozen=True)
class Panel:
    width: int
    height: int
    frame: tuple[float, float, float, float]
    """Left, top, right and bottom in the SVG's units."""
    limits: tuple[float, float, float, float]
    """The same edges in the data's units."""
    layers: tuple[Layer, ...]


@dataclass(frozen=True)
class Figure:
    panels: tuple[Panel, ...]
    facts: dict[str, Any] = field(default_factory=dict)
    """What its caption, alt text and script need."""


@dataclass(frozen=True)
class ShownRows:
    """The rows that are drawn as points, for tooltips. Beside density, these are the notable few."""

    names: tuple[str, ...]
    are_labelled: bool
    predictors: tuple[tuple[Quantity, tuple[str, ...]], ...]
    observed: tuple[str, ...]
    fitted: tuple[str, ...]
    residuals: tuple[str, ...]


@dataclass(frozen=True)
class Column:
    name: str
    quantity: Quantity
    low: float | None = None
    high: float | None = None
    mean: float | None = None
    sd: float | None = None
    levels: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class LeftOut:
    reason: Literal["subset", "missing", "zero_weight"]
    count: int
    lines: tuple[int, ...]
    """The first few, as the file numbers them."""
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Data:
    file: str
    reading: Reading
    rows: int
    left_out: tuple[LeftOut, ...]
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Coefficient:
    term: str
    estimate: Estimate | None
    """None for an aliased column."""
    std_error: float | None
    t_value: float | None
    p_value: float | None
    robust: Estimate | None
    robust_std_error: float | None
    factors: tuple[tuple[str, str | None], ...]
    """What it multiplies in the equation: labels, each with its level if it is an indicator."""
    digits: int
    """Enough significant digits for the printed equation to give the fitted values."""


@dataclass(frozen=True)
class AnovaRow:
    term: str
    df: int
    sum_of_squares: float
    f_value: float | None
    p_value: float | None


@dataclass(frozen=True)
class Model:
    formula: str
    shape: Shape
    response: Quantity
    """What effects are stated in: the column itself where the model takes its log, else as modelled."""
    modelled: Quantity
    is_logged: bool
    is_binary: bool
    predictors: tuple[Quantity, ...]
    predictor_names: tuple[str, ...]
    x: Quantity | None
    """The one numeric predictor as modelled, for the shape "line"."""
    offsets: tuple[str, ...]
    weights: str | None
    has_intercept: bool
    is_exact: bool
    """The residuals are all zero, to rounding."""
    level: float
    n: int
    df_model: int
    df_residual: int
    sigma: float | None
    mean_miss: float
    r_squared: float | None
    adj_r_squared: float | None
    f_statistic: float | None
    f_p_value: float | None
    aic: float | None
    bic: float | None
    coefficients: tuple[Coefficient, ...]
    inflation: tuple[tuple[str, float], ...]
    """Terms by their (generalised) variance inflation factor, per degree of freedom."""
    anova: tuple[AnovaRow, ...]
    summary: tuple[tuple[str, str | None, str | None], ...]
    """R's summary in pieces: text, role and term."""


@dataclass(frozen=True)
class Step:
    """How far a predictor is moved: by an amount, or by a ratio."""

    size: float
    is_ratio: bool = False


@dataclass(frozen=True)
class Change:
    """A difference in the response: in its units, or as a percentage where it is logged."""

    estimate: Estimate
    start: str | float | None = None
    end: str | float | None = None
    """The two levels or values compared, where the change is not a step."""
    at: str | float | None = None
    """The moderator's level or value."""


@dataclass(frozen=True)
class Effect:
    column: str
    predictor: Quantity
    kind: Literal["slope", "levels", "curve", "moderator", "aliased", "tangled"]
    changes: tuple[Change, ...] = ()
    step: Step | None = None
    moderator: Quantity | None = None
    p_value: float | None = None
    """The joint test of its terms or, with a moderator, of the interaction."""
    omitted: int = 0
    """How many changes are too many to list, or cannot be estimated."""
    turn: tuple[Literal["peak", "trough"], float] | None = None


@dataclass(frozen=True)
class Baseline:
    """What the intercept predicts, and for which row."""

    estimate: Estimate
    settings: tuple[tuple[Quantity, str | float], ...]
    is_outside: bool


@dataclass(frozen=True)
class Check:
    finding: Finding
    subject: str | None = None
    """The label of the predictor, or the name of the row, that the finding is about."""
    others: tuple[str, ...] = ()
    """Further rows that are influential or far from the fit."""


@dataclass(frozen=True)
class Sums:
    total: float
    model: float
    residual: float
    centre: float
    """What the simplest model predicts: the mean, or zero without an intercept."""
    rows: tuple[tuple[float, float, float], ...]
    """x, y and the fitted value, where the rows are few enough to follow by hand."""


@dataclass(frozen=True)
class Correlation:
    r: float
    sd_x: float
    sd_y: float


@dataclass(frozen=True)
class Group:
    name: str
    n: int
    estimate: Estimate | None
    r_squared: float | None = None


@dataclass(frozen=True)
class Groups:
    """A slope for each group or, where the model has no single x, each group's mean residual."""

    by: Quantity
    groups: tuple[Group, ...]
    ungrouped: int
    x: Quantity | None = None
    step: Step | None = None
    overall: Group | None = None
    pooled: Estimate | None = None
    """The slope within groups, taken as common to them."""
    p_value: float | None = None
    """The F test of whether their slopes differ."""


@dataclass(frozen=True)
class Prediction:
    settings: tuple[tuple[Quantity, str | float], ...]
    mean: Estimate
    single: Estimate
    extrapolation: Literal["range", "combination"] | None
    weight: float


@dataclass(frozen=True)
class Predictions:
    response: Quantity
    is_back_transformed: bool
    is_never_negative: bool
    """Of the observed responses."""
    rows: tuple[Prediction, ...]


@dataclass(frozen=True)
class Rival:
    """One of the models compared. The F test is against the analysis's own model, which comes first."""

    formula: str
    coefficients: int
    r_squared: float | None
    adj_r_squared: float | None
    sigma: float | None
    aic: float | None
    bic: float | None
    has_intercept: bool
    nesting: Literal["smaller", "larger"] | None = None
    f_value: float | None = None
    p_value: float | None = None


@dataclass(frozen=True)
class Comparison:
    n: int
    models: tuple[Rival, ...]


@dataclass(frozen=True)
class Code:
    r: str
    python: str
    file: str
    columns: tuple[str, ...]
    reads_source: bool
    """Whether it can read the author's own file as that stands."""
    csv: bytes | None
    """The cleaned table, only where the author asks to publish it."""


@dataclass(frozen=True)
class Analysis:
    data: Data
    model: Model
    effects: tuple[Effect, ...]
    baseline: Baseline | None
    checks: dict[str, Check]
    sums: Sums | None
    correlation: Correlation | None
    groups: Groups | None
    predictions: Predictions | None
    comparison: Comparison | None
    code: Code
    figures: dict[str, Figure]
    shown: ShownRows
    published: dict[str, Any]
    """What results.json holds."""
    thumbnail: str
    card: bytes | None
