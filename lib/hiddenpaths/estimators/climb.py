"""EM's iterations.

`alternate` is the algorithm. It runs as Python, except for a grammar with little to do, where
Python would take most of the time: then the same function is compiled.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.compiled import compiled, inlined, uncompiled
from hiddenpaths.estimators.counting import Treatment, log_prior, maximise
from hiddenpaths.estimators.trail import Trail, blank_trail, extended
from hiddenpaths.grammars import Grammar, small
from hiddenpaths.model import Model
from hiddenpaths.words import Corpus

Job = TypeVar("Job")

COMPILED_AT_ONCE = 50  # iterations, during which the stop button goes unheard


@inlined
def alternate(
    expect: Callable[[Job, Floats, bool], tuple[Floats, float]],
    job: Job,
    treatment: Treatment,
    tolerance: float,
    trail: Trail,
    first: int,
    end: int,
) -> tuple[int, bool]:
    """Fill the rows from `first` up to `end`. Returns how many are full, and if EM converged."""
    start, estimates, scores = trail
    for i in range(first, end):
        now, is_last = estimates[i] if i else start, i + 1 == len(estimates)
        counting = i == 0 or not is_last  # counting is also what refuses an impossible word
        counts, log_likelihood = expect(job, now, counting)  # the E-step
        objective = log_likelihood + log_prior(now, treatment)
        scores[i, 0], scores[i, 1] = log_likelihood, objective
        if i and tolerance and objective - float(scores[i - 1, 1]) < tolerance:
            return i + 1, True
        if not is_last:
            maximise(counts, now, treatment, estimates[i + 1])  # the M-step
    return end, False


def _expect(job: tuple[Model[Any], Corpus], now: Floats, counting: bool) -> tuple[Floats, float]:
    model, corpus = job[0].with_parameters(now), job[1]
    return model.expectation(corpus) if counting else (np.empty(0), model.log_likelihood(corpus))


@compiled
def _alternate_compiled(
    job: small.SmallJob, treatment: Treatment, tolerance: float, trail: Trail, first: int, end: int
) -> tuple[int, bool]:
    return alternate(small.expect, job, treatment, tolerance, trail, first, end)


class Climb:
    """A run of EM that is taken a stretch at a time. `done` rows of its trail are full."""

    def __init__(
        self,
        model: Model[Any],
        corpus: Corpus,
        treatment: Treatment,
        iterations: int,
        tolerance: float,
    ) -> None:
        self._job, self._settings = (model, corpus), (treatment, tolerance)
        self._small_job = model.small_job(corpus) if isinstance(model, Grammar) else None
        self.best_stretch = COMPILED_AT_ONCE if self._small_job else 1
        self.rows, self.done, self.converged = iterations + 1, 0, False
        self.trail = blank_trail(model.parameters, self.best_stretch + 1, self.rows)

    def advance(self, stretch: int) -> None:
        """Fill this many more rows, unless EM converges first."""
        first, end = self.done, min(self.done + stretch, self.rows)
        if len(self.trail.scores) < min(end + 1, self.rows):  # the M-step writes a row ahead
            self.trail = extended(self.trail, end + 1, self.rows)
        arguments = *self._settings, self.trail, first, end
        if self._small_job:
            done, converged = _alternate_compiled(self._small_job, *arguments)
            if math.isfinite(sum(self.trail.scores[first:done, 0].tolist())):
                self.done, self.converged = done, converged
                return
            self._small_job = None  # only the model itself can deal with these words
        self.done, self.converged = uncompiled(alternate)(_expect, self._job, *arguments)

    @property
    def is_over(self) -> bool:
        """Whether EM has converged, or has no iterations left."""
        return self.converged or self.done == self.rows
