"""A grammar's numbers, laid out so that one compiled loop serves every kind of grammar."""

from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats, Ints, log
from hiddenpaths.words.encoding import Encoded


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
