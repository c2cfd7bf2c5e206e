"""The race between Passing and its rivals, and where they finish over many samples."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon
from PIL import Image

from hiddenpaths import examples
from hiddenpaths.arrays import Floats
from hiddenpaths.draw.look import ALARM, ESTIMATORS, FAINT, INK, MUTED, PAPER, Look, estimator_looks
from hiddenpaths.draw.picture import Picture
from hiddenpaths.draw.plot import Frame, backdrop, subplots
from hiddenpaths.studies.race import STEPS, Course, Race
from hiddenpaths.studies.table1 import Spread

# Most happens in the first few steps, so steps are spread from 0 to 1 on a logarithmic scale.
_PLACES = np.log1p(np.arange(STEPS + 1)) / np.log1p(STEPS)
_TICKS = (1, 5, STEPS)
# The rules share one pair of axes, side by side, so that one line draws an estimator in all four.
_STRIDE = 1.3
_TRUTH: dict[str, Any] = ESTIMATORS["truth"].line | {"linewidth": 2}
_KEPT: dict[str, Any] = {"color": MUTED, "linewidth": 1.2}
_BAND: dict[str, Any] = {"facecolor": ESTIMATORS["Passing"].tint(0.35), "linewidth": 0}


def race_picture(race: Race, step: int = STEPS) -> Picture:
    """Each rule's estimate against the truth, the log-likelihood and the error, up to `step`."""
    *names, last = race.lanes
    shown = "each rule's estimate, the log-likelihood and the error, by step"
    alt = f"{', '.join(names)} and {last}: {shown}. {race.summary(step)}"
    return Picture(_race_frame(race, step), alt)


