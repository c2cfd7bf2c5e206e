"""A grammar's weights, arranged for the fast loops of `filtering.py` and `viterbi.py`.

Those take a block of states at a time, so zeros pad each last axis to whole blocks. A table of
moves is then cut into a tile for each block of columns, which they read in memory order.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.compiled import compilable, vectorised
from hiddenpaths.lanes import MOST_LANES, Lanes, count_lanes, padded

# How many states; steps and symbols in `moves`; symbols in `emits`; and steps in `stops`.
Sizes: TypeAlias = tuple[int, int, int, int, int]


class Tiled(NamedTuple):
    """The tables of `Weights`. Lane j of block k is the state k × len(lanes) + j."""

    start: Floats  # [state]
    moves: Floats  # [step, symbol, block of next, state, lane of next]
    emits: Floats  # [symbol, next]
    stops: Floats  # [step, state]


def flatten(start: Ints, moves: Ints, emits: Ints, stops: Ints) -> tuple[Ints, Sizes]:
    """The places of the weights, tiled and in one row: see `places.py`."""
    steps, columns, states, _ = moves.shape
    flat = np.concatenate([_pad(start), tiles_of(moves), _pad(emits), _pad(stops)], axis=None)
    return flat, (states, steps, columns, len(emits), len(stops))


def tiles_of(moves: Ints) -> Ints:
    """A table of moves in the layout of `Tiled.moves`."""
    return _pad(moves).reshape(*moves.shape[:3], -1, count_lanes(moves.shape[3])).swapaxes(2, 3)


def _pad(table: Ints) -> Ints:
    *others, states = table.shape
    wider = np.zeros((*others, padded(states)), table.dtype)
    wider[..., :states] = table
    return wider


@compilable
def unflatten(flat: Floats, sizes: Sizes) -> Tiled:
    """The four tables, as views of a row in the order of `flatten`."""
    states, steps, columns, symbols, ends = sizes
    width, lanes = padded(states), count_lanes(states)
    emits_at = width + steps * columns * states * width
    stops_at = emits_at + symbols * width
    return Tiled(
        flat[:width],
        flat[width:emits_at].reshape((steps, columns, width // lanes, states, lanes)),
        flat[emits_at:stops_at].reshape((symbols, width)),
        flat[stops_at:].reshape((ends, width)),
    )


@vectorised
def table_at(moves: Floats, i: int, symbol: Any) -> tuple[np.uint64, np.uint64]:
    """`Weights.where`, for one symbol. An unsigned index spares numba its test for a negative."""
    return np.uint64(min(i, moves.shape[0] - 1)), np.uint64(min(symbol, moves.shape[1] - 1))


@vectorised
def states_and_blocks(lanes: Lanes, moves: Floats) -> tuple[int, int]:
    """How many states there are, and how many blocks hold them."""
    _, _, blocks, states, _ = moves.shape
    if len(lanes) < MOST_LANES:  # then there is one block, and it helps the compiler to know
        return min(states, len(lanes)), 1
    return states, blocks
