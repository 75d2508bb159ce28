"""The kinds of figure. Each takes a scene, and gives None where it would make no sense for the model."""

from collections.abc import Callable

from regression.figures import (
    added_variable,
    coefficients,
    correlation,
    distribution,
    fit,
    groups,
    least_squares,
    leverage,
    lineup,
    residuals,
    sums_of_squares,
)
from regression.figures.scene import Scene
from regression.results import Figure

__all__ = ["KINDS", "Scene", "draw_all"]

# Each has its caption and alt text in templates/article/figures/.
KINDS: dict[str, Callable[[Scene], Figure | None]] = {
    "fit": fit.draw,
    "coefficients": coefficients.draw,
    "added-variable": added_variable.draw,
    "least-squares": least_squares.draw,
    "candidates": least_squares.candidates,
    "sums-of-squares": sums_of_squares.draw,
    "mean": sums_of_squares.mean_alone,
    "model-sum": sums_of_squares.model_sum,
    "residuals-x": residuals.against_predictors,
    "residuals-order": residuals.in_order,
    "residuals-fitted": residuals.against_fitted,
    "histogram": distribution.histogram,
    "qq": distribution.quantiles,
    "leverage": leverage.draw,
    "lineup": lineup.draw,
    "sd-line": correlation.sd_line,
    "correlation": correlation.simulated,
    "groups": groups.draw,
    "predictions": fit.with_predictions,
}


def draw_all(scene: Scene) -> dict[str, Figure]:
    return {kind: figure for kind, draw in KINDS.items() if (figure := draw(scene))}
