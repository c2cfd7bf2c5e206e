"""Expectation-maximisation, for any model."""

import warnings

from hiddenpaths import limits
from hiddenpaths.errors import non_negative, whole_number
from hiddenpaths.estimators.counting import Frozen, Prior, Reestimator
from hiddenpaths.estimators.fit import Ending, Fit, M, training_corpus
from hiddenpaths.estimators.progress import Progress, stoppable, tracked
from hiddenpaths.words import Words


def em(
    model: M,
    words: Words,
    iterations: int = 200,
    tolerance: float = 1e-6,
    prior: Prior = 0.0,
    frozen: Frozen = (),
    progress: Progress = True,
) -> Fit[M]:
    """Climb from `model`: count rules in the hidden paths, take relative frequencies, repeat.

    It stops when an iteration gains less than `tolerance` in log-likelihood plus log prior;
    `tolerance=0` never stops early. `prior` is a pseudocount for each allowed rule, which gives
    the MAP estimate under Dirichlet(prior + 1). `frozen` names entries of `model.tables` to hold
    fixed. An interrupted fit hands back what it had.

    >>> import hiddenpaths as hp
    >>> guess = hp.Component("x0", ["x0/x0x0", "x0/0", "x0/1"])
    >>> hp.em(guess, ["0", "11", "1"]).model.mu.tolist()
    [0.25, 0.25, 0.5]
    """
    corpus = training_corpus(model, words)
    iterations = whole_number("iterations", iterations)
    tolerance = non_negative("tolerance", tolerance)
    reestimator = Reestimator(model, prior, frozen)
    notes = model.obstacles(reestimator.pseudocounts - reestimator.held)
    for note in notes:
        warnings.warn(note, stacklevel=2)

    counts, log_likelihood = model.expectation(corpus)
    steps = [(model, log_likelihood, log_likelihood + reestimator.log_prior(model))]
    ending = Ending.INTERRUPTED  # unless the loop ends in some other way
    most_steps = limits.HISTORY_ENTRIES.most // len(counts)
    with stoppable():
        for iteration in tracked(range(1, iterations + 1), iterations, "EM", progress):
            model = reestimator.maximise(counts, model)
            if iteration < iterations:
                counts, log_likelihood = model.expectation(corpus)
            else:
                log_likelihood = model.log_likelihood(corpus)
            steps.append((model, log_likelihood, log_likelihood + reestimator.log_prior(model)))
            if tolerance and steps[-1][2] - steps[-2][2] < tolerance:
                ending = Ending.CONVERGED
                break
            if len(steps) > most_steps:
                ending = Ending.FULL
                break
        else:
            ending = Ending.LIMIT
    history, log_likelihoods, objectives = zip(*steps, strict=True)
    return Fit("EM", history, log_likelihoods, ending, objectives, notes)
