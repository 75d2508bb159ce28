"""A legend's entries, and their places in its rows."""

from collections.abc import Sequence
from typing import NamedTuple

from regression.figures.canvas import text


class Key(NamedTuple):
    label: str
    mark: str = "points"
    group: int | None = None


def level_keys(title: str, levels: Sequence[str]) -> list[Key]:
    return [Key(f"{title}:", "title"), *(Key(level, group=group) for group, level in enumerate(levels))]


def legend_rows(legend: Sequence[Key], width: float) -> list[list[tuple[float, Key]]]:
    """Each key with its distance from the left, and its label cut to fit."""
    rows: list[list[tuple[float, Key]]] = []
    at = width
    for key in legend:
        key = key._replace(label=text.shorten(key.label, width / (1 if len(legend) < 5 else 2) - 60))
        room = (16 if key.mark == "title" else 56) + text.width(key.label)
        if at + room > width:
            rows.append([])
            at = 2
        rows[-1].append((at, key))
        at += room
    return rows
