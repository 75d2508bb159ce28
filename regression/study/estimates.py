"""From the model's numbers to plain results."""

import math
from collections.abc import Callable

import numpy as np

from regression.results import Estimate


def finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def estimate_of(value: float, reach: float, through: Callable[[float], float] = float) -> Estimate:
    """`value` ± `reach`, passed `through` a rising function. A reach of NaN gives no interval."""
    with np.errstate(over="ignore"):
        ends = (value - reach, value + reach) if math.isfinite(reach) else ()
        return Estimate(*(float(np.clip(through(each), -1e300, 1e300)) for each in (value, *ends)))
