"""A column of words, as a logical or a factor."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from regression.data.cells import Cells, Column
from regression.data.marks import missing_levels
from regression.dataset import ColumnReading

_LOGICAL = {
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "falsch", "faux", "falso"), False),
}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
# Signs come before digits, and in this order, as in R. So "<18" is the baseline beside "18-24".
_SIGNS = str.maketrans({sign: rank for rank, sign in enumerate(" _-–,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~≤≥$£€")})


def read_logicals(cells: Cells, present: np.ndarray) -> Column | None:
    # F alone is a sex, as T alone is a treatment.
    words = {"t": True, "f": False} if set(cells.labels[present]) == {"T", "F"} else _LOGICAL
    if not all(label.lower() in words for label in cells.labels[present]):
        return None
    truth = np.array([words.get(label.lower(), False) for label in cells.labels])
    values = pd.arrays.BooleanArray(truth[cells.codes], ~present[cells.codes])
    return Column(pd.Series(values), ColumnReading(cells.name, "logical"))


def read_levels(cells: Cells, missing: Collection[str]) -> Column:
    labels = [unicodedata.normalize("NFC", " ".join(label.split())) for label in cells.labels]
    marks = missing_levels(set(labels)) | set(missing).intersection(labels)
    respelled = _respellings(cells, labels, marks)
    labels = [respelled.get(label, label) for label in labels]
    levels = pd.Index(sorted(set(labels) - marks, key=alphabetical))
    codes = levels.get_indexer(labels).astype(np.min_scalar_type(-len(levels) - 1))
    values = pd.Categorical.from_codes(codes[cells.codes], levels, validate=False)
    reading = ColumnReading(cells.name, "text", missing_marks=tuple(sorted(marks)), respelled=len(respelled))
    return Column(pd.Series(values, copy=False), reading)


def alphabetical(level: str) -> tuple[str, str]:
    """Ignores case and accents. Ties go as in R: plain before accented, and small before capital."""
    letters = level.casefold()
    if not letters.isascii():
        decomposed = unicodedata.normalize("NFKD", letters.translate(_UNACCENTED))
        letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return letters.translate(_SIGNS), level.swapcase()


def _respellings(cells: Cells, labels: list[str], marks: set[str]) -> dict[str, str]:
    """Takes north and NORTH to the commoner North. Short codes and genotypes such as AA, Aa and aa stay apart."""
    words = [_bare(label).lower() for label in labels]
    if len(set(words)) == len(set(labels)):
        return {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for word, label, count in zip(words, labels, cells.counts(), strict=True):
        if label not in marks and (sum(map(str.isalpha, word)) > 2 or word == "no"):
            spellings[word][label] += count
    return {
        label: counts.most_common(1)[0][0]
        for word, counts in spellings.items()
        if set(map(_bare, counts)) <= {word, word.upper(), word.title(), word.capitalize()}
        for label, _ in counts.most_common()[1:]
    }


def _bare(label: str) -> str:
    """Without full-width letters or a final full stop."""
    return unicodedata.normalize("NFKC", label).removesuffix(".")
