"""What each function of the formula language does."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from regression.errors import InputError
from regression.formula import Call, Constant
from regression.formula.signatures import ELEMENTWISE, SUMMARIES
from regression.model.bases import Bins, OrthogonalPolynomials, equal_breaks
from regression.model.limits import MAX_DEGREE, MAX_LEVELS
from regression.model.operators import known_level
from regression.model.values import Values, from_text, level_named

if TYPE_CHECKING:
    from regression.model.evaluator import Evaluator


def _unchanged(call: Call, scope: "Evaluator") -> Values:
    return scope.values(call.values[0])


def _elementwise(call: Call, scope: "Evaluator") -> Values:
    function = np.ceil if call.function == "ceiling" else getattr(np, call.function)
    return Values(np.asarray(function(scope.numbers(call.values[0]))))


def _log(call: Call, scope: "Evaluator") -> Values:
    x, base = scope.numbers(call.arguments["x"]), scope.number_option(call, "base", np.e)
    exact = {2.0: np.log2, 10.0: np.log10, np.e: np.log}.get(base)
    return Values(np.asarray(exact(x) if exact else np.log(x) / np.log(base)))


def _extreme(call: Call, scope: "Evaluator") -> Values:
    function = np.minimum if call.function == "pmin" else np.maximum
    return Values(np.asarray(function(*map(scope.numbers, call.values))))


def _summary(call: Call, scope: "Evaluator") -> Values:
    def summarise() -> float:
        x = _present(scope.numbers(call.arguments["x"]))
        return float(_spread(x - x.mean()) if call.function == "sd" else getattr(np, call.function)(x))

    is_date = call.function != "sd" and scope.values(call.arguments["x"]).kind == "date"
    return Values(np.array(scope.learn(call, summarise)), "date" if is_date else "number")


def _is_missing(call: Call, scope: "Evaluator") -> Values:
    return Values(np.asarray(np.isnan(scope.single(call.values[0]).data), float), "logical")


def _as_numeric(call: Call, scope: "Evaluator") -> Values:
    return Values(scope.numbers(call.values[0]))


def _as_date(call: Call, scope: "Evaluator") -> Values:
    match call.values[0]:
        case Constant(str(text)):
            return Values(np.array(from_text(text, "date")), "date")
    return Values(np.asarray(np.floor(scope.numbers(call.values[0]))), "date")


def _choose(call: Call, scope: "Evaluator") -> Values:
    test = scope.numbers(call.arguments["test"])
    yes, no = scope.single(call.arguments["yes"]), scope.single(call.arguments["no"])
    if "factor" in (yes.kind, no.kind):
        yes, no = yes.as_factor(), no.as_factor()
        levels = scope.learn(call, lambda: sorted({*yes.levels, *no.levels}, key=lambda text: (text.casefold(), text)))
        yes, no = yes.with_levels(levels), no.with_levels(levels)
    chosen = np.where(np.isnan(test), np.nan, np.where(test != 0, yes.data, no.data))
    return Values(chosen, yes.kind if yes.kind == no.kind else "number", yes.levels)


def _scale(call: Call, scope: "Evaluator") -> Values:
    x = scope.numbers(call.arguments["x"])

    def centre_and_spread() -> tuple[float, float]:
        present = _present(x)
        centre, spread = scope.number_option(call, "center", True), scope.number_option(call, "scale", True)
        centre = present.mean() if centre is True else centre
        if spread is True and not (spread := _spread(present - centre)) > 1e-14 * abs(centre):
            raise InputError("Every row has the same value, so there is no spread to scale by.")
        return float(centre), 1.0 if spread is False else float(spread)

    centre, spread = scope.learn(call, centre_and_spread)
    return Values(np.asarray((x - centre) / spread))


def _poly(call: Call, scope: "Evaluator") -> Values:
    x = scope.numbers(call.arguments["x"])
    degree = scope.whole_option(call, "degree", 1, 1, MAX_DEGREE)
    if not x.ndim:
        raise InputError("Its first value must come from a column.")
    if scope.number_option(call, "raw", False):
        return Values(np.column_stack([x**power for power in range(1, degree + 1)]))
    return Values(scope.learn(call, lambda: OrthogonalPolynomials.over(_present(x), degree)).at(x))


def _factor(call: Call, scope: "Evaluator") -> Values:
    factor = scope.single(call.arguments["x"]).as_factor()

    def chosen_levels() -> tuple[str, ...]:
        if "levels" not in call.arguments:
            return factor.levels
        listed = scope.constants(call.arguments["levels"])
        return tuple(dict.fromkeys(_listed_level(level, factor) for level in listed))

    levels = scope.learn(call, chosen_levels)
    if scope.is_predicting:
        factor = replace(factor, levels=tuple(known_level(level, levels) for level in factor.levels))
    return _labelled(factor.with_levels(levels), call, scope)


def _listed_level(level: float | str, factor: Values) -> str:
    return level if isinstance(level, str) else level_named(level, factor.levels) or _label(level)


def _relevel(call: Call, scope: "Evaluator") -> Values:
    factor = scope.single(call.arguments["x"])
    if factor.kind != "factor":
        raise InputError("It needs text or a factor. Put factor() around a column of numbers.")
    reference = scope.constants(call.arguments["ref"])[0]
    if not isinstance(reference, str):  # R takes a number as the level's place, not as its name
        reference = factor.levels[scope.whole_option(call, "ref", 1, 1, len(factor.levels)) - 1]
    return with_baseline(factor, reference)


def with_baseline(factor: Values, reference: object) -> Values:
    baseline = known_level(reference, factor.levels)
    return factor.with_levels([baseline, *(level for level in factor.levels if level != baseline)])


def _cut(call: Call, scope: "Evaluator") -> Values:
    x = scope.numbers(call.arguments["x"])

    def chosen_bins() -> Bins:
        if scope.values(call.arguments["x"]).kind == "logical":
            raise InputError("It needs numbers, not TRUE and FALSE.")
        breaks: list[Any] = scope.constants(call.arguments["breaks"])
        if len(breaks) == 1:
            breaks = equal_breaks(_present(x), scope.whole_option(call, "breaks", 2, 2, MAX_LEVELS))
        if any(isinstance(end, str) for end in breaks) or len(set(breaks)) < len(breaks):
            raise InputError("Its breaks must be numbers, all different.")
        right, lowest = scope.number_option(call, "right", True), scope.number_option(call, "include.lowest", False)
        return Bins(tuple(sorted(map(float, breaks))), bool(right), bool(lowest))

    bins = scope.learn(call, chosen_bins)
    if "labels" in call.arguments and scope.constants(call.arguments["labels"]) == [False]:
        return Values(np.asarray(bins.place(x) + 1))
    levels = bins.labels(scope.whole_option(call, "dig.lab", 3, 1, 17))
    return _labelled(Values(bins.place(x), "factor", levels), call, scope)


def _labelled(factor: Values, call: Call, scope: "Evaluator") -> Values:
    if "labels" not in call.arguments:
        return factor
    labels = tuple(map(_label, scope.constants(call.arguments["labels"])))
    if len(labels) != len(factor.levels):
        raise InputError(f"There are {len(factor.levels)} levels, but {len(labels)} labels.")
    return replace(factor, levels=labels).with_levels(list(dict.fromkeys(labels)))


def _label(value: float | str) -> str:
    return Values.of_constant(value).as_factor().levels[0]


def _present(x: np.ndarray) -> np.ndarray:
    present = x[np.isfinite(x)]
    if not present.size:
        raise InputError("No row has a value.")
    return present


def _spread(deviations: np.ndarray) -> float:
    return float(np.sqrt(deviations @ deviations / max(1, len(deviations) - 1)))


FUNCTIONS: dict[str, Callable[[Call, "Evaluator"], Values]] = {
    **dict.fromkeys(ELEMENTWISE, _elementwise),
    **dict.fromkeys(SUMMARIES, _summary),
    "I": _unchanged,
    "offset": _unchanged,
    "log": _log,
    "pmin": _extreme,
    "pmax": _extreme,
    "is.na": _is_missing,
    "as.numeric": _as_numeric,
    "as.Date": _as_date,
    "ifelse": _choose,
    "scale": _scale,
    "poly": _poly,
    "factor": _factor,
    "as.factor": _factor,
    "relevel": _relevel,
    "cut": _cut,
}
