"""The model's expressions in pandas and numpy."""

import json
from collections.abc import Collection, Iterable

import numpy as np

from regression.formula import Binary, Call, Expression, Name, Parentheses, Unary, columns_of
from regression.formula.signatures import ELEMENTWISE
from regression.model.operators import COMPARISONS, known_level
from regression.model.values import Values, from_text
from regression.reproduce.recipe import Recipe

_OPERATORS = {"^": "**", "%%": "%", "%/%": "//"}
_FUNCTIONS = {name: name for name in ELEMENTWISE} | {"ceiling": "ceil", "pmin": "minimum", "pmax": "maximum"}
_SAME_GROUPS = ("I", "factor", "as.factor", "relevel")


class PythonWriter:
    """Each method gives code that can stand as an operand unless it says otherwise, over a DataFrame called data."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def number(self, node: Expression) -> str:
        """As floats: numpy would add two logicals with "or"."""
        code = self.value(node)
        return f"({code} * 1.0)" if self.recipe.sample(node).kind == "logical" else code

    def value(self, node: Expression) -> str:
        sample = self.recipe.sample(node)
        if not sample.data.ndim:
            return literal(sample.levels[0]) if sample.levels else _operand(float(sample.data))
        match node:
            case Parentheses(inner):
                return self.value(inner)
            case Unary("!", operand):
                return f"({self.value(operand)} == 0)"
            case Unary(sign, operand):
                return f"({sign}{self.number(operand)})"
            case Binary("&" | "|" as operator, left, right):
                return f"({self._truth(left)} {operator} {self._truth(right)})"
            case Binary("%in%", left, right):
                return self._is_in(left, self.recipe.scope.constants(right))
            case Binary(operator, left, right) if operator in COMPARISONS:
                return self._comparison(operator, left, right)
            case Binary(operator, left, right):
                return f"({self.number(left)} {_OPERATORS.get(operator, operator)} {self.number(right)})"
            case Call():
                return self._call(node)
        return f"data[{literal(self.recipe.header_name(node))}]"

    def has_level(self, node: Expression, levels: Collection[str]) -> str:
        """Whether a factor is at one of `levels`, told from the values that the factor was made of."""
        factor = self.recipe.scope.by_row(node)
        if factor.kind == "logical":
            return self.value(node) if "TRUE" in levels else f"({self.value(node)} == 0)"
        chosen = np.isin(factor.data, [place for place, level in enumerate(factor.levels) if level in levels])
        while isinstance(node, Parentheses) or (isinstance(node, Call) and node.function in _SAME_GROUPS):
            node = node.inner if isinstance(node, Parentheses) else node.arguments["x"]
        if isinstance(node, Call) and node.function == "cut":
            source = Values(self.recipe.learned[node].place(self.recipe.scope.by_row(node.arguments["x"]).data))
            code = self._bin(node)
        else:
            source, code = self.recipe.scope.by_row(node), self.value(node)
        found = np.unique(source.data[chosen]).tolist()
        return _membership(code, [source.levels[int(place)] for place in found] if source.levels else found)

    def holds(self, node: Expression, wanted: bool = True) -> str:
        """Whether a condition is known to be as wanted. To R a missing value settles nothing; to pandas it is false."""
        match node:
            case Parentheses(inner):
                return self.holds(inner, wanted)
            case Unary("!", operand):
                return self.holds(operand, not wanted)
            case Binary("&" | "|" as operator, left, right):
                joint = "&" if (operator == "&") == wanted else "|"
                return f"({self.holds(left, wanted)} {joint} {self.holds(right, wanted)})"
        scope = self.recipe.scope
        if not self.recipe.sample(node).data.ndim:
            return str(bool(self.recipe.sample(node).data) == wanted)
        code = self._truth(node) if wanted else f"(~{self._truth(node)})"
        fails_if_missing = wanted and isinstance(node, Binary) and node.operator in COMPARISONS.keys() - {"!="}
        if fails_if_missing or not scope.by_row(node).has_gaps:
            return code
        columns = map(Name, columns_of(node, scope.header))
        known = [f"{self.value(column)}.notna()" for column in columns if scope.values(column).has_gaps]
        return f"({' & '.join([code, *known])})"

    def _truth(self, node: Expression) -> str:
        """A logical column that has gaps is read as floats, so only a test is sure to be boolean."""
        if isinstance(node, Parentheses):
            return self._truth(node.inner)
        sample = self.recipe.sample(node)
        is_test = isinstance(node, Binary | Unary) or (isinstance(node, Call) and node.function == "is.na")
        is_boolean = is_test and sample.kind == "logical" and sample.data.ndim
        return self.value(node) if is_boolean else f"({self.value(node)} != 0)"

    def _is_in(self, node: Expression, choices: Iterable[float | str]) -> str:
        sample = self.recipe.sample(node)
        if sample.kind == "factor":
            return self.has_level(node, [known_level(choice, sample.levels) for choice in choices])
        numbers = [from_text(choice, sample.kind) if isinstance(choice, str) else choice for choice in choices]
        return _membership(self.value(node), numbers)

    def _comparison(self, operator: str, left: Expression, right: Expression) -> str:
        sides = []
        for node, other in ((left, right), (right, left)):
            sample, other_sample = self.recipe.sample(node), self.recipe.sample(other)
            if not sample.data.ndim and other_sample.kind == "factor":
                matches = self._is_in(other, self.recipe.scope.constants(node))
                return matches if operator == "==" else f"(~{matches})"
            is_typed = sample.kind == "factor" and not sample.data.ndim
            sides.append(_operand(from_text(sample.levels[0], other_sample.kind)) if is_typed else self.value(node))
        return f"({sides[0]} {operator} {sides[1]})"

    def _call(self, call: Call) -> str:
        arguments = call.arguments
        if call.function in _FUNCTIONS:
            return f"np.{_FUNCTIONS[call.function]}({', '.join(bare(self.number(value)) for value in call.values)})"
        if call.function == "ifelse":
            test, yes, no = (bare(self.value(arguments[name])) for name in ("test", "yes", "no"))
            return f"np.where({test}, {yes}, {no})"
        x = arguments["x"]
        match call.function:
            case "log" if "base" in arguments:
                return f"(np.log({bare(self.number(x))}) / np.log({self.number(arguments['base'])}))"
            case "log":
                return f"np.log({bare(self.number(x))})"
            case "scale":
                centre, spread = self.recipe.learned[call]
                return f"(({self.number(x)} - {_operand(centre)}) / {_operand(spread)})"
            case "cut":
                return f"({self._bin(call)} + 1)"
            case "is.na" if not isinstance(x, Name) and (levels := self.recipe.sample(x).levels):
                return f"(~{self.has_level(x, levels)})"
            case "is.na":
                return f"pd.isna({bare(self.value(x))})"
            case "as.Date":
                return f"np.floor({bare(self.number(x))})"
            case "as.numeric":
                return self.number(x)
        return self.value(x)

    def _bin(self, call: Call) -> str:
        bins = self.recipe.learned[call]
        breaks = list(bins.breaks)
        if bins.include_lowest:  # pandas cannot close the last bin, so the closed end moves out by a hair
            end = 0 if bins.right else -1
            breaks[end] = float(np.nextafter(breaks[end], -np.inf if bins.right else np.inf))
        x = bare(self.number(call.arguments["x"]))
        return f"pd.cut({x}, {literal(breaks)}, right={bins.right}, labels=False)"


def literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if value.isprintable() else repr(value)
    return repr(value).removesuffix(".0").replace("inf", "np.inf").replace("nan", "np.nan")


def bare(operand: str) -> str:
    """An operand's code without the parentheses that make it one."""
    return operand[1:-1] if operand.startswith("(") else operand


def _operand(number: float) -> str:
    return f"({literal(number)})" if number < 0 else literal(number)


def _membership(code: str, choices: list[float] | list[str]) -> str:
    return f"({code} == {literal(choices[0])})" if len(choices) == 1 else f"np.isin({code}, {literal(choices)})"
