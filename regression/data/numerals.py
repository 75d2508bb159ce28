"""Numbers as people write them.

A column's cells are judged by their shapes, in which each digit is a 9, so a million cells need a few dozen matches.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from regression.data.marks import trim

CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|[ACRS])?\$|[€£¥￥₹₩₽₺₪฿₫₱₦]|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|BRL|MXN|ZAR"
    r"|kr\.?|zł|Kč|Rs\.?"
)
MEASURE = (
    r"[%‰°]|[°º] ?[CF]|[kcmµμn]?(?:g|m|s|l|L|mol)[²³]?|[kMGm]?(?:Wh?|Hz|Pa|J)|[kKMGT]B|mV|hPa|k?cal|mmHg|bar|psi|dB"
    r"|lbs?|oz|ft|in|mi|ha|mph|kph|mpg|hp|rpm|bpm|pp[mb]|deg ?[CF]?|sec|min|h|hrs?|yrs?"
    r"|(?:second|minute|hour|day|week|month|year)s?|k|K|M|bn"
)
_UNIT = re.compile(rf"(?:{CURRENCY}|{MEASURE})(?:/\w+)?")
_NUMERAL = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<prefix>{CURRENCY}|%)? *(?P<sign>[-+(]?) ?"
    r"(?P<digits>[.,]?9(?:[9.,' ]*9)?(?:[.,](?!\w))?)(?P<exponent>[eE][-+]?9+)?"
    r"(?P<closing>\)?)(?P<gap> ?)(?P<suffix>[^\s9()+.,:;<>=/*?'\"-][^\s9()]*(?: [CF])?)? ?(?P<after>[-)]?)"
)
# Groups of three, or India's groups of two before the last three.
_DIGITS = {
    ".": re.compile(r"(?:9*|9{1,3}(?P<mark>[,' ])999(?:(?P=mark)999)*|99?,(?:99,)+999)(?:\.9*)?"),
    ",": re.compile(r"(?:9*|9{1,3}(?P<mark>[.' ])999(?:(?P=mark)999)*)(?:,9*)?"),
}
_PLAIN = str.maketrans(
    "−–‒‐‑－＋’\xa0\u202f\u2009（）．，％０１２３４５６７８９", "------+'   ().,%0123456789", "\u200e\u200f"
)
_NINES = bytes.maketrans(b"012345678", b"999999999")
_LEADING_ZERO = re.compile(r"(?<![\d.,'])0([.,])\d{3}(?![\d.,])")
_LONGEST = 400


class Numeral(NamedTuple):
    """How the cells of one shape are read."""

    digits: slice
    negative: bool
    unit: str | None
    thousands: dict[str, str | None]  # for each decimal mark under which the shape is a number
    marks: str  # those of "." and "," that it holds


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text))


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(CURRENCY, unit))


def plain(cells: Iterable[str]) -> str:
    """The cells, each ended by a NUL, with typographic signs, spaces and digits made plain."""
    joined = "\0".join([*cells, ""])
    if not joined.isascii():
        # Many times quicker than str.translate.
        for code, replacement in _PLAIN.items():
            joined = joined.replace(chr(code), chr(replacement) if replacement else "")
    if "=" in joined or "'" in joined:  # how spreadsheets are told to keep a number as text: ="1" and '1
        joined = re.sub(r"""(?<![^\0])(?:="([^"\0]*)"|'(?=[-.\d]))""", r"\1", joined)
    return joined.replace("m2\0", "m²\0").replace("m3\0", "m³\0")


def shapes(cells: str) -> list[str]:
    return cells.encode(errors="replace").translate(_NINES).decode().split("\0")[:-1]


@lru_cache(maxsize=4096)
def numeral(shape: str) -> Numeral | None:
    found = _NUMERAL.fullmatch(shape) if len(shape) < _LONGEST else None
    if not found:
        return None
    signs = found["before"] + found["sign"] + found["closing"] + found["after"]
    suffix = found["suffix"]
    # "3rd" and "4B" are names, and "1990s" is a decade.
    if suffix and (found["prefix"] or shape == "9999s" or not (found["gap"] or is_unit(suffix))):
        return None
    readings = [mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(found["digits"])]
    if signs not in ("", "+", "-", "()") or not readings:
        return None
    return Numeral(
        digits=slice(found.start("digits"), max(found.end("digits"), found.end("exponent"))),
        negative=signs in ("-", "()"),
        unit=found["prefix"] or suffix,
        thousands={mark: next(iter(set(found["digits"]) - {"9", mark}), None) for mark in readings},
        marks="".join(mark for mark in ".," if mark in found["digits"]),
    )


def numeral_of(cell: str) -> Numeral | None:
    return numeral(shapes(plain([cell]))[0])


def decimal_marks(cells: str) -> set[str]:
    """The decimal marks that some cell proves: 1,5 and 0,125 and 1.234,5 prove a comma, and 1,234 proves nothing."""
    forms = [form for shape in set(shapes(cells)) if (form := numeral(shape)) and form.marks]
    proven = {mark for form in forms if len(form.thousands) == 1 for mark in form.thousands}
    if forms and not proven and (zero := _LEADING_ZERO.search(cells)):
        return {zero[1]}
    return proven


def values(cells: np.ndarray, form: Numeral, decimal: str) -> np.ndarray:
    """The numbers in plain cells of one shape."""
    digits = "\0".join([cell[form.digits] for cell in cells])
    digits = digits.replace(form.thousands[decimal] or "'", "").replace(",", ".")
    numbers = np.array(digits.split("\0"), dtype=float)
    return -numbers if form.negative else numbers


def lenient_numbers(cells: np.ndarray, decimal: str | None) -> np.ndarray:
    """The numbers in cells of text, with NaN for any cell that is none."""
    codes, written = pd.factorize(cells)
    text = plain(map(trim, written))
    mark = min(decimal_marks(text), default=decimal or ".")
    labels, numbers = np.array(text.split("\0")[:-1], object), np.full(len(written), np.nan)
    shape_of, distinct = pd.factorize(np.array(shapes(text), object))
    for index, shape in enumerate(distinct):
        if (form := numeral(shape)) and mark in form.thousands:
            numbers[shape_of == index] = values(labels[shape_of == index], form, mark)
    return numbers[codes]
