"""Gibbs sampling: EM with both of its averages replaced by random draws."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from hiddenpaths.arrays import Floats, Seed
from hiddenpaths.errors import InputError, whole_number
from hiddenpaths.estimators.counting import Frozen, Prior, Reestimator
from hiddenpaths.estimators.fit import M, training_corpus
from hiddenpaths.estimators.parallel import streams
from hiddenpaths.estimators.posterior import Posterior
from hiddenpaths.estimators.progress import Progress, tracked
from hiddenpaths.model import joined, split
from hiddenpaths.words import Words


def gibbs(
    model: M,
    words: Words,
    draws: int = 1000,
    prior: Prior = 1.0,
    seed: Seed = 0,
    burn_in: int = 200,
    chains: int = 1,
    frozen: Frozen = (),
    progress: Progress = True,
) -> Posterior[M]:
    """Draw models from the posterior under a Dirichlet(`prior`) prior, which is flat at 1.

    A round draws a path for each word, then probabilities from Dirichlet(prior + counts). Each
    chain drops `burn_in` rounds and keeps `draws`. The first starts at `model`, and any others at
    random. A rule of probability 0 stays forbidden, and `frozen` is as in `em`.

    >>> import hiddenpaths as hp
    >>> posterior = hp.gibbs(hp.Component("x0", ["x0/0", "x0/1"]), {"0": 79, "1": 19})
    >>> len(posterior.models), posterior.mean.round(1).tolist(), posterior.mixed
    (1000, [0.8, 0.2], True)
    """
    corpus, reestimator = training_corpus(model, words), Reestimator(model, prior, frozen)
    rounds = whole_number("burn_in", burn_in) + whole_number("draws", draws, least=1)
    if not reestimator.pseudocounts[reestimator.free].all():
        raise InputError("gibbs needs a prior above 0 for every free rule. Try prior=1.")
    model.expectation(corpus)  # refuses an impossible word

    def draw_model(weights: Floats, current: M, rng: np.random.Generator) -> M:
        tables = split(weights * reestimator.free, model.shapes).values()
        return reestimator.model_from(joined(_dirichlet(table, rng) for table in tables), current)

    def all_rounds() -> Iterator[M]:
        flat = np.ones(len(model.parameters))
        for number, rng in enumerate(streams(seed, chains)):
            current = draw_model(flat, model, rng) if number else model
            for _ in range(rounds):
                counts = current.sampled_counts(corpus, rng)
                current = draw_model(counts + reestimator.pseudocounts, current, rng)
                yield current

    stream = tracked(all_rounds(), whole_number("chains", chains, 1) * rounds, "Gibbs", progress)
    kept = [list(islice(stream, burn_in, rounds)) for _ in range(chains)]
    next(stream, None)  # lets the progress bar finish
    return Posterior(kept, kept[0][-1])


def _dirichlet(shapes: Floats, rng: np.random.Generator) -> Floats:
    """Gamma draws, each row in proportion to a draw from Dirichlet(its positive `shapes`).

    Gamma(a) is Gamma(a + 1) × U^(1/a). In logs, that survives a shape as small as 0.001.
    """
    with np.errstate(divide="ignore", over="ignore"):
        logs = np.log(rng.gamma(shapes + 1)) - rng.exponential(size=shapes.shape) / shapes
    return np.asarray(np.exp(logs - logs.max(axis=-1, keepdims=True, initial=-1e300)))
