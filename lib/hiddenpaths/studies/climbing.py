"""Problems small enough to watch EM climb: one with a single unknown, and one with many summits."""

from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.fit import Fit
from hiddenpaths.estimators.parallel import streams
from hiddenpaths.estimators.unrealisable import likelihood_terms, lower_bound
from hiddenpaths.grammars import HMM, Grammar
from hiddenpaths.words import Words, as_corpus

TOSSES = ("hhhhhh", "hhhhhh", "hhthhh", "hthtth", "tttttt", "ttthtt")
BIASES = np.linspace(0.01, 0.99, 50)


def coins(q: float) -> Grammar:
    """Pick a coin, and toss it for the whole word. The bent one shows heads with probability q."""
    rules = [[[0.5, 0], [0.5, 0]], [[0, q], [0, 1 - q]]]
    return Grammar([0.5, 0.5], rules, "ht", states=["Fair", "Bent"])


class CoinProblem:
    """The bent coin's q is the only unknown. Every curve has a value for each of BIASES.

    >>> problem = CoinProblem()
    >>> bool((problem.bound(0.3) <= problem.log_likelihoods).all())
    True
    """

    def __init__(self, words: Words = TOSSES) -> None:
        self.words, self.grammars = as_corpus(words), [coins(q) for q in BIASES]
        self.log_likelihoods = np.array([g.log_likelihood(self.words) for g in self.grammars])

    def terms(self, guess: float) -> Floats:
        """Assertion 1: the two terms of (11) as [term, q], with the paths weighted by `guess`."""
        at = coins(guess)
        return np.array([likelihood_terms(g, self.words, at) for g in self.grammars]).T

    def bound(self, guess: float) -> Floats:
        """Assertion 2: the curve that touches the log-likelihood at `guess`, and lies below it."""
        at = coins(guess)
        return np.array([lower_bound(g, self.words, at) for g in self.grammars])

    def climb(self, start: float, iterations: int) -> "Climb":
        """EM on q alone: the choice of coin and the fair coin's rules are held fixed."""
        known = {"start": True, "rules": [[True] * 4, [False] * 4]}
        fit = em(coins(start), self.words, iterations, tolerance=0, frozen=known)
        guesses = np.array([model.rules[1, 0, 1] for model in fit.history])
        top = lower_bound(fit.history[-1], self.words, fit.history[-2])
        return Climb(guesses, fit.log_likelihoods, self.bound(guesses[-2]), top)


class Climb(NamedTuple):
    """EM's guesses at q, and the bound whose top gave the last of them."""

    guesses: Floats
    log_likelihoods: Floats
    bound: Floats
    top: float


def drummer() -> HMM:
    """Plays the bar oxoxx again and again, from any beat, and fluffs one beat in ten."""
    emission = [[0.9, 0.1] if beat == "o" else [0.1, 0.9] for beat in "oxoxx"]
    return HMM(np.full(5, 0.2), np.roll(np.eye(5), 1, axis=1), emission, "ox")


def random_climbs(words: Words, states: int, starts: int = 20) -> list[Fit[Grammar]]:
    """Plain EM from each of so many random grammars, keeping the poor results with the good."""
    corpus = as_corpus(words)
    guesses = [Grammar.random(states, corpus.symbols, seed=rng) for rng in streams(0, starts)]
    return [em(guess, corpus, iterations=100, tolerance=0, progress=False) for guess in guesses]
