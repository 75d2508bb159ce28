"""A column of text that holds numbers: its decimal mark, its unit, and the cells that do not fit."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from regression.data import numerals
from regression.data.cells import Cells, Column
from regression.data.numerals import Numeral
from regression.dataset import ColumnReading
from regression.formula import backticked

REMEDY = 'Correct it or, if it stands for no value, list it under the dataset\'s "missing".'
# No number, yet no level either: <0.5, 12*, 1.2.3, 1O, Inf.
_NEAR_NUMBER = re.compile(
    r"(?:[<>≤≥~≈]=? ?-?9*[.,]9+|-?9+[.,]9[9.,]*\W*|[9.,]*9[oil][9.,]*|\W9[9.,]*[kKMB]|[-+]?(?:inf|infinity|∞))", re.I
)

# Gives the decimal mark for cells such as 1,234 from the rest of the file, if it can. It is told the marks that the
# cells hold, and whether other cells of the column hold none.
DecimalGuess = Callable[[str, bool], str | None]


def read_numbers(cells: Cells, present: np.ndarray, decimal: str | None, guess: DecimalGuess) -> Column | None:
    """The column as numbers, or None if it is not mostly numeric."""
    text = numerals.plain(cells.labels)
    shape_of, shapes = pd.factorize(np.array(numerals.shapes(text), object))
    in_use = np.unique(shape_of[present])
    forms = _without_names({shape: form for shape in in_use if (form := numerals.numeral(shapes[shape]))})

    def having(test: Callable[[Numeral], object]) -> np.ndarray:
        return present & np.isin(shape_of, [shape for shape, form in forms.items() if test(form)])

    numeric = having(lambda form: True)
    near = present & np.isin(shape_of, [shape for shape in in_use if _NEAR_NUMBER.fullmatch(shapes[shape])])
    if not cells.are_mostly(numeric | near, present):
        return None
    if (present & ~numeric).any():
        as_levels = f"If the values are levels, write factor({backticked(cells.name)}) in a formula."
        raise cells.fault(present & ~numeric, f"which is not a number, in a column of numbers. {REMEDY} {as_levels}")

    labels = np.array(text.split("\0")[:-1], object)
    mark = decimal or _decimal_mark(cells, numerals.plain(labels[present]), list(forms.values()), having, guess)
    if (unfit := having(lambda form: mark not in form.thousands)).any():
        raise cells.fault(unfit, f'which is not a number if "{mark}" is the decimal mark. Correct it or set "decimal".')
    numbers = np.full(len(labels), np.nan)
    for shape, form in forms.items():
        chosen = present & (shape_of == shape)
        numbers[chosen] = numerals.values(labels[chosen], form, mark)
    if np.isinf(numbers).any():
        raise cells.fault(np.isinf(numbers), f"which is infinite. {REMEDY}")
    reading = ColumnReading(
        cells.name,
        "number",
        unit=_unit(cells, list(forms.values()), having, numbers),
        decimal=mark if any(mark in form.marks for form in forms.values()) else None,
        thousands=next((form.thousands[mark] for form in forms.values() if form.thousands[mark]), None),
    )
    return Column(pd.Series(numbers[cells.codes], copy=False), reading)


def _singular(unit: str | None) -> str | None:
    return unit.removesuffix("s") if unit and len(unit) > 2 else unit


def _without_names(forms: dict[int, Numeral]) -> dict[int, Numeral]:
    """One word after every number is a unit, as in "3 goals". Several are names, as in "1 Poor" and "2 Fair"."""
    if len({_singular(form.unit) for form in forms.values()}) == 1:
        return forms
    return {shape: form for shape, form in forms.items() if not form.unit or numerals.is_unit(form.unit)}


def _decimal_mark(
    cells: Cells, text: str, forms: list[Numeral], having: Callable[..., np.ndarray], guess: DecimalGuess
) -> str:
    marks = "".join(sorted({mark for form in forms for mark in form.marks}))
    if not marks:
        return "."
    if proven := numerals.decimal_marks(text):
        counts = cells.counts()
        return max(sorted(proven), key=lambda mark: counts[having(lambda form: mark in form.thousands)].sum())
    if len(marks) == 1:
        if mark := guess(marks, any(not form.marks for form in forms)):
            return mark
        if any(form.unit in ("$", "£", "¥") for form in forms) and marks == ",":
            return "."
    raise cells.fault(
        having(lambda form: form.marks),
        "and nothing in the file tells whether that mark is for decimals or for thousands. "
        'Set the dataset\'s "decimal" to "." or ",".',
    )


def _unit(cells: Cells, forms: list[Numeral], having: Callable[..., np.ndarray], numbers: np.ndarray) -> str | None:
    units = sorted({form.unit for form in forms if form.unit}, key=lambda unit: (-len(unit), unit))
    if not units:
        return None
    counts = cells.counts()
    unit = max(units, key=lambda unit: counts[having(lambda form: _singular(form.unit) == _singular(unit))].sum())
    if (other := having(lambda form: form.unit and _singular(form.unit) != _singular(unit))).any():
        raise cells.fault(other, f'but other cells are in "{unit}". Give the whole column in one unit.')
    # Accounts show the currency on the first row alone, but 0.5 beside 12% may mean either 0.5% or 50%.
    bare = having(lambda form: not form.unit) & (numbers != 0)
    if bare.any() and not numerals.is_currency(unit):
        marked = having(lambda form: form.unit)
        odd = bare if counts[bare].sum() <= counts[marked].sum() else marked
        raise cells.fault(odd, f'but only some cells are in "{unit}". Give the unit in every cell or in none.')
    return unit
