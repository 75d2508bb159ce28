"""Callouts, and the parts of a post that are for the article or the slides alone."""

import re
from html import escape
from typing import NamedTuple

from regression.errors import InputError, suggestion

CALLOUTS = ("note", "tip", "important", "warning", "caution")
EDITIONS = ("article", "slides")
ALERT = re.compile(rf"\[!({'|'.join(CALLOUTS)})\][ \t]*(.*)\n?", re.IGNORECASE)
"""GitHub's way to open a callout, on the first line of a quotation."""

_QUARTO = re.compile(r"""\{\s*\.(?:callout-)?([\w-]+)(?:.*?\btitle="([^"]*)")?.*\}""")


class Box(NamedTuple):
    kind: str
    title: str


def read_box(opening: str) -> Box:
    """Reads what follows the colons: `note A title`, or Quarto's `{.callout-note title="A title"}`."""
    if quarto := _QUARTO.fullmatch(opening.strip()):
        kind, title = quarto[1], quarto[2] or ""
    else:
        kind, _, title = opening.strip().partition(" ")
    if not kind:
        raise InputError("This ::: closes nothing. To put one box in another, give the outer one more colons.")
    if kind.lower() not in CALLOUTS + EDITIONS:
        raise InputError(f'There is no box "{kind}".{suggestion(kind, CALLOUTS + EDITIONS)}')
    return Box(kind.lower(), title.strip())


def callout_opening(kind: str, title_html: str) -> str:
    title = title_html or escape(kind.capitalize())
    return f'<div class="callout callout-{kind.lower()}" role="note">\n<p class="callout-title">{title}</p>\n'
