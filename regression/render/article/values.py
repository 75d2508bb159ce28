"""Every value of an analysis that a post can quote, by name, with the way that it is usually written."""

from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial
from math import copysign
from typing import NamedTuple

from regression.render.article import numbers, quantities
from regression.render.article.numbers import fraction, p_value, significant
from regression.results import Analysis, Estimate


class Value(NamedTuple):
    content: float | str | None
    usual: Callable[[float], str] = significant


_Named = Iterator[tuple[str, Value]]


def values_of(analysis: Analysis) -> dict[str, Value]:
    parts = (_model, _sums, _coefficients, _columns, _checks, _groups, _predictions, _comparison)
    return {name: value for part in parts for name, value in part(analysis)}


def _count(number: int) -> Value:
    return Value(number, partial(numbers.fixed, decimals=0))


def _estimate(name: str, estimate: Estimate | None) -> _Named:
    usual = partial(numbers.rounded, estimate)
    value, low, high = (estimate.value, estimate.low, estimate.high) if estimate else (None, None, None)
    yield name, Value(value, usual)
    yield f"{name}.low", Value(low, usual)
    yield f"{name}.high", Value(high, usual)
    yield f"{name}.half_width", Value(None if low is None or high is None else (high - low) / 2, usual)


def _model(analysis: Analysis) -> _Named:
    model, correlation = analysis.model, analysis.correlation
    counts = {"n": model.n, "rows": analysis.data.rows, "left_out": analysis.data.rows - model.n}
    for name, count in (counts | {"df_model": model.df_model, "df_residual": model.df_residual}).items():
        yield name, _count(count)
    yield "formula", Value(model.formula)
    yield "level", Value(model.level, numbers.as_typed)
    yield "r", Value(correlation.r if correlation else None, fraction)
    yield "r_squared", Value(model.r_squared, fraction)
    yield "adj_r_squared", Value(model.adj_r_squared, fraction)
    yield "unexplained", Value(None if model.r_squared is None else 1 - model.r_squared, fraction)
    yield "sd_line_slope", Value(copysign(correlation.sd_y / correlation.sd_x, correlation.r) if correlation else None)
    for name in ("sigma", "mean_miss", "f_statistic", "aic", "bic"):
        yield name, Value(getattr(model, name))
    yield "f_p_value", Value(model.f_p_value, p_value)
    yield "residual_variance", Value(model.sigma and model.sigma**2)


def _sums(analysis: Analysis) -> _Named:
    sums, correlation = analysis.sums, analysis.correlation
    decimals = numbers.adding_up_decimals(sums.total, sums.model, sums.residual) if sums else 0
    for name in ("total", "model", "residual"):
        yield f"sums.{name}", Value(getattr(sums, name, None), partial(numbers.fixed, decimals=decimals))
    if sums and correlation and analysis.model.has_intercept:
        ratio = correlation.sd_x / correlation.sd_y
        yield "sums.xx", Value(sums.total * ratio**2, partial(significant, digits=4))
        yield "sums.xy", Value(sums.total * ratio * correlation.r, partial(significant, digits=4))
    if sums:
        beside_sigma = partial(numbers.beside, spread=analysis.model.sigma)
        for number, (x, y, fitted) in enumerate(sums.rows, 1):
            yield f"row.{number}.x", Value(x, partial(numbers.as_typed, digits=6))
            yield f"row.{number}.y", Value(y, partial(numbers.as_typed, digits=6))
            gaps = {"total": y - sums.centre, "model": fitted - sums.centre, "residual": y - fitted}
            for name, value in ({"fitted": fitted} | gaps).items():
                yield f"row.{number}.{name}", Value(value, beside_sigma)
    if candidates := analysis.figures.get("candidates"):
        for name, _, _, sum_of_squares in candidates.facts["lines"]:
            yield f"candidates.{name}", Value(sum_of_squares, partial(significant, digits=4))


