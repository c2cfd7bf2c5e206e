"""Appendix A of the 2012 paper, on hidden paths."""

import numpy as np

from hiddenpaths.arrays import read_only
from hiddenpaths.errors import whole_number
from hiddenpaths.estimators.counting import relative_frequencies
from hiddenpaths.estimators.fit import Ending, Fit, component_corpus
from hiddenpaths.model import check_possible
from hiddenpaths.patterns import Component
from hiddenpaths.words import Words


def weighted_mle(guess: Component, words: Words, iterations: int = 1) -> Fit[Component]:
    """μ̂(θ) ∝ Σ_w Σ_p f_θ(p) Pr_μ(p): count each path in proportion to its probability.

    This is EM without the division by Pr(w). So probable words swamp the counts, and repeating
    the step collapses onto one rule.

    >>> import hiddenpaths as hp
    >>> guess = hp.Component("x0", ["x0/x0x0", "x0/0", "x0/1"])
    >>> hp.weighted_mle(guess, ["0", "11"]).model.mu.round(3).tolist()
    [0.2, 0.6, 0.2]
    """
    corpus = component_corpus("weighted_mle", guess, words)
    grove, seen = guess.system.grove(corpus), corpus.counts > 0
    log_probabilities, counts = grove.expected_counts(guess.weights)
    estimates, log_likelihoods = [guess.weights], [check_possible(corpus, log_probabilities)]
    for _ in range(whole_number("iterations", iterations)):
        # Σ_p f(p) Pr(p) is Pr(w) × the expected count. A common factor keeps Pr(w) in range.
        scaled = np.exp(log_probabilities[seen] - log_probabilities[seen].max())
        totals = (corpus.counts[seen] * scaled) @ counts[seen]
        estimates.append(read_only(relative_frequencies(totals, guess.weights)))
        log_probabilities, counts = grove.expected_counts(estimates[-1])
        log_likelihoods.append(corpus.total(log_probabilities))
    return Fit("weighted MLE", guess, estimates, log_likelihoods, Ending.LIMIT)
