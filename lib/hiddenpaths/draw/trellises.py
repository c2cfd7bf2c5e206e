"""Pictures of filtering and smoothing: one column at a time, and along a whole word."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np
from IPython.display import HTML
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from hiddenpaths import display
from hiddenpaths.draw import Picture, backdrop, subplots
from hiddenpaths.draw.grammars import TrellisGraph, share
from hiddenpaths.draw.look import ACCENT, FAINT, INK, MUTED, PAPER, state_look, subscript, visible
from hiddenpaths.grammars import Grammar
from hiddenpaths.studies.sweeps import Hindsight, Sweeps
from hiddenpaths.words import Symbol

_FILTERED: dict[str, Any] = {"color": MUTED, "linestyle": (0, (2, 1)), "linewidth": 2}
_SMOOTHED: dict[str, Any] = {"color": INK, "linestyle": "-"}
_STRIPS = "what was made", "real states", "best path", "likeliest states"


def number_table(
    header: Iterable[object], rows: Mapping[str, ArrayLike], decimals: int = 3
) -> HTML:
    """A named row of numbers for each entry of `rows`, under the headings."""
    body = [[name, *(share(x, decimals) for x in np.ravel(row))] for name, row in rows.items()]
    return HTML(display.table(["", *header], body))  # type: ignore[no-untyped-call]


def sweep_step(grammar: Grammar, sweeps: Sweeps, step: int) -> tuple[Picture, str]:
    """The trellis after so many steps, and the last step's arithmetic in words.

    Steps 1 to n filter forward, step n + 1 turns round, and the next n smooth back.
    """
    n, states = len(sweeps.word), range(len(grammar.states))
    forward = step <= n
    column = step if forward else 2 * n + 1 - step  # the one just worked out
    graph = TrellisGraph(sweeps.word, [states] * (n + 1), (2.45, 1.5))
    for i, s in graph.places:
        so_far = share(sweeps.filtered[i, s], 3) if i <= step else "…"
        in_all = share(sweeps.smoothed[i, s], 3) if not forward and i >= column else "…"
        lines = [visible(grammar.states[s], 9), f"φ {so_far}", f"g {in_all}"]
        now = {"color": INK, "penwidth": 3.5} if i == column else {}
        graph.add_state(i, s, lines, state_look(s), width=0.95, **now)
    for i, s, t in product(range(1, n + 1), states, states):
        done_back = not forward and i > column
        weight = (sweeps.b if done_back else sweeps.flows)[i - 1, s, t]
        active = i == (column if forward else column + 1)
        if i > step:
            graph.add_rule(i, s, t, sweeps.rules[i - 1, s, t], color=FAINT)
        else:
            text = {"fillcolor": ACCENT} if active else {"fontcolor": INK if done_back else MUTED}
            graph.add_rule(i, s, t, weight, color=INK if active else MUTED)
            graph.label_rule(i, s, t, "b " * done_back + share(weight, 3), **text)
    alt = f"The trellis of {sweeps.word}, {'filtered' if forward else 'smoothed back'} to column "
    names = list(map(str, grammar.states))
    working = (_forward_sums if forward else _backward_sums)(sweeps, column, names)
    return Picture(graph, f"{alt}{column}."), working


def _forward_sums(sweeps: Sweeps, i: int, names: list[str]) -> str:
    if i == 0:
        return "Nothing has been seen yet, so φ₀ is the start.\n\n"
    before, rules, flows = sweeps.filtered[i - 1], sweeps.rules[i - 1], sweeps.flows[i - 1]
    lines = [
        f"Forward over {sweeps.word[i - 1]}. The flows, φ × rule, total {share(flows.sum(), 3)}."
    ]
    for t, name in enumerate(names):
        terms = " + ".join(
            f"{share(phi, 3)} × {rule:g}" for phi, rule in zip(before, rules[:, t], strict=True)
        )
        result = f"{share(flows.sum(), 3)} = {share(sweeps.filtered[i, t], 3)}"
        lines.append(f"φ{subscript(i)}({name}) = ({terms}) / {result}")
    return "\n".join(lines)


def _backward_sums(sweeps: Sweeps, i: int, names: list[str]) -> str:
    if i == len(sweeps.word):
        return "Turn round. The last column has seen everything, so its g is its φ.\n\n"
    flows, totals = sweeps.flows[i], sweeps.flows[i].sum(axis=0)
    lines = [f"Back over {sweeps.word[i]}. Each b is its head's g × its flow / all the flow in."]
    for s, name in enumerate(names):
        parts = np.column_stack((sweeps.smoothed[i + 1], flows[s], totals))
        terms = " + ".join("{} × {} / {}".format(*(share(x, 3) for x in row)) for row in parts)
        lines.append(f"g{subscript(i)}({name}) = {terms} = {share(sweeps.smoothed[i, s], 3)}")
    return "\n".join(lines)


@backdrop
def _hindsight_axes(states: tuple[Symbol, ...], n: int) -> Figure:
    with subplots(2, size=(10, 4.2), sharex=True, height_ratios=[1.15, 1]) as (figure, (top, low)):
        top.set(xlim=(-0.5, n + 0.5), ylim=(-0.03, 1.03), ylabel=f"Pr({states[1]})")
        top.set_yticks([0, 0.5, 1])
        top.grid(axis="y")
        low.set(ylim=(len(_STRIPS) - 0.5, -0.5), xlabel="position i")
        low.set_yticks(range(len(_STRIPS)), _STRIPS)
        curves = {"filtered, φ": _FILTERED, "smoothed, g": _SMOOTHED}
        key: list[Line2D | Patch] = [
            Line2D([], [], label=name, **style) for name, style in curves.items()
        ]
        key += [
            Patch(color=shade, label=str(s)) for s, shade in zip(states, _shades(), strict=True)
        ]
        figure.legend(handles=key, loc="outside upper center", ncols=4)
    return figure


def _shades() -> list[str]:
    """One pale and one strong, so that they differ without colour too."""
    return [state_look(0).tint(0.3), state_look(1).colour]


def hindsight_plot(grammar: Grammar, view: Hindsight) -> Picture:
    """Filtered and smoothed probabilities of a two-state grammar, above three paths."""
    n, seen = len(view.truth.word), len(view.filtered) - 1
    strips = np.full((3, n + 1), np.nan)
    strips[0] = view.truth.indices
    strips[1:, : seen + 1] = view.best_path, view.likeliest_states
    first = np.array([symbol == grammar.symbols[0] for symbol in view.truth.word[:seen]], bool)

    def paint(top: Axes, low: Axes) -> None:
        top.plot(view.filtered, **_FILTERED)
        top.plot(view.smoothed, **_SMOOTHED)
        for marker, made in (("o", first), ("x", ~first)):
            between = np.flatnonzero(made) + 0.5
            low.plot(between, 0 * between, marker, color=INK, mfc="none", mew=1.8)
        edges = np.arange(n + 2) - 0.5, np.arange(4) + 0.5
        low.pcolormesh(*edges, strips, cmap=ListedColormap(_shades()), vmin=0, vmax=1)
        low.hlines([1.5, 2.5], -0.5, n + 0.5, color=PAPER, zorder=3)

    alt = f"Two curves after {seen} of {n} symbols, above strips of real and guessed states."
    return Picture(_hindsight_axes(grammar.states, n).frame(paint), alt)
