"""Numbers as prose shows them: to the digits that they support."""

import math
from dataclasses import astuple

from regression.results import Estimate
from regression.typography import superscript

ABSENT = "–"


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def fixed(value: float | None, decimals: int) -> str:
    """Rounded to `decimals`, which may be negative. Very large and very small values get a power of ten."""
    if value is None or not math.isfinite(value):
        return ABSENT
    value = round(value, decimals)
    power = _magnitude(value)
    if value and not -6 < power < 12:
        mantissa = f"{value / 10.0**power:.{min(max(decimals + power, 0), 14)}f}"
        return f"{mantissa}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10{superscript(power)}".replace("-", "−")
    if not value and decimals > 6:
        return "0"
    return f"{value:z,.{max(decimals, 0)}f}".replace("-", "−")


def _decimals(value: float, digits: int) -> int:
    return digits - 1 - _magnitude(float(f"{value:.{digits - 1}e}"))


def significant(value: float | None, digits: int = 3) -> str:
    """Whole numbers below a million keep all their digits."""
    if value is None or not math.isfinite(value):
        return ABSENT
    decimals = _decimals(value, digits)
    return fixed(value, max(decimals, 0) if abs(value) < 1e6 else decimals) if value else "0"


def as_typed(value: float, digits: int = 10) -> str:
    """A value of the data, without trailing zeros, and without a comma in what may be a year."""
    decimals = _decimals(value, digits)
    while value and decimals > -_magnitude(value) and round(value, decimals - 1) == round(value, decimals):
        decimals -= 1
    text = fixed(value, decimals if value else 0)
    return text.replace(",", "") if abs(value) < 1e4 else text


def supported_decimals(estimate: Estimate) -> int:
    """Two digits of the interval's half-width, or more where an end would round to zero."""
    if estimate.low is None or estimate.high is None or estimate.low == estimate.high:
        return _decimals(estimate.value, 4)
    width = min(estimate.value - estimate.low, estimate.high - estimate.value) or estimate.high - estimate.low
    decimals = _decimals(width, 2) if math.isfinite(width) else 0
    ends = [-_magnitude(end) for end in (estimate.low, estimate.high) if end and not round(end, decimals)]
    return max([decimals, *ends])


def rounded(estimate: Estimate | None, value: float | None = None) -> str:
    """The estimate, or another `value` such as an end of its interval, to the digits that the estimate supports."""
    if estimate is None:
        return ABSENT
    value = estimate.value if value is None else value
    if estimate.low is None or estimate.high is None:
        return as_typed(value, 4)
    if estimate.high - estimate.value > 4 * (estimate.value - estimate.low):
        # Back from a logarithm, the ends may be of different sizes.
        return fixed(value, _decimals(value, 2))
    return fixed(value, supported_decimals(estimate))


def interval(estimate: Estimate | None) -> str:
    if estimate is None or estimate.low is None:
        return ABSENT
    return f"{rounded(estimate, estimate.low)} to {rounded(estimate, estimate.high)}"


def percent(share: float | None) -> str:
    """A share, never rounded all the way to 0% or 100%."""
    if share is None:
        return ABSENT
    if 0 < share < 0.0005:
        return "less than 0.1%"
    if 0.99995 <= share < 1 - 1e-12:
        return "more than 99.99%"
    decimals = next((places for places in (0, 1, 2) if 0 < round(100 * share, places) < 100), 0)
    return f"{fixed(100 * share, decimals)}%"


def fraction(value: float | None, decimals: int = 2) -> str:
    """An R² or a correlation, with digits added until it no longer looks perfect or nil."""
    if value is None:
        return ABSENT
    if 0.00005 < abs(value) < 0.5 * 10**-decimals:
        return significant(value, 1)
    return fixed(value, next((places for places in range(decimals, 7) if abs(round(value, places)) < 1), decimals))


def p_value(p: float | None) -> str:
    if p is None:
        return ABSENT
    if p < 0.001:
        return "<\N{NO-BREAK SPACE}0.001"
    # 0.0496 must not read as 0.050 beside a verdict that took it to be less.
    return significant(
        p, next((n for n in (2, 3, 4) if not any(p < limit == float(f"{p:.{n}g}") for limit in (0.01, 0.05))), 2)
    )


def p_equals(p: float | None) -> str:
    text = p_value(p)
    return f"p\N{NO-BREAK SPACE}{text}" if text.startswith("<") else f"p\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{text}"


def adding_up(total: float, *parts: float) -> list[str]:
    decimals = adding_up_decimals(total, *parts)
    return [fixed(value, decimals) for value in (total, *parts)]


def adding_up_decimals(total: float, *parts: float) -> int:
    """The fewest decimals, from four digits up, at which the parts add up to the total as printed."""
    start = _decimals(total, 4)
    start = max(start, 0) if total < 1e6 else start
    exact = (
        decimals
        for decimals in range(start, start + 10)
        if round(total * 10.0**decimals) == sum(round(part * 10.0**decimals) for part in parts)
    )
    return next(exact, start)


def beside(value: float, spread: float | None, digits: int = 3) -> str:
    """To the last digit of a spread that is shown to `digits`."""
    return (
        fixed(value, max(_decimals(spread, digits), 0 if abs(value) < 1e6 else -99)) if spread else as_typed(value, 7)
    )


def common_decimals(values: list[float]) -> int:
    """The decimals that a column of the data needs, up to six digits."""
    largest = max(map(abs, values))
    enough = (
        places
        for places in range(-_magnitude(largest) if largest >= 1e12 else 0, _decimals(largest, 6))
        if all(abs(round(value, places) - value) <= 1e-9 * abs(value) for value in values)
    )
    return next(enough, _decimals(largest, 6))


def as_ratio(percentage: Estimate) -> Estimate:
    value, low, high = (None if each is None else 1 + each / 100 for each in astuple(percentage))
    return Estimate(value or 0, low, high)
