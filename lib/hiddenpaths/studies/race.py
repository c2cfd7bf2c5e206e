"""Passing and its rivals on one sample from a known component, step by step."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import display
from hiddenpaths.arrays import Floats, Seed, generator
from hiddenpaths.errors import whole_number
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.fit import Fit
from hiddenpaths.estimators.mle import mle
from hiddenpaths.estimators.passing import passing
from hiddenpaths.estimators.progress import nested_work
from hiddenpaths.estimators.weighted_mle import weighted_mle
from hiddenpaths.model import Sample
from hiddenpaths.patterns import Component, RefinementPath
from hiddenpaths.studies.accuracy import LONGEST_IN_A_RACE, Estimator, error
from hiddenpaths.words import Corpus

STEPS = 50  # the paper's M
ENOUGH_REDRAWS = 200  # after these a sample is left short
BIASED_SHARE = 0.02  # with more of its words redrawn, a sample no longer stands for the truth
OSCILLATION = 0.05  # a swing in one estimate, within one pass
DIVERGENCE = 0.05  # a loss in log-likelihood per word, against the uniform start


def papers_mle(guess: Component, corpus: Corpus) -> Floats:
    """Appendix A: relative frequency if each word has one path, or else one weighted step."""
    log_paths = guess.system.grove(corpus).log_sums(np.ones(len(guess.mu)))
    if log_paths.any():
        return weighted_mle(guess, corpus).model.weights
    return mle(guess, guess.decode(corpus)).weights


# Each has a lane beside Passing's in the race, a row in Table 1, and a look in their pictures.
RIVALS: dict[str, Estimator] = {
    "MLE": papers_mle,
    "EM": partial(em, iterations=STEPS),
}


class Course:
    """A sample from `truth` to race on. The RIVALS have no rates, so they are run here, once.

    Redrawing long words takes uses of the growing rules out of the sample, and no estimator can
    know of them. So where many were redrawn the sample `is_biased`, and the `target` that errors
    are measured from is not the truth but `seen`: the relative frequencies in the true paths of
    the words that were kept.

    >>> import hiddenpaths as hp
    >>> race = Course(hp.examples.extension(), size=100, seed=0).race(alpha=0.01)
    >>> race.lanes["EM"].estimates.shape
    (51, 4)
    """

    def __init__(self, truth: Component, size: int = 100, seed: Seed = 0) -> None:
        self.truth, self.guess, self.size = truth, truth.uniform(), size
        self.sample = _bounded_sample(truth, whole_number("size", size, least=1), generator(seed))
        self.corpus = Corpus(self.sample.words)
        self.seen = mle(self.guess, self.sample.paths)
        self.is_biased = self.sample.redrawn > BIASED_SHARE * len(self.corpus)
        self.target = self.seen if self.is_biased else truth
        self._true_log_likelihood = truth.log_likelihood(self.corpus)
        with nested_work():
            self._rivals = {
                name: self._lane(rival(self.guess, self.corpus)) for name, rival in RIVALS.items()
            }

    def race(self, **rates: Any) -> "Race":
        """Run Passing beside its rivals. `alpha`, `beta` and `gamma` default to the paper's."""
        with nested_work():
            fit = passing(self.guess, self.corpus, iterations=STEPS, **rates)
        lowest, highest = [self.guess.weights], [self.guess.weights]
        for number in range(1, fit.iterations + 1):
            visits = fit.within_pass(number).T.copy()  # numpy is quicker along rows
            lowest.append(visits.min(axis=1))
            highest.append(visits.max(axis=1))
        lanes = {"Passing": self._lane(fit)} | self._rivals
        return Race(self, lanes, _held(lowest), _held(highest))

    def caveat(self) -> str:
        """What was done about long words, if anything."""
        if not self.sample.redrawn:
            return ""
        redrawn = display.plural(self.sample.redrawn, "word")
        text = f"Redrew {redrawn} longer than {LONGEST_IN_A_RACE}"
        if len(self.corpus) < self.size:
            text += f" and stopped at {len(self.corpus)} words"
        if self.is_biased:
            text += ". That biases the sample, so errors are measured from the kept words' paths"
        return f"{text}."

    def _lane(self, result: Fit[Component] | Floats) -> "Lane":
        if isinstance(result, Fit):
            mu, log_likelihoods = _held(result.estimates), _held(result.log_likelihoods)
        else:  # a bare μ is reached in one step
            models = self.guess, self.guess.with_mu(result)
            mu = _held([model.weights for model in models])
            log_likelihoods = _held([model.log_likelihood(self.corpus) for model in models])
        lead = (log_likelihoods - self._true_log_likelihood) / len(self.corpus)
        return Lane(mu, lead, error(mu, self.target))


@dataclass(frozen=True, eq=False)
class Lane:
    """One estimator at steps 0 to STEPS. `lead` is its log-likelihood per word less the truth's."""

    estimates: Floats
    lead: Floats
    errors: Floats


@dataclass(frozen=True, eq=False)
class Race:
    """Each estimator's lane, and the `lowest` and `highest` of Passing's μ within each pass."""

    course: Course
    lanes: dict[str, Lane]
    lowest: Floats
    highest: Floats

    @property
    def swing(self) -> float:
        """The furthest that one of Passing's estimates moves within the last pass."""
        return float((self.highest[-1] - self.lowest[-1]).max())

    @property
    def oscillates(self) -> bool:
        """Whether Passing is still thrown about from word to word."""
        return self.swing > OSCILLATION

    @property
    def diverges(self) -> bool:
        """Whether Passing ends by explaining the words clearly worse than when it began."""
        lead = self.lanes["Passing"].lead
        return bool(lead[-1] < lead[0] - DIVERGENCE)

    def summary(self, step: int = STEPS) -> str:
        """Each estimator's error at this step, and whatever has gone wrong."""
        errors = ", ".join(f"{name} {lane.errors[step]:.3f}" for name, lane in self.lanes.items())
        sentences = [
            f"Error at step {step}: {errors}.",
            self.oscillates and f"Passing oscillates, by {self.swing:.2f} within its last pass.",
            self.diverges and "Passing diverges: it ends with a worse fit than it began with.",
            self.course.caveat(),
        ]
        return " ".join(sentence for sentence in sentences if sentence)

    def __repr__(self) -> str:
        return f"<{self.summary()}>"


def _bounded_sample(
    truth: Component, size: int, rng: np.random.Generator
) -> Sample[RefinementPath]:
    """`size` words of bounded length, or fewer where most words are too long to keep."""
    sample = Sample[RefinementPath](())
    while (kept := len(sample.paths)) < size and sample.redrawn < ENOUGH_REDRAWS:
        more = truth.generate(min(max(10, kept), size - kept), rng, LONGEST_IN_A_RACE)
        sample = Sample(sample.paths + more.paths, sample.redrawn + more.redrawn)
    return sample


def _held(history: ArrayLike) -> Floats:
    """A row for each step: an estimator that has stopped stays where it is."""
    rows = np.asarray(history, dtype=float)
    return rows[np.minimum(np.arange(STEPS + 1), len(rows) - 1)]
