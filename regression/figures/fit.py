"""The main figure: the data and the fit, in the form that suits the model's shape."""

from itertools import product

import numpy as np

from regression.figures.canvas import Plot, level_keys
from regression.figures.scene import Scene, axis_for, positions
from regression.figures.strips import MOST_LEVELS, intervals, strips
from regression.model import Prediction
from regression.results import Figure, Quantity
from regression.study import Study

_MOST_BANDS = 4  # more would hide each other


def draw(scene: Scene) -> Figure:
    study = scene.study
    facts: dict[str, object] = {"log_x": False, "log_y": bool(study.log_base)}
    if study.shape == "several":
        facts["log_x"] = bool(study.log_base)
    elif study.shape in ("levels", "mean"):
        levels = len(study.factors[0].levels) if study.shape == "levels" and len(study.factors) == 1 else 0
        facts |= {"log_x": bool(study.log_base), "log_y": False, "omitted": max(0, levels - MOST_LEVELS)}
    else:
        x, logged = study.numeric[0], _has_log_axis(study)
        facts |= {"x": x.quantity, "log_x": logged, "is_straight": x.form == ("log" if logged else "linear")}
    return scene.figure(main_plot(scene), **facts)


def main_plot(scene: Scene) -> Plot:
    return {"several": _observed, "levels": _by_level, "mean": _by_level}.get(scene.study.shape, _along_x)(scene)


def with_predictions(scene: Scene) -> Figure | None:
    if scene.new_rows is None or scene.study.fit.is_perfect:
        return None
    return scene.figure(_along_x(scene, predicting=True))


def _has_log_axis(study: Study) -> bool:
    """A logged predictor is drawn as it was measured, unless that would bend a power law or crowd the points."""
    x = study.numeric[0]
    return x.form == "log" and bool(study.log_base or x.limits[1] > 100 * x.limits[0])


def _along_x(scene: Scene, predicting: bool = False) -> Plot:
    study = scene.study
    predictor, logged, y = study.numeric[0], _has_log_axis(study), study.fit.response
    new_x, *new_y = scene.new_rows if predicting and scene.new_rows else [np.array([])]
    x, x_axis = positions(predictor, logged, new_x)
    factor = study.factors[0] if study.factors else None
    groups = factor.values.astype(int) if factor else None

    curves: dict[int | None, tuple[np.ndarray, Prediction]] = {}
    for group in range(len(factor.levels)) if factor else [None]:
        own = np.append(predictor.limits, new_x) if group is None else predictor.values[groups == group]
        if len(own):
            grid = (np.geomspace if predictor.form == "log" else np.linspace)(own.min(), own.max(), 60)
            level = {factor.name: [factor.level_cells[group]] * len(grid)} if factor and group is not None else {}
            curves[group] = np.log10(grid) if logged else grid, study.predict({predictor.name: grid, **level})

    # A wild band is cut off rather than allowed to squash the data.
    extent = [np.clip(each, y.min() - np.ptp(y) / 3, y.max() + np.ptp(y) / 3)
              for _, curve in curves.values()
              for each in (curve.estimate, curve.confidence_low, curve.confidence_high)
              if np.isfinite(each).any()]  # fmt: skip
    legend = level_keys(factor.quantity.label, factor.levels) if factor else []
    plot = Plot(x_axis, axis_for(study.response, y, *extent, *new_y, log_base=study.log_base), legend=legend)
    if not study.fit.is_perfect and len(curves) <= _MOST_BANDS:
        for group, (grid, curve) in curves.items():
            if predicting and not study.fit.is_weighted:  # there, the width depends on the row
                plot.band(grid, curve.prediction_low, curve.prediction_high, "wide-band")
            plot.band(
                grid, _estimable(curve, curve.confidence_low), _estimable(curve, curve.confidence_high), group=group
            )
    scene.scatter(plot, x, y, groups)
    for group, (grid, curve) in curves.items():
        plot.line(grid, _estimable(curve, curve.estimate), group=group)
    if predicting:
        at = np.log10(new_x) if logged else new_x
        plot.segments(at, new_y[1], at, new_y[2], "highlight")
        plot.points(at, new_y[0], "highlight", size=16)
    else:
        scene.mark_suspect(plot, x, y)
    return plot


def _estimable(prediction: Prediction, values: np.ndarray) -> np.ndarray:
    return np.where(prediction.is_estimable, values, np.nan)


def _by_level(scene: Scene) -> Plot:
    study = scene.study
    factors = study.factors if study.shape == "levels" else ()
    cells = list(product(*(range(len(factor.levels)) for factor in factors)))
    names = [", ".join(factor.levels[place] for factor, place in zip(factors, cell, strict=True)) for cell in cells]
    places = np.zeros(study.fit.n)
    for factor in factors:
        places = places * len(factor.levels) + factor.values
    means = study.predict({each.name: [each.level_cells[cell[i]] for cell in cells] for i, each in enumerate(factors)})
    centres = _estimable(means, means.estimate)
    reaches = study.reach(1) * means.std_error
    y = study.fit.response
    ends = [each for each in (centres - reaches, centres + reaches) if np.isfinite(each).any()]
    axis = axis_for(study.response, y, *ends, log_base=study.log_base)
    plot, drawn = strips(scene, y, axis, places, names, ", ".join(factor.quantity.label for factor in factors))
    intervals(plot, centres[drawn], reaches[drawn])
    return plot


def _observed(scene: Scene) -> Plot:
    study = scene.study
    fitted, y, response = study.fit.fitted, study.fit.response, study.response
    x_axis = axis_for(
        Quantity(f"Fitted {response.label}", response.unit, response.is_date), fitted, log_base=study.log_base
    )
    ends = np.array([fitted.min(), fitted.max()])
    plot = Plot(x_axis, axis_for(response, y, ends, log_base=study.log_base))
    scene.scatter(plot, fitted, y)
    plot.line(ends, ends)
    scene.mark_suspect(plot, fitted, y)
    return plot
