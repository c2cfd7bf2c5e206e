"""From counts to probabilities: the M-step that every estimator by counting shares."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hiddenpaths.arrays import Bools, Floats, Ints, float_array, weighted_sum
from hiddenpaths.compiled import compilable, compiled, vectorised
from hiddenpaths.errors import InputError, brief, names_among
from hiddenpaths.estimators.fit import M
from hiddenpaths.model import Shapes, split

# One pseudocount for every parameter, or an array of them, or either for each named table.
Prior: TypeAlias = ArrayLike | Mapping[str, ArrayLike]
# Names of tables to hold fixed, or for each named table a mask of the entries to hold.
Frozen: TypeAlias = Collection[str] | Mapping[str, ArrayLike]

LARGEST_PSEUDOCOUNT = 1e100  # so that no total overflows


class Treatment(NamedTuple):
    """What the M-step must know of a model's parameters, whose rows lie end to end."""

    ends: Ints  # where each row ends
    held: Bools
    pseudocounts: Floats
    has_prior: bool


@vectorised
def share_row(counts: Floats, now: Floats, held: Bools, shares: Floats) -> None:
    """Assertion 3: each count over the total of the row. A row with no counts stays as it is.

    An entry that is `held` stays too. Then the others get count ÷ their total × their mass `now`.
    """
    total, holds = 0.0, 0
    for k in range(len(counts)):
        total += counts[k] * (1.0 - held[k])
        holds += held[k]
    for k in range(len(counts)):
        shares[k] = counts[k] / total if total else now[k]
    if holds and total:
        mass = 0.0
        for k in range(len(counts)):
            mass += now[k] * (1.0 - held[k])
        for k in range(len(counts)):
            shares[k] = now[k] if held[k] else shares[k] * mass


@compiled
def share_rows(counts: Floats, now: Floats, ends: Ints, held: Bools, shares: Floats) -> None:
    """`share_row`, for rows laid end to end."""
    first = 0
    for end in ends:
        share_row(counts[first:end], now[first:end], held[first:end], shares[first:end])
        first = end


@compilable
def maximise(counts: Floats, now: Floats, treatment: Treatment, new: Floats) -> None:
    """The M-step: fill `new` with the most probable parameters, given `counts` and the prior."""
    ends, held, pseudocounts, has_prior = treatment
    share_rows(counts + pseudocounts if has_prior else counts, now, ends, held, new)


@compilable
def log_prior(parameters: Floats, treatment: Treatment) -> float:
    """Σ pseudocount × ln probability: the log of the Dirichlet prior, up to a constant."""
    return _sum_of_logs(parameters, treatment.pseudocounts) if treatment.has_prior else 0.0


@compiled
def _sum_of_logs(values: Floats, times: Floats) -> float:
    logs = np.empty(len(values))
    for k in range(len(values)):
        logs[k] = np.log(values[k]) if times[k] else 0.0
    return weighted_sum(logs, times)


def relative_frequencies(counts: Floats, fallback: Floats) -> Floats:
    """Each row of `counts`, along the last axis, over its total; or else that of `fallback`."""
    if counts.shape != fallback.shape:  # compiled code would read past the end
        raise InputError(f"The counts have the shape {counts.shape}, not {fallback.shape}.")
    shares, ends = np.empty(counts.shape), _ends_of_rows(counts.shape)
    share_rows(counts.ravel(), fallback.ravel(), ends, np.zeros(counts.size, bool), shares.ravel())
    return shares


class Reestimator(Generic[M]):
    """Turns counts into a model shaped like `start`, under a prior.

    A parameter that is 0 in `start` is forbidden: it gets no pseudocount, and stays 0.
    """

    def __init__(self, start: M, prior: Prior = 0.0, frozen: Frozen = ()) -> None:
        self.start, size = start.parameters, len(start.parameters)
        self.held, self.pseudocounts, has_prior = np.zeros(size, bool), np.zeros(size), False
        # The defaults skip the reading, which a very small fit would notice.
        if not (isinstance(frozen, tuple) and frozen == ()):
            if not isinstance(frozen, Mapping):
                frozen = dict.fromkeys(names_among("frozen", frozen, start.shapes), True)
            _fill_in("frozen", self.held, start.shapes, frozen)
        if not (isinstance(prior, float) and prior == 0):
            if not isinstance(prior, Mapping):
                prior = dict.fromkeys(start.shapes, prior)
            _fill_in("prior", self.pseudocounts, start.shapes, prior)
            self.pseudocounts *= self.free
            has_prior = bool(self.pseudocounts.any())
        ends = _ends_of_rows(*start.shapes.values())
        self.treatment = Treatment(ends, self.held, self.pseudocounts, has_prior)

    @property
    def free(self) -> Bools:
        """Which parameters are neither forbidden nor held."""
        return np.asarray((self.start > 0) & ~self.held)

    def maximise(self, counts: Floats, current: M) -> M:
        """The most probable model, given `counts` and the prior."""
        new = np.empty(len(self.start))
        maximise(counts, current.parameters, self.treatment, new)
        return current.with_parameters(new)

    def model_from(self, counts: Floats, current: M) -> M:
        """The model whose free parameters are the relative frequencies of `counts`."""
        new = np.empty(len(self.start))
        share_rows(counts, current.parameters, self.treatment.ends, self.held, new)
        return current.with_parameters(new)


@lru_cache(maxsize=16)
def _ends_of_rows(*shapes: tuple[int, ...]) -> Ints:
    """Where each row ends, when tables of these shapes are joined."""
    return np.concatenate([np.full(shape[:-1], shape[-1]) for shape in shapes], axis=None).cumsum()


def _fill_in(argument: str, row: NDArray[Any], shapes: Shapes, given: Mapping[str, Any]) -> None:
    """Write the values `given` for some tables, each a number or an array, into one `row`."""
    for name, values in given.items():
        if (shape := shapes.get(name)) is None:
            raise InputError(f"{argument} names {brief(name)}, but the tables are {list(shapes)}.")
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
        split(row, shapes)[name][...] = array
