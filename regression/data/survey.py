"""One pass over all the cells, for the few rows that are worth a closer look."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from string import punctuation
from typing import NamedTuple

import numpy as np
import pandas as pd

from regression.data import packed
from regression.data.grid import Header, is_text
from regression.data.header import folded
from regression.data.marks import PADDING, is_blank, is_comment, trim
from regression.data.summary_words import FIRST_WORDS, LAST_WORDS, summary_kind

Labels = dict[tuple[int, str], np.ndarray]  # the rows that have a given label in a given column


class Survey(NamedTuple):
    labels: Labels  # those that are empty or may mark a total
    suspects: np.ndarray  # rows that may be empty, a comment or the header again
    unused: set[int]  # columns with nothing in them


def survey(blocks: Iterable[list[pd.Series]], header: Header) -> Survey:
    labels: dict[tuple[int, str], list[np.ndarray]] = defaultdict(list)
    suspects, unused, done = [np.zeros(0, int)], set(range(len(header.names))), 0
    for block in blocks:
        is_bare = np.ones(len(block[0]), bool)
        for column, cells in enumerate(block):
            if is_text(cells) or packed.is_packed(cells):
                is_empty = np.zeros(len(cells), bool)
                name = header.names[column]
                for label, rows in _telling_labels(cells, name, column == 0 and 0 in header.valued).items():
                    is_empty[rows] = not label
                    if not label or summary_kind(label):
                        labels[column, label].append(done + rows)
                    if label and (folded(label) == folded(name) or is_blank([label]) or is_comment(label)):
                        suspects.append(done + rows)
            elif is_bare.any() or pd.isna(cells.to_numpy()[:1]).all():
                is_empty = pd.isna(cells.to_numpy())
            else:  # Every row has a value by now, and so has this column.
                unused.discard(column)
                continue
            is_bare &= is_empty
            if not is_empty.all():
                unused.discard(column)
        suspects.append(done + np.flatnonzero(is_bare))
        done += len(is_bare)
    joined = {key: np.concatenate(rows) for key, rows in labels.items()}
    return Survey(joined, np.unique(np.concatenate(suspects)), unused)


@lru_cache(maxsize=2)
def _telling_start(any_comment: bool) -> re.Pattern[str]:
    # Grouped by their first letters, the words are searched several times faster.
    words = "|".join(
        f"{first}(?:{'|'.join(re.escape(word[1:]) for word in group)})\\b"
        for first, group in groupby(sorted(FIRST_WORDS), key=lambda word: word[0])
    )
    comment = "#|//" if any_comment else "# |// "
    return re.compile(rf"\0[{PADDING}*(\[_]*+(?:(?=\0)|{comment}|:?--|==|{words})")


@cache
def _sieves() -> tuple[np.ndarray, np.ndarray]:
    """For the first and the last bytes of a label that `_telling_labels` may find."""
    signs = [*PADDING, *punctuation, "\0"]
    words = [word + sign for word in FIRST_WORDS for sign in (signs if len(word) < 3 else [""])]
    return packed.sieve([*words, *signs]), packed.sieve([*LAST_WORDS, *signs], backwards=True)


def _sifted(cells: np.ndarray, name: str) -> np.ndarray:
    starts, ends = _sieves()
    names = packed.tails(np.array([case(name).encode() + b"\0" * 3 for case in (str, str.lower, str.upper)]))

    def sift(piece: np.ndarray) -> np.ndarray:
        tails = packed.tails(piece)
        return starts.take(packed.heads(piece)) | ends.take(tails) | np.isin(tails, names)

    return np.flatnonzero(np.concatenate(list(map(sift, packed.pieces(cells)))))


def _telling_labels(cells: pd.Series, name: str, any_comment: bool) -> dict[str, np.ndarray]:
    """The rows of each label that is empty, is the column's name, or looks like a total, a comment or a rule."""
    if packed.is_packed(cells):
        sifted = _sifted(cells.to_numpy(), name)
        among = _telling_labels(packed.unpacked(cells.to_numpy()[sifted]), name, any_comment)
        return {label: sifted[rows] for label, rows in among.items()}
    is_coded = isinstance(cells.dtype, pd.CategoricalDtype)
    labels = (cells.cat.categories if is_coded else cells).to_numpy(object)
    text = "\0".join(["", *labels.tolist(), ""]).lower()
    ends = [word for word in LAST_WORDS if word in text] + [re.escape(name.lower()) + " *\0"] * bool(name)
    patterns = [_telling_start(any_comment), *map(re.compile, ends)]
    hits, index, previous = [], -1, 0
    for place in sorted({found.start() + 1 for pattern in patterns for found in pattern.finditer(text)}):
        index += text.count("\0", previous, place)
        hits.append(index)
        previous = place
    if not hits:
        return {}
    rows = np.flatnonzero(np.isin(cells.cat.codes, hits)) if is_coded else np.unique(hits)
    codes, found = pd.factorize(cells.iloc[rows].to_numpy(object))
    groups = np.split(rows[np.argsort(codes, kind="stable")], np.bincount(codes).cumsum()[:-1])
    telling: dict[str, np.ndarray] = {}
    for label, members in zip(map(trim, found), groups, strict=True):
        telling[label] = np.append(telling[label], members) if label in telling else members
    return telling
