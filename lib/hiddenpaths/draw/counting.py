"""Pictures of counting: the likelihood as a hill, and counts that are weighted well or badly."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from hiddenpaths.arrays import Floats
from hiddenpaths.draw import Picture, backdrop, subplots
from hiddenpaths.draw.look import ACCENT, ESTIMATORS, INK, MUTED, PAPER, Look, rule_looks
from hiddenpaths.patterns import Component, Substitution
from hiddenpaths.studies.likelihood import GRID, Surface

Rules = tuple[Substitution, ...]

DROPS = (1, 3, 10, 30)  # contours, in log-likelihood below the summit
SHADES = ("#5c6f82", "#8fa0b0", "#c2ccd6", "#e8ecf0")
TRUTH: dict[str, Any] = {"marker": "*", "ms": 17, "mfc": INK, "mec": PAPER, "linestyle": "none"}
_GUESS: dict[str, Any] = {"marker": "o", "ms": 13, "mfc": ACCENT, "mec": INK, "linestyle": "none"}
_RIM: dict[str, Any] = {"mec": PAPER, "ms": 11}


def two_rule_axes(ax: Axes, rules: Rules) -> None:
    """Square axes for the probabilities of the first two rules."""
    ax.set(xlim=(0, 0.5), ylim=(0, 0.5), xlabel=f"μ({rules[0]})", ylabel=f"μ({rules[1]})")
    ax.set(xticks=np.arange(6) / 10, yticks=np.arange(6) / 10, aspect="equal")


def _key(figure: Figure, marks: dict[str, dict[str, Any]]) -> None:
    handles = [Line2D([], [], label=name, **style) for name, style in marks.items()]
    bands = [
        Patch(color=shade, label=f"within {drop} of the top")
        for drop, shade in zip(DROPS, SHADES, strict=True)
    ]
    figure.legend(handles=[*handles, *bands], loc="outside right center")


def _paint_hill(ax: Axes, surface: Surface, truth: Component, look: Look) -> None:
    ax.contourf(GRID, GRID, -surface.heights, [-np.inf, *DROPS], colors=SHADES)
    ax.plot(*truth.weights[:2], **TRUTH)
    ax.plot(*surface.summit.weights[:2], **look.points, **_RIM)


@backdrop
def _hill_axes(rules: Rules) -> Figure:
    with subplots(size=(7.5, 3.9)) as (figure, ax):
        two_rule_axes(ax, rules)
        ax.set_title("log-likelihood of the paths")
        summit = ESTIMATORS["MLE"].points | _RIM
        _key(figure, {"your guess": _GUESS, "relative frequency": summit, "truth": TRUTH})
    return figure


def hill(surface: Surface, truth: Component, guess: Floats) -> Picture:
    """The likelihood of visible paths as a contour map, with a guess at μ marked on it."""

    def paint(ax: Axes) -> None:
        _paint_hill(ax, surface, truth, ESTIMATORS["MLE"])
        ax.plot(*guess[:2], **_GUESS, clip_on=False)

    alt = (
        "Contours of the log-likelihood over two rules: one hill, topped by the relative frequency."
    )
    return Picture(_hill_axes(truth.system.rules).frame(paint), alt)


def two_hills(seen: Surface, hidden: Surface, truth: Component, climb: Floats) -> Picture:
    """The likelihood with the paths seen and hidden. `climb[iteration, rule]` is EM's way up."""
    with subplots(1, 2, size=(10.4, 3.7)) as (figure, (left, right)):
        _paint_hill(left, seen, truth, ESTIMATORS["MLE"])
        _paint_hill(right, hidden, truth, ESTIMATORS["EM"])
        steps = ESTIMATORS["EM"].line | {"marker": "s", "ms": 6, "mec": PAPER, "lw": 1.5}
        right.plot(*climb.T[:2], **steps)
        right.annotate("start", climb[0, :2], (8, 0), textcoords="offset points", va="center")
        for ax, title in ((left, "paths seen"), (right, "words only")):
            two_rule_axes(ax, truth.system.rules)
            ax.set_title(title)
        summit = ESTIMATORS["MLE"].points | _RIM
        _key(figure, {"relative frequency": summit, "EM's steps": steps, "truth": TRUTH})
    alt = "Two contour maps. With the paths hidden the hill is a slanting ridge, which EM climbs."
    return Picture(figure, alt)


@backdrop
def _reweighting_axes(truth: Component, real_shares: tuple[float, ...]) -> Figure:
    groups, rules = len(real_shares), truth.system.rules
    with subplots(1, 2, size=(9, 3.9)) as (figure, (left, right)):
        left.set(xlim=(-0.6, groups - 0.4), ylim=(0, 1.05), title="which words supply the counts")
        left.set(xlabel="length of the word", ylabel="share of the counts")
        left.set_xticks(range(groups), [*map(str, range(1, groups)), f"{groups}+"])
        right.set(xlim=(-0.6, len(rules) - 0.4), ylim=(0, 1.05), title=" ")
        right.set(xlabel="rule θ", ylabel="μ(θ)")
        right.set_xticks(range(len(rules)), map(str, rules))
        # Inside the axes, the key's own dotted line would pass for one of the marks.
        mark = Line2D([], [], label="where the bar ought to be", **ESTIMATORS["truth"].line)
        figure.legend(handles=[mark], loc="outside upper center")
    return figure


def paint_marks(ax: Axes, heights: Floats) -> None:
    """A dotted line across each bar, at the height that it ought to have."""
    places = np.arange(len(heights))
    ax.hlines(heights, places - 0.47, places + 0.47, **ESTIMATORS["truth"].line, zorder=3)


def paint_rule_bars(ax: Axes, mu: Floats, truth: Component) -> None:
    """A bar for each rule's estimate, marked with its true probability."""
    for place, look in enumerate(rule_looks(truth.system.rules)):
        ax.bar(place, mu[place], 0.7, **look.bar)
    paint_marks(ax, truth.weights)


def weighted_counts(
    truth: Component, mu: Floats, shares: Floats, real_shares: Floats, title: str
) -> Picture:
    """Beside an estimate `mu`, the share of the next counts that words of each length supply."""

    def paint(left: Axes, right: Axes) -> None:
        left.bar(range(len(shares)), shares, 0.7, facecolor=SHADES[2], edgecolor=MUTED)
        paint_marks(left, real_shares)
        paint_rule_bars(right, mu, truth)
        right.set_title(title)

    alt = f"{title}. Words of one character supply {shares[0]:.0%} of the next counts."
    return Picture(_reweighting_axes(truth, tuple(real_shares)).frame(paint), alt)
