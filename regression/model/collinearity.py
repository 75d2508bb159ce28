"""Fox and Monette's generalised variance inflation factors."""

from dataclasses import dataclass

import numpy as np

from regression.model.fit import Fit


@dataclass(frozen=True)
class Inflation:
    term: str
    gvif: float  # the plain VIF where df is 1
    df: int

    @property
    def error_factor(self) -> float:
        """GVIF^(1/(2 df)): how many times wider the term's intervals are than with unrelated predictors."""
        return float(self.gvif ** (0.5 / self.df))


def variance_inflation(fit: Fit) -> tuple[Inflation, ...]:
    """Over the columns that are not aliased. Empty without an intercept or a second term, where it has no meaning."""
    places: dict[str, list[int]] = {}
    for place, column in enumerate(fit.solution.kept[1:]):
        if term := fit.columns[column].term:
            places.setdefault(term.label, []).append(place)
    if not fit.has_intercept or len(places) < 2:
        return ()
    # Past the intercept, R'R is the centred X'X. A term's GVIF is det(its block) times det(its block of the inverse).
    triangle, inverse = fit.solution.triangle[1:, 1:], fit.solution.inverse_triangle[1:, 1:]
    return tuple(
        Inflation(label, float(np.exp(_log_volume(triangle[:, own]) + _log_volume(inverse[own].T))), len(own))
        for label, own in places.items()
    )


def _log_volume(columns: np.ndarray) -> float:
    """log det(A'A)."""
    return float(2 * np.log(np.abs(np.diagonal(np.linalg.qr(columns, mode="r")))).sum())
