"""Plots in our look, without pyplot: still ones, and ones that redraw in a few milliseconds.

Most of a plot's cost is its axes, ticks and labels. A plot that moves is therefore made in two
parts: a backdrop, drawn once and kept as pixels, and a frame of data painted over it. A frame may
also fill in a title that the backdrop set to " ", and rescale an axis that it marked as animated.
"""

import io
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, cast

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from PIL import Image

from hiddenpaths.draw.look import styled, superscript

Size = tuple[float, float]
SIZE = (9.0, 3.6)  # inches; with its controls, this fits a notebook on a 1280×720 screen
FRAME_DPI = 120
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextmanager
def subplots(
    rows: int = 1, columns: int = 1, size: Size = SIZE, **options: Any
) -> Iterator[tuple[Figure, Any]]:
    """A new figure and its axes, as from pyplot's `subplots`. Draw inside the `with` block."""
    with styled():
        figure = Figure(figsize=size, dpi=FRAME_DPI, layout="constrained")
        FigureCanvasAgg(figure)
        yield figure, figure.subplots(rows, columns, **options)


def render_figure(figure: Figure, kind: str) -> bytes:
    """The figure as a file of this kind: "svg", "pdf" or "png"."""
    file = io.BytesIO()
    with styled():
        _settle(figure)
        figure.savefig(file, format=kind, dpi=200, metadata=_UNDATED.get(kind))
    return file.getvalue()


def _settle(figure: Figure) -> None:
    """Lay the figure out once and for all: each further layout would move it a little."""
    for ax in figure.axes:
        _plain_log_ticks(ax)
    if figure.get_constrained_layout():
        figure.draw_without_rendering()
        figure.set_layout_engine("none")


def _plain_log_ticks(ax: Axes) -> None:
    """matplotlib writes the ticks of a log axis in mathtext, which our look turns off."""
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() in ("log", "symlog") and axis.isDefault_majfmt:
            axis.set_major_formatter(FuncFormatter(_log_tick))
            axis.set_minor_formatter(NullFormatter())


def _log_tick(value: float, _position: int) -> str:
    if value == 0 or 1e-3 <= abs(value) < 1e5:
        return f"{value:,g}".replace("-", "−")
    digits, exponent = f"{value:.0e}".split("e")
    power = superscript(int(exponent))
    return f"10{power}" if digits == "1" else f"{digits}×10{power}"


@dataclass(frozen=True)
class Backdrop:
    """The part of a plot that holds still: `build(*arguments)` gives its figure."""

    build: Callable[..., Figure]
    arguments: tuple[Hashable, ...]

    def frame(self, paint: Callable[..., object]) -> "Frame":
        """This backdrop with data on it. `paint(*axes)` adds the data."""
        return Frame(self, paint)

    def figure(self) -> Figure:
        """A new figure, laid out, whose axes will not rescale to fit what is painted."""
        with styled():
            figure = self.build(*self.arguments)
            _settle(figure)
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        return figure


def backdrop(build: Callable[..., Figure]) -> Callable[..., Backdrop]:
    """Mark a function that draws what holds still. Its arguments must be hashable.

    >>> @backdrop
    ... def unit_square(label):
    ...     with subplots() as (figure, ax):
    ...         ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=label)
    ...     return figure
    >>> unit_square("μ").frame(lambda ax: ax.plot([0, 1], [1, 0])).pixels().size
    (1080, 432)
    """

    @wraps(build)
    def described(*arguments: Hashable) -> Backdrop:
        return Backdrop(build, arguments)

    return described


@dataclass(frozen=True)
class Frame:
    """A backdrop, and a function that paints data on its axes."""

    backdrop: Backdrop
    paint: Callable[..., object]

    def figure(self) -> Figure:
        """The whole plot as a new figure. This is the slow way, for files and still pictures."""
        figure = self.backdrop.figure()
        with styled():
            self.paint(*figure.axes)
        return figure

    def pixels(self) -> Image.Image:
        """The plot as pixels. This is the fast way: only the data are drawn."""
        with styled():
            return _stage(self.backdrop).show(self.paint)


class _Stage:
    """A backdrop's figure and pixels, on which one frame after another is painted and wiped."""

    def __init__(self, backdrop: Backdrop) -> None:
        self.figure = backdrop.figure()
        self.canvas = cast(Any, self.figure.canvas)
        self.canvas.draw()
        self.empty = self.canvas.copy_from_bbox(self.figure.bbox)
        self.fixed = set(self._artists())
        self.open_titles = [ax.title for ax in self.figure.axes if ax.get_title().isspace()]
        scales = [axis for ax in self.figure.axes for axis in (ax.xaxis, ax.yaxis)]
        self.open_parts = [*self.open_titles, *filter(Artist.get_animated, scales)]

    def show(self, paint: Callable[..., object]) -> Image.Image:
        self.canvas.restore_region(self.empty)
        try:
            paint(*self.figure.axes)
            for artist in sorted(self._painted() + self.open_parts, key=Artist.get_zorder):
                self.figure.draw_artist(artist)
        finally:
            self._wipe()
        size = self.canvas.get_width_height()
        return Image.frombytes("RGB", size, self.canvas.buffer_rgba(), "raw", "RGBX")

    def _artists(self) -> list[Artist]:
        return [child for part in (self.figure, *self.figure.axes) for child in part.get_children()]

    def _painted(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self.fixed]

    def _wipe(self) -> None:
        for artist in self._painted():
            artist.remove()
        for title in self.open_titles:
            title.set_text(" ")
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)


_stage = lru_cache(maxsize=12)(_Stage)
