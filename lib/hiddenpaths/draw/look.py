"""One look for every chapter: colours, the cues that go with them, and type.

The estimators and states take Okabe and Ito's colours and the rules Paul Tol's. Both sets were
chosen to stay distinct to colour-blind readers.
"""

import threading
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.colors import to_hex, to_rgb
from matplotlib.rcsetup import cycler

from hiddenpaths.display import TO_SUBSCRIPT

INK = "#1a1a1a"
MUTED = "#666666"  # what is said in passing: dead ends, notes, reference lines
FAINT = "#dddddd"  # grids, and what is out of play
PAPER = "#ffffff"  # every picture brings its own background, so the dark theme cannot hide it
ACCENT = "#ffe08a"  # a fill for the one thing to look at now
ALARM = "#b3261e"
FONTS = ["DejaVu Sans", "Verdana", "sans-serif"]  # matplotlib ships the first
TYPE_SIZE = 14  # points


@dataclass(frozen=True)
class Look:
    """A colour, and the cues that tell it from the others without colour.

    >>> ESTIMATORS["EM"].line
    {'color': '#0072b2', 'linestyle': '-'}
    """

    colour: str
    marker: str
    dashes: Any
    hatch: str

    @property
    def line(self) -> dict[str, Any]:
        """Keywords for a curve: `ax.plot(x, y, **look.line)`."""
        return {"color": self.colour, "linestyle": self.dashes}

    @property
    def points(self) -> dict[str, Any]:
        """Keywords for unjoined marks: `ax.plot(x, y, **look.points)`."""
        return {"color": self.colour, "marker": self.marker, "linestyle": "none"}

    @property
    def bar(self) -> dict[str, Any]:
        """Keywords for bars and bands: `ax.bar(x, y, **look.bar)`."""
        return {"facecolor": self.tint(0.45), "edgecolor": self.colour, "hatch": self.hatch}

    def tint(self, strength: float = 0.25) -> str:
        """The colour mixed with white, pale enough at the default to write on."""
        red, green, blue = (1 - strength * (1 - part) for part in to_rgb(self.colour))
        return to_hex((red, green, blue))

    @property
    def ink(self) -> str:
        """The colour darkened, so that text in it can be read on white."""
        red, green, blue = (0.72 * part for part in to_rgb(self.colour))
        return to_hex((red, green, blue))


ESTIMATORS = {
    "truth": Look(INK, "_", ":", ""),
    "Passing": Look("#d55e00", "o", (0, (4, 1.2)), "//"),
    "MLE": Look("#009e73", "^", "-.", ".."),
    "EM": Look("#0072b2", "s", "-", ""),
    "Gibbs": Look("#cc79a7", "D", (0, (2, 1)), "xx"),
}

_RULES = [
    Look("#332288", "o", "-", ""),
    Look("#cc6677", "s", "--", "//"),
    Look("#117733", "^", "-.", ".."),
    Look("#999933", "D", ":", "xx"),
    Look("#aa4499", "v", (0, (6, 2)), "\\\\"),
    Look("#44aa99", "P", (0, (3, 1, 1, 1, 1, 1)), "--"),
    Look("#882255", "X", (0, (2, 1)), "||"),
]
_PAPERS_RULES = dict(zip(["x0/x0x0", "x0/x0x1", "x0/0", "x0/1", "x0/2"], _RULES, strict=False))

_STATES = [
    Look(colour, rule.marker, rule.dashes, rule.hatch)
    for colour, rule in zip(
        ["#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", MUTED],
        _RULES,
        strict=True,
    )
]


def rule_looks(rules: Iterable[object]) -> list[Look]:
    """A look for each rule. The paper's five keep theirs wherever they appear.

    >>> rule_looks(["x0/x0x0", "x0/0"])[1] == rule_looks(["x₀/0"])[0]
    True
    """
    return _or_spare([_PAPERS_RULES.get(unicodedata.normalize("NFKC", str(r))) for r in rules])


def estimator_looks(names: Collection[str]) -> dict[str, Look]:
    """A look for each estimator. Those in ESTIMATORS keep theirs.

    >>> estimator_looks(["mine", "EM"])["EM"] == ESTIMATORS["EM"]
    True
    """
    return dict(zip(names, _or_spare([ESTIMATORS.get(name) for name in names]), strict=True))


def _or_spare(known: list[Look | None]) -> list[Look]:
    spare = cycle(look for look in reversed(_RULES) if look not in known)
    return [look or next(spare) for look in known]


def state_look(state: int) -> Look:
    """The look of the state with this index. They repeat after seven."""
    return _STATES[state % len(_STATES)]


def subscript(number: int) -> str:
    """An index in real subscripts.

    >>> "θ" + subscript(12)
    'θ₁₂'
    """
    return str(number).translate(TO_SUBSCRIPT)


def superscript(number: int) -> str:
    """A number in real superscripts.

    >>> "10" + superscript(-12)
    '10⁻¹²'
    """
    return str(number).translate(str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"))


def visible(text: object, most: int = 40) -> str:
    r"""Text fit for a label: one line, cut in the middle if long, with blanks made visible.

    >>> visible("a b\n"), visible(""), visible("0123456789", most=7)
    ('a␣b\\n', 'ε', '012…789')
    """
    shown = printable(str(text).replace(" ", "␣")) or "ε"
    half = max(1, (most - 1) // 2)
    return shown if len(shown) <= most else f"{shown[:half]}…{shown[-half:]}"


def printable(text: str) -> str:
    """The text with its control characters, which XML forbids, spelt as Python spells them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


_STYLE: Any = {
    "font.family": "sans-serif",
    "font.sans-serif": FONTS,
    "font.size": TYPE_SIZE,
    "text.parse_math": False,  # a user's $ is a dollar sign
    "text.usetex": False,
    "text.color": INK,
    "figure.facecolor": PAPER,
    "figure.titlesize": TYPE_SIZE + 1,
    "savefig.facecolor": PAPER,
    "savefig.bbox": None,
    "axes.facecolor": PAPER,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": TYPE_SIZE,
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[look.colour for look in _STATES]),
    "grid.color": FAINT,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.labelsize": TYPE_SIZE - 1,
    "ytick.labelsize": TYPE_SIZE - 1,
    "legend.fontsize": TYPE_SIZE - 1,
    "legend.frameon": False,
    "lines.linewidth": 2.5,
    "lines.markersize": 8,
    "image.cmap": "cividis",
    "image.aspect": "auto",
    "image.interpolation": "none",
    "svg.fonttype": "none",  # text stays text: small, searchable, and shown in any script
    "svg.hashsalt": "hiddenpaths",
    "pdf.fonttype": 42,
}

# JupyterLab runs widget callbacks on a thread of their own, and matplotlib's settings are global.
_one_at_a_time = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    """Give matplotlib our look for a while, and then the reader's own settings back."""
    with _one_at_a_time, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the browser has it
        yield
