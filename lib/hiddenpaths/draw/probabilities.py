"""What a component makes: its short words, and the tail of its long ones."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hiddenpaths.arrays import Floats
from hiddenpaths.draw.look import INK, MUTED, state_look
from hiddenpaths.draw.picture import Picture
from hiddenpaths.draw.plot import backdrop, subplots

_BAR = state_look(1).tint(0.7)
_EXACT = {"color": INK, "marker": "_", "markersize": 26, "markeredgewidth": 3, "linestyle": "none"}
_SHARED, _FRESH = state_look(0).line, state_look(1).line
_COIN = {"color": MUTED, "linestyle": ":"}


@backdrop
def _word_axes(words: tuple[str, ...]) -> Figure:
    with subplots(size=(9.6, 3.4)) as (figure, ax):
        # On a square-root scale rare words can be seen, and chance errors are of one size.
        ax.set_yscale("function", functions=(lambda p: np.abs(p) ** 0.5, np.square))
        ax.set(xlim=(-0.6, len(words) - 0.4), ylim=(0, 1.02), xlabel="word w")
        ax.set_ylabel("probability (√ scale)")
        ax.set_xticks(range(len(words)), words)
        ticks = [0, 0.01, 0.05, 0.2, 0.4, 0.7, 1]
        ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.grid(axis="y")
        ax.plot([], [], label="Pr(w), exact", **_EXACT)
        ax.bar([0], [0], label="share of the sample", color=_BAR)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
    return figure


def exact_and_sampled(words: Sequence[str], exact: Floats, sampled: Floats) -> Picture:
    """A bar for each word's share of a sample, and a mark at its probability."""
    places = np.arange(len(words))

    def paint(ax: Axes) -> None:
        ax.vlines(places, 0, sampled, color=_BAR, linewidth=22)
        ax.plot(places, exact, **_EXACT)  # type: ignore[arg-type]

    gap = np.abs(exact - sampled).max()
    alt = f"The largest gap between a word's share of the sample and Pr(w) is {gap:.3f}."
    return Picture(_word_axes(tuple(words)).frame(paint), alt)


@backdrop
def _tail_axes(longest: int) -> Figure:
    with subplots(size=(9.6, 3.6)) as (figure, ax):
        ax.set(xscale="log", yscale="log", xlim=(1, longest), ylim=(1e-4, 1.2))
        ax.set(xlabel="length n", ylabel="chance of more than n")
        ax.grid()
        for label, look in (("fresh", _FRESH), ("shared", _SHARED), ("coin", _COIN)):
            ax.plot([], [], label=label, **look)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def tails(shared: Floats, fresh: Floats) -> Picture:
    """The chance of exceeding each length under both readings, beside that of a run of heads."""
    lengths = np.arange(1, len(shared) + 1)

    def paint(ax: Axes) -> None:
        for chances, look in ((shared[0] ** lengths, _COIN), (shared, _SHARED), (fresh, _FRESH)):
            ax.plot(lengths, np.maximum(chances, 1e-6), **look)

    alt = (
        f"The chance of over {len(shared)} characters is {shared[-1]:.4f} under the shared "
        f"reading and {fresh[-1]:.4f} under the fresh one."
    )
    return Picture(_tail_axes(len(shared)).frame(paint), alt)