def save_race_animation(path: str | Path, race: Race | None = None) -> None:
    """Save a race as a GIF: by default the paper's Extension experiment, as the widget opens."""
    race = race or Course(examples.extension()).race()
    frames = [_race_frame(race, step).pixels() for step in [STEPS, *range(STEPS)]]
    palette = frames[0].quantize(64)  # the finish comes first, for viewers that show one frame
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses = [2000] + [max(40, 600 // (1 + step)) for step in range(STEPS)]  # an even pace
    first.save(path, "gif", save_all=True, append_images=rest, duration=pauses, loop=0)


@backdrop
def _track(rules: tuple[str, ...], estimators: tuple[str, ...]) -> Figure:
    ratios = [0.7 * len(rules), 1, 1]
    with subplots(1, 3, (11, 3.7), width_ratios=ratios) as (figure, (shares, fit, errors)):
        starts = _STRIDE * np.arange(len(rules))
        _step_axis(shares, len(rules))
        shares.set(ylim=(0, 1), ylabel="estimate of μ")
        for start, rule in zip(starts, rules, strict=True):
            shares.axvspan(start, start + 1, color="#f5f5f5", linewidth=0, zorder=0)
            shares.text(start + 0.5, 1.03, rule, ha="center")

        fit.set_yscale("symlog", linthresh=0.1, linscale=0.8)
        fit.set(title="log-likelihood", ylabel="lead over the truth", ylim=(-4, 0.3))
        fit.set_yticks([0.1, 0, -0.1, -1], ["+0.1", "0", "−0.1", "−1"])
        fit.set_yticks([], minor=True)
        fit.axhline(0, **_TRUTH)
        errors.set(title="error", ylabel="root mean square", ylim=(0, 0.3))
        errors.set_yticks([0, 0.1, 0.2, 0.3])
        for ax in (fit, errors):
            _step_axis(ax, 1)

        keys: list[Artist] = [Line2D([], [], label="truth", **_TRUTH)]
        for name, look in estimator_looks(estimators).items():
            keys.append(Line2D([], [], label=name, marker=look.marker, **look.line))
        keys.append(Patch(label="Passing's swing within a pass", **_BAND))
        figure.legend(handles=keys, loc="outside upper center", ncols=6, handlelength=2.6)
    return figure


def _step_axis(ax: Axes, stretches: int) -> None:
    ticks = [
        (_STRIDE * each + _PLACES[step], str(step)) for each in range(stretches) for step in _TICKS
    ]
    ax.set_xticks([place for place, _ in ticks], [label for _, label in ticks])
    ax.set(xlim=(-0.05, ticks[-1][0] + 0.1), xlabel="step")


def _race_frame(race: Race, step: int) -> Frame:
    course, so_far = race.course, slice(step + 1)

    def paint(shares: Axes, fit: Axes, errors: Axes) -> None:
        _swing(shares, race.lowest[so_far], race.highest[so_far])
        _levels(shares, course.truth.weights, _TRUTH)
        if course.is_biased:
            _levels(shares, course.seen.weights, _KEPT)
            _remark(errors, "from the kept\nwords (grey)", MUTED)
        # Last first, so that EM's solid line lies under the broken ones.
        lowest_first = list(reversed(estimator_looks(race.lanes).items()))
        if race.oscillates:  # Passing's zigzag would hide the others
            lowest_first.insert(0, lowest_first.pop())
        for name, look in lowest_first:
            lane = race.lanes[name]
            _curves(shares, lane.estimates[so_far], look)
            _curves(fit, lane.lead[so_far, None], look)
            _curves(errors, lane.errors[so_far, None], look)
        if race.diverges or race.oscillates:
            _remark(shares, f"Passing {'diverges' if race.diverges else 'oscillates'}", ALARM)

    return _track(tuple(map(str, course.truth.system.rules)), tuple(race.lanes)).frame(paint)


def _side_by_side(values: Floats) -> tuple[Floats, Floats]:
    """x and y for values[step, rule]: one stretch for each rule, with a gap (NaN) after it."""
    steps, rules = values.shape
    x = np.add.outer(_STRIDE * np.arange(rules), np.append(_PLACES[:steps], np.nan))
    return x.ravel(), np.vstack([values, np.full(rules, np.nan)]).T.ravel()


def _curves(ax: Axes, values: Floats, look: Look) -> None:
    """Curves that end in a marker. Off the scale they run along the edge, and it is hollow."""
    shown = values.clip(*ax.get_ylim())
    heads = list(range(len(values) - 1, values.size + values.shape[1], len(values) + 1))
    face = look.colour if (shown[-1] == values[-1]).all() else PAPER
    marks: dict[str, Any] = {"marker": look.marker, "markevery": heads, "markerfacecolor": face}
    x, y = _side_by_side(shown)
    ax.add_line(Line2D(x, y, clip_on=False, **marks, **look.line))


def _levels(ax: Axes, mu: Floats, style: dict[str, Any]) -> None:
    ax.add_line(Line2D(*_side_by_side(np.tile(mu, (STEPS + 1, 1))), **style))


def _swing(ax: Axes, lowest: Floats, highest: Floats) -> None:
    x = _PLACES[: len(lowest)]
    for rule, (low, high) in enumerate(zip(lowest.T, highest.T, strict=True)):
        outline = np.column_stack([rule * _STRIDE + np.r_[x, x[::-1]], np.r_[low, high[::-1]]])
        ax.add_artist(Polygon(outline, **_BAND))


def _remark(ax: Axes, text: str, colour: str) -> None:
    box = {"facecolor": PAPER, "edgecolor": "none", "alpha": 0.85, "pad": 2}
    ax.text(0.5, 0.95, text, color=colour, ha="center", va="top", transform=ax.transAxes, bbox=box)


def spread_picture(spread: Spread) -> Picture:
    """For each rule, where each estimator ends over many samples, with the truth and the paper."""
    rules, looks = spread.truth.system.rules, estimator_looks(spread.estimates)
    with subplots(1, len(rules), (10, 3.3), sharex=True, sharey=True) as (figure, _):
        for index, ax in enumerate(figure.axes):
            ax.axvline(spread.truth.weights[index], **_TRUTH)
            for row, (name, look) in enumerate(looks.items()):
                ends = spread.estimates[name][:, index]
                low, middle, high = np.quantile(ends, [0.025, 0.5, 0.975])
                ax.barh(row, high - low, 0.5, low, color=look.tint(0.45), edgecolor=look.colour)
                ax.plot(middle, row, **look.points)
                if name in spread.printed:
                    paper = spread.printed[name][index]
                    ax.plot(paper, row - 0.15, "v", color=INK, markersize=10)  # its tip on the row
            ax.set(title=str(rules[index]), xlabel="estimate of μ", ylim=(len(looks) - 0.5, -0.7))
            ax.set_yticks(range(len(looks)), list(looks))
            ax.grid(axis="y", color=FAINT)
        figure.axes[0].set_xlim(left=0)
        keys = [
            Line2D([], [], label="truth", **_TRUTH),
            Patch(label="95% of samples, and the median", facecolor=FAINT, edgecolor=MUTED),
        ]
        if spread.printed:
            keys.append(Line2D([], [], label="the paper", color=INK, marker="v", linestyle="none"))
        figure.legend(handles=keys, loc="outside upper center", ncols=len(keys))
    means = ", ".join(f"{name} {spread.errors(name).mean():.3f}" for name in looks)
    return Picture(figure, f"Each rule's estimates over many samples. Mean error: {means}.")
