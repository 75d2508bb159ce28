"""The text that R prints for a fit."""

from regression.model.printing.anova import anova_text, nested_anova_text
from regression.model.printing.summary import Piece, summary_pieces

__all__ = ["Piece", "anova_text", "nested_anova_text", "summary_pieces"]
