"""The predictions that `predict` asks for, in the response's own units."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from regression.errors import InputError, suggestion
from regression.formula import Call, Name
from regression.model import predict
from regression.model.values import from_text, level_named
from regression.results import Prediction, Predictions, Quantity
from regression.study import Predictor, Study, estimate_of

_INVERSES: dict[str, Callable[[float], float]] = {"sqrt": lambda root: max(root, 0) ** 2, "log1p": np.expm1}

_Drawn = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def at(study: Study, rows: Sequence[Mapping[str, str]]) -> tuple[Predictions, _Drawn | None]:
    """The predictions and, where they lie along one axis, what the figure needs."""
    fit = study.fit
    cells = [_by_predictor(study, row) for row in rows]
    weights = np.array([_weight(study, given) for given in cells])
    found = predict(fit, pd.DataFrame(cells, index=range(len(rows))), weights=weights)
    if not np.all(usable := found.is_estimable & np.isfinite(found.estimate)):
        raise InputError(
            f"Prediction {usable.argmin() + 1} needs a coefficient or a value that the data leave undefined."
        )
    response, inverse = _natural(study)
    leverages = np.sum(fit.solution.orthonormal(found.design) ** 2, axis=1)
    farthest = float(np.max(fit.leverage / fit.weights))
    predictions = []
    for row, given in enumerate(cells):
        values = {each: _value(each, given[each.name]) for each in study.predictors}
        extrapolation: Literal["range", "combination"] | None = None
        if not all(each.covers(value) for each, value in values.items()):
            extrapolation = "range"
        elif (len(study.numeric) > 1 and leverages[row] > 1.0001 * farthest) or (
            study.shape == "lines" and _is_beyond_its_level(study, values)
        ):
            extrapolation = "combination"
        estimate, error = found.estimate[row], found.std_error[row]
        mean, single = (
            estimate_of(estimate, study.reach(each), inverse)
            for each in (error, np.hypot(error, fit.sigma / weights[row] ** 0.5))
        )
        settings = tuple((each.quantity, value) for each, value in values.items())
        predictions.append(Prediction(settings, mean, single, extrapolation, float(weights[row])))
    drawn = None
    if study.shape in ("line", "curve"):
        x = np.array([float(prediction.settings[0][1]) for prediction in predictions])
        drawn = x, found.estimate, found.prediction_low, found.prediction_high
    return Predictions(response, response != study.modelled, bool(fit.response.min() >= 0), tuple(predictions)), drawn


def _by_predictor(study: Study, row: Mapping[str, str]) -> dict[str, str]:
    needed = study.fit.predictors
    given = {study.table.find(name): text for name, text in row.items()}
    for name in given:
        if name not in needed and name != _weight_column(study):
            raise InputError(f'"{name}" is not a predictor in this model.{suggestion(name, needed)}')
    for name in needed:
        if not given.get(name, "").strip():
            raise InputError(f'Each prediction needs a value for "{name}".')
    return given


def _weight_column(study: Study) -> str | None:
    weights = study.fit.frame.weights
    return study.table.find(weights.name) if isinstance(weights, Name) else None


def _weight(study: Study, given: Mapping[str, str]) -> float:
    weight = from_text(given.get(_weight_column(study) or "", "1"), "number")
    if not 0 < weight < np.inf:
        raise InputError("The weight of a new row must be positive.")
    return weight


def _value(predictor: Predictor, text: str) -> str | float:
    if predictor.levels:
        return level_named(text, predictor.levels) or text
    return from_text(text, "date" if predictor.quantity.is_date else "number")


def _is_beyond_its_level(study: Study, values: dict[Predictor, str | float]) -> bool:
    (x,), (factor,) = study.numeric, study.factors
    if values[factor] not in factor.levels:
        return False
    own = x.values[factor.values == factor.levels.index(str(values[factor]))]
    return not (len(own) and own.min() <= float(values[x]) <= own.max())


def _natural(study: Study) -> tuple[Quantity, Callable[[float], float]]:
    match study.fit.outcome.expression:
        case Call(function, (Name(name),)) if function in _INVERSES:
            return study.naming.column(name), _INVERSES[function]
    return study.response, study.as_value
