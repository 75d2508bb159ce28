"""The rows split by `group`: a line for each or, where the model has no single x, each group's mean residual."""

from typing import NamedTuple

import numpy as np

from regression.errors import InputError
from regression.figures.scene import Grouping
from regression.model import column_or_expression, evaluate, least_squares
from regression.model.distributions import f_p_value, t_multiplier
from regression.results import Estimate, Group, Groups
from regression.study import Study, estimate_of
from regression.study.predictors import in_rows_used

MOST_GROUPS = 30


class _Line(NamedTuple):
    """A straight line through some rows, with what pooling it with others needs."""

    intercept: float
    slope: float
    spread: float
    """The sum of squares of x about its mean."""
    residual: float
    df: int


def split(study: Study, text: str) -> tuple[Groups, Grouping]:
    node = column_or_expression(text, study.table)
    factor = in_rows_used(evaluate(node, study.table), study.fit).as_factor()
    if not 0 < len(factor.levels) <= MOST_GROUPS:
        raise InputError(
            f"{text} makes {len(factor.levels):,} groups of the rows used, and there must be from 1 to {MOST_GROUPS}. "
            "To group a number into ranges, write cut(NAME, 4)."
        )
    places = np.nan_to_num(factor.data, nan=-1).astype(int)
    members = [np.flatnonzero(places == place) for place in range(len(factor.levels))]
    grouping = Grouping(study.naming.expression(node), factor.levels, places, None)
    has_one_x = study.shape in ("line", "curve", "lines")
    return (_lines if has_one_x else _residuals)(study, grouping, members)


def _lines(study: Study, grouping: Grouping, members: list[np.ndarray]) -> tuple[Groups, Grouping]:
    fit, predictor = study.fit, study.numeric[0]
    step = predictor.step
    x, size = (np.log(predictor.values), np.log(step.size)) if step.is_ratio else (predictor.values, step.size)

    def is_exact(line: _Line) -> bool:
        return line.df < 1 or line.residual <= 1e-24 * fit.total_sum_of_squares

    def change(line: _Line) -> Estimate:
        error = np.nan if is_exact(line) else np.sqrt(line.residual / line.df / line.spread)
        return study.as_change(size * line.slope, size * t_multiplier(fit.level, line.df) * error)

    def group(name: str, n: int, line: _Line | None) -> Group:
        if line is None:
            return Group(name, n, None)
        explained = line.slope**2 * line.spread
        total = explained + line.residual
        return Group(name, n, change(line), explained / total if total and line.df else None)

    overall = _line(x, fit.response, fit.weights)
    lines = [_line(x[rows], fit.response[rows], fit.weights[rows]) for rows in members]
    pooled, p_value = None, None
    if fitted := [line for line in lines if line]:
        spread, residual, df = (sum(getattr(line, part) for line in fitted) for part in ("spread", "residual", "df"))
        slope = sum(line.slope * line.spread for line in fitted) / spread
        between, extra = sum((line.slope - slope) ** 2 * line.spread for line in fitted), len(fitted) - 1
        pooled = change(_Line(0, slope, spread, residual + between, df + extra))
        if extra and not is_exact(_Line(0, slope, spread, residual, df)):
            p_value = f_p_value(between / extra / (residual / df), extra, df)
    groups = Groups(
        by=grouping.quantity,
        groups=tuple(map(group, grouping.names, map(len, members), lines)),
        ungrouped=fit.n - sum(map(len, members)),
        x=predictor.quantity,
        step=step,
        overall=group("", fit.n, overall),
        pooled=pooled,
        p_value=p_value,
    )
    drawn = tuple((line.intercept, line.slope) if line else None for line in (overall, *lines))
    return groups, grouping._replace(x=x, overall=drawn[0], lines=drawn[1:])


def _line(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> _Line | None:
    if not np.ptp(x):
        return None
    mean_x, mean_y = np.average(x, weights=weights), np.average(y, weights=weights)
    solution = least_squares((x - mean_x)[:, None], y - mean_y, weights)
    slope, spread = float(solution.estimates[0]), float(solution.triangle[0, 0] ** 2)
    return _Line(float(mean_y - slope * mean_x), slope, spread, solution.residual_sum_of_squares, len(x) - 2)


def _residuals(study: Study, grouping: Grouping, members: list[np.ndarray]) -> tuple[Groups, Grouping]:
    means = tuple(_mean_residual(study, rows) for rows in members)
    found = map(Group, grouping.names, map(len, members), (estimate_of(*mean) for mean in means))
    groups = Groups(grouping.quantity, tuple(found), study.fit.n - sum(map(len, members)))
    return groups, grouping._replace(means=means)


def _mean_residual(study: Study, rows: np.ndarray) -> tuple[float, float]:
    """With half its interval. The part of the group's indicator that the model spans cannot vary."""
    fit = study.fit
    roots = np.sqrt(fit.weights[rows])
    free = roots @ roots - np.sum((roots @ fit.orthonormal_rows(rows)) ** 2)
    if fit.is_perfect or free < 1e-8 * (roots @ roots):
        return 0.0, np.nan
    return float(roots @ fit.weighted_residuals[rows] / roots.sum()), study.reach(fit.sigma * free**0.5 / roots.sum())
