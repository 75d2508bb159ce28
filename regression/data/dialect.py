"""A text file's encoding and separator."""

import codecs
import csv
import io
import logging
import re
from itertools import islice

import numpy as np

from regression.data.header import SAMPLE_ROWS, is_value, usual_width
from regression.data.marks import trim
from regression.dataset import Dataset
from regression.errors import InputError

SEPARATORS = "\t;|,"
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "whitespace": " ", "comma": ",", "semicolon": ";"}
_DECLARATION = re.compile(rb'"?sep=(.)"?[,;\t]*\r?\n', re.I)
_SAMPLE_BYTES = 2**20
# The default would refuse a long cell that pandas reads.
csv.field_size_limit(2**31 - 1)
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, options: Dataset) -> tuple[bytes, str]:
    """The text in UTF-8 with no BOM, and the encoding that it came in."""
    from bs4.dammit import UnicodeDammit

    name = options.path.name
    try:
        told = [codecs.lookup(options.encoding).name] if options.encoding else []
    except LookupError:
        raise InputError(f'{name}: "{options.encoding}" is not an encoding, as "utf-8" and "cp1250" are.') from None
    decoded = UnicodeDammit(data or b"\n", known_definite_encodings=told, user_encodings=["utf-8", "windows-1252"])
    if decoded.contains_replacement_characters and decoded.markup:
        raise InputError(f'{name} is not text in UTF-8 or Windows-1252. Save it as UTF-8, or set its "encoding".')
    if decoded.original_encoding == "utf-8":
        return decoded.markup, "utf-8"
    return (decoded.unicode_markup or "").encode(errors="replace"), decoded.original_encoding or "utf-8"


def in_lines(text: bytes, name: str) -> bytes:
    """The text with every line ended by LF or CRLF."""
    text = text.rstrip(b"\x1a\0")
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise InputError(
            f"{name}:{line}: there is a NUL byte, so the file is damaged or is not text. "
            'If it is UTF-16, set the dataset\'s "encoding" to "utf-16-le" or "utf-16-be".'
        )
    if b"\r" in text and _has_lone_return(text):
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text if text.endswith(b"\n") else text + b"\n"


def _has_lone_return(text: bytes) -> bool:
    codes = np.frombuffer(text, np.uint8)
    pieces = (codes[start : start + 2**18 + 1] for start in range(0, len(codes), 2**18))
    return any(((piece[:-1] == 13) & (piece[1:] != 10)).any() for piece in pieces)


def skip_lines(text: bytes, count: int) -> bytes:
    file = io.BytesIO(text)
    for _ in islice(file, count):
        pass
    return text[file.tell() :]


def declared_separator(text: bytes) -> str | None:
    """The separator of a first line such as "sep=;", which Excel obeys."""
    found = _DECLARATION.match(text)
    return found[1].decode() if found else None


def named_separator(options: Dataset) -> str | None:
    if not options.separator:
        return None
    separator = _SEPARATOR_NAMES.get(options.separator.lower(), options.separator)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f'{options.path.name}: "separator" must be one character, such as ";", or "tab" or "space".')
    return separator


def find_separator(text: bytes) -> str | None:
    """The separator that splits the first lines evenly and leaves their numbers whole, or None for one column."""
    head = (line.decode(errors="replace") for line in io.BytesIO(text[:_SAMPLE_BYTES]))
    lines = list(islice((line for line in head if line.strip() and not line.startswith("# ")), SAMPLE_ROWS))
    fits = {mark: fit for mark in SEPARATORS if (fit := _fit(lines, mark))}
    best = max(fits, key=lambda mark: fits[mark], default=None)
    if best and (best != "," or not _are_decimal_commas(lines)):
        return best
    spaced = _fit([" ".join(line.split()) for line in lines], " ")
    return " " if spaced and spaced[0] and (spaced[1] or lines[0].startswith('"')) else None


def _fit(lines: list[str], separator: str) -> tuple[bool, int, int] | None:
    if not any(separator in line for line in lines):
        return None
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    width = usual_width([len(row) for row in rows])
    even = [row for row in rows if len(row) == width]
    if width < 2:
        return None
    in_values = sum(len(cell) for row in even[-10:] for cell in row[:50] if is_value(trim(cell)))
    return 2 * len(even) >= sum(len(row) > 1 for row in rows), in_values, len(even)


def _are_decimal_commas(lines: list[str]) -> bool:
    """Whether the commas are all within numbers, below a header that has none."""
    with_commas = [line for line in lines if "," in line]
    is_inside = all(not re.search(r"(?<!\d),|,(?!\d)|,\d+,", line) for line in with_commas)
    if not is_inside or "," in lines[0]:
        return False
    first = lines.index(with_commas[0])
    return first > 0 and not is_value(trim(lines[0]))
