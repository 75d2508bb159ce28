"""What each predictor goes with, as differences between predictions.

Such a difference means the same however the formula codes it: scaled, nested or with any baseline.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from regression.formula import Call
from regression.model.distributions import f_p_value
from regression.results import Baseline, Change, Effect
from regression.study import Predictor, Study, estimate_of

_MOST_CHANGES, _MOST_SETTINGS = 12, 60

_Setting = tuple[Any, str | float]
"""A cell to predict at, and what the reader is told."""


def describe(study: Study) -> tuple[Effect, ...]:
    return tuple(_effect(study, each) for each in study.predictors if each.form != "offset")


def _effect(study: Study, predictor: Predictor) -> Effect:
    quantity = predictor.quantity
    partners = [study.predictor(name) for name in predictor.partners]
    if predictor.form == "tangled" or len(partners) > 1 or any(len(each.levels) > _MOST_SETTINGS for each in partners):
        return Effect(predictor.name, quantity, "tangled")
    if not study.fit.df_model:
        return Effect(predictor.name, quantity, "aliased")
    moderator = partners[0] if partners else None
    settings: list[_Setting] = _settings(moderator) if moderator else [(None, "")]
    is_second = bool(moderator and _comes_first(moderator, predictor, study))
    if moderator and predictor.levels and not moderator.levels:
        settings = _shared_setting(predictor, moderator)
    elif predictor.levels and is_second:
        settings = []  # the first factor's differences within this one say it all
    if moderator and not settings:
        return Effect(predictor.name, quantity, "moderator", moderator=moderator.quantity)

    moves = _moves(predictor)
    contrasts = _Contrasts.between(study, predictor, moves, moderator, settings)
    step = predictor.step if predictor.form in ("linear", "log") else None
    changes = [
        Change(
            study.as_change(contrasts.differences[row, column], study.reach(contrasts.std_errors[row, column])),
            start=None if step else start[1],
            end=None if step else end[1],
            at=setting[1] if moderator else None,
        )
        for row, setting in enumerate(settings)
        for column, (start, end) in enumerate(moves)
        if contrasts.is_estimable[row, column]
    ]
    if not changes:
        return Effect(predictor.name, quantity, "aliased")
    return Effect(
        predictor.name,
        quantity,
        "slope" if step else "levels" if predictor.levels else "curve",
        tuple(changes[:_MOST_CHANGES]),
        step,
        moderator.quantity if moderator else None,
        None if is_second else _joint_p_value(study, _tested(study, predictor, contrasts, bool(moderator))),
        omitted=contrasts.differences.size - len(changes[:_MOST_CHANGES]),
        turn=_turn(study, predictor) if predictor.form == "curve" and not moderator else None,
    )


def _comes_first(moderator: Predictor, predictor: Predictor, study: Study) -> bool:
    """An interaction is tested once: with its number rather than its factor, or else with the first of the two."""
    if moderator.form == "tangled" or len(moderator.partners) > 1:
        return False
    return min(moderator, predictor, key=lambda each: (bool(each.levels), study.predictors.index(each))) is moderator


def _shared_setting(factor: Predictor, number: Predictor) -> list[_Setting]:
    """The number's median, if every level has rows on both sides of it. Elsewhere a gap would be extrapolated."""
    middle = number.quantile(0.5)
    sides = (number.values <= middle, number.values >= middle)
    is_shared = all(np.bincount(factor.values[side].astype(int), minlength=len(factor.levels)).all() for side in sides)
    return [(middle, middle)] if is_shared else []


def _moves(predictor: Predictor) -> list[tuple[_Setting, _Setting]]:
    if predictor.levels:
        first, *others = _settings(predictor)
        return [(first, other) for other in others]
    if predictor.form != "curve":
        start, step = float(predictor.values[0]), predictor.step
        end = start * step.size if step.is_ratio else start + step.size
        return [((start, start), (end, end))]
    low, high = predictor.quantile(0.05), predictor.quantile(0.95)
    low, high = predictor.limits if low == high else (low, high)
    middle = predictor.tidy((low + high) / 2)
    if np.array_equal(predictor.values[:1000], predictor.values[:1000].round()):
        middle = float(round(middle))
    stops = [(stop, stop) for stop in sorted({low, middle, high})]
    return list(pairwise(stops)) or [(stops[0], stops[0])]


def _settings(predictor: Predictor) -> list[_Setting]:
    if predictor.levels:
        return list(zip(predictor.level_cells, predictor.levels, strict=True))
    quartiles = {predictor.quantile(0.25), predictor.quantile(0.75)}
    return [(value, value) for value in sorted(quartiles if len(quartiles) > 1 else set(predictor.limits))]


