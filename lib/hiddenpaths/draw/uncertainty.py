"""Pictures of doubt: posteriors, the traces of chains, intervals, and errors that fall."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from hiddenpaths.arrays import Floats
from hiddenpaths.draw import Picture, backdrop, subplots
from hiddenpaths.draw.counting import TRUTH, Rules
from hiddenpaths.draw.look import ESTIMATORS, INK, MUTED, Look, rule_looks, state_look
from hiddenpaths.patterns import Component
from hiddenpaths.studies.uncertainty import PROBABILITIES, Marginals

CURVE_HEIGHT = 0.8  # of the distance between two rules
CLOUD_SIDE, CLOUD_LEFT_EDGES = 0.5, (0, 0.1)  # one scale for both, so their sizes compare
_CROSS_HAIRS: dict[str, Any] = ESTIMATORS["truth"].line | {"linewidth": 1.2}


def _look_of(name: str) -> Look:
    """The look of the estimator that is named in `name`, as in "weighted MLE"."""
    return next(look for estimator, look in ESTIMATORS.items() if estimator in name)


@backdrop
def _belief_axes(rules: Rules) -> Figure:
    with subplots(size=(9, 3.9)) as (figure, ax):
        ax.set(xlim=(0, 1), ylim=(len(rules) - 0.85, -1), xlabel="μ(θ)", ylabel="rule θ")
        ax.set_yticks(range(len(rules)), map(str, rules))
        handles = [
            Line2D([], [], color=MUTED, linestyle="--", linewidth=1.5, label="prior"),
            Patch(facecolor="#cccccc", edgecolor=MUTED, label="posterior"),
            Line2D([], [], color=INK, linewidth=5, label="95% interval"),
            Line2D([], [], label="truth", **TRUTH),
        ]
        figure.legend(handles=handles, loc="outside upper center", ncols=len(handles))
    return figure


def beliefs(prior: Marginals, posterior: Marginals, truth: Component) -> Picture:
    """Each rule's prior and posterior, with its credible interval and its true probability."""
    rows = np.arange(len(truth.mu))

    def paint(ax: Axes) -> None:
        for row, look in enumerate(rule_looks(truth.system.rules)):
            top = row - CURVE_HEIGHT * posterior.curves[row]
            ax.fill_between(PROBABILITIES, row, top, fc=look.tint(0.45), ec=look.colour)
        ax.plot(PROBABILITIES, rows - CURVE_HEIGHT * prior.curves.T, "--", color=MUTED, lw=1.5)
        ax.hlines(rows, posterior.low, posterior.high, INK, linewidth=5)
        ax.plot(truth.weights, rows - 0.2, **TRUTH)

    alt = "For each rule, a curve for the prior and a hump for the posterior, over an interval."
    return Picture(_belief_axes(truth.system.rules).frame(paint), alt)


@backdrop
def _cloud_axes(rules: Rules) -> Figure:
    panels = zip((0, 2), ("structure", "character"), CLOUD_LEFT_EDGES, strict=True)
    with subplots(1, 2, size=(9.5, 4)) as (figure, axes):
        for ax, (first, title, left) in zip(axes, panels, strict=True):
            ax.set(xlim=(left, left + CLOUD_SIDE), ylim=(0, CLOUD_SIDE))
            ax.set(xlabel=f"μ({rules[first]})", ylabel=f"μ({rules[first + 1]})")
            ax.set(title=f"{title} rules", aspect="equal")
        handles = [
            Line2D([], [], label="a draw", **ESTIMATORS["Gibbs"].points),
            Line2D([], [], label="truth", **_CROSS_HAIRS),
        ]
        figure.legend(handles=handles, loc="outside right center")
    return figure


def clouds(draws: Floats, truth: Component) -> Picture:
    """`draws[draw, rule]` of Extension: its structure rules together, and its character rules."""

    def paint(*axes: Axes) -> None:
        for ax, pair in zip(axes, (slice(0, 2), slice(2, 4)), strict=True):
            ax.plot(*draws.T[pair], **ESTIMATORS["Gibbs"].points, ms=3, mew=0, alpha=0.6)
            across, up = truth.weights[pair]  # cross-hairs, since a star would hide a small cloud
            ax.plot([0, 1, np.nan, across, across], [up, up, np.nan, 0, 1], **_CROSS_HAIRS)

    alt = "Two clouds of posterior draws, one for the structure rules and one for the characters."
    return Picture(_cloud_axes(truth.system.rules).frame(paint), alt)


def trace_plots(traces: Mapping[str, ArrayLike], label: str = "probability") -> Picture:
    """A panel for each named array [chain, round], with a line for each chain."""
    with subplots(1, len(traces), size=(8.8, 3.4), sharey=True, squeeze=False) as (figure, (axes,)):
        for ax, (title, chains) in zip(axes, traces.items(), strict=True):
            for number, chain in enumerate(np.asarray(chains)):
                look = state_look(number)
                style = {"color": look.colour, "marker": look.marker, "markevery": len(chain)}
                ax.plot(chain, linewidth=1.2, **style)
            ax.set(title=title, xlabel="round")
        axes[0].set(ylabel=label, ylim=(0, None))
    return Picture(figure, f"Each chain's draws, round by round: {'; '.join(traces)}.")


def interval_stacks(intervals: Mapping[str, ArrayLike], truth: Component, rule: int) -> Picture:
    """For each named method, its intervals [sample, end, rule] for one rule, against the truth."""
    true, scores = truth.weights[rule], []
    with subplots(1, len(intervals), size=(9.5, 4.6), sharex=True, sharey=True) as (figure, axes):
        for ax, (name, ends) in zip(np.atleast_1d(axes), intervals.items(), strict=True):
            low, high = np.asarray(ends)[:, :, rule].T
            rows, missed = np.arange(1, len(low) + 1), (true < low) | (high < true)
            ax.hlines(rows, low, high, _look_of(name).colour, linewidth=3)
            ax.plot((low + high)[missed] / 2, rows[missed], "x", color=INK, ms=6, mew=1.5)
            ax.axvline(true, **ESTIMATORS["truth"].line)
            scores.append(f"{name}\n{np.sum(~missed)} of {len(low)} hold the truth")
            ax.set(title=scores[-1], xlabel=f"μ({truth.system.rules[rule]})", yticks=[1, len(low)])
        figure.axes[0].set(ylabel="sample", xlim=(0, None))
    return Picture(figure, "Intervals. " + ". ".join(scores).replace("\n", ": ") + ".")


def error_curves(sizes: Sequence[int], panels: Mapping[str, Mapping[str, Floats]]) -> Picture:
    """In each named panel, each estimator's error against the number of words, on log axes."""
    with subplots(1, len(panels), size=(9.5, 4), sharey=True, squeeze=False) as (figure, (axes,)):
        for ax, (title, curves) in zip(axes, panels.items(), strict=True):
            for name, errors in curves.items():
                look = _look_of(name)
                ax.loglog(sizes, errors, marker=look.marker, label=name, **look.line)
            ax.set(title=title, xlabel="words in the sample")
            ax.grid()
        axes[0].set(ylabel="error", yticks=[0.01, 0.03, 0.1, 0.3])
        figure.legend(handles=axes[0].lines, loc="outside upper center", ncols=len(curves))
    return Picture(figure, "Each estimator's error against the number of words, on log axes.")
