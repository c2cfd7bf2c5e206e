"""Draws from Markov chains, and whether the chains have mixed.

The diagnostics follow Gelman and others, Bayesian Data Analysis, 3rd edition, 11.4 and 11.5.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import Floats
from hiddenpaths.errors import InputError
from hiddenpaths.estimators.draws import Draws
from hiddenpaths.estimators.fit import M

MIXED_R_HAT = 1.05
FEWEST_DRAWS = 4


class Posterior(Draws[M]):
    """What `gibbs` hands back. `interval()` gives credible intervals."""

    def __init__(self, chains: Sequence[Sequence[M]], reference: M) -> None:
        models = list(chain.from_iterable(chains))
        sizes = display.plural(len(models), "posterior draw"), display.plural(len(chains), "chain")
        super().__init__(models, reference, " from ".join(sizes))
        self.chains = len(chains)

    @property
    def traces(self) -> Floats:
        """traces[chain, draw, parameter]."""
        return self.estimates.reshape(self.chains, -1, self.estimates.shape[1])

    @property
    def r_hat(self) -> Floats:
        """Split R̂: the spread of all draws over the spread within half a chain. Near 1 is good."""
        within, overall = self._variances
        return np.sqrt(overall / within)

    @property
    def mixed(self) -> bool:
        """Whether every R̂ is below 1.05. If not, draw more before trusting the intervals."""
        return bool((self.r_hat < MIXED_R_HAT).all())

    @property
    def effective_draws(self) -> Floats:
        """How many independent draws would pin each mean down as well as these do."""
        halves, (_, overall) = self._halves, self._variances
        count, length, _ = halves.shape
        spectrum = np.fft.rfft(halves - halves.mean(axis=1, keepdims=True), 2 * length, axis=1)
        covariance = np.fft.irfft(abs(spectrum) ** 2, axis=1)[:, :length].mean(axis=0) / length
        correlation = 1 - (covariance[0] - covariance) / overall
        # Far lags are noise. Stop at the first pair of them whose sum is negative.
        pairs = correlation[: length - 1 : 2] + correlation[1::2]
        time = 2 * (pairs * np.logical_and.accumulate(pairs > 0)).sum(axis=0) - 1
        return np.asarray(count * length / np.where(covariance[0] > 0, np.maximum(time, 1), 1))

    @cached_property
    def _halves(self) -> Floats:
        half = self.traces.shape[1] // 2
        if 2 * half < FEWEST_DRAWS:
            raise InputError(f"Judging the mixing needs {FEWEST_DRAWS} draws or more in a chain.")
        return np.concatenate((self.traces[:, :half], self.traces[:, -half:]))

    @cached_property
    def _variances(self) -> tuple[Floats, Floats]:
        """Within the half chains, and over all of them. Both are 1 for a fixed parameter."""
        length = self._halves.shape[1]
        within = self._halves.var(axis=1, ddof=1).mean(axis=0)
        overall = within * (length - 1) / length + self._halves.mean(axis=1).var(axis=0, ddof=1)
        moves = (np.ptp(self._halves, axis=(0, 1)) > 1e-12) & (within > 0)
        return np.where(moves, within, 1), np.where(moves, overall, 1)

    def _columns(self) -> dict[str, list[str]]:
        if self.traces.shape[1] < FEWEST_DRAWS:
            return super()._columns()
        mixing = {
            "R̂": [f"{r_hat:.2f}" for r_hat in self.r_hat],
            "effective draws": [f"{int(draws):,}" for draws in self.effective_draws],
        }
        return super()._columns() | mixing
