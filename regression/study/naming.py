"""The labels and units of columns and expressions."""

import re
from collections.abc import Mapping

from regression.data import Table
from regression.formula import Call, Expression, Name, Parentheses, deparse
from regression.results import Quantity

# "Mass (kg)" names a unit and "Score (maths)" does not, so only units that are known are taken from a header.
_UNIT = (
    r"[kcmµn]?(?:m|g|l|L|s|W|Wh|J|Pa|Hz|mol)|in|ft|yd|mi|lbs?|oz|ha|h|hrs?|min|sec|yrs?|°[CF]?|%|[$€£¥]|USD|EUR|GBP"
    r"|mph|mpg|hp|ppm|ppb|kcal|mmHg|bpm|rpm|dB|inches|feet"
    r"|(?:second|minute|hour|day|week|month|year|gram|kilogram|pound|metre|meter|mile|litre|liter|dollar|euro)s"
)
_POWER = r"(?:\^?[23]|[²³])?"
_WITH_UNIT = re.compile(rf"(.*\S)\s*[(\[]((?:{_UNIT}){_POWER}(?:/(?:{_UNIT}){_POWER})?)[)\]]")
_SAME_VALUES = ("I", "offset", "factor", "as.factor", "relevel", "cut", "as.Date")


class Naming:
    """`labels` and `units` are the author's, by the header's spelling or by R's spelling of an expression."""

    def __init__(self, table: Table, labels: Mapping[str, str], units: Mapping[str, str]) -> None:
        self._table, self._labels, self._units = table, labels, units

    def column(self, name: str) -> Quantity:
        name = self._table.find(name)
        is_date = self._table.column(name).dtype.kind == "M"
        label, unit = name, self._table.unit(name)
        if match := _WITH_UNIT.fullmatch(name):
            label, unit = match[1], re.sub(r"\^?([23])", lambda power: "²³"[power[1] == "3"], match[2])
        return Quantity(
            self._labels.get(name, label), self._units.get(name, unit) or None, is_date, name in self._labels
        )

    def expression(self, node: Expression) -> Quantity:
        text = deparse(node)
        match node:
            case Name(name):
                return self.column(name)
            case _ if text in self._labels:
                return Quantity(self._labels[text], self._units.get(text), is_named=True)
            case Parentheses(inner):
                return self.expression(inner)
            case Call(function) if function in _SAME_VALUES:
                return self.expression(node.arguments["x"])
            case Call(function, (Name(name),)):
                text = f"{function}({self.column(name).label})"
        return Quantity(text, self._units.get(deparse(node)))
