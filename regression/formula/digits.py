"""Numbers as R writes them."""

import math
from collections.abc import Iterable


def format_numbers(numbers: Iterable[float], digits: int) -> list[str]:
    """R's format(): one layout that shows each number to `digits`, scientific only where that is narrower."""
    numbers = [float(number) + 0.0 for number in numbers]  # adding zero drops the sign of -0.0
    shapes = [(number < 0, *_significant(number, digits)) for number in numbers if math.isfinite(number)]
    layout = _narrower_layout(shapes) if shapes else ""
    texts = [format(number, layout) if math.isfinite(number) else not_finite(number) for number in numbers]
    width = max(map(len, texts), default=0)
    return [text.rjust(width) for text in texts]


def number_text(number: float, digits: int = 15) -> str:
    return format_numbers([number], digits)[0]


def not_finite(number: float) -> str:
    return "NaN" if math.isnan(number) else "Inf" if number > 0 else "-Inf"


def _significant(number: float, digits: int) -> tuple[int, int]:
    """How many digits the rounded number needs, and its power of ten."""
    mantissa, exponent = f"{abs(number):.{digits - 1}e}".split("e")
    return max(1, len(mantissa.replace(".", "").rstrip("0"))), int(exponent)


def _narrower_layout(shapes: list[tuple[bool, int, int]]) -> str:
    decimals = max(0, *(needed - exponent - 1 for _, needed, exponent in shapes))
    whole = max(negative + max(1, exponent + 1) for negative, _, exponent in shapes)
    mantissa = max(needed for _, needed, _ in shapes) - 1
    sign = any(negative for negative, _, _ in shapes)
    power = 5 if any(abs(exponent) >= 100 for _, _, exponent in shapes) else 4
    fixed_width = whole + decimals + (decimals > 0)
    scientific_width = sign + 1 + mantissa + (mantissa > 0) + power
    return f".{decimals}f" if fixed_width <= scientific_width else f".{mantissa}e"
