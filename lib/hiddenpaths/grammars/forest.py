"""A word's trellis as a forest, from which paths can be listed in order or drawn at random."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.forests import LEAF, ROOT, Forest
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.model import joined


def trellis_forest(weights: Weights, word: Ints) -> tuple[Forest, Floats]:
    """The forest, and the weight of each of its rules.

    A path's rules are its start, then a move and an emission for each symbol, then its stop.
    A rule's number, modulo the number of states, is the state that it enters.
    """
    n, size = len(word), len(weights.start)
    limits.WORD_FOREST_EDGES.check(n * size**2, f"The trellis of a word of {n:,} symbols")
    moves = weights.moves[weights.where(np.arange(n), word)]
    tables = weights.start, moves, weights.emits[word], weights.last_stops(n)
    rule_weights = joined(tables)
    first_move, first_emit, first_stop = np.cumsum([table.size for table in tables[:-1]])

    state, cell = np.arange(size), np.arange(n * size)
    rest = ROOT + 1  # node rest + i × size + s: the ways to finish from state s after i symbols
    emit = rest + (n + 1) * size  # node emit + i × size + s: symbol i + 1, on entering s
    move = np.flatnonzero(moves)[::-1]  # the last step first, as children come before parents
    entered = move // size**2 * size + move % size
    edges: list[tuple[Any, ...]] = [
        (emit + cell, first_emit + cell, LEAF, LEAF),
        (rest + n * size + state, first_stop + state, LEAF, LEAF),
        (rest + move // size, first_move + move, emit + entered, rest + size + entered),
        (ROOT, state, LEAF, rest + state),
    ]
    rows = np.concatenate([np.array(np.broadcast_arrays(*group), np.int32).T for group in edges])
    return Forest(rows[rule_weights[rows[:, 1]] > 0]), rule_weights


def states_of(rules: Sequence[int], size: int) -> Ints:
    """The n + 1 states of a path in such a forest."""
    return np.array([rule % size for rule in rules[:-1:2]])
