"""The controls of a `Panel`. Each has a `value`, fills its column, and works from the keyboard."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets
import numpy as np
import traitlets

from hiddenpaths.draw.look import Look


def _labelled(label: str) -> dict[str, Any]:
    """Keywords that line the controls of a column up, and give a long label the room it needs."""
    width = "5.5em" if len(label) <= 9 else "initial"
    return {"description": label, "style": {"description_width": width}, "layout": {"width": "97%"}}


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider over evenly spaced numbers, which are ints if `step` is an int."""
    kind = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **_labelled(label))


def ladder(label: str, value: object, rungs: Sequence[object]) -> Any:
    """A slider over the given values, for what spans orders of magnitude: 10, 20, 50, 100."""
    return ipywidgets.SelectionSlider(options=rungs, value=value, **_labelled(label))


def choice(label: str, options: Sequence[object] | Mapping[str, object]) -> Any:
    """A menu that starts at its first option. A mapping gives each option a name to show."""
    listed = list(options.items() if isinstance(options, Mapping) else options)
    return ipywidgets.Dropdown(options=listed, **_labelled(label))


def switch(label: str, value: bool = False) -> Any:
    """A box to tick."""
    return ipywidgets.Checkbox(value, description=label, indent=False, layout={"width": "97%"})


def text_box(label: str, value: str, rows: int = 1) -> Any:
    """A box to type in. The picture follows each key."""
    if rows == 1:
        return ipywidgets.Text(value, **_labelled(label))
    return ipywidgets.Textarea(value, rows=rows, **_labelled(label))


class Counter(ipywidgets.Button):  # type: ignore[misc]
    """A button whose value counts its presses: a ready seed for "New sample"."""

    value = traitlets.Int(0)

    def __init__(self, label: str) -> None:
        super().__init__(description=label, layout={"width": "auto", "align_self": "flex-start"})
        self.on_click(self._count)

    def _count(self, _button: object) -> None:
        self.value += 1


class Player(ipywidgets.HBox):  # type: ignore[misc]
    """Play, pause and scrub through the steps 0 to `last`, one every `interval` milliseconds."""

    value = traitlets.Int(0)

    def __init__(self, label: str, last: int, value: int = 0, interval: int = 400) -> None:
        self.play = ipywidgets.Play(value=value, max=last, interval=interval, show_repeat=False)
        self.play.layout.flex = "0 0 5.5em"
        self.scrub = ipywidgets.IntSlider(
            value, max=last, description=label, layout={"flex": "1 1 auto", "width": "auto"}
        )
        self.scrub.style.description_width = "initial"
        super().__init__([self.play, self.scrub], layout={"width": "97%"})
        # Linked in the browser, a slow frame cannot pull the slider back to an old step.
        self._link = ipywidgets.jslink((self.play, "value"), (self.scrub, "value"))
        traitlets.link((self.play, "value"), (self, "value"))  # a drag reports it before `scrub`

    @property
    def last(self) -> int:
        """The final step. Set it when the thing being played changes length."""
        return int(self.scrub.max)

    @last.setter
    def last(self, last: int) -> None:
        self.scrub.max = self.play.max = last

    def close(self) -> None:
        """Close the link as well."""
        self._link.close()
        super().close()


class Probabilities(ipywidgets.VBox):  # type: ignore[misc]
    """Sliders whose values, in hundredths, always sum to 1. Move one and the rest make room.

    >>> mu = Probabilities(["a", "b", "c"], [0.5, 0.3, 0.2])
    >>> mu.children[0].value = 0.75
    >>> mu.value
    (0.75, 0.15, 0.1)
    """

    value: Any = traitlets.Tuple()

    def __init__(
        self, labels: Sequence[str], values: Sequence[float], looks: Sequence[Look] = ()
    ) -> None:
        super().__init__([slider(label, 0, 0, 1, 0.01) for label in labels])
        for each in self.children:
            each.style.description_width = f"{max(5.5, 0.6 * max(map(len, labels))):.1f}em"
        for each, look in zip(self.children, looks, strict=False):
            each.style.handle_color = look.colour
        # The unrounded shares, so that a drag to the end and back restores the other sliders.
        self._shares = np.array(values, dtype=float)
        self._set(_apportion(100, self._shares))
        for each in self.children:
            each.observe(self._moved, "value")

    def _moved(self, change: Any) -> None:
        moved, hundredths = self.children.index(change.owner), round(100 * change.new)
        if hundredths == self._hundredths[moved]:
            return  # we set it ourselves
        others = np.delete(self._shares, moved)
        if not others.any():
            others = np.ones_like(others)
        rest = max(1 - change.new, 1e-9) * others / others.sum()
        self._shares = np.insert(rest, moved, change.new)
        self._set(np.insert(_apportion(100 - hundredths, others), moved, hundredths))

    def _set(self, hundredths: np.ndarray) -> None:
        self._hundredths = hundredths
        values = tuple((hundredths / 100).tolist())
        self.value = values  # the picture goes first, as it is what the reader watches
        for each, value in zip(self.children, values, strict=True):
            each.value = value


def _apportion(total: int, shares: np.ndarray) -> np.ndarray:
    """Whole numbers that sum to `total`, in proportion to `shares`: the largest remainders win."""
    exact = total * shares / shares.sum()
    whole: np.ndarray = np.floor(exact).astype(int)
    whole[np.argsort(whole - exact, kind="stable")[: total - whole.sum()]] += 1
    return whole
