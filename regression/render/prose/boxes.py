"""Callouts, and the parts of a post that are for the article or the slides alone."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from regression.errors import InputError
from regression.project.foreign import advice

CALLOUTS = ("note", "tip", "important", "warning", "caution")
EDITIONS = ("article", "slides")
ALERT = re.compile(rf" {{0,3}}> *\[!({'|'.join(CALLOUTS)})\] *(.*)", re.IGNORECASE)
"""GitHub's way to open a callout, on the first line of a quotation."""

_QUARTO = re.compile(r"""\{\s*(?:#\S+\s+)?\.([\w-]+)(?:.*?\btitle="([^"]*)")?.*\}""")


class Box(NamedTuple):
    kind: str
    title: str


def read_box(opening: str) -> Box:
    """Reads what follows the colons: `note A title`, or Quarto's `{.callout-note title="A title"}`."""
    if quarto := _QUARTO.fullmatch(opening.strip()):
        kind, title = quarto[1], quarto[2] or ""
    else:
        kind, _, title = opening.strip().partition(" ")
    kind = kind.removeprefix("callout-")
    if kind.lower() not in CALLOUTS + EDITIONS:
        raise InputError(f'There is no box "{kind}".{advice(kind, CALLOUTS + EDITIONS)}')
    return Box(kind.lower(), title.strip())


def callout(parent: Element, box: Box) -> Element:
    """Adds one that holds only its title so far."""
    element = SubElement(parent, "div", {"class": f"callout callout-{box.kind}", "role": "note"})
    SubElement(element, "p", {"class": "callout-title"}).text = box.title or box.kind.capitalize()
    return element
