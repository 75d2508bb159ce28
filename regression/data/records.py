"""Where the records of delimited text start, and how many cells each has.

pandas pads short rows, may cut long ones and counts no lines, so these are found here, from the bytes.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from regression.data.threads import in_threads
from regression.errors import InputError

_NEWLINE, _RETURN, _QUOTE = b'\n\r"'
_CHUNK = 2**19  # fits the processor's cache


class Records(NamedTuple):
    text: bytes
    starts: np.ndarray  # with the text's length at the end
    widths: np.ndarray
    inner_breaks: np.ndarray  # the places of line breaks within quotes

    def record(self, position: int) -> str:
        return self.text[self.starts[position] : self.starts[position + 1]].decode()

    def joined(self, chosen: np.ndarray, first: int, heading: bytes) -> bytes:
        """The text of the chosen records below a heading. The mask starts at record `first`."""
        edges = self.starts[first + np.flatnonzero(np.diff(chosen, prepend=False, append=False))].tolist()
        text = memoryview(self.text)
        return b"".join([heading, *(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))])


def split_records(text: bytes, separator: str, name: str, first_line: int) -> Records:
    if separator == " ":
        text = _single_spaced(text)
    records = _scan(text, ord(separator)) or _scan(_requoted(text, separator, name, first_line), ord(separator))
    assert records, "every quote is now in its place"
    return records


def _scan(text: bytes, separator: int) -> Records | None:
    """None if some quote neither opens nor closes a cell."""
    edges = [0]
    while edges[-1] < len(text):
        edges.append(_chunk_end(text, edges[-1]))
    found = [(np.zeros(1, np.uint32), np.zeros(0, np.int32), np.zeros(0, int))]
    for chunk in in_threads(lambda span: _scan_chunk(text, *span, separator), list(pairwise(edges))):
        if chunk is None:
            return None
        found.append(chunk)
    return Records(text, *map(np.concatenate, zip(*found, strict=True)))


def _scan_chunk(text: bytes, start: int, end: int, separator: int) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    chunk = np.frombuffer(text, np.uint8, end - start, start)
    is_mark = chunk == separator
    is_mark |= chunk == _NEWLINE
    inner_breaks = np.zeros(0, int)
    if text.find(b'"', start, end) >= 0:
        is_quote = chunk == _QUOTE
        quotes = np.flatnonzero(is_quote)
        may_touch = np.isin(np.arange(256), [separator, _NEWLINE, _RETURN, _QUOTE])
        if len(quotes) % 2 or not may_touch.take(chunk.take(np.append(quotes[::2] - 1, quotes[1::2] + 1))).all():
            return None
        inside = np.logical_xor.accumulate(is_quote)
        inner_breaks = start + np.flatnonzero(inside & (chunk == _NEWLINE))
        is_mark &= ~inside
    marks = np.flatnonzero(is_mark)
    ends = np.flatnonzero(chunk.take(marks) == _NEWLINE)
    return (marks.take(ends) + (start + 1)).astype(np.uint32), np.diff(ends, prepend=-1).astype(np.int32), inner_breaks


def _chunk_end(text: bytes, start: int) -> int:
    """The end of a line that lies outside quotes, about a chunk further on."""
    end = text.find(b"\n", start + _CHUNK) + 1 or len(text)
    if text.find(b'"', start, end) < 0:
        return end
    quotes = np.count_nonzero(np.frombuffer(text, np.uint8, end - start, start) == _QUOTE)
    while quotes % 2 and end < len(text):
        closing = text.find(b'"', end)
        start, end = end, len(text) if closing < 0 else text.index(b"\n", closing) + 1
        quotes += text.count(b'"', start, end)
    return end


def _single_spaced(text: bytes) -> bytes:
    # Blanks within quotes shrink too, as they do in any level or name.
    text = text.replace(b"\t", b" ").replace(b"\r", b"")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.replace(b" \n", b"\n").replace(b"\n ", b"\n").removeprefix(b" ")


def _requoted(text: bytes, separator: str, name: str, first_line: int) -> bytes:
    """Drops the padding around quoted cells, and quotes those with a quote of their own, such as 12" or \\"."""
    mark = re.escape(separator).encode()
    pad = b"" if separator == " " else b" *+"
    cell = re.compile(
        rb'(?<![^%b\n])(?:%b"(?:((?:[^"]++|"")*+)|((?:[^"\\\n]++|\\.)*+))"%b(?=%b|\r?\n)|[^%b\n"]*+"[^%b\r\n]*+)'
        % (mark, pad, pad, mark, mark, mark)
    )

    def requote(found: re.Match[bytes]) -> bytes:
        if found[1] is not None:
            return b'"%b"' % found[1]
        if found[2] is not None:
            return b'"%b"' % found[2].replace(b'\\"', b'""')
        if found[0].lstrip().startswith(b'"') and found[0].count(b'"') % 2:
            line = first_line + text.count(b"\n", 0, found.start())
            raise InputError(f"{name}:{line}: a quote opens a cell and is not closed at its end.")
        return b'"%b"' % found[0].replace(b'"', b'""')

    return cell.sub(requote, text)
