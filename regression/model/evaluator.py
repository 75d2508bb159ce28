"""Works out expressions over a table's columns."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from regression.errors import InputError
from regression.formula import Binary, Call, Constant, Expression, Name, Parentheses, Unary, deparse, parse_expression
from regression.formula.deparse import quoted
from regression.formula.tree import BUILT_IN_NAMES, columns_of
from regression.model import operators
from regression.model.bases import sequence
from regression.model.functions import FUNCTIONS
from regression.model.limits import MAX_LEVELS
from regression.model.values import Source, Values, level_named

Learned = TypeVar("Learned")


class _Explained(InputError):
    """A mistake whose message already names its column or its part of the formula."""


class Evaluator:
    """`learned` holds what poly, scale, cut, factor and mean took from the data, for prediction to use again."""

    def __init__(
        self, read: Callable[[str], Values], header: Collection[str], learned: dict[Call, Any] | None = None
    ) -> None:
        self._read = read
        self.header = header
        self.columns: dict[str, Values] = {}
        self.is_predicting = learned is not None
        self.learned = learned or {}

    @classmethod
    def on(cls, table: Source) -> "Evaluator":
        return cls(lambda name: Values.of_series(table.column(name)), table.names)

    def by_row(self, node: Expression) -> Values:
        """The value of a whole variable, which must differ from a constant."""
        with np.errstate(all="ignore"):
            try:
                values = self.values(node)
            except _Explained as error:
                raise InputError(*error.args) from None
        if not values.data.ndim:
            raise InputError(f"{deparse(node)} is a single value, where a value for each row is needed.")
        return values

    def values(self, node: Expression) -> Values:
        try:
            return self._values(node)
        except _Explained:
            raise
        except InputError as error:
            where = "" if isinstance(node, Name) else f"In {deparse(node)}: "
            raise _Explained(*(where + message for message in error.args)) from None

    def single(self, node: Expression) -> Values:
        values = self.values(node)
        if values.data.ndim > 1:
            raise InputError(f"{deparse(node)} is several columns, so it can only be a term by itself.")
        return values

    def numbers(self, node: Expression) -> np.ndarray:
        return self._operand(node).data

    def constants(self, node: Expression) -> list[float | str]:
        """The members of a list such as c(1, 2), seq(0, 10, 5) or 1:3."""
        match node:
            case Parentheses(inner):
                return self.constants(inner)
            case Call("c", members) if members:
                return [value for member in members for value in self.constants(member)]
            case Binary(":", first, last):
                return [*sequence(self._number(first), self._number(last))]
            case Call("seq"):
                start, stop = self.number_option(node, "from", 1), self.number_option(node, "to", 1)
                if "length.out" in node.arguments:
                    return [*np.linspace(start, stop, self.whole_option(node, "length.out", 2, 2, MAX_LEVELS)).tolist()]
                return [*sequence(start, stop, self._number(node.arguments["by"]) if "by" in node.arguments else None)]
        values = self.values(node)
        if values.data.ndim or np.isnan(values.data):
            raise InputError(f"{deparse(node)} must be a fixed value, not a column.")
        if values.kind == "factor":
            return [values.levels[int(values.data)]]
        return [bool(values.data) if values.kind == "logical" else float(values.data)]

    def number_option(self, call: Call, parameter: str, default: float) -> float:
        return self._number(call.arguments[parameter]) if parameter in call.arguments else default

    def whole_option(self, call: Call, parameter: str, default: int, least: int, most: int) -> int:
        value = self.number_option(call, parameter, default)
        if not least <= value <= most or value != int(value):
            raise InputError(f'"{parameter}" must be a whole number from {least} to {most:,}.')
        return int(value)

    def learn(self, call: Call, from_data: Callable[[], Learned]) -> Learned:
        if call not in self.learned:
            self.learned[call] = from_data()
        return self.learned[call]

    def _number(self, node: Expression) -> float:
        value, *more = self.constants(node)
        if more or isinstance(value, str):
            raise InputError(f"{deparse(node)} must be one number, or TRUE or FALSE.")
        return value

    def _values(self, node: Expression) -> Values:
        match node:
            case Name(name) if name in BUILT_IN_NAMES and name not in self.header:
                return Values.of_constant(BUILT_IN_NAMES[name])
            case Name(name):
                if name not in self.columns:
                    self.columns[name] = self._read(name)
                return self.columns[name]
            case Constant(value):
                return Values.of_constant(value)
            case Parentheses(inner):
                return self.values(inner)
            case Unary("!", operand):
                return operators.compare("==", Values(self.numbers(operand)), Values.of_constant(0))
            case Unary(sign, operand):
                return Values(np.asarray(self.numbers(operand) * (-1 if sign == "-" else 1)))
            case Binary("&" | "|" as operator, left, right):
                return operators.logic(operator, self.numbers(left), self.numbers(right))
            case Binary("%in%", left, right):
                self._require_quotes(left, right.values if isinstance(right, Call) else (right,))
                return operators.is_in(self.single(left), self.constants(right))
            case Binary(operator, left, right) if operator in operators.COMPARISONS:
                self._require_quotes(left, (right,))
                self._require_quotes(right, (left,))
                return operators.compare(operator, self.single(left), self.single(right))
            case Binary(operator, left, right) if operator in operators.ARITHMETIC:
                return operators.arithmetic(operator, self._operand(left), self._operand(right))
            case Call(function) if function in FUNCTIONS:
                return FUNCTIONS[function](node, self)
            case Call() | Binary():
                raise InputError("A list of values can only follow %in%, or give breaks, levels or labels.")
        raise InputError('"." stands for the other columns only as a term of a formula.')

    def _require_quotes(self, compared: Expression, others: Iterable[Expression]) -> None:
        """Refuses a bare word that is no column, where it is a level of what it is compared with."""
        header = {name.casefold() for name in self.header}
        words = [other.name for other in others if isinstance(other, Name) and other.name.casefold() not in header]
        if words and all(name.casefold() in header for name in columns_of(compared, self.header)):
            for word in words:
                if level := level_named(word, self.values(compared).levels):
                    raise InputError(f"{word} is no column. For the level, put it in quotes: {quoted(level)}.")

    def _operand(self, node: Expression) -> Values:
        values = self.single(node)
        if values.kind == "factor":
            raise InputError(f"{deparse(node)} is text, not numbers.")
        return values


def column_or_expression(text: str, table: Source) -> Expression:
    """A column's name taken literally or, where the table has no such column, an expression."""
    try:
        table.find(text)
    except InputError:
        if not any(symbol in text for symbol in "()`<>=!&|+*/^%-"):
            raise
        return parse_expression(text)
    return Name(text)


def evaluate(expression: str | Expression, table: Source) -> pd.Series:
    """An expression's value in every row, typed as the table's columns are. Text may be a column's literal name."""
    node = column_or_expression(expression, table) if isinstance(expression, str) else expression
    values = Evaluator.on(table).by_row(node)
    if values.data.ndim > 1:
        raise InputError(f"{deparse(node)} is several columns, where one is needed.")
    return values.to_series()
