"""Array types, and the checks and sums that every table of probabilities needs."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, whole_number

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | np.random.Generator

SUM_TOLERANCE = 1e-6


def generator(seed: Seed) -> np.random.Generator:
    """The random generator that `seed` stands for."""
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole_number("seed", seed))


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock `array` against writing, and return it."""
    array.setflags(write=False)
    return array


def log(probabilities: Floats) -> Floats:
    """The natural logarithm, with log 0 = −inf and no warning about it."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


@compiled
def weighted_sum(values: Floats, times: Floats) -> float:
    """Kahan's sum, whose rounding stays below EM's tolerance however many words there are."""
    total = excess = 0.0
    for j in range(len(times)):
        if times[j]:  # 0 × −inf would be NaN
            before, term = total, times[j] * values[j] - excess
            total += term
            excess = total - before - term if math.isfinite(total) else 0.0
    return total


def float_array(name: str, values: object) -> Floats:
    """A copy of `values` as floats, or an error that names them."""
    try:
        return np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a rectangular table of numbers ({error}).") from None


def check_distributions(table: Floats, describe: Callable[[Sequence[int]], str]) -> None:
    """Refuse `table` unless its last axis holds probabilities that sum to 1.

    `describe` names an entry from its index, and a row from an index that is one shorter.
    """
    for entry in np.argwhere(~((table >= 0) & (table <= 1 + SUM_TOLERANCE)))[:1].tolist():
        raise InputError(
            f"{describe(entry)} is {table[tuple(entry)]}, but a probability lies between 0 and 1."
        )
    totals = table.sum(axis=-1)
    for row in np.argwhere(abs(totals - 1) > SUM_TOLERANCE)[:1].tolist():
        raise InputError(f"{describe(row)} must sum to 1, not {totals[tuple(row)]:.7g}.")
