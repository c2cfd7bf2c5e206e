"""The layout of an HMM, whose rules are products of a transition and an emission."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints, check_distributions
from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars import checks
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.places import ONE, ZERO
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.model import Tables, joined, split
from hiddenpaths.words import Symbol, Word, as_word


def hmm_parameters(
    start: ArrayLike,
    transition: ArrayLike,
    emission: ArrayLike,
    symbols: Iterable[Symbol],
    stop: ArrayLike | None,
    states: Iterable[Symbol] | None,
    empty: float,
) -> tuple[Layout, Floats]:
    """The arguments of `HMM`, checked, as a layout and its parameters."""
    first, alphabet, named = checks.beginning(start, symbols, states)
    size, letters = len(named), len(alphabet)
    limits.TABLE_ENTRIES.check(size * (size + letters), f"An HMM of {size:,} states")
    moves = checks.shaped("transition", transition, "[state, next]", (size, size))
    emits = checks.shaped("emission", emission, "[state, symbol]", (size, letters))
    at_once = checks.shaped("empty", empty, "one probability", ())
    if stop is not None:
        moves = np.column_stack((moves, checks.shaped("stop", stop, "each state", (size,))))
        first = np.append(first, at_once)
    elif at_once:
        raise InputError("Only an HMM with stop probabilities can have one for the empty word.")
    layout = HMMLayout(alphabet, named, stop is not None)
    check_distributions(first, lambda index: f"start{list(index) or ''}")
    check_distributions(moves, layout.name_entry)
    check_distributions(emits, lambda index: f"emission{list(index)}")
    return layout, joined([first, moves, emits])


@compiled
def _begin_each_path(states: Ints, offsets: Ints, begin: int) -> None:
    for j in range(len(offsets) - 1):
        states[offsets[j] + j] = begin


class HMMLayout(Layout):
    """The tables are `start`, `transition` and `emission`. A stop ends each row of the first two.

    The compiled loops leave the state "begin" out. State 0 stands in for it, with rules of its
    own at the first step.
    """

    def __init__(
        self, symbols: tuple[Symbol, ...], states: tuple[Symbol, ...], may_stop: bool
    ) -> None:
        begin, size = "begin", len(states)
        while begin in states:
            begin += "′"
        self.symbols, self.states, self.size = symbols, (*states, begin), size
        self.steps, self.may_stop = None, may_stop
        self.shapes = {
            "start": (size + may_stop,),
            "transition": (size, size + may_stop),
            "emission": (size, len(symbols)),
        }

    def named(self, values: Floats) -> Tables:
        start, moves, emits = split(values, self.shapes).values()
        size = self.size
        parts = {"start": start[:size], "transition": moves[:, :size], "emission": emits}
        return parts | ({"stop": moves[:, size], "empty": start[size]} if self.may_stop else {})

    def arrange(self, values: Floats) -> Weights:
        parts, size = self.named(values), self.size
        start, moves = np.full(size, ZERO, float), np.full((2, 1, size, size), ZERO, float)
        start[0], moves[0, 0, 0], moves[1, 0] = ONE, parts["start"], parts["transition"]
        stops = np.empty((2, size))
        stops[0], stops[1] = parts.get("empty", ONE), parts.get("stop", ONE)
        return Weights(start, moves, parts["emission"].T, stops)

    def reordered(self, values: Floats, orders: Ints) -> Floats:
        start, moves, emits = split(values, self.shapes).values()
        rows, columns = orders[0], np.append(orders[0], self.size)[: len(start)]
        return joined([start[columns], moves[np.ix_(rows, columns)], emits[rows]])

    def transitions(self, parameters: Floats) -> Floats:
        parts = self.named(parameters)
        return np.pad(np.vstack((parts["transition"], parts["start"])), [(0, 0), (0, 1)])

    def state_indices(self, word: Word, states: Iterable[Symbol]) -> list[int]:
        """A path may be given without its "begin"."""
        named = as_word(states)
        entered = named[1:] if named and named[0] == self.states[-1] else named
        indices = [self.index_of.get(str(state), self.size) for state in entered]
        if len(indices) != len(word) or self.size in indices:
            raise InputError(
                f"A path for {brief(word)} needs one of the states {brief(list(self.states[:-1]))} "
                f"for each of its {len(word)} symbols, not {brief(states)}."
            )
        return [0, *indices]

    def in_full(self, table: Floats) -> Floats:
        padded = np.pad(table, [(0, 0)] + [(0, 1)] * (table.ndim - 1))
        padded[:1, [0, -1]] = padded[:1, [-1, 0]]
        return padded

    def paths_in_full(self, states: Ints, offsets: Ints) -> Ints:
        _begin_each_path(states, offsets, self.size)
        return states

    def name_entry(self, index: Sequence[int]) -> str:
        """How an error message names a row of the table `transition`, or an entry of one."""
        if len(index) == 1:
            return f"transition[{index[0]}]" + f" and stop[{index[0]}] together" * self.may_stop
        return f"stop[{index[0]}]" if index[-1] == self.size else f"transition{list(index)}"
