"""Expectation-maximisation, for any model. The two steps themselves are in `climb.alternate`."""

import warnings

from hiddenpaths import limits
from hiddenpaths.errors import non_negative, whole_number
from hiddenpaths.estimators.climb import Climb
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
    notes = model.obstacles(reestimator.pseudocounts, reestimator.held)
    for note in notes:
        warnings.warn(note, stacklevel=2)

    affordable = min(iterations, limits.HISTORY_ENTRIES.most // len(model.parameters) or 1)
    climb = Climb(model, corpus, reestimator.treatment, affordable, tolerance)
    if callable(progress):  # it may stop the fit at any iteration
        climb.stretch = 1
    climb.advance()  # until the start is scored, the stop button has no fit to hand back
    if not climb.is_over:
        with stoppable():
            for iteration in tracked(range(1, affordable + 1), iterations, "EM", progress):
                if iteration == climb.done:
                    climb.advance()
                if climb.converged:
                    break

    if climb.converged:
        ending = Ending.CONVERGED
    elif climb.is_over:
        ending = Ending.LIMIT if affordable == iterations else Ending.FULL
    else:
        ending = Ending.INTERRUPTED
    estimates, scores = climb.trail.estimates[: climb.done], climb.trail.scores[: climb.done]
    return Fit("EM", model, estimates, scores[:, 0], ending, scores[:, 1], notes)
