"""Numbers with their units, and dates."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

from regression.render.article.numbers import as_typed, common_decimals, fixed, interval, rounded
from regression.results import Estimate, Quantity, Step

_SPACE = "\N{NO-BREAK SPACE}"
_CURRENCIES = "$€£¥₹"
_MULTIPLE = re.compile(rf"([{_CURRENCIES}]?)1([0,]*0)\b ?(.*)")  # such as "1000 lb" or "$1,000"
_COUNTED = (
    *("second", "minute", "hour", "day", "week", "month", "year", "gram", "kilogram", "pound", "metre", "meter"),
    *("mile", "litre", "liter", "dollar", "euro", "degree", "point", "percentage point"),
)
_PERIODS = ((365.25, "years"), (1, "days"), (1 / 24, "hours"), (1 / 1440, "minutes"), (1 / 86400, "seconds"))
_DATE_DAYS = (-719_000, 2_932_000)  # the years 1 to 9999


def with_unit(number: str, quantity: Quantity, difference: bool = False, bare: bool = False) -> str:
    """`bare` leaves off a unit that would follow the number, as at the start of a range."""
    unit = quantity.difference_unit or ""
    if (multiple := _MULTIPLE.fullmatch(unit)) and re.fullmatch(r"−?[\d,.]+", number):
        scaled = Decimal(number.replace(",", "").replace("−", "-")).scaleb(multiple[2].count("0"))
        number, unit = f"{scaled:,f}".replace("-", "−"), multiple[1] or multiple[3]
    if not unit:
        return number
    if unit in _CURRENCIES:
        number += "0" if re.fullmatch(r".*\.\d", number) else ""
        return f"−{unit}{number[1:]}" if number.startswith("−") else f"{unit}{number}"
    if unit == "%" and not difference:
        return f"{number}%"
    if bare:
        return number
    unit = "percentage points" if unit == "%" else unit
    if number == "1" and unit.removesuffix("s") in _COUNTED:
        unit = unit.removesuffix("s")
    return f"{number}{_SPACE}×{_SPACE}{unit}" if unit[0].isdigit() else f"{number}{_SPACE}{unit}"


def span(estimate: Estimate, quantity: Quantity) -> str:
    """An interval of values, with its unit."""
    if estimate.low is None or estimate.high is None:
        return interval(estimate)
    if quantity.is_date:
        return " to ".join(setting(round(end), quantity) for end in (estimate.low, estimate.high))
    low, high = rounded(estimate, estimate.low), rounded(estimate, estimate.high)
    return f"{with_unit(low, quantity, bare=True)} to {with_unit(high, quantity)}"


def setting(value: str | float, quantity: Quantity) -> str:
    """A level, a date, or a value of the data with its unit."""
    if isinstance(value, str):
        return value
    if quantity.is_date and _DATE_DAYS[0] < value < _DATE_DAYS[1]:
        moment = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86400))
        return f"{moment.day} {moment:%B %Y}" + (f", {moment:%H:%M}" if moment.hour or moment.minute else "")
    return with_unit(as_typed(value), quantity)


def aligned(values: list[float], quantity: Quantity) -> list[str]:
    """A column of the data, all to the same decimals."""
    if quantity.is_date:
        return [setting(value, quantity) for value in values]
    decimals = common_decimals(values)
    return [fixed(value, decimals) for value in values]


def step_size(step: Step, quantity: Quantity) -> str:
    """An added step with its unit, or a ratio as a percentage."""
    if step.is_ratio:
        return f"{as_typed(100 * (step.size - 1), 4)}%"
    if quantity.is_date:
        size, unit = next((step.size / days, unit) for days, unit in _PERIODS if step.size >= days or unit == "seconds")
        return with_unit(as_typed(size, 4), Quantity("", unit))
    return with_unit(fixed(step.size, common_decimals([step.size])), quantity, difference=True)
