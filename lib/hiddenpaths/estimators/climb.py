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
    start, last, estimates, scores = trail
    for i in range(first, end):
        # Through `start`, numba sees read-only parameters, and reuses the E-step that it has.
        now = estimates[i] if i else start
        # The E-step. After the last iteration, only the score is wanted.
        counts, log_likelihood = expect(job, now, i == 0 or i < last)
        objective = log_likelihood + log_prior(now, treatment)
        scores[i, 0], scores[i, 1] = log_likelihood, objective
        if i and tolerance and objective - float(scores[i - 1, 1]) < tolerance:
            return i + 1, True
        # The M-step.
        if i < last:
            maximise(counts, now, treatment, estimates[i + 1])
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
    """A run of EM, taken a `stretch` of iterations at a time. `done` rows of its trail are full."""

    def __init__(
        self,
        model: Model[Any],
        corpus: Corpus,
        treatment: Treatment,
        iterations: int,
        tolerance: float,
    ) -> None:
        self._model, self._corpus = model, corpus
        self._treatment, self._tolerance = treatment, tolerance
        self._small_job = model.small_job(corpus) if isinstance(model, Grammar) else None
        self.stretch = self._small_job.in_a_millisecond if self._small_job else 1
        self.trail = blank_trail(model.parameters, iterations, self.stretch)
        self.done, self.converged = 0, False

    @property
    def is_over(self) -> bool:
        """Whether EM has converged, or has no iterations left."""
        return self.converged or self.done > self.trail.last

    def advance(self) -> None:
        """Take the next stretch."""
        first, end = self.done, min(self.done + self.stretch, self.trail.last + 1)
        self.trail = extended(self.trail, end)
        arguments = self._treatment, self._tolerance, self.trail, first, end
        if self._small_job:
            done, converged = _alternate_compiled(self._small_job, *arguments)
            if math.isfinite(sum(self.trail.scores[first:done, 0].tolist())):
                self.done, self.converged = done, converged
                return
            # A word is impossible, or needs the careful filter. Python takes over from `first`.
            self._small_job, self.stretch = None, 1
            self.advance()
        else:
            job = self._model, self._corpus
            self.done, self.converged = uncompiled(alternate)(_expect, job, *arguments)
