"""Text to expressions, with R's precedence. Nothing here or later hands a user's text to eval."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from regression.errors import InputError
from regression.formula.deparse import ESCAPES, NAME_PATTERN
from regression.formula.signatures import match_parameters
from regression.formula.tree import (
    Binary,
    Call,
    Constant,
    Dot,
    Expression,
    Formula,
    Name,
    Parentheses,
    Unary,
    children,
    walk,
)

if TYPE_CHECKING:
    from lark import Lark

MAX_CHARACTERS = 50_000
MAX_NESTING = 100

_GRAMMAR = rf"""
start: either | either "~" either
?either: both | either OR both -> binary
?both: negation | both AND negation -> binary
?negation: comparison | NOT negation -> unary
?comparison: sum | sum COMPARE sum -> binary
?sum: product | sum SIGN product -> binary
?product: special | product TIMES special -> binary
?special: range | special SPECIAL range -> binary
?range: signed | range COLON signed -> binary
?signed: atom | atom POWER signed -> binary | SIGN signed -> unary
?atom: NUMBER -> number | TEXT -> text | NAME -> name | BACKTICKED -> backticked
     | "(" either ")" -> parentheses | NAME "(" (argument ("," argument)*)? ")" -> call
argument: either | NAME "=" either

OR: "|"
AND: "&"
NOT: "!"
COMPARE.2: /[=!<>]=|[<>]/
SIGN: /[-+]/
TIMES: /[*\/]/
SPECIAL: /%(in|\/)?%/
COLON: ":"
POWER.2: /\^|\*\*/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
TEXT: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/
BACKTICKED: /`(\\.|[^`\\])+`/
NAME: /{NAME_PATTERN}/
%ignore /\s+/
"""
_KEYWORDS: dict[str, Expression] = {
    "TRUE": Constant(True),
    "FALSE": Constant(False),
    "Inf": Constant(float("inf")),
    ".": Dot(),
}
_UNESCAPES = {letter: character for character, letter in ESCAPES.items()}
_HINTS = {
    "=": ' To compare two values write "=="; a formula has "~" after its response.',
    "$": " Name the column alone, without its table.",
    "~": ' A formula has one "~", after its response: y ~ x.',
    "&": ' Write "and" as a single "&".',
    "|": ' Write "or" as a single "|".',
    **dict.fromkeys("`'\"", " Is its closing quote missing?"),
    **dict.fromkeys("“”‘’", " Use straight quotes."),
    **dict.fromkeys("−–—", ' Use a plain "-".'),
}


@lru_cache(maxsize=256)
def parse_formula(text: str) -> Formula:
    sides = _parse(text)
    if len(sides) == 1:
        raise InputError(f'The formula "{_shortened(text)}" needs a "~" after its response, as in y ~ x.')
    response, right = sides
    summands = []
    while isinstance(right, Binary) and right.operator in ("+", "-"):
        summands.append((right.operator, right.right))
        right = right.left
    formula = Formula(response, (("+", right), *reversed(summands)))
    _refuse_deep_nesting(formula)
    return formula


def parse_expression(text: str) -> Expression:
    expression, *rest = _parse(text)
    if rest:
        raise InputError(f'"{_shortened(text)}" is a formula, but an expression without "~" is needed here.')
    _refuse_deep_nesting(expression)
    return expression


def factor_columns(*texts: str | None) -> list[str]:
    """The columns that these formulas or expressions hand straight to factor(). Faulty text is refused elsewhere."""
    parts: list[Expression] = []
    for text in texts:
        if text and "factor" in text:
            with suppress(InputError):
                parts += walk(parse_formula(text) if "~" in text else parse_expression(text))
    calls = (part for part in parts if isinstance(part, Call) and part.function in ("factor", "as.factor"))
    return [x.name for call in calls if isinstance(x := call.arguments["x"], Name)]


def _parse(text: str) -> Any:
    from lark import UnexpectedInput

    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The formula has {len(text):,} characters. The limit is {MAX_CHARACTERS:,}.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            cause = 'a ")" is missing.' if text.count("(") > text.count(")") else "it ends too soon."
        else:
            position = error.pos_in_stream or 0
            found = str(token or text[position])
            hint = _HINTS.get(found, " A column name with spaces or symbols goes between backticks: `Head Size`.")
            cause = f'"{_shortened(found)}" was not expected at character {position + 1}.{hint}'
        raise InputError(f'Cannot read "{_shortened(text)}": {cause}') from None


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Nodes())


class _Nodes:
    """Lark calls the method named after each rule of the grammar with that rule's parts."""

    def start(self, parts: list[Any]) -> list[Expression]:
        return parts

    def binary(self, parts: list[Any]) -> Binary:
        left, operator, right = parts
        return Binary("^" if operator == "**" else str(operator), left, right)

    def unary(self, parts: list[Any]) -> Unary:
        return Unary(str(parts[0]), parts[1])

    def number(self, parts: list[Any]) -> Constant:
        return Constant(float(parts[0]))

    def text(self, parts: list[Any]) -> Constant:
        return Constant(_unquoted(parts[0]))

    def name(self, parts: list[Any]) -> Expression:
        return _KEYWORDS.get(parts[0], Name(str(parts[0])))

    def backticked(self, parts: list[Any]) -> Name:
        return Name(_unquoted(parts[0]))

    def parentheses(self, parts: list[Any]) -> Parentheses:
        return Parentheses(parts[0])

    def argument(self, parts: list[Any]) -> tuple[str | None, Expression]:
        return (str(parts[0]) if len(parts) == 2 else None), parts[-1]

    def call(self, parts: list[Any]) -> Call:
        function, *arguments = parts
        call = Call(str(function), tuple(value for _, value in arguments), tuple(name for name, _ in arguments))
        match_parameters(call.function, call.names)
        return call


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _UNESCAPES.get(escape[1], escape[1]), token[1:-1])


def _refuse_deep_nesting(node: Expression | Formula) -> None:
    layer = children(node)
    for _ in range(MAX_NESTING):
        layer = tuple(child for parent in layer for child in children(parent))
        if not layer:
            return
    raise InputError(f"The formula nests brackets and operators more than {MAX_NESTING} deep, which is the limit.")


def _shortened(text: str) -> str:
    return text if len(text) <= 120 else text[:119] + "…"
