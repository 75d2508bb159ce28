"""A matplotlib renderer that writes small SVG.

The stock one writes six decimals, inline styles that a page cannot recolour, and ids that clash when inlined.
"""

from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from regression.typography import fit_for_xml

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}


class CompactRenderer(RendererBase):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self._size = width, height
        self._flip = Affine2D().scale(1, -1).translate(0, height)
        self._parts: list[str] = []

    def take(self) -> str:
        """What has been drawn since the last call."""
        drawn, self._parts = "".join(self._parts), []
        return drawn

    def draw_path(self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        outline = _outline(path.transformed(transform + self._flip))
        self._parts.append(f'<path {_paint(gc, rgbFace)} d="{outline}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = marker_path.transformed(marker_trans + Affine2D().scale(1, -1))
        if marker_path.codes is not None and Path.CURVE4 in np.asarray(marker_path.codes):
            element = f'<circle cx="%d" cy="%d" r="{np.abs(shape.vertices).max():.0f}"/>'
        else:
            element = f'<path transform="translate(%d %d)" d="{_outline(shape)}"/>'
        centres = np.rint((trans + self._flip).transform(path.vertices)).astype(int)
        marks = element * len(centres) % tuple(centres.ravel().tolist())
        self._parts.append(f"<g {_paint(gc, rgbFace)}>{marks}</g>")

    def draw_anchored(self, x: float, y: float, text: str, colour: str, align: str) -> None:
        """Text that the browser lays out around a point, so that a page can change the font and its size."""
        self._parts.append(
            f'<text x="{x:.0f}" y="{self._size[1] - y:.0f}" dy=".35em"{_ANCHORS[align]} fill="{colour}">'
            f"{escape(fit_for_xml(text), quote=False)}</text>"
        )

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size


def _outline(path: Path) -> str:
    vertices = np.asarray(path.vertices)
    codes = np.asarray([Path.MOVETO, *[Path.LINETO] * (len(vertices) - 1)] if path.codes is None else path.codes)
    if len(vertices) > 4 and path.codes is None:
        simple = path.cleaned(simplify=True)
        vertices, codes = np.asarray(simple.vertices)[:-1], np.asarray(simple.codes)[:-1]
    # A tenth of a unit keeps a curve smooth; separate strokes and boxes need no more than a whole one.
    decimals = int(np.count_nonzero(np.equal(codes, Path.MOVETO)) == 1)
    steps = [
        "z" if code == Path.CLOSEPOLY else f"{_COMMANDS[code]}{x:g} {y:g}"
        for code, (x, y) in zip(codes.tolist(), vertices.round(decimals).tolist(), strict=True)
    ]
    return "".join(steps)


def _paint(gc: GraphicsContextBase, face: Any) -> str:
    attributes = [_colour("fill", face) if face is not None and face[3] else 'fill="none"']
    if gc.get_linewidth() and gc.get_rgb()[3]:
        attributes += [_colour("stroke", gc.get_rgb()), f'stroke-width="{gc.get_linewidth():g}"']
        if (dashes := gc.get_dashes()[1]) is not None:
            attributes.append(f'stroke-dasharray="{" ".join(f"{dash:g}" for dash in np.asarray(dashes, float))}"')
    return " ".join(attributes)


def _colour(role: str, rgba: Any) -> str:
    return f'{role}="{to_hex(rgba)}"' + (f' {role}-opacity="{rgba[3]:.2g}"' if rgba[3] < 1 else "")
