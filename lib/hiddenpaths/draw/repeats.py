"""Copies marked in words, and substrings against simulations."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from hiddenpaths import limits
from hiddenpaths.display import plural
from hiddenpaths.draw.look import ACCENT, ALARM, INK, MUTED, PAPER, visible
from hiddenpaths.draw.picture import Picture
from hiddenpaths.draw.plot import backdrop, subplots
from hiddenpaths.errors import InputError
from hiddenpaths.patterns import RefinementPath
from hiddenpaths.patterns.copies import copies_on
from hiddenpaths.studies.copies import Copies
from hiddenpaths.studies.surplus import Surplus
from hiddenpaths.words import Word, show_word

WIDTH = 9.5  # inches
LETTERS_IN_A_LINE = 64
BARS, LONGEST_BAR = 5, 2  # in the widget: how many substrings, and where their axis ends
_SIMULATED = "#c4c4c4"


def _label(word: Word, most: int = 24) -> str:
    return visible(show_word(word), most)


def _mark(ax: Axes, path: RefinementPath, columns: int, top: int = 0) -> None:
    """Write the word in lines from y = `top` down, and box each copy under an arc to it."""
    for position, symbol in enumerate(path.word):
        line, column = divmod(position, columns)
        ax.text(column + 0.5, top + line, visible(symbol, 9), ha="center", va="center_baseline")
    boxes, arcs, turn = [], [], np.linspace(0, math.pi, 25)
    for start, end, source in copies_on(path):
        for line in range(start // columns, (end - 1) // columns + 1):
            left, right = max(start - line * columns, 0), min(end - line * columns, columns)
            corners = [(left, -0.2), (right, -0.2), (right, 0.2), (left, 0.2)]
            boxes.append([(x, top + line + y) for x, y in corners])
        if source // columns == (end - 1) // columns:
            radius, middle = (start - source) / 2, start % columns + (end - start) / 2
            height = 0.2 + 0.28 * radius / (radius + 2)
            y = top + start // columns - 0.24 - height * np.sin(turn) ** 0.6
            arcs.append(np.array([middle - radius - radius * np.cos(turn), y]))
    ax.add_collection(PolyCollection(boxes, facecolors=ACCENT, edgecolors=INK, linewidths=1))
    if arcs:
        gap = np.full((2, 1), np.nan)
        ax.plot(*np.hstack([part for arc in arcs for part in (arc, gap)]), color=MUTED, lw=1.2)
        ax.plot(*np.transpose([arc[:, -1] for arc in arcs]), "v", color=MUTED, markersize=5)


def _copied(path: RefinementPath) -> str:
    copies = [_label(path.word[start:end], 17) for start, end, _ in copies_on(path)]
    return ", ".join(copies) or "nothing"


def marked_words(paths: Mapping[str, RefinementPath]) -> Picture:
    """Each named path's word, with a box round each copy and an arrow to it from its source.

    >>> import hiddenpaths as hp
    >>> marked_words({"best": hp.examples.extension().best_paths("0101")[0]})
    <Picture: Words with their copies boxed. best copies 01.>
    """
    if not paths:
        raise InputError("There are no words to mark.")
    words = [path.word for path in paths.values()]
    limits.DRAWN_NODES.check(symbols := sum(map(len, words)), f"Marking {symbols:,} symbols")
    widest = max(len(visible(symbol, 9)) for word in words for symbol in word)
    room = LETTERS_IN_A_LINE // (widest + (widest > 1))
    columns = min(room, max(map(len, words)))
    tops = np.cumsum([0, *(math.ceil(len(word) / columns) for word in words)]).tolist()
    names = [visible(name, 60).replace("␣", " ") for name in paths]
    width = min(WIDTH, 2 * WIDTH * columns / room) + 0.13 * max(map(len, names)) + 0.3
    with subplots(size=(width, 0.2 + 0.75 * tops[-1])) as (figure, ax):
        for path, top in zip(paths.values(), tops, strict=False):
            _mark(ax, path, columns, top)
        ax.set(xlim=(-0.2, columns + 0.2), ylim=(tops[-1] - 0.7, -0.8), xticks=[])
        ax.set_yticks(tops[:-1], names, color=MUTED)
        ax.tick_params(length=0, pad=10)
        ax.spines[:].set_visible(False)
    each = (f"{n} copies {_copied(p)}." for n, p in zip(names, paths.values(), strict=True))
    return Picture(figure, " ".join(["Words with their copies boxed.", *each]))


@backdrop
def _copy_axes(columns: int) -> Figure:
    with subplots(1, 2, (WIDTH, 3.0), width_ratios=[3, 2]) as (figure, (word, bars)):
        word.set(xlim=(-0.2, columns + 0.2), ylim=(0.9, -1.1), title="the best path's copies")
        word.set_axis_off()
        bars.set(xlim=(0, LONGEST_BAR), ylim=(BARS - 0.4, -0.6), yticks=[], xticks=[0, 1, 2])
        bars.set(title="over all the paths", xlabel="expected copies")
    return figure


def best_and_expected(path: RefinementPath, copies: Copies, columns: int) -> Picture:
    """One path's copies in a word of up to `columns` symbols, beside the most expected ones."""
    top = copies.top(BARS)

    def paint(word: Axes, bars: Axes) -> None:
        _mark(word, path, columns)
        bars.hlines(range(len(top)), 0, [count for _, count in top], ACCENT, linewidth=22)
        for place, (substring, count) in enumerate(top):
            bars.text(0.03, place, f"{_label(substring)}: {count:.2f}", va="center_baseline")

    expected = ", ".join(f"{_label(u)} {count:.2f}" for u, count in top) or "none"
    alt = f"The best path copies {_copied(path)}. Expected copies: {expected}."
    return Picture(_copy_axes(columns).frame(paint), alt)


