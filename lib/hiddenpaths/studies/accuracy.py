"""How near an estimator comes to the truth, over many samples."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths.arrays import Floats, Seed
from hiddenpaths.errors import whole_number
from hiddenpaths.estimators.fit import Fit
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.patterns import Component
from hiddenpaths.words import Corpus

# Called as estimator(uniform guess, words). It gives a fit, or μ itself.
Estimator: TypeAlias = Callable[[Component, Corpus], Fit[Component] | Floats]

# A longer word is drawn again, since its forest would cost more than all the rest. That biases
# the sample, so the bound is as high as the time allows: lower in the race, which follows sliders.
LONGEST_WORD, LONGEST_IN_A_RACE = 1000, 300


def error(mu: ArrayLike, truth: Component) -> Floats:
    """The root mean square difference from the true μ, along the last axis.

    >>> import hiddenpaths as hp
    >>> print(error([0.3, 0.1, 0.3, 0.3], hp.examples.extension()).round(3))
    0.1
    """
    result: Floats = np.sqrt(np.mean((np.asarray(mu) - truth.weights) ** 2, axis=-1))
    return result


def final_mu(result: Fit[Component] | Floats) -> Floats:
    """Where an `Estimator` ended."""
    return result.estimates[-1] if isinstance(result, Fit) else result


def draw_samples(truth: Component, repeats: int, size: int = 100, seed: Seed = 0) -> list[Corpus]:
    """`repeats` independent samples of `size` words, none longer than LONGEST_WORD."""
    rngs = streams(seed, whole_number("repeats", repeats, least=1))
    return [Corpus(truth.sample(size, rng, LONGEST_WORD)) for rng in rngs]


def estimates(estimator: Estimator, guess: Component, samples: Sequence[Corpus]) -> Floats:
    """[sample, rule]: where the estimator ends on each sample, starting from `guess`.

    >>> import hiddenpaths as hp
    >>> truth = hp.examples.duplication()
    >>> estimates(hp.em, truth.uniform(), draw_samples(truth, 3)).shape
    (3, 4)
    """
    ends = map_tasks(lambda words: final_mu(estimator(guess, words)), samples, "Samples", False)
    return np.array(list(ends))


def errors_by_size(
    truth: Component, estimators: Mapping[str, Estimator], sizes: Sequence[int], repeats: int
) -> dict[str, Floats]:
    """Each estimator's mean error at each size of sample. All of them see the same samples."""
    guess, errors = truth.uniform(), {name: np.empty(len(sizes)) for name in estimators}
    for place, size in enumerate(sizes):
        samples = draw_samples(truth, repeats, size, seed=place)
        for name, estimator in estimators.items():
            errors[name][place] = error(estimates(estimator, guess, samples), truth).mean()
    return errors
