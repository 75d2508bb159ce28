"""Added-variable plots: the response against one column, both less what the other columns account for."""

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.coefficients import strongest
from regression.figures.scene import MOST_PANELS, Scene
from regression.results import Figure


def draw(scene: Scene) -> Figure | None:
    study, fit = scene.study, scene.study.fit
    kept = fit.solution.kept.tolist()
    numeric = [place for place in kept if any(not part.variable.is_factor for part in fit.columns[place].parts)]
    if study.shape != "several" or fit.df_model < 2 or not numeric or fit.is_perfect:
        return None
    plots, slopes = [], []
    for place in strongest(fit, numeric, MOST_PANELS):
        # A column of the inverse of X'WX, scaled to 1 at its own place, gives the part that the others leave.
        inverse = fit.solution.inverse_triangle
        own = inverse @ inverse[kept.index(place)]
        x = fit.design @ np.nan_to_num(fit.solution.by_column(own / own[kept.index(place)]))
        slope, label = float(fit.estimates[place]), study.column_label(fit.columns[place])
        y = fit.residuals + slope * x
        ends = np.array([x.min(), x.max()])
        plot = Plot(
            Axis.around(x, title=f"{label}, adjusted"),
            Axis.around(y, slope * ends, title=f"{study.modelled.label}, adjusted"),
            height=560,
        )
        scene.scatter(plot, x, y)
        plot.line(ends, slope * ends)
        plots.append(plot)
        slopes.append((label, slope))
    return scene.figure(*plots, slopes=slopes, omitted=len(numeric) - len(plots))
