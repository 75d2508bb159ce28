"""Dates in their usual spellings. All the dates of a column are in one order, which the column must prove."""

import re
from datetime import date, datetime

import numpy as np
import pandas as pd

from regression.data.cells import Cells, Column
from regression.dataset import ColumnReading

# English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari jänner",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"
}
_NAME = rf"(?:{'|'.join(_MONTHS)})\.?"
_DAY = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    rf"(?P<day>\d{{1,4}}(?:[-/]|\. ?)\d\d?(?:[-/]|\. ?)(?:\d{{4}}|\d\d?)"
    rf"|\d{{4}}年\d\d?月\d\d?日|\d{{4}}[-/]\d\d|\d\d?/\d{{4}}"
    rf"|(?:\d{{1,4}}(?:st|nd|rd|th|\.)?(?: de | of |[-/ ])?)?"
    rf"{_NAME}(?: de |[-/, ]*)(?:\d\d?(?:st|nd|rd|th)?[-/, ]+)?\d{{2,4}})"
    r"(?:(?:T|,? +|,? at )(?P<time>\d\d?:\d\d.*))?",
    re.I,
)
_TIME = re.compile(
    r"(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?", re.I
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
_PART = re.compile(rf"\d+|(?<![a-z])(?:{'|'.join(_MONTHS)})(?![^\W\d])", re.I)
# Excel reads these two-digit years as 19xx, and R and Python as 20xx.
_DISPUTED_YEARS = range(30, 69)
_REMEDY = 'Correct it, set the dataset\'s "date_format" or, if it stands for no value, list it under "missing".'


def is_date(cell: str) -> bool:
    return bool(_DAY.fullmatch(cell))


def is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def read_dates(cells: Cells, present: np.ndarray, date_format: str | None) -> Column | None:
    """The column as dates, or None if it is not mostly dates. Times with a zone become UTC."""
    if date_format and (column := _with_format(cells, present, date_format)):
        return column
    if not any(map(is_date, cells.labels[present][:: 1 + present.sum() // 200])):
        return None
    if all(map(_ISO.fullmatch, cells.labels[present])):
        try:
            return _column(cells, np.where(present, cells.labels, "NaT").astype("datetime64[us]"), "%Y-%m-%d")
        except ValueError:
            pass  # The longer way finds the cell.
    found = [_DAY.fullmatch(label) if there else None for label, there in zip(cells.labels, present, strict=True)]
    dated = np.array([match is not None for match in found])
    day_of, days = pd.factorize(np.array([match["day"] for match in found if match], object))
    if not cells.are_mostly(dated, present) or all(map(_is_season, days)):
        return None
    if (present & ~dated).any():
        raise cells.fault(present & ~dated, f"which is not a date, in a column of dates. {_REMEDY}")
    moments = np.full(len(dated), "NaT", "datetime64[us]")
    dates, spelling = _days(cells, days, _spread(day_of, dated))
    time_of, times = pd.factorize(np.array([match["time"] or "" for match in found if match], object))
    moments[dated] = dates[day_of] + _times(cells, times, _spread(time_of, dated))[time_of]
    return _column(cells, moments, spelling)


def _column(cells: Cells, moments: np.ndarray, spelling: str) -> Column:
    return Column(pd.Series(moments[cells.codes]), ColumnReading(cells.name, "date", date_format=spelling))


def _spread(codes: np.ndarray, dated: np.ndarray) -> np.ndarray:
    spread = np.full(len(dated), -1)
    spread[dated] = codes
    return spread


def _is_season(day: str) -> bool:
    return bool(re.fullmatch(r"\d{4}[-/]\d\d", day)) and (int(day[:4]) + 1) % 100 == int(day[5:])


def _with_format(cells: Cells, present: np.ndarray, date_format: str) -> Column | None:
    try:
        parsed = pd.to_datetime(np.where(present, cells.labels, ""), format=date_format, errors="coerce", utc=True)
    except (ValueError, re.error):
        raise cells.fault(present, f'but "date_format" is "{date_format}", not a format such as "%d/%m/%Y".') from None
    if date_format.replace("%", "").isalpha():
        # Without separators, strptime would take a short number such as 202411 for a date.
        length = len(datetime(2000, 10, 10).strftime(date_format))
        parsed = parsed.where([len(label) == length for label in cells.labels])
    unread = present & parsed.isna()
    if not cells.are_mostly(present & ~unread, present):
        return None
    if unread.any():
        raise cells.fault(unread, f'which is not a date of the form "{date_format}". {_REMEDY}')
    return _column(cells, parsed.tz_localize(None).to_numpy("datetime64[us]"), date_format)


def _order_of(parts: list[str], usual: str) -> str:
    """The column's usual order, unless a four-digit year or a month's name shows another."""
    if len(parts[0]) == 4 and parts[0].isdigit():
        return "ymd"
    if len(parts) == 2:
        return "my"
    if not parts[0].isdigit():
        return "mdy"
    return "dmy" if usual == "mdy" and not parts[1].isdigit() else usual


def _day(parts: list[str], order: str) -> date | None:
    part = {"d": "1", "m": "", "y": "", **dict(zip(_order_of(parts, order), parts, strict=False))}
    try:
        year = int(part["y"])
        if len(part["y"]) == 2 and len(parts) == 3:
            year += 1900 if year in range(_DISPUTED_YEARS.stop, 100) else 2000
        elif len(part["y"]) != 4:
            return None
        return date(year, _MONTHS.get(part["m"].lower()) or int(part["m"]), int(part["d"]))
    except ValueError:
        return None


def _days(cells: Cells, days: np.ndarray, day_of: np.ndarray) -> tuple[np.ndarray, str]:
    parts = [_PART.findall(day) for day in days]

    def marked(bad: object) -> np.ndarray:
        return np.isin(day_of, np.flatnonzero(np.asarray(bad)))

    readings = {order: np.array([_day(p, order) for p in parts], "datetime64[D]") for order in ("dmy", "mdy", "ymd")}
    order = min(readings, key=lambda order: np.isnat(readings[order]).sum())
    dates = readings[order]
    if np.isnat(dates).any():
        raise cells.fault(marked(np.isnat(dates)), f"which is not a date in the order of the others. {_REMEDY}")
    for rival, others in readings.items():
        if np.isnat(others).any() or (others == dates).all():
            continue
        # No country puts the month first between dots. Year first is rare, and is suspected when it spans less time.
        if (rival == "mdy" and "." not in days[0]) or (rival == "ymd" and np.ptp(others) < np.ptp(dates)):
            first, second = (_spelling(days[np.argmax(others != dates)], each) for each in (order, rival))
            raise cells.fault(
                marked(others != dates),
                "and nothing in the column tells the order of day, month and year. "
                f'Set the dataset\'s "date_format" to "{first}" or "{second}".',
            )
    short = np.array([not any(len(part) == 4 and part.isdigit() for part in each) for each in parts])
    if (disputed := short & np.isin([day.year % 100 for day in dates.tolist()], _DISPUTED_YEARS)).any():
        raise cells.fault(
            marked(disputed),
            "whose year could be in either century. Write it with four digits or, for the years 1969 to 2068, "
            f'set the dataset\'s "date_format" to "{_spelling(days[np.argmax(disputed)], order)}".',
        )
    return dates, _spelling(days[0], order)


def _spelling(day: str, order: str) -> str:
    """The format, as for strptime, in which one day is written."""
    parts = _PART.findall(day)
    codes = [
        f"%{'b' if len(part) == 3 else 'B'}" if not part.isdigit() else "%Y" if len(part) == 4 else f"%{letter}"
        for part, letter in zip(parts, _order_of(parts, order), strict=False)
    ]
    return _PART.sub(lambda _: codes.pop(0), day)


def _times(cells: Cells, times: np.ndarray, time_of: np.ndarray) -> np.ndarray:
    seconds, zoned = np.zeros(len(times)), np.zeros(len(times), bool)
    for index, time in enumerate(times):
        found = _TIME.fullmatch(time or "0:00")
        if not found or int(found[1]) > (12 if found[4] else 24):
            raise cells.fault(time_of == index, f"whose time of day or time zone is not known. {_REMEDY}")
        hour, minute, second, half, utc, sign, zone_hour, zone_minute = found.groups("")
        hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
        offset = 60 * int(f"{sign}{zone_hour or 0}") + int(f"{sign}{zone_minute or 0}")
        seconds[index] = 60 * (60 * hours + int(minute) - offset) + float(second.replace(",", ".") or 0)
        zoned[index] = bool(utc or sign)
    if zoned.any() and not zoned.all():
        raise cells.fault(np.isin(time_of, np.flatnonzero(~zoned)), "which has no time zone, though others have one.")
    return np.round(seconds * 1e6).astype("timedelta64[us]")
