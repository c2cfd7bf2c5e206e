"""The frame of every widget: columns of controls, and below them a picture that follows them."""

import base64
import html
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from hiddenpaths.draw import Picture
from hiddenpaths.draw.look import ALARM, PAPER
from hiddenpaths.draw.plot import FRAME_DPI, Frame
from hiddenpaths.errors import InputError

Draw = Callable[..., Picture | tuple[Picture, str]]
_CSS_DPI = 96


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """Controls, and the picture that `draw` makes from their values.

    Each of `columns` maps names to controls, and `draw` gets each control's value under its name.
    It returns a picture, or a picture and a plain-text note to stand below it. If it raises an
    `InputError`, the message appears under the control that moved and the picture stays.

    Drawing happens inside the control's callback, on purpose. Until the callback returns, the
    browser holds back that control's further changes and keeps only the latest, so a drag never
    builds up a queue.

    >>> from hiddenpaths.draw import Graph
    >>> from hiddenpaths.widgets.controls import text_box
    >>> def draw(word):
    ...     graph = Graph()
    ...     graph.add_node(0, word)
    ...     return Picture(graph, f"The word {word}.")
    >>> panel = Panel(draw, {"word": text_box("word", "01")})
    >>> panel.controls["word"].value = "0011"
    >>> panel.picture
    <Picture: The word 0011.>
    """

    picture: Picture

    def __init__(self, draw: Draw, *columns: Mapping[str, Any]) -> None:
        self.draw = draw
        self.controls = {name: control for column in columns for name, control in column.items()}
        self.messages = {
            name: _Text(f"color: {ALARM}; background: {PAPER}") for name in self.controls
        }
        self.note = _Text("font-size: 1.1em")
        self.image = _Image(
            layout={"max_width": "100%", "max_height": "75vh", "object_fit": "contain"}
        )
        self.image.add_class("hiddenpaths-picture")
        self._drawing = False
        bar = ipywidgets.HBox(
            [self._column(column) for column in columns],
            layout={"flex_flow": "row wrap", "width": "100%"},
        )
        super().__init__([bar, self.image, self.note], layout={"align_items": "flex-start"})
        self.add_class("hiddenpaths-panel")
        _close_when_cell_runs_again(self)
        self.refresh()  # this also compiles whatever `draw` needs, ahead of the first move
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self._moved(name), "value")

    @property
    def values(self) -> dict[str, Any]:
        """What `draw` is called with. A control with no value, such as a link, is only shown."""
        return {name: each.value for name, each in self.controls.items() if each.has_trait("value")}

    def refresh(self) -> None:
        """Draw now. If `draw` itself sets a control, it is called again with the new values."""
        self._drawing = True
        try:
            values = None
            while values != self.values:
                values = self.values
                drawn = self.draw(**values)
            self._show(*(drawn if isinstance(drawn, tuple) else (drawn, "")))
        finally:
            self._drawing = False

    def _moved(self, name: str) -> None:
        if self._drawing:
            return
        problem = ""
        try:
            self.refresh()
        except InputError as error:
            problem = str(error)
        for each, message in self.messages.items():
            message.say(problem if each == name else "")

    def _show(self, picture: Picture, note: str) -> None:
        if isinstance(picture.source, Frame):
            pixels, file = picture.source.pixels(), io.BytesIO()
            pixels.save(file, "jpeg", quality=90, subsampling=0)  # far quicker to encode than PNG
            kind, data, width = "jpeg", file.getvalue(), str(pixels.width * _CSS_DPI // FRAME_DPI)
        else:  # a whole figure is slow to draw, so it goes through the copy that a picture keeps
            kept = isinstance(picture.source, Figure) or "svg" in vars(picture)
            svg = picture.svg.encode() if kept else picture.render("svg")
            # A browser shows an SVG some milliseconds sooner from an address than from its bytes.
            kind, data, width = "url", b"data:image/svg+xml;base64," + base64.b64encode(svg), ""
        with self.image.hold_sync():
            self.image.format, self.image.value, self.image.width = kind, data, width
            self.image.tooltip = picture.alt
        self.picture = picture
        self.note.say(note)

    def _column(self, column: Mapping[str, Any]) -> Any:
        rows = [row for name in column for row in (self.controls[name], self.messages[name])]
        return ipywidgets.VBox(rows, layout={"flex": "1 1 250px", "max_width": "520px"})

    def close(self) -> None:
        """Let go of every part. ipywidgets keeps a widget alive until it is closed."""
        for part in list(parts(self))[1:]:
            part.close()
        self.children = ()  # IPython's Out keeps the panel itself, so leave it empty
        for name in ("draw", "controls", "messages", "note", "image", "picture"):
            self.__dict__.pop(name, None)
        super().close()

    def __repr__(self) -> str:
        return f"<Widget: {self.picture.alt if 'picture' in vars(self) else 'closed'}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still picture for whoever reads without a kernel."""
        still = {"image/svg+xml": self.picture.svg, "text/plain": repr(self)}
        return dict(super()._repr_mimebundle_(**options)) | still


def lay_out(drawn: Iterable[tuple[Picture, str]]) -> None:
    """Lay out now what a cached `draw` returned, so that a move has only to send it."""
    for picture, _ in drawn:
        _ = picture.svg  # which a picture keeps


class _Image(ipywidgets.Image):  # type: ignore[misc]
    """An image whose tooltip, its name to a screen reader, works: the view needs a description."""

    description = traitlets.Unicode("").tag(sync=True)


class _Text(ipywidgets.HTML):  # type: ignore[misc]
    """Plain text that takes no room while it is empty."""

    def __init__(self, css: str) -> None:
        super().__init__(layout={"display": "none"})
        self._css = f"{css}; line-height: 1.35; white-space: pre-wrap; overflow-wrap: anywhere"
        self.text = ""

    def say(self, text: str) -> None:
        self.text = text
        self.value = f'<div role="status" style="{self._css}">{html.escape(text)}</div>'
        self.layout.display = None if text else "none"


def parts(widget: Any) -> Iterator[Any]:
    """The widget and every widget inside it, layouts and styles included."""
    yield widget
    inside = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*inside, *getattr(widget, "children", ())]:
        if isinstance(part, ipywidgets.Widget):
            yield from parts(part)


_panels_of_cell: dict[str, list[tuple[str, Panel]]] = {}


def _close_when_cell_runs_again(panel: Panel) -> None:
    """Close the panels from earlier runs of the current cell, whose output has been cleared."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        panels = _panels_of_cell.setdefault(cell, [])
        while panels and panels[0][0] != run:
            panels.pop(0)[1].close()
        panels.append((run, panel))
