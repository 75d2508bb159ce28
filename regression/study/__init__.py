"""A fit as the reader meets it: named variables on their natural scales. Findings and figures both start here."""

from regression.study.estimates import estimate_of
from regression.study.naming import Naming
from regression.study.predictors import Predictor
from regression.study.study import Study

__all__ = ["Naming", "Predictor", "Study", "estimate_of"]
