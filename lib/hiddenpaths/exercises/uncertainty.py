"""The exercises of chapter 10."""

from collections.abc import Iterator

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.estimators.counting import Reestimator
from hiddenpaths.estimators.posterior import Posterior
from hiddenpaths.exercises import Checker, Exercise
from hiddenpaths.exercises.checking import Case
from hiddenpaths.exercises.counting import EXTENSION, random_mu
from hiddenpaths.patterns import Component

Chains = list[list[float]]
_COIN = Component("x0", ["x0/0", "x0/1"])


def _counts_and_priors(rng: np.random.Generator) -> Iterator[Case]:
    yield [1, 1, 3, 0], 2
    yield from ((rng.integers(1, 9, 4).tolist(), a) for a in (1, 3, 10))


def _hundredths(rng: np.random.Generator, n: int) -> list[float]:
    return [int(k) / 100 for k in rng.choice(np.arange(1, 100), n, replace=False)]


def _draws_and_levels(rng: np.random.Generator) -> Iterator[Case]:
    return ((_hundredths(rng, n), level) for n, level in ((5, 0.5), (11, 0.8), (41, 0.95)))


def _chains(rng: np.random.Generator) -> Iterator[Case]:
    return (([_hundredths(rng, n) for _ in range(m)],) for m, n in ((2, 4), (2, 6), (3, 8)))


def _draws_of_mu(rng: np.random.Generator) -> Iterator[Case]:
    yield ([[0.4, 0.1, 0.3, 0.2], [0.1, 0.2, 0.4, 0.3], [0.3, 0.2, 0.4, 0.1]],)
    for n in (4, 6, 10):
        yield ([mu for mu in (random_mu(rng) for _ in range(5 * n)) if mu[0] != mu[1]][:n],)


def _map_estimate(counts: list[int], a: float) -> Floats:
    return Reestimator(EXTENSION, a - 1).maximise(np.array(counts, float), EXTENSION).weights


def _as_posterior(chains: Chains) -> Posterior[Component]:
    """Chains of one probability, as if they were a coin's."""
    return Posterior([[_COIN.with_mu([p, 1 - p]) for p in chain] for chain in chains], _COIN)


def _interval(draws: list[float], level: float) -> list[float]:
    return [float(end[0]) for end in _as_posterior([draws]).interval(level)]


def _r_hat(chains: Chains) -> float:
    return float(_as_posterior(chains).r_hat[0])


def _unsplit_r_hat(chains: Chains) -> float:
    within, between = np.var(chains, 1, ddof=1).mean(), np.mean(chains, 1).var(ddof=1)
    return float(np.sqrt(1 - 1 / len(chains[0]) + between / within))


def _chance_greater(draws: list[list[float]]) -> float:
    return float(np.mean([mu[0] > mu[1] for mu in draws]))


check = Checker(
    map_estimate=Exercise(
        cases=_counts_and_priors,
        expected=_map_estimate,
        slips={
            "That is the posterior's mean. Its top adds a − 1 to each count.": lambda counts, a: (
                _map_estimate(counts, a + 1)
            ),
            "That is the MLE, which ignores the prior.": lambda counts, _: _map_estimate(counts, 1),
        },
    ),
    credible_interval=Exercise(
        cases=_draws_and_levels,
        expected=_interval,
        slips={
            "Share 1 − level between the two tails: half for each.": lambda draws, level: _interval(
                draws, 2 * level - 1
            ),
            "That is the range of all the draws.": lambda draws, _: _interval(draws, 1),
        },
    ),
    r_hat=Exercise(
        cases=_chains,
        expected=_r_hat,
        slips={
            "That is a ratio of variances. Take its square root.": lambda chains: (
                _r_hat(chains) ** 2
            ),
            "Cut each chain into its two halves first.": _unsplit_r_hat,
        },
    ),
    chance_greater=Exercise(
        cases=_draws_of_mu,
        expected=_chance_greater,
        slips={
            "Compare the rules within each draw, not their means.": lambda draws: _chance_greater(
                [np.mean(draws, axis=0).tolist()]
            ),
            "Divide by the number of draws.": lambda draws: len(draws) * _chance_greater(draws),
        },
    ),
)
