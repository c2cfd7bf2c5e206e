"""What an iterative estimator hands back."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import Floats, read_only
from hiddenpaths.errors import InputError
from hiddenpaths.immutable import Immutable
from hiddenpaths.model import Model
from hiddenpaths.patterns import Component
from hiddenpaths.words import Corpus, Words, as_corpus

M = TypeVar("M", bound=Model[Any])


class Ending(StrEnum):
    """Why an estimator stopped."""

    CONVERGED = "converged"
    LIMIT = "stopped at the iteration limit, without converging"
    FULL = "stopped because its history filled the memory allowed; go on from fit.model"
    INTERRUPTED = "was interrupted"
    DIVERGED = "diverged"


class Fit(Immutable, Generic[M]):
    """An estimate, and the way to it. Entry 0 of every history is the start.

    `estimates[iteration]` holds the `parameters` of each model in `history`: for a component, μ.
    `log_likelihoods` says how well each explains the words.
    `objectives` is what EM climbs: the log-likelihood plus the log of the prior.
    """

    method: str
    ending: Ending
    notes: tuple[str, ...]
    estimates: Floats
    log_likelihoods: Floats
    objectives: Floats
    _start: M

    def __init__(
        self,
        method: str,
        start: M,
        estimates: Sequence[Floats] | Floats,
        log_likelihoods: Sequence[float] | Floats,
        ending: Ending,
        objectives: Sequence[float] | Floats | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        climbed = log_likelihoods if objectives is None else objectives
        self.__dict__.update(
            method=method,
            ending=ending,
            notes=tuple(notes),
            estimates=read_only(np.asarray(estimates)),
            log_likelihoods=read_only(np.array(log_likelihoods)),
            objectives=read_only(np.array(climbed)),
            _start=start,
        )

    @cached_property
    def model(self) -> M:
        """The final estimate."""
        last = self._model(self.iterations)
        # A copy, so that to keep the model is not to keep every estimate.
        return last.with_parameters(last.parameters.copy()) if self.iterations else last

    @cached_property
    def history(self) -> tuple[M, ...]:
        """The start, and the model after each iteration."""
        return (*map(self._model, range(self.iterations)), self.model)

    @property
    def iterations(self) -> int:
        """How many iterations were run."""
        return len(self.estimates) - 1

    @property
    def converged(self) -> bool:
        """Whether it met the tolerance. False if it only ran out of iterations."""
        return self.ending is Ending.CONVERGED

    def summary(self) -> str:
        """Why it stopped and how far it climbed, in a sentence or two."""
        first, last = self.log_likelihoods[[0, -1]]
        iterations = display.plural(self.iterations, "iteration")
        return " ".join(
            (
                f"After {iterations}, {self.method} {self.ending}.",
                f"The log-likelihood went from {first:,.2f} to {last:,.2f}.",
                *self.notes,
            )
        )

    def __repr__(self) -> str:
        return f"<{self.summary()}>"

    def _repr_html_(self) -> str:
        return f"<p>{display.text(self.summary())}</p>{self._result_html()}"

    def _model(self, number: int) -> M:
        return self._start.with_parameters(self.estimates[number]) if number else self._start

    def _result_html(self) -> str:
        return self.model._repr_html_()


def check_model(model: object) -> None:
    """Refuse anything but a model, such as a whole fit in place of `fit.model`."""
    if not isinstance(model, Model):
        raise InputError(f"Expected a Component or a Grammar first, not a {type(model).__name__}.")


def training_corpus(model: object, words: Words) -> Corpus:
    """The words to fit `model` to, of which there must be some."""
    check_model(model)
    corpus = as_corpus(words)
    if not len(corpus):
        raise InputError("There are no words to learn from.")
    return corpus


def component_corpus(estimator: str, model: object, words: Words) -> Corpus:
    """`training_corpus`, for an estimator of the 2012 paper."""
    if not isinstance(model, Component):
        raise InputError(f"{estimator} needs a Component, not a {type(model).__name__}. Try em.")
    return training_corpus(model, words)
