"""What Passing hands back."""

from functools import cached_property

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import SUM_TOLERANCE, Bools, Floats, read_only
from hiddenpaths.errors import InputError, whole_number
from hiddenpaths.estimators.fit import Ending, Fit
from hiddenpaths.estimators.passes import Passes
from hiddenpaths.patterns import Component


class PassingFit(Fit[Component]):
    """A `Fit` with `estimates[pass, rule]`, whose log-likelihoods are worked out on demand.

    With "no_clipping" μ stops being a distribution. Such an estimate has no model, and its
    log-likelihood is given as −inf. After divergence only the finite estimates are kept.
    """

    def __init__(self, passes: Passes, estimates: Floats, ending: Ending) -> None:
        self.method, self.ending, self._passes = "Passing", ending, passes
        self._start, self.estimates = passes.guess, read_only(estimates)
        self.is_distribution: Bools = (estimates >= 0).all(axis=1) & (
            abs(estimates.sum(axis=1) - 1) <= SUM_TOLERANCE
        )
        self.notes = () if self.is_distribution.all() else ("μ is no longer a distribution.",)

    @cached_property
    def log_likelihoods(self) -> Floats:  # type: ignore[override]
        grove, corpus = self._passes.grove, self._passes.corpus
        values = np.full(len(self.estimates), -np.inf)
        for number in np.flatnonzero(self.is_distribution):
            values[number] = corpus.total(grove.log_sums(self.estimates[number]))
        return read_only(values)

    @property
    def objectives(self) -> Floats:  # type: ignore[override]
        return self.log_likelihoods

    def within_pass(self, number: int) -> Floats:
        """[visit, rule]: μ after each visit of pass `number`, counting passes from 1."""
        if whole_number("The pass", number, least=1) > len(self.estimates):
            raise InputError(f"There is no pass {number}: Passing ran {self.iterations}.")
        trace = np.empty((len(self._passes.order), self.estimates.shape[1]))
        self._passes.run(self.estimates[number - 1], trace)
        return trace

    def _model(self, number: int) -> Component:
        mu = self.estimates[number]
        if not self.is_distribution[number]:
            raise InputError(
                f"After pass {number}, μ = {mu.round(3).tolist()} is not a distribution, so it is "
                "not a component. The numbers are in fit.estimates."
            )
        return super()._model(number)

    def _result_html(self) -> str:
        rules = self._passes.guess.system.rules
        return display.table(["rule θ", *rules], [["μ(θ)", *self.estimates[-1].tolist()]])
