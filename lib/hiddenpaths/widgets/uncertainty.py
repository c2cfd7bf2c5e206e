"""The widgets of chapter 10. A larger sample extends a smaller one, as if more data had come in."""

from functools import lru_cache

import numpy as np

from hiddenpaths import display, examples
from hiddenpaths.draw import Picture
from hiddenpaths.draw.uncertainty import beliefs, clouds
from hiddenpaths.estimators.gibbs import gibbs
from hiddenpaths.patterns import RefinementPath
from hiddenpaths.studies.accuracy import LONGEST_WORD
from hiddenpaths.studies.uncertainty import marginals
from hiddenpaths.widgets import Panel
from hiddenpaths.widgets.controls import Counter, ladder
from hiddenpaths.words import Corpus

SIZES = (10, 30, 100, 300, 1000)
CLOUD_SIZES, CLOUD_PRIORS = SIZES[1:], (1, 10, 100)


def prior_and_data() -> Panel:
    """Duplication's exact posterior, as the sample grows and the prior stiffens."""
    truth = examples.duplication()

    @lru_cache(maxsize=2)
    def paths(seed: int) -> tuple[RefinementPath, ...]:
        return truth.generate(SIZES[-1], seed).paths

    def draw(size: int, prior: int, seed: int) -> tuple[Picture, str]:
        counts = truth.path_counts(paths(seed)[:size])
        before, after = marginals(np.full(len(counts), prior)), marginals(prior + counts)
        note = (
            f"The counts from {display.plural(size, 'word')} are {counts.astype(int).tolist()}. "
            f"The intervals are {np.mean(after.high - after.low):.2f} wide on average."
        )
        return beliefs(before, after, truth), note

    return Panel(
        draw,
        {"size": ladder("words", 10, (0, 1, 3, *SIZES))},
        {"prior": ladder("prior a", 1, (1, 2, 5, 10, 30, 100))},
        {"seed": Counter("New sample")},
    )


def posterior_cloud() -> Panel:
    """Gibbs draws for Extension. Every setting is sampled beforehand, so the sliders never wait."""
    truth = examples.extension()
    guess, words = truth.uniform(), truth.sample(SIZES[-1], max_length=LONGEST_WORD)
    corpora = {size: Corpus(words[:size]) for size in CLOUD_SIZES}
    draws = {
        (size, prior): gibbs(guess, corpus, 500, prior, burn_in=50, progress=False).estimates
        for size, corpus in corpora.items()
        for prior in CLOUD_PRIORS
    }

    def draw(size: int, prior: int) -> tuple[Picture, str]:
        lean = np.asarray(np.corrcoef(draws[size, prior].T))
        note = (
            f"The correlation is {lean[0, 1]:.2f} on the left, and {lean[2, 3]:.2f} on the right."
        )
        return clouds(draws[size, prior], truth), note.replace("-", "−")

    return Panel(
        draw,
        {"size": ladder("words", 100, CLOUD_SIZES)},
        {"prior": ladder("prior a", 1, CLOUD_PRIORS)},
    )
