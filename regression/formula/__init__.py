"""R's formula language: text to expressions and terms. No numeric library is used here."""

from regression.formula.deparse import backticked, deparse, formula_for
from regression.formula.parser import factor_columns, parse_expression, parse_formula
from regression.formula.terms import Expansion, expand, spell_out_dot
from regression.formula.tree import (
    Binary,
    Call,
    Constant,
    Dot,
    Expression,
    Formula,
    Name,
    Parentheses,
    Unary,
    columns_of,
    walk,
)

__all__ = [
    "Binary",
    "Call",
    "Constant",
    "Dot",
    "Expansion",
    "Expression",
    "Formula",
    "Name",
    "Parentheses",
    "Unary",
    "backticked",
    "columns_of",
    "deparse",
    "expand",
    "factor_columns",
    "formula_for",
    "parse_expression",
    "parse_formula",
    "spell_out_dot",
    "walk",
]
