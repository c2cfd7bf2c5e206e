"""Several models' scores on the same held-out words."""

import math

import numpy as np

from hiddenpaths.draw import Picture, subplots
from hiddenpaths.draw.look import ESTIMATORS, FAINT, INK, MUTED, PAPER, visible
from hiddenpaths.studies.comparison import Comparison


def scoreboard(comparison: Comparison, title: str = "", blind: float | None = None) -> Picture:
    """Each model's bits per symbol, on its training words and on the held-out ones.

    A whisker reaches two standard errors of the model's gap to the best. Where it crosses the
    dotted line, the held-out words do not tell the two apart. `blind` marks the cost of guessing.
    """
    scores, best, colour = comparison.scores, comparison.best, ESTIMATORS["EM"].colour
    rows = np.arange(len(scores))
    with subplots(size=(9, 1.7 + 0.42 * len(scores))) as (figure, ax):
        trained, tested = [s.training for s in scores], [s.held_out for s in scores]
        ax.plot(trained, rows, "o", color=MUTED, mfc=PAPER, ms=15, mew=1.5, label="training")
        ax.plot(tested, rows, "s", color=colour, ms=7, label="held out")
        ax.plot([], [], color=colour, linewidth=2, label="± 2 standard errors")
        for row, score in enumerate(scores):
            if math.isinf(score.held_out):
                place = {"transform": ax.get_yaxis_transform(), "ha": "center", "va": "center"}
                ax.text(0.5, row, "cannot make every word", backgroundcolor=PAPER, **place)
            elif (error := comparison.behind(score.name)[1]) < math.inf:
                ax.hlines(row, score.held_out - 2 * error, score.held_out + 2 * error, colour)
        if best.held_out < math.inf:
            ax.axvline(
                best.held_out, color=INK, linestyle=":", linewidth=1.5, zorder=1, label="best"
            )
        if blind is not None:
            ax.axvline(blind, color=MUTED, linewidth=1, zorder=1, label="guessing")
        ax.set_yticks(rows, [visible(s.name, 34).replace("␣", " ") for s in scores])
        numbers = ax.secondary_yaxis("right")
        numbers.set_yticks(rows, [f"{x:.2f}".replace("inf", "∞") for x in tested])
        numbers.set_ylabel("held out")
        ax.set(ylim=(len(scores) - 0.5, -0.5), xlabel="bits per symbol (fewer is better)")
        ax.set_title(title)
        ax.grid(axis="y", color=FAINT)
        figure.legend(loc="outside lower center", ncols=5, handlelength=1.4, columnspacing=1.2)
    listed = "; ".join(f"{score.name}, {score.held_out:.2f}" for score in scores)
    return Picture(figure, f"Held-out bits per symbol: {listed}.")
