"""The real residual plot hidden among simulated ones, after Buja and others (2009)."""

import numpy as np

from regression.figures.canvas import Axis, Plot
from regression.figures.canvas.axis import Ticks
from regression.figures.scene import Scene
from regression.results import Figure

_ROWS = range(10, 301)
_ACROSS, _DOWN = 3, 2


def draw(scene: Scene) -> Figure | None:
    fit = scene.study.fit
    if fit.n not in _ROWS or fit.is_perfect or fit.df_residual < 5 or not np.ptp(fit.fitted):
        return None
    random = np.random.default_rng([fit.n, int(100 * fit.r_squared)])
    # Noise less its own fit has just the constraints of real residuals.
    basis, noise = fit.orthonormal_rows(slice(None)), random.normal(size=(fit.n, _ACROSS * _DOWN))
    residuals = noise - basis @ (basis.T @ noise)
    real = int(random.integers(_ACROSS * _DOWN))
    residuals[:, real] = fit.weighted_residuals
    residuals /= np.linalg.norm(residuals, axis=0)
    x, heights = (
        0.08 + 0.84 * (fit.fitted - fit.fitted.min()) / np.ptp(fit.fitted),
        0.4 * residuals / np.abs(residuals).max(),
    )

    bare = Ticks([], [])
    plot = Plot(Axis(0, _ACROSS, fixed=bare), Axis(0, _DOWN, fixed=bare), height=560)
    downs, acrosses = np.divmod(range(_ACROSS * _DOWN), _ACROSS)
    middles = _DOWN - downs - 0.5
    plot.boxes(acrosses + 0.02, middles - 0.48, acrosses + 0.98, middles + 0.48, "grid")
    plot.segments(acrosses + 0.02, middles, acrosses + 0.98, middles, "grid")
    plot.points((acrosses + x[:, None]).T.ravel(), (middles + heights).T.ravel(), size=9 if fit.n < 100 else 6)
    for number, (across, middle) in enumerate(zip(acrosses, middles, strict=True), 1):
        plot.label(across, middle + 0.39, str(number))
    return scene.figure(plot, real=real + 1)
