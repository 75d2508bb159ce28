"""The look of each kind of mark, in units of a panel 1,000 wide.

These light colours go into downloads and cards. On a page, article.css recolours each mark by its name.
"""

from typing import NamedTuple

INK, MUTED, RULE, ACCENT, WARM = "#1e2126", "#595f68", "#dedbd2", "#0b5fa5", "#b4470b"

# After Okabe and Ito's palette for colour-blind readers, darkened to show on white.
GROUP_COLOURS = ("#0072b2", "#d55e00", "#008a64", "#b8569a", "#a87900", "#5b4bb5", "#3a3f47", "#2f96c8")
GROUP_MARKERS = ("o", "^", "s", "D", "v", "P", "X")

FONT_SIZE = 22
POINT_SIZE = 12


class Look(NamedTuple):
    colour: str
    width: float = 0
    fill: float = 0
    """The opacity of the inside."""
    opacity: float = 1
    dashes: tuple[float, float] | None = None
    """In line widths."""


LOOKS = {
    "grid": Look(RULE, width=1.2),
    "points": Look(MUTED, width=1.5, fill=0.4, opacity=0.75),
    "density": Look(MUTED, fill=1),
    "notable": Look(WARM, width=3),
    "estimates": Look(ACCENT, width=3.5, fill=1),
    "line": Look(ACCENT, width=4),
    "band": Look(ACCENT, fill=0.17),
    "wide-band": Look(ACCENT, fill=0.08),
    "reference": Look(MUTED, width=2, dashes=(4, 3)),
    "rival": Look(WARM, width=3.5, dashes=(3, 2)),
    "dotted": Look(WARM, width=4.5, dashes=(1, 1.4)),
    "highlight": Look(WARM, width=3.5, fill=1),
    "trend": Look(WARM, width=3.5),
    "errors": Look(WARM, width=2, dashes=(2.5, 2)),
    "squares": Look(WARM, width=1.2, fill=0.12, opacity=0.6),
    "bars": Look(MUTED, width=1.2, fill=0.22),
    "key": Look(MUTED, width=1.5, fill=1),
    "text": Look(MUTED),
    "title": Look(INK),
    "tag": Look(INK),
}


def look(mark: str, group: int | None = None) -> Look:
    base = LOOKS[mark]
    return base if group is None else base._replace(colour=GROUP_COLOURS[group % len(GROUP_COLOURS)])


def marker(group: int | None) -> str:
    return GROUP_MARKERS[(group or 0) % len(GROUP_MARKERS)]