def _coefficients(analysis: Analysis) -> _Named:
    model = analysis.model
    named = [(f"coef.{each.term.replace('`', '')}", each) for each in model.coefficients]
    named += [("intercept", model.coefficients[0])] if model.has_intercept else []
    named += [("slope", model.coefficients[-1])] if len(model.coefficients) == 1 + model.has_intercept else []
    for name, coefficient in named:
        yield from _estimate(name, coefficient.estimate)
        yield from _estimate(f"{name}.robust", coefficient.robust)
        yield f"{name}.std_error", Value(coefficient.std_error, partial(significant, digits=2))
        yield f"{name}.t_value", Value(coefficient.t_value)
        yield f"{name}.p_value", Value(coefficient.p_value, p_value)
    for effect in analysis.effects:
        for change in effect.changes:
            if effect.step and not isinstance(change.at, float):
                yield f"step.{effect.column}", Value(effect.step.size, numbers.as_typed)
                yield from _estimate(".".join(filter(None, ("change", effect.column, change.at))), change.estimate)
    for effect in analysis.effects[:1]:
        if effect.step and not effect.moderator:
            yield from _estimate("change", effect.changes[0].estimate)
            yield "step", Value(effect.step.size, numbers.as_typed)


def _columns(analysis: Analysis) -> _Named:
    for column in analysis.data.columns:
        for level, count in column.levels:
            yield f"count.{column.name}.{level}", _count(count)
        if not column.levels:
            quantity = column.quantity
            exact = partial(quantities.setting, quantity=quantity) if quantity.is_date else numbers.as_typed
            yield f"min.{column.name}", Value(column.low, exact)
            yield f"max.{column.name}", Value(column.high, exact)
            yield (
                f"mean.{column.name}",
                Value(column.mean, exact if quantity.is_date else partial(numbers.beside, spread=column.sd)),
            )
            yield f"sd.{column.name}", Value(column.sd)
            yield f"variance.{column.name}", Value(column.sd and column.sd**2)


def _checks(analysis: Analysis) -> _Named:
    for name, check in analysis.checks.items():
        finding = check.finding
        yield f"{name}.verdict", Value(finding.verdict.replace("_", " "))
        yield f"{name}.statistic", Value(finding.statistic)
        yield f"{name}.p_value", Value(finding.p_value, p_value)
        yield f"{name}.size", Value(finding.size, partial(significant, digits=2))
        if row := finding.row:
            yield f"{name}.row", Value(check.subject)
            for key in ("cooks_distance", "leverage", "threshold", "estimate_without"):
                yield f"{name}.{key}", Value(getattr(row, key))
    for name in ("breusch_pagan", "shapiro_wilk"):
        test = analysis.published[name] or {}
        yield f"{name}.statistic", Value(test.get("statistic"))
        yield f"{name}.p_value", Value(test.get("p_value"), p_value)


def _groups(analysis: Analysis) -> _Named:
    if groups := analysis.groups:
        yield "groups", _count(len(groups.groups))
        yield from _estimate("within_groups", groups.pooled)
        for group in groups.groups:
            yield f"group.{group.name}.n", _count(group.n)
            yield f"group.{group.name}.r_squared", Value(group.r_squared, fraction)
            yield from _estimate(f"group.{group.name}.{'change' if groups.x else 'mean_residual'}", group.estimate)
            if group.estimate and groups.step and not groups.step.is_ratio and not analysis.model.is_logged:
                slope, low, high = (each and each / groups.step.size for each in astuple(group.estimate))
                yield from _estimate(f"group.{group.name}.slope", Estimate(slope or 0, low, high))


def _predictions(analysis: Analysis) -> _Named:
    for number, row in enumerate(analysis.predictions.rows if analysis.predictions else (), 1):
        yield from _estimate(f"prediction.{number}", row.mean)
        yield from _estimate(f"prediction.{number}.single", row.single)
        for column, (_, value) in zip(analysis.model.predictor_names, row.settings, strict=True):
            yield f"prediction.{number}.at.{column}", Value(value, numbers.as_typed)


def _comparison(analysis: Analysis) -> _Named:
    for number, rival in enumerate(analysis.comparison.models[1:] if analysis.comparison else (), 1):
        for name in ("r_squared", "adj_r_squared"):
            yield f"compare.{number}.{name}", Value(getattr(rival, name), fraction)
        yield f"compare.{number}.p_value", Value(rival.p_value, p_value)
        for name in ("sigma", "aic", "bic", "f_value"):
            yield f"compare.{number}.{name}", Value(getattr(rival, name))
