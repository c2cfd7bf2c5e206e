"""Checks on what a grammar is made from."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths.arrays import Floats, Ints, float_array
from hiddenpaths.errors import InputError, brief
from hiddenpaths.words import Symbol
from hiddenpaths.words.word import as_symbol


def names(argument: str, given: object, count: int | None = None) -> tuple[Symbol, ...]:
    """`given` as distinct names of symbols or states: at least one, or exactly `count`."""
    if not isinstance(given, Iterable) or isinstance(given, Set | Mapping | bytes):
        raise InputError(f"{argument} must be a string or a list of names, not {brief(given)}.")
    plain = tuple(map(as_symbol, given))
    if not plain or count not in (None, len(plain)):
        raise InputError(f"{argument} needs {count or 'some'} names, but has {len(plain)}.")
    [(commonest, times)] = Counter(map(str, plain)).most_common(1)
    if times > 1:
        raise InputError(f"{argument} names {brief(commonest)} more than once.")
    return plain


def beginning(
    start: ArrayLike, symbols: object, states: object
) -> tuple[Floats, tuple[Symbol, ...], tuple[Symbol, ...]]:
    """A copy of `start`, the alphabet, and a name for each state: by default, its number."""
    vector = float_array("start", start)
    if vector.ndim != 1 or not vector.size:
        raise InputError(f"start must list a probability for each state, not {brief(start)}.")
    given = range(len(vector)) if states is None else states
    return vector, names("symbols", symbols), names("states", given, len(vector))


def shaped(argument: str, values: ArrayLike, axes: str, *shapes: tuple[int, ...]) -> Floats:
    """A copy of `values`, which must have one of the `shapes`."""
    table = float_array(argument, values)
    if table.shape not in shapes:
        raise InputError(
            f"{argument} must have the shape {' or '.join(map(str, dict.fromkeys(shapes)))}, "
            f"for {axes}, not {table.shape}."
        )
    return table


def orders(order: ArrayLike, size: int, positions: int) -> Ints:
    """A permutation of the states for each position, from one for all or one for each."""
    table = shaped("order", order, "each state", (size,), (positions, size))
    if (np.sort(table) != np.arange(size)).any():
        raise InputError(f"order must hold each of 0 to {size - 1} once, not {brief(order)}.")
    return np.broadcast_to(table.astype(int), (positions, size))


def fields(content: dict[str, Any], expected: Collection[str]) -> dict[str, Any]:
    """`content`, which must have just the fields `expected`."""
    if set(content) != set(expected):
        raise InputError(f"A grammar has the fields {list(expected)}, not {brief(list(content))}.")
    return content
