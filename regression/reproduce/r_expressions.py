"""The model's expressions, rewritten so that R gets the same values from the cleaned table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from regression.formula import Binary, Call, Constant, Expression, Formula, Name, Parentheses, Unary
from regression.formula.signatures import SUMMARIES
from regression.model.operators import COMPARISONS, known_level
from regression.model.values import from_text
from regression.reproduce.recipe import Recipe

_KEEP_DATES = ("I", "factor", "as.factor", "as.numeric", "is.na")


class RWriter:
    """With `x`, every column is called that, and nothing is left to be learnt anew: as geom_smooth() needs."""

    def __init__(self, recipe: Recipe, x: Name | None = None) -> None:
        self.recipe = recipe
        self.x = x

    def formula(self) -> Formula:
        fit = self.recipe.fit
        expansion = fit.frame.expansion
        summands = fit.frame.spelt_out.summands
        # A column that "-" took out is not in the cleaned table, so only the terms that remain can be named.
        if not set(expansion.variables) <= set(fit.frame.variables):
            products = [
                reduce(lambda left, right: Binary(":", left, right), map(_enclosed, term)) for term in expansion.terms
            ]
            intercept = [Constant(float(fit.has_intercept))] * (not fit.has_intercept or not products)
            summands = tuple(("+", node) for node in [*intercept, *products, *expansion.offsets])
        response = Name("y") if self.x else self.number(fit.formula.response)
        return Formula(response, tuple((sign, self.term(node)) for sign, node in summands))

    def term(self, node: Expression) -> Expression:
        """A part of the formula's right side, with each factor given the baseline that it has in the fit."""
        if variable := self.recipe.fit.frame.variables.get(node):
            written = self.expression(node)
            natural = self.recipe.sample(node)
            # A text column gets its order of levels when it is read.
            if not variable.is_factor or (natural.kind == "factor" and isinstance(node, Name)):
                return written
            if variable.levels[0] == next(level for level in natural.levels or ("FALSE",) if level in variable.levels):
                return written
            is_factor = isinstance(written, Call) and written.function in ("factor", "as.factor", "cut", "relevel")
            return _call(
                "relevel", written if is_factor else _call("factor", written), ref=Constant(variable.levels[0])
            )
        match node:
            case Parentheses(inner):
                return Parentheses(self.term(inner))
            case Unary(operator, operand):
                return Unary(operator, self.term(operand))
            case Binary(operator, left, right):
                return Binary(operator, self.term(left), self.term(right))
        return node

    def expression(self, node: Expression) -> Expression:
        match node:
            case Name() if name := self.recipe.header_name(node):
                return self.x or Name(name)
            case Parentheses(inner):
                return Parentheses(self.number(inner))
            case Unary(operator, operand):
                return Unary(operator, self.number(operand))
            case Binary("%in%", left, right):
                members = (self._as_value_of(left, member) for member in self.recipe.scope.constants(right))
                return Binary("%in%", self.number(left), _call("c", *members))
            case Binary(operator, left, right) if operator in COMPARISONS:
                return Binary(operator, self._compared(left, right), self._compared(right, left))
            case Binary(operator, left, right):
                return Binary(operator, self.number(left), self.number(right))
            case Call():
                return self._call(node)
        return node

    def number(self, node: Expression) -> Expression:
        """R refuses most arithmetic on dates, and its scale() gives a matrix, which poly() and ggplot2 misread."""
        written = self.expression(node)
        if isinstance(node, Call) and node.function == "scale":
            return _call("as.numeric", written)
        may_be_date = isinstance(node, Name) or (isinstance(node, Call) and node.function in ("I", "as.Date"))
        return _call("as.numeric", written) if may_be_date and self.recipe.sample(node).kind == "date" else written

    def _compared(self, node: Expression, other: Expression) -> Expression:
        if isinstance(node, Constant) and not isinstance(other, Constant):
            return self._as_value_of(other, node.value)
        return self.number(node)

    def _as_value_of(self, other: Expression, value: float | str) -> Expression:
        """A constant as the kind of value that it is compared with. R would rather turn both into text."""
        sample = self.recipe.sample(other)
        if sample.kind == "factor":
            return Constant(known_level(value, sample.levels))
        if not isinstance(value, str):
            return Constant(value, in_full=True)
        number = from_text(value, sample.kind)
        if sample.kind == "date" and "-" in value and number.is_integer():
            return _call("as.numeric", _call("as.Date", Constant(value)))
        return _exact(number)

    def _call(self, call: Call) -> Expression:
        learned = self.recipe.learned.get(call)
        if call.function == "relevel":
            baseline = Constant(self.recipe.sample(call).levels[0])
            return _call("relevel", _call("factor", self.expression(call.arguments["x"])), ref=baseline)
        if call.function == "as.Date" and not isinstance(call.values[0], Constant):
            return _call("as.Date", _call("floor", self.number(call.values[0])), origin=Constant("1970-01-01"))
        if call.function == "ifelse" and learned:
            return _call("factor", self._unchanged(call), levels=_call("c", *map(Constant, learned)))
        if call.function in ("factor", "as.factor") and set(call.arguments) != {"x"}:
            return self._factor(call)
        if learned is None or (self.recipe.has_every_row and not self.x and not self.recipe.has_gaps):
            return self._unchanged(call)
        if call.function in SUMMARIES:
            return _exact(learned)
        x = self.number(call.arguments["x"])
        if call.function == "scale":
            return _call("scale", x, center=_exact(learned[0]), scale=_exact(learned[1]))
        if call.function == "poly" and not self.x:
            coefs = _call("list", alpha=_vector(learned.centres), norm2=_vector([1.0, *learned.norms]))
            return _call("poly", x, Constant(float(len(learned.centres))), coefs=coefs)
        if call.function == "cut" and len(self.recipe.scope.constants(call.arguments["breaks"])) == 1:
            options = {name: self.expression(value) for name, value in call.arguments.items() if name != "x"}
            return _call("cut", x, **(options | {"breaks": _vector(learned.breaks)}))
        return self._unchanged(call)

    def _factor(self, call: Call) -> Expression:
        """Labels go by place, so the levels are spelt out, less those that the cleaned table lacks."""
        x, levels = call.arguments["x"], self.recipe.learned[call]
        present = self.recipe.scope.values(x).as_factor().levels
        labels = self.recipe.scope.constants(call.arguments["labels"]) if "labels" in call.arguments else None
        places = [place for place, level in enumerate(levels) if level in present]
        options = {"levels": _call("c", *(Constant(levels[place]) for place in places))}
        if labels:
            options["labels"] = _call("c", *(Constant(labels[place]) for place in places))
        return _call("factor", self.expression(x), **options)

    def _unchanged(self, call: Call) -> Call:
        write = self.expression if call.function in _KEEP_DATES else self.number
        return replace(call, values=tuple(map(write, call.values)))


def _enclosed(node: Expression) -> Expression:
    return Parentheses(node) if isinstance(node, Binary | Unary) else node


def _call(function: str, /, *values: Expression, **named: Expression) -> Call:
    return Call(function, (*values, *named.values()), (*[None] * len(values), *named))


def _exact(number: float) -> Expression:
    constant = Constant(number, in_full=True)
    return Parentheses(constant) if number < 0 else constant


def _vector(numbers: Iterable[float]) -> Call:
    return _call("c", *(Constant(number, in_full=True) for number in numbers))
