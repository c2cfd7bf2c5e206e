"""Pictures of learning a grammar: the 1977 paper's three assertions, and EM's climbs."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from hiddenpaths.arrays import Floats
from hiddenpaths.draw import Picture, backdrop, subplots
from hiddenpaths.draw.look import ACCENT, ALARM, ESTIMATORS, INK, MUTED, PAPER
from hiddenpaths.studies.climbing import BIASES, Climb

_EM, _TRUTH = ESTIMATORS["EM"], ESTIMATORS["truth"]
_LIKELIHOOD: dict[str, Any] = {"color": INK, "linestyle": "-"}
_BOUND: dict[str, Any] = {"color": _EM.colour, "linestyle": "--"}
_GUESS: dict[str, Any] = {"marker": "o", "ms": 12, "mfc": ACCENT, "mec": INK, "linestyle": "none"}
_TOP: dict[str, Any] = _EM.points | {"marker": "^", "ms": 12, "mec": PAPER}
_EARLIER: dict[str, Any] = {"marker": "o", "mfc": PAPER, "mec": MUTED, "linestyle": "none"}
_DASHES = "-.", "--", "-"
_Q = "q, the bent coin's probability of heads"


def count_hills(counts: Sequence[tuple[float, float]]) -> Picture:
    """Assertion 3: f₁ ln q + f₂ ln(1 − q) for each pair of counts, and its top."""
    q = np.linspace(0.01, 0.99, 99)
    with subplots(1, len(counts), size=(8.8, 3), sharey=True) as (figure, axes):
        for ax, (first, second) in zip(np.atleast_1d(axes), counts, strict=True):
            best = first / (first + second)
            top = first * np.log(best) + second * np.log(1 - best)
            ax.plot(q, first * np.log(q) + second * np.log(1 - q), **_LIKELIHOOD)
            ax.vlines(best, -8, top, MUTED, linewidth=1.2)
            ax.plot(best, top, **_TOP | {"color": ESTIMATORS["MLE"].colour})
            ax.set(xlim=(0, 1), ylim=(-8, 0), xlabel="q", title=f"f₁ = {first:g}, f₂ = {second:g}")
            ax.set_xticks([0, best, 1], ["0", f"{best:g}", "1"])
        figure.axes[0].set_ylabel("log-likelihood")
    return Picture(figure, "Each curve has one top, which stands at the relative frequency.")


def two_terms(log_likelihoods: Floats, terms: Floats, guess: float) -> Picture:
    """Assertion 1: the two terms of (11), and their sum on the log-likelihood."""
    with subplots(1, 3, size=(9.5, 3.4), sharex=True) as (figure, (first, second, total)):
        first.plot(BIASES, terms[0], **_BOUND)
        second.plot(BIASES, terms[1], color=ALARM, linestyle="-.")
        total.plot(BIASES, log_likelihoods, **_LIKELIHOOD, label="ln L")
        total.plot(BIASES[::3], terms.sum(axis=0)[::3], "o", mfc=PAPER, mec=INK, label="D + H")
        total.legend(loc="upper left", handlelength=1, borderaxespad=0)
        titles = "D: one hill", "H: lowest at the guess", "their sum is ln L"
        for ax, title in zip((first, second, total), titles, strict=True):
            ax.axvline(guess, color=MUTED, linewidth=1.2)
            ax.set(title=title, xlim=(0, 1))
            ax.set_xticks([0, guess, 1], ["0", f"guess, {guess:g}", "1"])
        figure.supxlabel(_Q, size="medium")
    alt = "A hill, a valley that is lowest at the guess, and their sum, which has two summits."
    return Picture(figure, alt)


@backdrop
def _landscape(log_likelihoods: tuple[float, ...]) -> Figure:
    with subplots(size=(9.5, 3.9)) as (figure, ax):
        ax.plot(BIASES, log_likelihoods, **_LIKELIHOOD, label="ln L")
        low, high = min(log_likelihoods), max(log_likelihoods)
        ax.set(xlim=(0, 1), ylim=(low - 1.5, high + 0.5), xlabel=_Q, ylabel="log-likelihood")
        marks = {"this guess": _GUESS, "its bound": _BOUND, "the bound's top": _TOP}
        for name, style in (
            marks | {"next guess": _EM.points, "earlier guesses": _EARLIER}
        ).items():
            ax.plot([], [], **style, label=name)
        figure.legend(loc="outside right center")
    return figure


def bound_step(log_likelihoods: Floats, climb: Climb) -> Picture:
    """Assertion 2: the last iteration of a climb, from a guess to the top of its bound."""
    (*_, now, then), (*_, here, there) = climb.guesses, climb.log_likelihoods

    def paint(ax: Axes) -> None:
        ax.plot(climb.guesses[:-2], climb.log_likelihoods[:-2], **_EARLIER)
        ax.plot(BIASES, climb.bound, **_BOUND)
        ax.plot([then, then], [climb.top, there], color=_EM.colour, linewidth=1.2)
        ax.plot(now, here, **_GUESS)
        ax.plot(then, climb.top, **_TOP)
        ax.plot(then, there, **_EM.points)

    alt = f"A bound touches the log-likelihood at q = {now:.2f}, and has its top at {then:.2f}."
    return Picture(_landscape(tuple(log_likelihoods)).frame(paint), alt)


def named_climbs(climbs: Mapping[str, Floats], truth: float) -> Picture:
    """The log-likelihood at each iteration from a few named starts, and that of the truth."""
    with subplots(size=(9, 3.4)) as (figure, ax):
        ax.axhline(truth, **_TRUTH.line, label="the true grammar")
        for (name, climb), dashes in zip(climbs.items(), cycle(_DASHES)):
            ax.plot(climb, dashes, color=_EM.colour, label=name)
        low = min(climb[1] for climb in climbs.values())  # a random guess itself is far lower
        margin = (truth - low) / 8
        ax.set(ylim=(low - margin, truth + margin), xlabel="iteration", ylabel="log-likelihood")
        figure.legend(loc="outside right center")
    return Picture(figure, f"The log-likelihood as EM runs, from each of: {', '.join(climbs)}.")


@backdrop
def _restart_axes(iterations: int, low: float, truth: float) -> Figure:
    with subplots(size=(9.5, 3.8)) as (figure, ax):
        ax.set(xlim=(0, iterations), ylim=(low, truth + (truth - low) / 7))
        ax.set(xlabel="iteration", ylabel="log-likelihood")
        true = ax.axhline(truth, **_TRUTH.line, label="the true grammar")
        best = Line2D([], [], **_EM.line, linewidth=4, label="best so far")
        others = Line2D([], [], color=MUTED, linewidth=1.2, label="the others")
        figure.legend(handles=[true, best, others], loc="outside right center")
    return figure


def restart_climbs(climbs: Floats, low: float, truth: float) -> Picture:
    """`climbs[start, iteration]` from `low` upwards, with the one that ends highest picked out."""
    best = climbs[:, -1].round(1).argmax()  # of those that share a summit, the first

    def paint(ax: Axes) -> None:
        lines = [np.column_stack((np.arange(len(climb)), climb)) for climb in climbs]
        ax.add_collection(LineCollection(lines, colors=MUTED, linewidths=1.2))
        ax.plot(climbs[best], **_EM.line, linewidth=4)

    alt = f"EM's climbs from {len(climbs)} random starts. The best ends at {climbs[best, -1]:.0f}."
    return Picture(_restart_axes(climbs.shape[1] - 1, low, truth).frame(paint), alt)