@backdrop
def _score_axes(highest: int) -> Figure:
    with subplots(1, 2, (WIDTH, 3.6), width_ratios=[5, 2], sharey=True) as (figure, (ours, rest)):
        ours.set(xlim=(-0.02, 1.02), ylim=(-1, highest), xticks=[], title=" ")
        ours.set(xlabel="the substrings of our words, in alphabetical order", ylabel="score")
        rest.set(xlim=(0, 0.7), xticks=[0, 0.3, 0.6], xlabel="share of simulations")
        rest.set_title("simulations' top scores")
    return figure


def substring_scores(result: Surplus, adjusted: bool = True) -> Picture:
    """Every substring's score, beside the simulations' top scores. Those reported are crosses.

    Without `adjusted`, each substring is judged as though it were the only one tried.
    """
    substrings, scores = result.columns["substring"], result.columns["score"]
    places = np.argsort(np.argsort(substrings)) / max(1, len(scores) - 1)
    reported = result.columns["p" if adjusted else "p_alone"] <= result.level
    highest = max(10, math.ceil(scores[0]) + 1)
    counts, edges = np.histogram(result.highest, np.arange(-1, highest + 0.1, 0.5))
    title = f"{reported.sum():,} of {plural(len(scores), 'substring')} reported"

    def paint(ours: Axes, rest: Axes) -> None:
        ours.plot(places[~reported], scores[~reported], ".", color=MUTED, markersize=4)
        ours.plot(places[reported], scores[reported], "X", color=ALARM, markersize=9)
        side = "left" if places[0] < 0.5 else "right"
        name = ours.text(places[0], scores[0] + 0.4, _label(substrings[0]), ha=side, va="bottom")
        name.set_bbox({"color": PAPER, "pad": 1})  # the threshold may pass behind it
        shares = counts / counts.sum()
        rest.stairs(shares, edges, orientation="horizontal", fill=True, color=_SIMULATED)
        for ax in (ours, rest) if adjusted else ():
            ax.axhline(result.threshold, color=INK, linestyle="--", linewidth=1.5)
        ours.set_title(title)

    alt = f"{title}. The highest score is {scores[0]:.1f}, for {_label(substrings[0])}."
    return Picture(_score_axes(highest).frame(paint), alt)


def observed_and_simulated(result: Surplus) -> Picture:
    """For the highest scores: how many words hold the substring, against the simulations."""
    top = result.top(8)
    shown = "observed", "expected", "low", "high", "p"
    observed, expected, low, high, p = (result.columns[name][: len(top)] for name in shown)
    rows, found = np.arange(len(top)), p <= result.level
    with subplots(size=(WIDTH, 1.3 + 0.34 * len(top))) as (figure, ax):
        ax.hlines(rows, low, high, _SIMULATED, linewidth=12, label="95% of simulations")
        ax.plot(expected, rows, "|", color=INK, markersize=14, mew=2, label="their mean")
        ax.plot(observed[found], rows[found], "X", color=ALARM, ms=11, label="real: reported")
        ax.plot(observed[~found], rows[~found], "o", color=MUTED, label="real: not reported")
        ax.set_yticks(rows, [_label(finding.substring) for finding in top])
        ax.set(xlabel="words that contain the substring", ylim=(len(top) - 0.5, -0.5))
        ax.locator_params(axis="x", integer=True)
        ax.grid(axis="x")
        right = ax.secondary_yaxis("right")
        right.set_yticks(rows, [f"p = {value:.2f}" if value >= 0.01 else "p < 0.01" for value in p])
        right.tick_params(length=0)
        figure.legend(loc="outside upper center", ncols=4, columnspacing=1, handletextpad=0.6)
    names = ", ".join(_label(finding.substring) for finding in top[: found.sum()]) or "none"
    return Picture(figure, f"Real against simulated counts of substrings. Reported: {names}.")