@dataclass(frozen=True)
class _Contrasts:
    """By setting of the moderator, and by move."""

    differences: np.ndarray
    std_errors: np.ndarray
    is_estimable: np.ndarray
    coordinates: np.ndarray
    """In the orthonormal basis of the fit, where the estimates' errors are independent and equal."""

    @classmethod
    def between(
        cls,
        study: Study,
        predictor: Predictor,
        moves: list[tuple[_Setting, _Setting]],
        moderator: Predictor | None,
        settings: list[_Setting],
    ) -> "_Contrasts":
        cells = {predictor.name: [cell for _ in settings for move in moves for cell, _ in move]}
        if moderator:
            cells[moderator.name] = [cell for cell, _ in settings for _ in range(2 * len(moves))]
        predicted, shape = study.predict(cells), (len(settings), len(moves))
        design = predicted.design[1::2] - predicted.design[::2]
        coordinates = study.fit.solution.orthonormal(design).reshape(*shape, -1)
        lengths = np.linalg.norm(coordinates, axis=-1)
        is_estimable = predicted.is_estimable.reshape(*shape, 2).all(axis=-1) & (lengths > 0)
        estimates = np.nan_to_num(study.fit.estimates)
        differences = design @ estimates
        if study.fit.has_offset:
            differences += np.diff((predicted.estimate - predicted.design @ estimates).reshape(-1, 2))[:, 0]
        return cls(differences.reshape(shape), study.fit.sigma * lengths, is_estimable, coordinates)


def _tested(study: Study, predictor: Predictor, contrasts: _Contrasts, is_moderated: bool) -> np.ndarray:
    """The contrasts that are all zero if the predictor, or else its interaction, plays no part."""
    if is_moderated:
        by_move = zip(contrasts.coordinates.swapaxes(0, 1), contrasts.is_estimable.T, strict=True)
        return np.concatenate([move[known][1:] - move[known][:1] for move, known in by_move])
    if predictor.form == "curve":
        along = study.predict({predictor.name: np.linspace(*predictor.limits, 30)})
        return study.fit.solution.orthonormal(np.diff(along.design[along.is_estimable], axis=0))
    return contrasts.coordinates[contrasts.is_estimable]


def _joint_p_value(study: Study, contrasts: np.ndarray) -> float | None:
    fit = study.fit
    contrasts = contrasts[np.isfinite(contrasts).all(axis=1)]
    if fit.is_perfect or not contrasts.any():
        return None
    _, sizes, directions = np.linalg.svd(contrasts, full_matrices=False)
    effects = directions[sizes > 1e-8 * sizes[0]] @ fit.solution.effects
    return f_p_value(float(np.mean(effects**2)) / fit.sigma**2, len(effects), fit.df_residual)


def _turn(study: Study, predictor: Predictor) -> tuple[Literal["peak", "trough"], float] | None:
    """The curve's highest or lowest point, if that lies within the data and they show both its sides."""
    grid = np.linspace(*predictor.limits, 201)
    along = study.predict({predictor.name: grid})
    if not along.is_estimable.all():
        return None
    heights = along.estimate
    place = max(heights.argmax(), heights.argmin(), key=lambda at: np.abs(heights[[0, -1]] - heights[at]).min())
    sides = study.fit.solution.orthonormal(along.design[[0, -1]] - along.design[place])
    reaches = np.nan_to_num(study.reach(study.fit.sigma)) * np.linalg.norm(sides, axis=1)
    if np.any(np.abs(sides @ study.fit.solution.effects) <= reaches):
        return None
    return "peak" if place == heights.argmax() else "trough", predictor.tidy(float(grid[place]))


def baseline(study: Study) -> Baseline | None:
    """The row for which every term but the intercept is zero, where there is one."""
    fit = study.fit
    if not fit.has_intercept or fit.has_offset:
        return None
    estimate = estimate_of(fit.estimates[0], study.reach(fit.std_errors[0]), study.as_value)
    if not fit.df_model:
        return Baseline(estimate, (), False)
    origins = [_origin(study, each) for each in study.predictors]
    if None in origins:
        return None
    known = [(each, origin) for each, origin in zip(study.predictors, origins, strict=True) if origin]
    design = study.predict({each.name: [origin[0]] for each, origin in known}).design[0]
    if not np.all(np.abs(design[1:]) < 1e-9):
        return None
    is_outside = not all(each.covers(origin[1]) for each, origin in known)
    return Baseline(estimate, tuple((each.quantity, origin[1]) for each, origin in known), is_outside)


def _origin(study: Study, predictor: Predictor) -> _Setting | None:
    if predictor.form == "levels":
        return _settings(predictor)[0]
    nodes = [each.expression for each in study.fit.variables if predictor.name in each.columns]
    if predictor.form == "log":
        return 1.0, 1.0
    if predictor.form == "linear" and all(isinstance(node, Call) and node.function == "scale" for node in nodes):
        mean = float(predictor.values.mean())
        return mean, float(f"{mean:.4g}")
    return (0.0, 0.0) if predictor.form == "linear" or predictor.covers(0) else None
