"""Text as UTF-8 in cells of one width. pandas parses it ten times faster than it makes a million strings."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd

_WIDEST = 256
_EDGE = 3  # bytes


def dtype_for(sample: list[str]) -> str | None:
    """Room for twice the longest cell, in whole words of eight bytes, unless most of that room would be wasted."""
    sizes = [len(cell.encode()) for cell in sample]
    width = 8 * (max(sizes) // 4 + 1)
    return f"S{width}" if width <= min(_WIDEST, 32 + 4 * np.mean(sizes)) else None


def is_packed(cells: pd.Series) -> bool:
    return cells.dtype.kind == "S"


def is_cut_short(cells: pd.Series) -> bool:
    return bool(_as(np.uint8, cells.to_numpy())[:, -1].any())


def unpacked(cells: np.ndarray) -> pd.Series:
    """A Categorical, so that each distinct label is decoded once."""
    codes = np.zeros(len(cells), np.intp)
    for words in filter(np.any, _as(np.uint64, cells).T):
        more, distinct = pd.factorize(words)
        codes = pd.factorize(codes * len(distinct) + more)[0] if codes.any() else more
    examples = np.zeros(codes.max(initial=-1) + 1, np.intp)
    examples[codes] = np.arange(len(cells))
    labels = pd.Index([label.decode() for label in cells[examples].tolist()], object)
    return pd.Series(pd.Categorical.from_codes(codes, labels), copy=False)


def pieces(cells: np.ndarray) -> list[np.ndarray]:
    """These fit the processor's cache."""
    return np.array_split(cells, 1 + cells.nbytes // 2**19)


def heads(cells: np.ndarray) -> np.ndarray:
    """The first bytes of each cell, as an index into a `sieve`."""
    return _as(">u4", cells)[:, 0] >> 8


def tails(cells: np.ndarray) -> np.ndarray:
    """The last bytes of each cell from its end, as an index into a `sieve` that is made backwards."""
    text = _as(np.uint8, cells).ravel()
    # Before a short cell lies the padding of the one above.
    ends = np.arange(0, len(text), cells.itemsize) + np.strings.str_len(cells)
    last, second, third = (text.take(ends - back).astype(np.uint32) for back in (1, 2, 3))
    return last << 16 | second << 8 | third


def sieve(words: Iterable[str], backwards: bool = False) -> np.ndarray:
    """True for any cell that starts with one of the words, in any case, and for few others."""
    step = -1 if backwards else 1
    table = np.zeros((256,) * _EDGE, bool)
    for word in words:
        for letters in product(*({letter.lower(), letter.upper()} for letter in word[::step][:_EDGE])):
            table[tuple("".join(letters[::step]).encode()[::step][:_EDGE])] = True
    return table.ravel()


def _as(dtype: type | str, cells: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(cells)[:, None].view(dtype)
