"""The nodes of a parsed expression."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import pi

from regression.formula.signatures import match_parameters

# As in R, a column of the same name hides these.
BUILT_IN_NAMES: dict[str, float | bool] = {"pi": pi, "T": True, "F": False}


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Constant:
    value: float | str | bool
    in_full: bool = False  # to be written with every digit, where R stops at 15


@dataclass(frozen=True)
class Dot:
    """Every column that the response does not use."""


@dataclass(frozen=True)
class Parentheses:
    inner: Expression


@dataclass(frozen=True)
class Unary:
    operator: str
    operand: Expression


@dataclass(frozen=True)
class Binary:
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Call:
    function: str
    values: tuple[Expression, ...]
    names: tuple[str | None, ...]  # as typed; None for a value given by position

    @property
    def arguments(self) -> dict[str, Expression]:
        """The values by the full name of their parameter: {"x": ..., "degree": ...}."""
        return dict(zip(match_parameters(self.function, self.names), self.values, strict=True))


Expression = Name | Constant | Dot | Parentheses | Unary | Binary | Call


@dataclass(frozen=True)
class Formula:
    response: Expression
    # Each with its "+" or "-". Flat, so that a long sum is not a deep tree.
    summands: tuple[tuple[str, Expression], ...]


def children(node: Expression | Formula) -> tuple[Expression, ...]:
    match node:
        case Formula(response, summands):
            return (response, *(summand for _, summand in summands))
        case Parentheses(inner) | Unary(_, inner):
            return (inner,)
        case Binary(_, left, right):
            return (left, right)
        case Call(_, values):
            return values
    return ()


def walk(node: Expression | Formula) -> Iterator[Expression]:
    """Every expression within `node`, in reading order."""
    if not isinstance(node, Formula):
        yield node
    for child in children(node):
        yield from walk(child)


def columns_of(node: Expression | Formula, header: Collection[str] | None = None) -> tuple[str, ...]:
    """The columns that `node` names, as it spells them. Only a `header` can tell that pi, T or F is no column."""
    names = dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name))
    return tuple(name for name in names if header is None or name in header or name not in BUILT_IN_NAMES)
