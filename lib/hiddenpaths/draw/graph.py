"""Graphs in our look. `graphviz` writes the DOT, and the Graphviz in pygraphviz lays it out."""

import html
import os
import re
import tempfile
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from unittest import mock

import graphviz
import matplotlib
import pygraphviz
from matplotlib.ft2font import FT2Font

from hiddenpaths import limits
from hiddenpaths.draw.look import FONTS, INK, MUTED, PAPER, TYPE_SIZE, printable

_FONT_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")


class Graph(graphviz.Digraph):  # type: ignore[misc]
    """A directed graph whose nodes are known by any hashable key and labelled with any text.

    Keywords are Graphviz's attributes, here and in each method.

    >>> graph = Graph(rankdir="LR")
    >>> graph.add_node("start", "x₀")
    >>> graph.add_node("end", '<b> & "$"')
    >>> graph.add_edge("start", "end", "0.4", probability=0.4)
    """

    def __init__(self, engine: str = "dot", **attributes: object) -> None:
        font = {"fontname": ",".join(FONTS), "fontsize": TYPE_SIZE, "fontcolor": INK}
        page = {"bgcolor": PAPER, "pad": 0.12, "nodesep": 0.2, "ranksep": 0.35}
        node = {"shape": "box", "style": "rounded,filled", "fillcolor": PAPER, "color": INK}
        super().__init__(
            engine=engine,
            graph_attr=_as_dot(font | page | attributes),
            node_attr=_as_dot(font | node | {"fixedsize": "true", "margin": 0}),
            edge_attr=_as_dot(font | {"fontsize": TYPE_SIZE - 1, "color": MUTED, "arrowsize": 0.7}),
        )
        self._names: dict[Hashable, str] = {}

    def add_node(self, key: Hashable, label: str, **attributes: object) -> None:
        """Add a node just large enough for its label, which may have several lines."""
        self.body.append(_node(self._name(key), label, **attributes))

    def add_edge(
        self,
        tail: Hashable,
        head: Hashable,
        label: str = "",
        probability: float | None = None,
        **attributes: object,
    ) -> None:
        """Add an edge, drawn the thicker the greater its probability."""
        if probability is not None:
            attributes = {"penwidth": round(0.6 + 4 * float(probability), 1)} | attributes
        if label:
            attributes["label"] = label
        self.body.append(_edge(self._name(tail), self._name(head), **attributes))

    def same_rank(self, keys: list[Hashable]) -> None:
        """Put these nodes side by side, in one row or column."""
        self.body.append(f"{{rank=same {' '.join(map(self._name, keys))}}}\n")

    def _name(self, key: Hashable) -> str:
        """Nodes are numbered, so no user's text is ever read as a name or a port."""
        if key not in self._names:
            limits.DRAWN_NODES.check(len(self._names) + 1, "This graph")
            self._names[key] = f"n{len(self._names)}"
        return self._names[key]


# A widget's next picture has most of the lines of its last, so they are kept.


@lru_cache(maxsize=4096, typed=True)
def _node(name: str, label: str, **attributes: object) -> str:
    lines = [printable(line) for line in label.split("\n")]
    em = float(str(attributes.get("fontsize", TYPE_SIZE))) / 72
    width = em * (max(sum(map(_advance, line)) for line in lines) + 1.1)
    height = em * (1.2 * len(lines) + 0.8)
    size = {"width": round(max(width, height), 2), "height": round(height, 2)}
    if "circle" in str(attributes.get("shape")):
        size["height"] = size["width"]
    alone = graphviz.Digraph()
    alone.node(name, **_as_dot({"label": label} | size | attributes))
    return "".join(alone.body)


@lru_cache(maxsize=4096, typed=True)
def _edge(tail: str, head: str, **attributes: object) -> str:
    alone = graphviz.Digraph()
    alone.edge(tail, head, **_as_dot(attributes))
    return "".join(alone.body)


def _as_dot(attributes: dict[str, object]) -> dict[str, str]:
    """Attributes in which neither <b>, nor a backslash, nor &amp; means anything to Graphviz."""
    return {name: graphviz.escape(_as_text(value)) for name, value in attributes.items()}


def _as_text(value: object) -> str:
    text = "\n".join(map(printable, str(value).replace("&", "&amp;").split("\n")))
    return re.sub("^\n", " \n", text)  # Graphviz can crash on a label whose first line is empty


@cache
def _advance(char: str) -> float:
    """The width of a character in ems. One that the font lacks gets ample room."""
    font = FT2Font(str(_FONT_FOLDER / "DejaVuSans.ttf"))
    font.set_size(100, 72)
    if not font.get_char_index(ord(char)):
        return 1.6
    return font.load_char(ord(char)).linearHoriAdvance / 2**16 / 100


def render_graph(graph: graphviz.Digraph, kind: str) -> bytes:
    """The graph as a file of this kind: "svg", "pdf" or "png"."""
    _use_bundled_fonts()
    laid_out = pygraphviz.AGraph(string=graph.source)
    if kind == "png":
        laid_out.graph_attr["dpi"] = 200
    return bytes(laid_out.draw(format=kind, prog=graph.engine))


@cache
def _use_bundled_fonts() -> None:
    """Have Graphviz measure text in matplotlib's fonts rather than the machine's.

    Layouts are then the same wherever it finds fonts through Fontconfig. That reads its settings
    once, at the first layout, when it may also write a warning about the machine's own settings
    straight to file descriptor 2, and so into the notebook.
    """
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "fonts.conf")
        settings.write_text(
            f"<fontconfig><dir>{html.escape(str(_FONT_FOLDER))}</dir>"
            f"<cachedir>{html.escape(matplotlib.get_cachedir())}/fontconfig</cachedir>"
            "<config><rescan><int>0</int></rescan></config></fontconfig>",
            encoding="utf-8",
        )
        with mock.patch.dict(os.environ, FONTCONFIG_FILE=str(settings)), _descriptor_2_muted():
            pygraphviz.AGraph(string="digraph {a}").draw(format="svg", prog="dot")


@contextmanager
def _descriptor_2_muted() -> Iterator[None]:
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
