"""The race: Passing and its rivals on one sample, with every setting on a slider."""

from collections.abc import Sequence
from functools import lru_cache

import ipywidgets
import traitlets

from hiddenpaths import examples
from hiddenpaths.draw import Picture
from hiddenpaths.draw.look import rule_looks
from hiddenpaths.draw.passing import GREEK
from hiddenpaths.draw.race import race_picture
from hiddenpaths.patterns import Component
from hiddenpaths.studies.error_map import PAPERS_RATES
from hiddenpaths.studies.race import STEPS, Course, Race
from hiddenpaths.widgets.controls import Counter, Player, Probabilities, choice, ladder
from hiddenpaths.widgets.panel import Panel

RATES = (0, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1)
SIZES = (10, 20, 50, 100, 200, 500, 1000)


def race(mu: Sequence[float] | None = None) -> Panel:
    """The race on the first example at the paper's settings, or with `mu` as its truth.

    >>> race(mu=(0.35, 0.05, 0.4, 0.2)).values["mu"]
    (0.35, 0.05, 0.4, 0.2)
    """
    first, *others = examples.COMPONENTS.values()
    true_mu = _TrueMu([first if mu is None else first.with_mu(mu), *others])
    menu = choice("rules", examples.COMPONENTS)
    menu.observe(lambda _: true_mu.show(menu.index), "value")
    for other in others:
        Course(other).race()  # compiles what the first does not use

    course = lru_cache(maxsize=1)(Course)

    @lru_cache(maxsize=1)
    def run(truth: Component, size: int, seed: int, **rates: float) -> Race:
        return course(truth, size, seed).race(**rates)

    def draw(
        component: Component, mu: Sequence[float], size: int, seed: int, step: int, **rates: float
    ) -> tuple[Picture, str]:
        result = run(component.with_mu(mu), size, seed, **rates)
        return race_picture(result, step), result.summary(step)

    rates = {name: ladder(GREEK[name], rate, RATES) for name, rate in PAPERS_RATES.items()}
    step = Player("step", STEPS, value=STEPS, interval=150)
    return Panel(
        draw,
        {"mu": true_mu},
        {**rates, "size": ladder("words", 100, SIZES)},
        {"component": menu, "step": step, "seed": Counter("New sample")},
    )


class _TrueMu(ipywidgets.Stack):  # type: ignore[misc]
    """A set of sliders for each component's rules. The set that is `shown` gives the `value`."""

    value = traitlets.Any()

    def __init__(self, truths: list[Component]) -> None:
        super().__init__([_sliders(truth) for truth in truths], layout={"flex_flow": "column"})
        for sliders in self.children:
            sliders.observe(lambda _: self.show(self.selected_index), "value")
        self.show(0)

    def show(self, index: int) -> None:
        self.selected_index, self.shown = index, self.children[index]
        self.value = self.shown.value


def _sliders(truth: Component) -> Probabilities:
    rules = truth.system.rules
    labels = [f"μ({rule})" for rule in rules]
    return Probabilities(labels, truth.weights.tolist(), rule_looks(rules))
