"""The rows split by `group`: a line for each or, where the model has no single x, each group's mean residual."""

import numpy as np

from regression.errors import InputError
from regression.figures.scene import Grouping
from regression.model import LeastSquares, column_or_expression, evaluate, least_squares
from regression.model.distributions import t_multiplier
from regression.model.values import Values
from regression.results import Estimate, Group, Groups
from regression.study import Study, estimate_of

MOST_GROUPS = 30


def split(study: Study, text: str) -> tuple[Groups, Grouping]:
    node = column_or_expression(text, study.table)
    factor = Values.of_series(evaluate(node, study.table)).at(study.fit.rows).as_factor()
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

    def change(solution: LeastSquares, df: int) -> Estimate:
        is_exact = df < 1 or solution.residual_sum_of_squares <= 1e-24 * fit.total_sum_of_squares
        error = np.nan if is_exact else solution.unscaled_errors[-1] * np.sqrt(solution.residual_sum_of_squares / df)
        return study.as_change(size * solution.estimates[-1], size * t_multiplier(fit.level, max(df, 1)) * error)

    centred_x, centred_y = np.zeros(fit.n), np.zeros(fit.n)

    def line(name: str, rows: np.ndarray) -> tuple[Group, tuple[float, float] | None]:
        weights = fit.weights[rows]
        mean_x, mean_y = (np.average(each[rows], weights=weights) for each in (x, fit.response))
        centred_x[rows], centred_y[rows] = x[rows] - mean_x, fit.response[rows] - mean_y
        if not np.ptp(x[rows]):
            centred_x[rows] = 0
            return Group(name, len(rows), None), None
        solution = least_squares(centred_x[rows, None], centred_y[rows], weights)
        slope, explained = float(solution.estimates[0]), float(solution.effects[0] ** 2)
        total = explained + solution.residual_sum_of_squares
        r_squared = explained / total if total and len(rows) > 2 else None
        return Group(name, len(rows), change(solution, len(rows) - 2), r_squared), (mean_y - slope * mean_x, slope)

    overall, overall_line = line("", np.arange(fit.n))
    found, lines = zip(*map(line, grouping.names, members), strict=True)
    grouped = np.concatenate(members)
    pooled = None
    if centred_x[grouped].any():
        within = least_squares(centred_x[grouped, None], centred_y[grouped], fit.weights[grouped])
        pooled = change(within, len(grouped) - len(members) - 1)
    groups = Groups(grouping.quantity, found, fit.n - len(grouped), predictor.quantity, step, overall, pooled)
    return groups, grouping._replace(x=x, lines=lines, overall=overall_line)


def _residuals(study: Study, grouping: Grouping, members: list[np.ndarray]) -> tuple[Groups, Grouping]:
    fit = study.fit
    means = []
    for rows in members:
        # Whatever part of the group's indicator the model already spans cannot vary.
        spanned = np.sum(fit.orthonormal_rows(rows).sum(axis=0) ** 2)
        free = len(rows) - spanned
        if fit.is_perfect or free < 1e-8 * len(rows):
            means.append((0.0, np.nan))
        else:
            means.append((float(fit.weighted_residuals[rows].mean()), study.reach(fit.sigma * free**0.5 / len(rows))))
    found = (
        Group(name, len(rows), estimate_of(*mean))
        for name, rows, mean in zip(grouping.names, members, means, strict=True)
    )
    groups = Groups(grouping.quantity, tuple(found), fit.n - sum(map(len, members)))
    return groups, grouping._replace(means=tuple(means))
