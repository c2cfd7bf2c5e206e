"""From counts to probabilities: the M-step that every estimator by counting shares."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths.arrays import Bools, Floats, Ints, float_array, log
from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, brief, names_among
from hiddenpaths.estimators.fit import M
from hiddenpaths.model import Model, split

# One pseudocount for every parameter, or an array of them, or either for each named table.
Prior: TypeAlias = ArrayLike | Mapping[str, ArrayLike]
# Names of tables to hold fixed, or for each named table a mask of the entries to hold.
Frozen: TypeAlias = Collection[str] | Mapping[str, ArrayLike]

LARGEST_PSEUDOCOUNT = 1e100  # so that no total overflows


@compiled
def share_rows(counts: Floats, fallback: Floats, ends: Ints, shares: Floats) -> None:
    """Assertion 3, for rows laid end to end: each count over the total of its row."""
    first = 0
    for end in ends:
        total = 0.0
        for k in range(first, end):
            total += counts[k]
        for k in range(first, end):
            shares[k] = counts[k] / total if total else fallback[k]
        first = end


def relative_frequencies(counts: Floats, fallback: Floats, ends: Ints | None = None) -> Floats:
    """Each row of `counts` over its total. An empty row is taken from `fallback`.

    The rows lie along the last axis, or else end to end, up to each of `ends`.
    """
    if counts.shape != fallback.shape:  # compiled code would read past the end
        raise InputError(f"The counts have the shape {counts.shape}, not {fallback.shape}.")
    shares, ends = np.empty(counts.shape), _ends_of_rows(counts.shape) if ends is None else ends
    share_rows(counts.ravel(), fallback.ravel(), ends, shares.ravel())
    return shares


class Reestimator(Generic[M]):
    """Turns counts into a model shaped like `start`, under a prior.

    A parameter that is 0 in `start` is forbidden: it gets no pseudocount, and stays 0.
    """

    def __init__(self, start: M, prior: Prior = 0.0, frozen: Frozen = ()) -> None:
        if not isinstance(prior, Mapping):
            no_prior = isinstance(prior, float) and not prior
            prior = {} if no_prior else dict.fromkeys(start.shapes, prior)
        if not isinstance(frozen, Mapping):
            frozen = dict.fromkeys(names_among("frozen", frozen, start.shapes), True)
        self.start, self._ends = start.parameters, _ends_of_rows(*start.shapes.values())
        self.held = _for_each_parameter("frozen", start, frozen).astype(bool)
        self.pseudocounts = _for_each_parameter("prior", start, prior)
        if prior:
            self.pseudocounts *= self.free
        self._holds, self._favoured = bool(frozen), self.pseudocounts.nonzero()[0]

    @property
    def free(self) -> Bools:
        """Which parameters are neither forbidden nor held."""
        return np.asarray((self.start > 0) & ~self.held)

    def maximise(self, counts: Floats, current: M) -> M:
        """The M-step: the most probable model, given `counts` and the prior."""
        if len(self._favoured):
            counts = counts + self.pseudocounts
        return self.model_from(counts, current)

    def model_from(self, counts: Floats, current: M) -> M:
        """The model whose free parameters are the relative frequencies of `counts`."""
        now, ends = current.parameters, self._ends
        if not self._holds:
            return current.with_parameters(relative_frequencies(counts, now, ends))
        free, widths = now * ~self.held, np.diff(ends, prepend=0)
        room = np.add.reduceat(free, ends - widths).repeat(widths)  # what the held entries leave
        as_now = relative_frequencies(free, free, ends)
        shares = relative_frequencies(counts * ~self.held, as_now, ends)
        return current.with_parameters(np.where(self.held, now, shares * room))

    def log_prior(self, model: M) -> float:
        """Σ pseudocount × ln probability: the log of the Dirichlet prior, up to a constant."""
        if not len(favoured := self._favoured):
            return 0.0
        return float((self.pseudocounts[favoured] * log(model.parameters[favoured])).sum())


@lru_cache(maxsize=16)
def _ends_of_rows(*shapes: tuple[int, ...]) -> Ints:
    """Where each row ends, when tables of these shapes are joined."""
    return np.concatenate([np.full(shape[:-1], shape[-1]) for shape in shapes], axis=None).cumsum()


def _for_each_parameter(argument: str, model: Model[Any], given: Mapping[str, Any]) -> Floats:
    """One row from the values `given` for some tables, each a number or an array. The rest is 0."""
    row = np.zeros(len(model.parameters))
    for name, values in given.items():
        if (shape := model.shapes.get(name)) is None:
            raise InputError(
                f"{argument} names {brief(name)}, but the tables are {list(model.shapes)}."
            )
        array = float_array(argument, values)
        if not ((array >= 0) & (array <= LARGEST_PSEUDOCOUNT)).all():
            raise InputError(
                f"{argument} must be at most 1e100 and not negative, not {brief(values)}."
            )
        if array.shape not in ((), shape):
            raise InputError(
                f"{argument} has the shape {array.shape}, but the table {name!r} has the shape "
                f"{shape}."
            )
        split(row, model.shapes)[name][...] = array
    return row
