"""One line of plain text, as an artist."""

from functools import cache

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font

from regression.figures.canvas import style
from regression.figures.canvas.svg import CompactRenderer

_SHARE_BEFORE = {"left": 0, "center": 0.5, "right": 1}


class Words(Artist):
    """Unlike matplotlib's Text it never reads mathtext, and needs no Figure, whose import and layout are slow."""

    def __init__(self, x: float, y: float, text: str, colour: str, align: str) -> None:
        super().__init__()
        self.position, self.text, self.colour, self.align = (x, y), text, colour, align

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.get_transform().transform(self.position)
        if isinstance(renderer, CompactRenderer):
            renderer.draw_anchored(x, y, self.text, self.colour, self.align)
            return
        gc = renderer.new_gc()
        gc.set_foreground(self.colour)
        width = renderer.get_text_width_height_descent(self.text, _font(), False)[0]
        baseline = renderer.get_canvas_width_height()[1] - y + 0.35 * style.FONT_SIZE
        renderer.draw_text(gc, x - _SHARE_BEFORE[self.align] * width, baseline, self.text, _font(), 0)

    def has_glyphs(self) -> bool:
        """Whether matplotlib's own font can draw it. A browser finds other fonts, and a PNG cannot."""
        return _characters().issuperset(map(ord, self.text))


@cache
def _font() -> FontProperties:
    return FontProperties(family="DejaVu Sans", size=style.FONT_SIZE)


@cache
def _characters() -> frozenset[int]:
    return frozenset(get_font(findfont(_font())).get_charmap())
