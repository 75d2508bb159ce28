"""The rows and columns of an analysis, as its article describes and shows them."""

import math

import numpy as np

from regression.figures import Scene
from regression.formula import columns_of
from regression.results import Column, Data, LeftOut, Quantity, ShownRows
from regression.study import Study
from regression.study.predictors import in_rows_used

_LINES_LISTED = 8


def describe(study: Study) -> Data:
    fit, table = study.fit, study.table
    weights = map(table.find, columns_of(fit.frame.weights, table.names)) if fit.frame.weights else ()
    names = tuple(dict.fromkeys((*fit.outcome.columns, *fit.predictors, *weights)))
    left_out = []
    for reason in ("subset", "missing", "zero_weight"):
        if len(rows := getattr(fit.left_out, reason)):
            lacking = fit.left_out.missing_by_column if reason == "missing" else ()
            labels = tuple(study.naming.column(name).label if name in table.names else name for name in lacking)
            left_out.append(LeftOut(reason, len(rows), tuple(table.rows[rows[:_LINES_LISTED]].tolist()), labels))
    return Data(
        table.name, table.reading(names), len(table), tuple(left_out), tuple(_column(study, name) for name in names)
    )


def _column(study: Study, name: str) -> Column:
    quantity = study.naming.column(name)
    values = in_rows_used(study.table.column(name), study.fit)
    if values.kind in ("factor", "logical"):
        values = values.as_factor()
        counts = np.bincount(values.data[~np.isnan(values.data)].astype(int)).tolist()
        return Column(name, quantity, levels=tuple(zip(values.levels, counts, strict=True)))
    cells = values.data
    sd = float(np.nanstd(cells, ddof=1) if np.isnan(cells).any() else cells.std(ddof=1)) if len(cells) > 1 else None
    mean = float(np.nanmean(cells) if np.isnan(cells).any() else cells.mean())
    return Column(name, quantity, float(np.fmin.reduce(cells)), float(np.fmax.reduce(cells)), mean, sd)


def shown_rows(scene: Scene) -> ShownRows:
    study, fit, rows = scene.study, scene.study.fit, scene.shown
    predictors = [
        (each.quantity, tuple(each.levels[int(place)] for place in each.values[rows]))
        if each.levels
        else (each.quantity, _texts(each.values[rows], each.quantity))
        for each in scene.plotted
    ]
    scale = np.sqrt(np.mean(fit.residuals[rows] ** 2)) if not fit.is_perfect else np.ptp(fit.response) or 1
    decimals = 2 - math.floor(math.log10(scale or 1))
    is_labelled = scene.labels is not None
    return ShownRows(
        names=tuple(map(scene.name, rows)) if is_labelled else tuple(map(str, study.table.rows[fit.rows[rows]])),
        are_labelled=is_labelled,
        predictors=tuple((quantity, tuple(" ".join(cell.split()) for cell in cells)) for quantity, cells in predictors),
        observed=_texts(study.as_value(fit.response[rows]), study.response),
        fitted=_texts(fit.fitted[rows].round(decimals), study.modelled),
        residuals=_texts(fit.residuals[rows].round(decimals), Quantity("")),
    )


def _texts(values: np.ndarray, quantity: Quantity) -> tuple[str, ...]:
    if quantity.is_date:
        moments = np.round(values * 1440).astype("datetime64[m]").astype(str)
        return tuple(moment.removesuffix("T00:00").replace("T", " ") for moment in moments)
    size, spread = np.fmax.reduce(np.abs(values)), np.fmax.reduce(values) - np.fmin.reduce(values)
    # Six digits tell most values apart; more are needed where they are large and close together.
    digits = 6 + (int(np.clip(np.log10(size / spread) - 1, 0, 9)) if spread else 0)
    return tuple(f"{value:z.{digits}g}".replace("-", "−") for value in values.tolist())
