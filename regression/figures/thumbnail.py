"""The main figure's marks alone, small, for lists of pages."""

from regression.results import Panel

_MARKS = ("points", "density", "band", "line", "estimates")
# Mid-tones, which show on a light page and a dark one: an image cannot see the page's theme.
_STYLE = (
    "circle{r:13px}[stroke]{stroke:none}[fill]{fill:#8a919c}[fill=none]{fill:none}"
    ".line path{stroke:#3d8bd4;stroke-width:14}.band path,.estimates g{fill:#3d8bd4}"
)


def thumbnail(panel: Panel) -> str:
    left, top, right, bottom = panel.frame
    marks = "".join(f'<g class="{layer.mark}">{layer.svg}</g>' for layer in panel.layers if layer.mark in _MARKS)
    box = f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><style>{_STYLE}</style>{marks}</svg>'
