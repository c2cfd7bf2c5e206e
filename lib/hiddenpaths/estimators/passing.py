"""The Passing algorithm (Figure 1 of the 2012 paper), in a form that works."""

from collections.abc import Collection

import numpy as np

from hiddenpaths.errors import non_negative, whole_number
from hiddenpaths.estimators.fit import Ending, component_corpus
from hiddenpaths.estimators.passes import Passes
from hiddenpaths.estimators.passing_fit import PassingFit
from hiddenpaths.estimators.progress import Progress, stoppable, tracked
from hiddenpaths.patterns import Component
from hiddenpaths.words import Words


def passing(
    guess: Component,
    words: Words,
    alpha: float = 0.01,
    beta: float = 0.01,
    gamma: float = 0.1,
    iterations: int = 50,
    tolerance: float = 1e-6,
    as_printed: Collection[str] = (),
    progress: Progress = True,
) -> PassingFit:
    """Visit each word in turn, and add Δ·(αE₁ + βE₂ + γE₃) to μ, where Δ = Pr_E(w) − Pr_g(w).

    It starts from `guess`, which the paper takes uniform. It stops after `iterations` passes
    (the paper's M), or when a pass moves no entry by more than `tolerance` (δ). `as_printed`
    may name "sign", "sum", "reset" and "no_clipping".

    >>> import hiddenpaths as hp
    >>> fit = hp.passing(hp.examples.duplication().uniform(), {"0": 2, "1": 4, "2": 1, "11": 1})
    >>> int(fit.model.mu.argmax())
    2
    """
    corpus = component_corpus("passing", guess, words)
    passes = Passes(guess, corpus, alpha, beta, gamma, as_printed)
    iterations = whole_number("iterations", iterations)
    tolerance = non_negative("tolerance", tolerance)
    estimates, ending = [guess.weights], Ending.INTERRUPTED  # unless the loop ends otherwise
    with stoppable():
        for _ in tracked(range(iterations), iterations, "Passing", progress):
            mu = passes.run(estimates[-1])
            moved = abs(mu - estimates[-1]).max()
            if not moved < np.inf:
                ending = Ending.DIVERGED
                break
            estimates.append(mu)
            if tolerance and moved <= tolerance:
                ending = Ending.CONVERGED
                break
        else:
            ending = Ending.LIMIT
    return PassingFit(passes, np.array(estimates), ending)
