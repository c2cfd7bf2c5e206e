"""The widgets of chapter 04."""

from functools import lru_cache

import numpy as np

from hiddenpaths import examples
from hiddenpaths.arrays import Floats
from hiddenpaths.draw import Picture
from hiddenpaths.draw.counting import hill, weighted_counts
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.mle import mle
from hiddenpaths.estimators.weighted_mle import weighted_mle
from hiddenpaths.studies import likelihood
from hiddenpaths.studies.accuracy import LONGEST_WORD, error
from hiddenpaths.widgets import Panel
from hiddenpaths.widgets.controls import Counter, Player, ladder, slider, switch
from hiddenpaths.words import Corpus

ITERATIONS = 10
LENGTH_GROUPS = 5


def likelihood_hill() -> Panel:
    """Move a guess over the likelihood of Extension's visible paths."""
    truth = examples.extension()

    @lru_cache(maxsize=16)
    def survey(size: int, seed: int) -> tuple[Floats, likelihood.Surface]:
        paths = truth.generate(size, seed, LONGEST_WORD).paths
        counts = truth.path_counts(paths)
        return counts, likelihood.path_surface(mle(truth, paths), counts)

    def draw(first: float, second: float, size: int, seed: int) -> tuple[Picture, str]:
        counts, surface = survey(size, seed)
        guess = likelihood.on_slice(surface.summit, first, second)
        here, top = likelihood.path_log_likelihood(counts, np.array([guess, surface.summit.mu]))
        note = f"The log-likelihood is {here:.1f} at your guess, and {top:.1f} at the top."
        return hill(surface, truth, guess), note

    first, second = (f"μ({rule})" for rule in truth.system.rules[:2])
    return Panel(
        draw,
        {
            "first": slider(first, 0.35, 0.01, 0.49, 0.01),
            "second": slider(second, 0.3, 0.01, 0.49, 0.01),
        },
        {"size": ladder("paths", 100, [10, 30, 100, 300, 1000]), "seed": Counter("New sample")},
    )


def missing_division(divided: bool = False) -> Panel:
    """Repeat Appendix A's weighted count. With `divided`, a switch adds the division by Pr(w)."""
    truth = examples.extension()
    guess, sample = truth.uniform(), truth.generate(100)
    words = Corpus(sample.words)
    real_shares = likelihood.real_shares_by_length(sample.paths, LENGTH_GROUPS)
    fits = {
        False: weighted_mle(guess, words, ITERATIONS),
        True: em(guess, words, ITERATIONS, tolerance=0),
    }

    def draw(iteration: int, divided: bool = False) -> tuple[Picture, str]:
        fit = fits[divided]
        model = fit.history[iteration]
        shares = likelihood.shares_by_length(model, words, divided, LENGTH_GROUPS)
        title = f"{fit.method}, iteration {iteration}"
        note = (
            f"The error is {error(model.weights, truth):.3f}, and the log-likelihood of the "
            f"words is {fit.log_likelihoods[iteration]:,.1f}."
        )
        return weighted_counts(truth, model.weights, shares, real_shares, title), note

    return Panel(
        draw,
        {"iteration": Player("iteration", ITERATIONS, value=1, interval=700)},
        {"divided": switch("divide by Pr(w)", True)} if divided else {},
    )
