"""The design matrix, the fit, inference and prediction."""

from regression.model.anova import AnovaRow, NestedTest, are_nested, have_same_data, nested_test, sequential_anova
from regression.model.collinearity import Inflation, variance_inflation
from regression.model.design import DesignColumn, Part, Term
from regression.model.evaluator import column_or_expression, evaluate
from regression.model.fit import Fit, fit_model
from regression.model.frame import LeftOut, Variable
from regression.model.least_squares import LeastSquares, least_squares
from regression.model.prediction import Prediction, predict

__all__ = [
    "AnovaRow",
    "DesignColumn",
    "Fit",
    "Inflation",
    "LeastSquares",
    "LeftOut",
    "NestedTest",
    "Part",
    "Prediction",
    "Term",
    "Variable",
    "are_nested",
    "column_or_expression",
    "evaluate",
    "fit_model",
    "have_same_data",
    "least_squares",
    "nested_test",
    "predict",
    "sequential_anova",
    "variance_inflation",
]
