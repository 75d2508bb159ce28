"""One panel: a frame with ticks and titles, and layers of marks.

Matplotlib's Axes would cost most of a build's time, so the artists go straight onto a transform.
"""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike, NDArray

from regression.figures.canvas import style, text
from regression.figures.canvas.axis import Axis
from regression.figures.canvas.legend import Key, legend_rows
from regression.figures.canvas.svg import CompactRenderer
from regression.figures.canvas.words import Words
from regression.results import Layer, Panel

WIDTH = 1000
_RIGHT_MARGIN = 24
LEVEL_ROOM = 380
_CARD = (1200, 630)


class _Drawn(NamedTuple):
    mark: str
    group: int | None
    artists: list[Artist]
    rows: tuple[int, ...] | None


class Plot:
    """Marks take data coordinates, and are drawn in the order given."""

    def __init__(self, x: Axis, y: Axis, *, height: float = 500, legend: Sequence[Key] = ()) -> None:
        self.x, self.y = x, y
        self._layers: list[_Drawn] = []
        self._labelled: list[Bbox] = []
        self._page = Affine2D()

        y_ticks = y.ticks()
        lines_each = 2 if height / abs(y.high - y.low) >= 2 * text.LINE_HEIGHT and y.fixed else 1
        y_labels = [text.wrap(label, LEVEL_ROOM if y.fixed else WIDTH / 2, lines_each) for label in y_ticks.labels]
        left = 18 + max((text.width(line) for lines in y_labels for line in lines), default=0)
        x_ticks = x.ticks(WIDTH - _RIGHT_MARGIN - left)
        x_title = text.wrap(x.title + x_ticks.suffix, WIDTH - _RIGHT_MARGIN - left)
        y_title = text.wrap(y.title + y_ticks.suffix, WIDTH - 4)
        key_rows = legend_rows(legend, WIDTH)
        bottom = (56 if x_ticks.labels else 10) + text.LINE_HEIGHT * len(x_title)
        self.frame = Bbox.from_extents(left, bottom, WIDTH - _RIGHT_MARGIN, bottom + height)
        self.height = round(self.frame.y1 + 16 + text.LINE_HEIGHT * (len(y_title) + len(key_rows)) + 12 * bool(legend))

        across, up = self.place(x_ticks.positions, y.low)[:, 0], self.place(x.low, y_ticks.positions)[:, 1]
        rules = [[(at, bottom), (at, self.frame.y1)] for at in across] + [
            [(left, at), (self.frame.x1, at)] for at in up
        ]
        self._path("grid", np.array(rules))
        first_free = left - 10 if np.any(up < bottom + 12) else 0  # a label in the corner belongs to the y axis
        for at, label in zip(across, x_ticks.labels, strict=True):
            half = text.width(label) / 2
            if first_free + half <= at <= WIDTH - half:
                self._text("text", at, bottom - 26, label, "center")
        for at, lines in zip(up, y_labels, strict=True):
            for row, line in enumerate(lines):
                self._text("text", left - 14, at + text.LARGEST_FONT * ((len(lines) - 1) / 2 - row), line, "right")
        for row, line in enumerate(reversed(x_title)):
            self._text("title", (left + self.frame.x1) / 2, text.LINE_HEIGHT * (row + 0.55), line, "center")
        for row, line in enumerate(reversed(y_title)):
            self._text("title", 2, self.frame.y1 + 14 + text.LINE_HEIGHT * (row + 0.5), line, "left")
        for row, keys in enumerate(key_rows):
            for at, key in keys:
                self._key(at, self.height - text.LINE_HEIGHT * (row + 0.5), key)

    def place(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        """Data coordinates as panel coordinates, in a last dimension of two."""
        across = self.frame.x0 + (np.atleast_1d(x) - self.x.low) * (self.frame.width / (self.x.high - self.x.low))
        up = self.frame.y0 + (np.atleast_1d(y) - self.y.low) * (self.frame.height / (self.y.high - self.y.low))
        return np.stack(np.broadcast_arrays(across, up), axis=-1)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        mark: str = "points",
        *,
        group: int | None = None,
        size: float = style.POINT_SIZE,
        rows: Sequence[int] | None = None,
    ) -> None:
        """`rows` ties the points to the article's table of shown rows; an empty one stands for all, in order."""
        self._markers(mark, self.place(x, y), group, size, None if rows is None else tuple(rows))

    def line(self, x: ArrayLike, y: ArrayLike, mark: str = "line", *, group: int | None = None) -> None:
        whole = Path(self.place(x, y))
        if self.frame.padded(1).count_contains(whole.vertices) < len(whole):
            whole = whole.cleaned(remove_nans=True, clip=self.frame.padded(-1).extents)
            whole = Path(np.asarray(whole.vertices)[:-1], np.asarray(whole.codes)[:-1])
        if len(whole):
            self._add(mark, group, self._patch(mark, whole, group))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, mark: str = "band", group: int | None = None) -> None:
        outline = np.concatenate([self.place(x, low), self.place(x, high)[::-1]])
        outline = outline[np.isfinite(outline).all(axis=1)].clip(self.frame.min, self.frame.max)
        if len(outline):
            self._add(mark, group, self._patch(mark, Path(outline), group))

    def segments(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, mark: str) -> None:
        self._path(mark, np.stack(np.broadcast_arrays(self.place(x0, y0), self.place(x1, y1)), axis=1))

    def boxes(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        mark: str,
        *,
        group: int | None = None,
        fill: float | None = None,
    ) -> None:
        corners = [self.place(x, y) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0))]
        outlines = np.stack(np.broadcast_arrays(*corners), axis=1).clip(self.frame.min, self.frame.max)
        self._path(mark, outlines, group, fill)

    def label(self, x: float, y: float, label: str) -> None:
        """Names a point, on whichever side has room. Where none has, the name is left to the tooltip."""
        label = text.shorten(label, 400)
        (across, up), room = self.place(x, y)[0], text.width(label)
        for rise in (0, 24, -24):
            for align, anchor, start in (
                ("left", across + 24, across + 24),
                ("right", across - 24, across - 24 - room),
            ):
                box = Bbox.from_bounds(start, up + rise - 20, room, 40)
                if self.frame.count_contains(box.padded(-2).corners()) == 4 and not box.count_overlaps(self._labelled):
                    self._labelled.append(box)
                    self._text("tag", anchor, up + rise, label, align)
                    return

    def panel(self) -> Panel:
        renderer = CompactRenderer(WIDTH, self.height)
        layers = []
        for mark, group, artists, rows in self._layers:
            for artist in artists:
                artist.draw(renderer)
            colour = None if group is None else group % len(style.GROUP_COLOURS)
            layers.append(Layer(mark, renderer.take(), colour, rows))
        left, bottom, right, top = (round(float(edge), 1) for edge in self.frame.extents)
        frame = (left, self.height - top, right, self.height - bottom)
        return Panel(WIDTH, self.height, frame, (self.x.low, self.y.high, self.x.high, self.y.low), tuple(layers))

    def card(self) -> bytes:
        """The panel as a PNG for link previews."""
        from PIL import Image

        self._page.scale((_CARD[0] - 100) / WIDTH, (_CARD[1] - 50) / self.height).translate(50, 25)
        renderer = RendererAgg(*_CARD, 72)
        for artist in (artist for layer in self._layers for artist in layer.artists):
            if not isinstance(artist, Words) or artist.has_glyphs():
                artist.draw(renderer)
        self._page.clear()
        drawn, png = Image.fromarray(np.asarray(renderer.buffer_rgba())), io.BytesIO()
        image = Image.new("RGB", _CARD, "white")
        image.paste(drawn, mask=drawn)
        image.save(png, "PNG", compress_level=2)
        return png.getvalue()

    def _add(self, mark: str, group: int | None, artist: Artist, rows: tuple[int, ...] | None = None) -> None:
        artist.set_transform(self._page)
        last = self._layers[-1] if self._layers else None
        if last and (last.mark, last.group) == (mark, group) and rows is None and last.rows is None:
            last.artists.append(artist)
        else:
            self._layers.append(_Drawn(mark, group, [artist], rows))

    def _patch(self, mark: str, path: Path, group: int | None, fill: float | None = None) -> PathPatch:
        look = style.look(mark, group)
        return PathPatch(
            path,
            facecolor=to_rgba(look.colour, look.fill if fill is None else fill),
            edgecolor=to_rgba(look.colour, look.opacity),
            linewidth=look.width,
            linestyle=(0, look.dashes) if look.dashes else "-",
        )

    def _path(
        self, mark: str, strokes: NDArray[np.float64], group: int | None = None, fill: float | None = None
    ) -> None:
        """Many strokes, each with the same number of vertices, as one artist."""
        if len(strokes):
            codes = np.tile([Path.MOVETO, *[Path.LINETO] * (strokes.shape[1] - 1)], len(strokes))
            self._add(mark, group, self._patch(mark, Path(strokes.reshape(-1, 2), codes), group, fill))

    def _markers(
        self, mark: str, centres: NDArray[np.float64], group: int | None, size: float, rows: tuple[int, ...] | None
    ) -> None:
        if not len(centres):
            return
        look, shape = style.look(mark, group), style.marker(group)
        markers = Line2D(
            *centres.T,
            linestyle="none",
            marker=shape,
            markersize=size * {"s": 0.9, "D": 0.8, "o": 1}.get(shape, 1.15),
            markerfacecolor=to_rgba(look.colour, look.fill),
            markeredgecolor=to_rgba(look.colour, look.opacity),
            markeredgewidth=look.width,
        )
        self._add(mark, group, markers, rows)

    def _text(self, mark: str, x: float, y: float, words: str, align: str) -> None:
        self._add(mark, None, Words(x, y, words, style.look(mark).colour, align))

    def _key(self, x: float, y: float, key: Key) -> None:
        if key.mark == "title":
            self._text("title", x, y, key.label, "left")
            return
        if key.mark == "points":
            self._markers("key", np.array([[x + 18, y]]), key.group, 14, None)
        else:
            self._path(key.mark, np.array([[[x, y], [x + 36, y]]]), key.group)
        self._text("text", x + 44, y, key.label, "left")
