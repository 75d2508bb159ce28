"""Expressions back to text, spelt and wrapped as R does it."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from regression.formula.digits import number_text
from regression.formula.tree import Binary, Call, Constant, Dot, Expression, Formula, Name, Parentheses, Unary

NAME_PATTERN = r"(?:[^\W\d_]|\.(?!\d))[\w.]*"
ESCAPES = {"\n": "n", "\r": "r", "\t": "t", "\\": "\\"}

_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_(integer|real|character|complex)_)?"
    r"|\.|\.\.\.|\.\.\d+"
)
_UNSPACED = {"/", "^", ":", "%%", "%/%"}
_CALL_WIDTH = 60


class _Mark(Enum):
    """Where a line may break. The breaks between one OPEN and its CLOSE share an indent."""

    OPEN = auto()
    BREAK = auto()
    CLOSE = auto()


def deparse(node: Expression | Formula) -> str:
    return "".join(token for token in _tokens(node) if isinstance(token, str))


def deparse_call(function: str, arguments: dict[str, Expression | Formula]) -> str:
    """A call as R prints it above a summary, over several lines where it is long."""
    return _wrapped(_call_tokens(function, arguments.items()), _CALL_WIDTH)


def deparse_wrapped(formula: Formula) -> str:
    return _wrapped(_tokens(formula), _CALL_WIDTH)


def _wrapped(tokens: Iterable[str | _Mark], width: int) -> str:
    lines = [""]
    broken: list[bool] = []
    for token in tokens:
        if isinstance(token, str):
            lines[-1] += token
        elif token is _Mark.OPEN:
            broken.append(False)
        elif token is _Mark.CLOSE:
            broken.pop()
        elif len(lines[-1].encode(errors="replace")) > width:  # R counts bytes
            broken[-1] = True
            depth = sum(broken)
            lines.append(" " * (2 * depth + 2 * min(depth, 4)))
    return "\n".join(lines)


def backticked(name: str) -> str:
    """A column's name as a formula must spell it."""
    # Python's \w also takes in ² and ½, which R does not.
    plain = re.fullmatch(NAME_PATTERN, name) and all(c.isalpha() or c in "0123456789._" for c in name)
    return name if plain and not _RESERVED.fullmatch(name) else quoted(name, "`")


def quoted(text: str, quote: str = '"') -> str:
    return quote + escaped(text).replace(quote, "\\" + quote) + quote


def escaped(text: str) -> str:
    return "".join("\\" + ESCAPES[c] if c in ESCAPES else c for c in text)


def formula_for(y: str, xs: Iterable[str]) -> str:
    """The formula for columns whose names are taken literally."""
    return f"{backticked(y)} ~ {' + '.join(map(backticked, xs)) or '1'}"


def _tokens(node: Expression | Formula) -> Iterator[str | _Mark]:
    match node:
        case Name(name):
            yield backticked(name)
        case Constant(bool(value)):
            yield str(value).upper()
        case Constant(str(value)):
            yield quoted(value)
        case Constant(value, in_full):
            text = number_text(float(value))
            yield repr(value) if in_full and float(text) != value else text
        case Dot():
            yield "."
        case Parentheses(inner):
            yield from ("(", *_tokens(inner), ")")
        case Unary(operator, operand):
            yield from (operator, *_tokens(operand))
        case Binary(operator, left, right):
            yield from (*_tokens(left), *_operation_tokens(operator, right))
        case Call(function, values, names):
            yield from _call_tokens(function, zip(names, values, strict=True))
        case Formula(response, summands):
            yield from (*_tokens(response), " ~ ", _Mark.OPEN, _Mark.BREAK, *_tokens(summands[0][1]))
            for sign, summand in summands[1:]:
                yield from _operation_tokens(sign, summand)
            yield _Mark.CLOSE


def _operation_tokens(operator: str, right: Expression) -> Iterator[str | _Mark]:
    if operator in _UNSPACED:
        yield from (operator, *_tokens(right))
    else:
        yield from (f" {operator} ", _Mark.OPEN, _Mark.BREAK, *_tokens(right), _Mark.CLOSE)


def _call_tokens(function: str, arguments: Iterable[tuple[str | None, Expression | Formula]]) -> Iterator[str | _Mark]:
    yield from (f"{function}(", _Mark.OPEN)
    for position, (name, value) in enumerate(arguments):
        if position:
            yield from (", ", _Mark.BREAK)
        if name:
            yield f"{backticked(name)} = "
        yield from _tokens(value)
    yield from (_Mark.CLOSE, ")")
