"""A grammar's numbers, laid out so that one compiled loop serves every kind of grammar."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from hiddenpaths.arrays import Floats, Ints, log
from hiddenpaths.compiled import compilable, vectorised
from hiddenpaths.lanes import MOST_LANES, Lanes, padded
from hiddenpaths.model import joined
from hiddenpaths.words.encoding import Encoded

# How many states; steps and symbols in `moves`; symbols in `emits`; and steps in `stops`.
Sizes: TypeAlias = tuple[int, int, int, int, int]


class Weights(NamedTuple):
    """At step i, the rule s → v s′ weighs `moves[i, v, s, s′] * emits[v, s′]`.

    A step or a symbol past the end of its axis takes the last entry. So a stationary grammar has
    one step, an HMM has one symbol in `moves`, and any other grammar has ones in `emits`.
    Counts and logarithms are kept in the same layout.
    """

    start: Floats  # [state]
    moves: Floats  # [step, symbol, state, next]
    emits: Floats  # [symbol, next]
    stops: Floats  # [step, state]: ones if the grammar never stops

    def flattened(self) -> tuple[Floats, Sizes]:
        """Every weight in one row, which is quick to hand to a compiled loop. See `unflatten`."""
        steps, columns, states, _ = self.moves.shape
        wide = [np.zeros((*table.shape[:-1], padded(states))) for table in self]
        for wider, table in zip(wide, self, strict=True):
            wider[..., :states] = table
        return joined(wide), (states, steps, columns, len(self.emits), len(self.stops))

    def where(self, steps: Ints, codes: Ints) -> tuple[Ints, Ints]:
        """The first two indices into `moves` for these symbols at these steps."""
        return np.minimum(steps, len(self.moves) - 1), np.minimum(codes, self.moves.shape[1] - 1)

    def last_stops(self, length: int) -> Floats:
        """Each state's weight for ending a word of this length."""
        stops: Floats = self.stops[min(length, len(self.stops) - 1)]
        return stops

    def uses(self, words: Encoded, states: Ints) -> list[tuple[Ints, tuple[Ints, ...]]]:
        """For each table, the entries that some paths use: which path, and the entry's index.

        `states` holds a path for each word, end to end.
        """
        codes, offsets = words
        lengths = np.diff(offsets)
        each = np.arange(len(lengths))
        owner, position = np.repeat(each, lengths), np.arange(len(codes))
        before, after = states[position + owner], states[position + owner + 1]
        return [
            (each, (states[offsets[:-1] + each],)),
            (owner, (*self.where(position - offsets[owner], codes), before, after)),
            (owner, (codes, after)),
            (each, (np.minimum(lengths, len(self.stops) - 1), states[offsets[1:] + each])),
        ]

    def path_log_probabilities(self, words: Encoded, states: Ints) -> Floats:
        """The log of the product of the weights along each path."""
        total = np.zeros(len(words.offsets) - 1)
        for table, (owner, index) in zip(self, self.uses(words, states), strict=True):
            total += np.bincount(owner, log(table[index]), len(total))
        return total


@compilable
def unflatten(flat: Floats, sizes: Sizes) -> Weights:
    """The four tables, as views of `flat`. Zeros pad each last axis to whole blocks of lanes."""
    states, steps, columns, symbols, ends = sizes
    width = padded(states)
    emits_at = width + steps * columns * states * width
    stops_at = emits_at + symbols * width
    return Weights(
        flat[:width],
        flat[width:emits_at].reshape((steps, columns, states, width)),
        flat[emits_at:stops_at].reshape((symbols, width)),
        flat[stops_at:].reshape((ends, width)),
    )


@compilable
def turn_round(moves: Floats, arrivals: Floats) -> None:
    """Copy `moves` into `arrivals` as [step, symbol, next, state]. Any padding is left alone."""
    steps, columns, states, _ = moves.shape
    for i, v in np.ndindex(steps, columns):  # numba takes seconds to compile a transpose
        for after in range(states):
            for s in range(states):
                arrivals[i, v, after, s] = moves[i, v, s, after]


@vectorised
def table_at(moves: Floats, i: int, symbol: Any) -> tuple[np.uint64, np.uint64]:
    """`Weights.where`, for one symbol. An unsigned index spares numba its test for a negative."""
    return np.uint64(min(i, moves.shape[0] - 1)), np.uint64(min(symbol, moves.shape[1] - 1))


@vectorised
def states_and_blocks(lanes: Lanes, moves: Floats) -> tuple[int, int]:
    """How many states there are, and how many blocks hold them."""
    _, _, states, width = moves.shape
    if len(lanes) < MOST_LANES:  # then there is one block, and it helps the compiler to know
        return min(states, len(lanes)), 1
    return states, width // len(lanes)
