"""What the checks of a fit found, as plain values. The wording lives in the templates."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["problem", "doubtful", "minor", "no_sign", "too_few", "not_assessed"]


@dataclass(frozen=True)
class InfluentialRow:
    position: int  # in the table
    leverage: float
    cooks_distance: float | None  # None where the row alone fixes a coefficient
    threshold: float  # the median of F, which a large Cook's distance exceeds
    coefficient: str  # the one that the row moves most, or fixes
    shift: float | None  # the estimate with the row less that without, in standard errors (DFBETAS)
    estimate_without: float | None


@dataclass(frozen=True)
class Finding:
    """`pattern` is the way the data lean, which is worth telling only under problem, doubtful or minor.

    check           test                          size                       pattern
    linearity       added_powers                  bend, in residual SDs      curves_up, curves_down, s_shape
                    added_powers_of_fit
    independence    durbin_watson                 lag-1 correlation          positive, negative
    normality       shapiro_wilk, jarque_bera     skew or excess kurtosis,   right_skew, left_skew, heavy_tails,
                                                  as the pattern says        light_tails
    equal_variance  koenker_fit,                  largest SD over smallest   grows, shrinks, bow_tie, bulge,
                    koenker_predictor,                                       differs_by_level
                    koenker_levels
    influence       cooks_distance                the shift of `row`         moves_coefficient, outlier, fixes_slope,
                                                                             alone_in_level, none

    Under not_assessed, `pattern` is the reason: no_residual_df, perfect_fit, too_few_rows, no_order, tied_order,
    no_numeric_predictor, too_few_values or constant_fit.
    """

    verdict: Verdict
    pattern: str
    test: str | None = None
    statistic: float | None = None
    p_value: float | None = None
    size: float | None = None
    along: str | None = None  # the variable, as the formula spells it; None for the fitted values
    row: InfluentialRow | None = None
    is_large: bool = False  # by the check's threshold, whatever the evidence


@dataclass(frozen=True)
class PlainTest:
    """A test as R reports it, with no regard to size."""

    statistic: float
    p_value: float
    df: int | None = None
