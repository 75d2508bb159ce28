"""The closed table of functions that a formula may call, with their parameters in R's order."""

from collections.abc import Sequence
from typing import NamedTuple

from regression.errors import InputError, suggestion


class Signature(NamedTuple):
    positional: tuple[str, ...] = ("x",)
    required: int = 1
    named_only: tuple[str, ...] = ()


ELEMENTWISE = ("log2", "log10", "log1p", "sqrt", "exp", "abs", "sin", "cos", "floor", "ceiling")
SUMMARIES = ("mean", "median", "sd", "min", "max")

SIGNATURES = {
    **dict.fromkeys(("I", "offset", "as.factor", "as.numeric", "as.Date", "is.na", *ELEMENTWISE), Signature()),
    **dict.fromkeys(SUMMARIES, Signature(named_only=("na.rm",))),
    "log": Signature(("x", "base")),
    "pmin": Signature(("x", "y"), 2),
    "pmax": Signature(("x", "y"), 2),
    "ifelse": Signature(("test", "yes", "no"), 3),
    "scale": Signature(("x", "center", "scale")),
    "poly": Signature(("x", "degree"), named_only=("raw",)),
    "factor": Signature(("x", "levels", "labels")),
    "relevel": Signature(("x", "ref"), 2),
    "cut": Signature(("x", "breaks", "labels", "include.lowest", "right", "dig.lab"), 2),
    "seq": Signature(("from", "to", "by", "length.out"), 2),
}


def match_parameters(function: str, names: Sequence[str | None]) -> list[str]:
    """The parameter that each argument fills: by name, which may be cut short as in R, and then by position."""
    if function == "c":
        return [str(position) for position in range(len(names))]
    if function not in SIGNATURES:
        offered = suggestion(function, [*SIGNATURES, "c"], most=len(SIGNATURES) + 1)
        raise InputError(f'There is no function "{function}" in formulas.{offered}')
    signature = SIGNATURES[function]
    known = signature.positional + signature.named_only
    named = [name and _completed(name, known, function) for name in names]
    free = (parameter for parameter in signature.positional if parameter not in named)
    parameters = [name or next(free, "") for name in named]
    if "" in parameters:
        raise InputError(
            f"{function}() was given too many values. Unnamed, it takes {', '.join(signature.positional)}."
        )
    if len(set(parameters)) < len(parameters):
        raise InputError(f"{function}() was given the same argument twice.")
    for parameter in signature.positional[: signature.required]:
        if parameter not in parameters:
            raise InputError(f'{function}() needs a value for "{parameter}".')
    return parameters


def _completed(name: str, known: Sequence[str], function: str) -> str:
    matches = [parameter for parameter in known if parameter.startswith(name)]
    if len(matches) != 1:
        raise InputError(f'{function}() has no argument "{name}".{suggestion(name, known)}')
    return matches[0]
