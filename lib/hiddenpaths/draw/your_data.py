"""Chapter 12: a first look at some words, and at any one model."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator
from numpy.typing import NDArray

from hiddenpaths.display import plural
from hiddenpaths.draw import Picture, subplots
from hiddenpaths.draw.grammars import automaton, trellis
from hiddenpaths.draw.labels import as_typed
from hiddenpaths.draw.look import MUTED, rule_looks, visible
from hiddenpaths.draw.plot import backdrop
from hiddenpaths.draw.trees import refinement_tree
from hiddenpaths.grammars import Grammar
from hiddenpaths.model import Model
from hiddenpaths.patterns import Component
from hiddenpaths.studies.your_data import symbol_counts
from hiddenpaths.words import Word, Words, as_corpus

SHOWN_SYMBOLS, SHOWN_RULES, LENGTH_BINS = 27, 10, 30


def profile(words: Words) -> Picture:
    """How long the words are, and how often each symbol occurs.

    >>> profile(["0011", "01"])
    <Picture: The lengths of 2 words, and the counts of their 2 symbols.>
    """
    corpus = as_corpus(words)
    counts = symbol_counts(corpus)
    widest = max((len(visible(symbol, 5)) for symbol in counts), default=1)
    shown = dict(list(counts.items())[: SHOWN_SYMBOLS // widest])
    low, high = int(corpus.lengths.min()), int(corpus.lengths.max())
    step = math.ceil((high - low + 1) / LENGTH_BINS)
    bins = np.arange(low, high + step + 1, step) - 0.5
    words_of_length = np.histogram(corpus.lengths, bins, weights=corpus.times)[0]
    hidden = len(counts) - len(shown)

    def paint(left: Axes, right: Axes) -> None:
        _bars(left, bins, words_of_length, 0.95)
        _bars(right, np.arange(len(shown) + 1) - 0.5, np.array([*shown.values()]), 0.8)
        right.set_xticks(range(len(shown)), [visible(symbol, 5) for symbol in shown])
        right.set_xlabel("symbol" + f" ({hidden:,} rarer not shown)" * bool(hidden))

    return Picture(
        _profile_axes().frame(paint),
        f"The lengths of {plural(len(corpus), 'word')}, "
        f"and the counts of their {plural(len(counts), 'symbol')}.",
    )


@backdrop
def _profile_axes() -> Figure:
    with subplots(1, 2, size=(9, 2.6), width_ratios=[1, 2]) as (figure, (left, right)):
        left.set(xlabel="length", ylabel="words", ylim=(0, 8e8))  # room for the widest label
        right.set(xlabel="symbol", ylabel="uses", ylim=(0, 8e8))
        for axis in left.xaxis, left.yaxis, right.yaxis:
            axis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        for ax in left, right:
            ax.yaxis.set_major_formatter(EngFormatter(sep=""))
            ax.xaxis.set_animated(True)
            ax.yaxis.set_animated(True)
    return figure


def _bars(ax: Axes, edges: NDArray[Any], heights: NDArray[Any], fill: float) -> None:
    """A bar between each pair of edges, all as one artist, and axes that just hold them."""
    width = edges[1] - edges[0] if len(heights) else 1
    sides = np.add.outer(edges[:-1] + width / 2, [-fill * width / 2, fill * width / 2]).ravel()
    if len(heights):
        ax.stairs(np.insert(heights, range(1, len(heights)), 0), sides, fill=True, color=MUTED)
    ax.set_xlim(edges[0] - width / 4, edges[-1] + width / 4)
    ax.set_ylim(0, 1.05 * heights.max(initial=1))


def model_picture(model: Model[Any]) -> Picture:
    """A grammar's automaton, or a bar for each of a component's likeliest rules."""
    if isinstance(model, Grammar):
        return automaton(model)
    assert isinstance(model, Component)
    rules, looks = model.system.rules, rule_looks(model.system.rules)
    shown = sorted(np.argsort(-model.weights.round(9), kind="stable")[:SHOWN_RULES].tolist())

    def paint(ax: Axes) -> None:
        for row, rule in enumerate(shown):
            bar = ax.barh(row, model.weights[rule], **looks[rule].bar)
            ax.bar_label(bar, fmt="%.3f", padding=5)

    axes = _rule_axes(tuple(as_typed(rules[rule]) for rule in shown), len(rules) - len(shown))
    return Picture(axes.frame(paint), f"The probabilities of {plural(len(shown), 'rule')}.")


@backdrop
def _rule_axes(rules: tuple[str, ...], hidden: int) -> Figure:
    with subplots(size=(9, 1.2 + 0.33 * len(rules))) as (figure, ax):
        ax.set_yticks(range(len(rules)), rules)
        ax.set(xlim=(0, 1.09), ylim=(len(rules) - 0.4, -0.6))
        ax.set_xlabel("μ" + f" ({hidden:,} rarer rules not shown)" * bool(hidden))
    return figure


def word_picture(model: Model[Any], word: Word) -> Picture:
    """A word's trellis with its best path, or its tree."""
    if isinstance(model, Grammar):
        return trellis(model, word, model.decode([word])[0], posterior=True)
    assert isinstance(model, Component)
    return refinement_tree(model, word)
