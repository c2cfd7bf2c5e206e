"""The widgets of chapter 05."""

from collections.abc import Callable
from typing import Any

from hiddenpaths import examples
from hiddenpaths.draw import Picture
from hiddenpaths.draw.passing import GREEK, update_parts, visits
from hiddenpaths.estimators.fit import Ending
from hiddenpaths.estimators.passing import passing
from hiddenpaths.estimators.passing_update import passing_update
from hiddenpaths.studies.accuracy import error
from hiddenpaths.studies.error_map import PAPERS_RATES
from hiddenpaths.widgets import Panel
from hiddenpaths.widgets.controls import choice, ladder, slider, switch
from hiddenpaths.words import Corpus

RATES = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]
SWITCHES = {
    "sign": "sign: Δ turned round",
    "sum": "sum: paths not averaged",
    "reset": "reset: uniform before each pass",
    "no_clipping": "no_clipping: μ left as pushed",
}


def one_update() -> Panel:
    """One visit to one of five words, from uniform μ, taken apart into its three effects."""
    guess, words = examples.extension().uniform(), Corpus(["0", "0", "1", "00", "01"])

    def draw(word: str, alpha: float, beta: float, gamma: float) -> tuple[Picture, str]:
        update = passing_update(guess, words, word, alpha, beta, gamma)
        note = (
            f"The word {word} is {update.empirical:.3f} of the data and {update.generated:.3f} "
            f"under the model, so Δ = {update.delta:+.3f}."
        )
        return update_parts(update, alpha, beta, gamma), note

    return Panel(
        draw,
        {name: slider(GREEK[name], rate, 0, 0.1, 0.01) for name, rate in PAPERS_RATES.items()},
        {"word": choice("word", ["00", "01", "0", "1"])},
    )


def passing_run() -> Panel:
    """Passing on 100 words of Extension, visit by visit, with a slider for each rate."""
    run = _runner()
    rates = {name: ladder(GREEK[name], rate, RATES) for name, rate in PAPERS_RATES.items()}
    return Panel(run, rates)


def as_printed() -> Panel:
    """The same run at the paper's rates, with a switch for each departure from its Figure 1."""
    run, boxes = _runner(), [(name, switch(label)) for name, label in SWITCHES.items()]

    def draw(**switches: bool) -> tuple[Picture, str]:
        return run(as_printed=[name for name, on in switches.items() if on])

    return Panel(draw, dict(boxes[:2]), dict(boxes[2:]))


def _runner() -> Callable[..., tuple[Picture, str]]:
    truth = examples.extension()
    guess, words = truth.uniform(), Corpus(truth.sample(100))

    def run(**options: Any) -> tuple[Picture, str]:
        fit = passing(guess, words, tolerance=0, **options)
        mu = fit.estimates[-1]
        if fit.ending is Ending.DIVERGED or not 0 <= mu.min() <= mu.max() <= 1:
            return visits(fit, truth), "Passing diverged: μ has left the range from 0 to 1."
        result = f"the error is {error(mu, truth):.3f}, and μ sums to {mu.sum():.2f}"
        return visits(fit, truth), f"After {fit.iterations} passes {result}."

    return run
