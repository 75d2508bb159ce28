"""The ways in which people write that a value is missing."""

import re
from collections.abc import Collection

EXCEL_ERRORS = {
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#N/A N/A"),
    *("#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOMBRE!", "#N/D", "#¡DIV/0!", "#¡VALOR!", "#N/B"),
}
# Exact spellings, since Na is sodium and Nan is a name.
AMONG_TEXT = EXCEL_ERRORS | {
    *("", "NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "#NA", "<NA>", "NaN", "nan", "NaT"),
    *("NULL", "null", "(null)", "\\N", ".", "..", "...", "…", "-", "--", "–", "—", "?"),
}
AMONG_VALUES = {mark.casefold() for mark in AMONG_TEXT} | {
    *("none", "missing", "unknown", "not available", "not applicable", "no data", "(blank)", "-nan"),
    *("n.a", "k.a.", "n/d", "s/o", "---", "−", "*", ":"),
}
# A mark is a level in the company of these: North America or Namibia, a test's result, a genotype.
LEVEL_BESIDE = {
    "NA": {"EU", "EUR", "EMEA", "APAC", "LATAM", "OC", "ZA", "BW", "ZW", "ZM"},
    "-": {"+", "++"},
    "--": {"+", "++"},
    "null": {"wt", "WT", "het", "wild", "wildtype", "alternative"},
}
PADDING = " \t\r\n\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"
_ERROR_LIKE = re.compile(r"#+|#\S+[!?]")
_RULE = re.compile(r"[-=_+:*─ ]*")


def trim(cell: str) -> str:
    return cell.strip(PADDING)


def is_missing(cell: str) -> bool:
    """Whether a trimmed cell among numbers or dates stands for no value."""
    return cell.casefold() in AMONG_VALUES


def missing_levels(levels: Collection[str]) -> set[str]:
    return {mark for mark in AMONG_TEXT.intersection(levels) if LEVEL_BESIDE.get(mark, set()).isdisjoint(levels)}


def is_blank(row: list[str]) -> bool:
    """Whether a row is empty, or only draws a line."""
    return not any(row) or (max(map(len, row)) > 2 and bool(_RULE.fullmatch("".join(row))))


def is_comment(cell: str) -> bool:
    return cell.startswith(("#", "//", "```")) and cell not in EXCEL_ERRORS and not _ERROR_LIKE.fullmatch(cell)
