"""The algebra of a formula's right side: which terms it stands for, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from regression.errors import InputError
from regression.formula.deparse import deparse
from regression.formula.tree import Binary, Call, Constant, Dot, Expression, Formula, Name, Parentheses, Unary

MAX_TERMS = 1_000

# A term is the set of its variables' places in the order of first mention.
_Terms = list[frozenset[int]]


@dataclass(frozen=True)
class Expansion:
    has_intercept: bool
    terms: tuple[tuple[Expression, ...], ...]  # main effects first; each is the variables that it multiplies
    offsets: tuple[Expression, ...]
    # In order of first mention. Those that "-" took out are here too, as R leaves out the rows that lack them.
    variables: tuple[Expression, ...]


def spell_out_dot(formula: Formula, columns: Sequence[str]) -> Formula:
    """The formula with `columns` in the place of ".", bracketed where R brackets them."""
    if not columns:
        raise InputError('"." stands for the columns besides the response, and there are none.')

    def replaced(node: Expression) -> Expression:
        match node:
            case Dot():
                return Parentheses(_sum(columns)) if len(columns) > 1 else _sum(columns)
            case Parentheses(inner):
                return Parentheses(replaced(inner))
            case Unary(operator, operand):
                return Unary(operator, replaced(operand))
            case Binary(operator, left, right):
                return Binary(operator, replaced(left), replaced(right))
        return node

    summands = [(sign, replaced(node)) for sign, node in formula.summands]
    if formula.summands[0][1] == Dot() and (len(summands) == 1 or summands[1][0] == "+"):
        summands[0] = ("+", _sum(columns))
    return Formula(formula.response, tuple(summands))


def _sum(columns: Sequence[str]) -> Expression:
    """Split in halves, so that the tree stays shallow."""
    half = len(columns) // 2
    return Binary("+", _sum(columns[:half]), _sum(columns[half:])) if half else Name(columns[0])


def expand(formula: Formula) -> Expansion:
    """The terms of a formula whose "." is spelt out."""
    algebra = _Algebra(formula.response)
    terms: _Terms = []
    for sign, summand in formula.summands:
        terms = algebra.add(terms, sign, summand, keep=True)
    variables = list(algebra.places)
    if frozenset([0]) in terms:
        raise InputError(f"{deparse(formula.response)} is the response, so it cannot be a predictor too.")
    offsets = {place for place, node in enumerate(variables) if isinstance(node, Call) and node.function == "offset"}
    return Expansion(
        has_intercept=algebra.has_intercept,
        terms=tuple(
            tuple(variables[place] for place in sorted(term)) for term in sorted(terms, key=len) if not term & offsets
        ),
        offsets=tuple(variables[place] for place in sorted(offsets)),
        variables=tuple(variables[1:]),
    )


class _Algebra:
    def __init__(self, response: Expression) -> None:
        self.places = {response: 0}
        self.has_intercept = True

    def add(self, terms: _Terms, sign: str, node: Expression, keep: bool) -> _Terms:
        if sign == "+":
            return _distinct(terms + self.terms(node, keep))
        removed = set(self.terms(node, not keep))
        return [term for term in terms if term not in removed]

    def terms(self, node: Expression, keep: bool) -> _Terms:
        """`keep` is false under a minus sign, where 1 takes the intercept out and 0 puts it back."""
        match node:
            case Constant(0 | 1 as value):
                self.has_intercept = bool(value) == keep
                return []
            case Constant(str(text)):
                raise InputError(f'"{text}" in quotes is text. A column\'s name goes between backticks: `{text}`.')
            case Constant():
                raise InputError(f"{deparse(node)} is not a term. Arithmetic goes inside I(), as in I(x + 2).")
            case Parentheses(inner):
                return self.terms(inner, keep)
            case Unary("+" | "-" as sign, operand):
                return self.add([], sign, operand, keep)
            case Binary("+" | "-" as sign, left, right):
                return self.add(self.terms(left, keep), sign, right, keep)
            case Binary("^"):
                return self.power(node, keep)
            case Binary(":" | "*" | "/" | "%in%"):
                return self.product(node, keep)
            case Binary("|"):
                raise InputError(
                    f'{deparse(node)}: random effects are not supported. For "or", use I({deparse(node)}).'
                )
        return [self.variable(node)]

    def variable(self, node: Expression) -> frozenset[int]:
        return frozenset([self.places.setdefault(node, len(self.places))])

    def product(self, node: Binary, keep: bool) -> _Terms:
        if any(isinstance(side, Constant) and not isinstance(side.value, str) for side in (node.left, node.right)):
            raise _arithmetic(node)
        left, right = self.terms(node.left, keep), self.terms(node.right, keep)
        match node.operator:
            case ":":
                return _crossed(left, right)
            case "*":
                return _distinct(left + right + _crossed(left, right))
            case "/":
                return _distinct(left + _crossed([frozenset().union(*left)], right))
        return _crossed(left, [frozenset().union(*right)])

    def power(self, node: Binary, keep: bool) -> _Terms:
        base = terms = self.terms(node.left, keep)
        degree = node.right.value if isinstance(node.right, Constant) else None
        if len(base) < 2 or not isinstance(degree, float) or not degree.is_integer() or degree < 1:
            raise _arithmetic(node)
        for _ in range(min(int(degree), len(base)) - 1):
            terms, before = _crossed(base, terms), terms
            if terms == before:
                break
        return terms


def _arithmetic(node: Binary) -> InputError:
    text = deparse(node)
    return InputError(f'In a formula, "{node.operator}" combines terms, so {text} is not arithmetic. Write I({text}).')


def _crossed(left: _Terms, right: _Terms) -> _Terms:
    return _distinct(one | other for one in left for other in right)


def _distinct(terms: Iterable[frozenset[int]]) -> _Terms:
    seen: dict[frozenset[int], None] = {}
    for term in terms:
        seen[term] = None
        if len(seen) > MAX_TERMS:
            raise InputError(f"The formula stands for more than {MAX_TERMS:,} terms, which is the limit.")
    return list(seen)
