"""Where a grammar's parameters stand: in its tables, and in the weights of the compiled loops.

Free rules (`rule_layout.py`) and an HMM's tied ones (`hmm_layout.py`) differ only in this.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars.walker import Walker
from hiddenpaths.grammars.weights import Sizes, Weights
from hiddenpaths.model import Shapes, Tables
from hiddenpaths.words import Corpus, Symbol, Word
from hiddenpaths.words.encoding import Encoded, longest

# A weight's place says where it comes from: one of two constants, or parameter k at FIRST + k.
ZERO, ONE, FIRST = 0, 1, 2


@compiled
def fetch(parameters: Floats, places: Ints, weights: Floats) -> None:
    """Fill in each weight from its place."""
    for k, place in enumerate(places):
        weights[k] = parameters[place - FIRST] if place >= FIRST else place


@compiled
def send_back(weight_counts: Floats, places: Ints, counts: Floats) -> None:
    """Add each weight's count to that of its parameter."""
    for k, place in enumerate(places):
        if place >= FIRST:
            counts[place - FIRST] += weight_counts[k]


class Layout(ABC):
    """All of a grammar but its numbers. The grammars in a fit's history share one."""

    symbols: tuple[Symbol, ...]
    states: tuple[Symbol, ...]
    shapes: Shapes
    size: int  # how many states the compiled loops see
    steps: int | None  # how many tables, if by position
    may_stop: bool

    def encode(self, corpus: Corpus, extra: Sequence[Symbol] = ()) -> Encoded:
        """The distinct words as indices into the symbols, followed by any `extra` ones."""
        encoded = corpus.encode((*self.symbols, *extra))
        self.check_lengths(corpus.distinct, encoded)
        return encoded

    def check_lengths(self, words: Sequence[Word], encoded: Encoded) -> None:
        """Refuse a word that has more symbols than the grammar has tables."""
        if self.steps is not None and longest(encoded.offsets) > self.steps:
            word = next(word for word in words if len(word) > self.steps)
            raise InputError(
                f"The word {brief(word)} is too long: it has {len(word):,} symbols, and this "
                f"grammar has tables for only {self.steps:,} positions."
            )

    def walker(self, parameters: Floats) -> Walker:
        """A walker whose every weight is taken from its place among the parameters."""
        places, sizes, total = self._plan
        if len(parameters) != total:  # compiled code would read past the end
            raise InputError(f"This grammar has {total:,} parameters, not {len(parameters):,}.")
        weights = np.empty(len(places))
        fetch(parameters, places, weights)
        return Walker(weights, sizes)

    def collect(self, weight_counts: Floats) -> Floats:
        """The way back: each parameter's count, from each weight's."""
        places, _, total = self._plan
        counts = np.zeros(total)
        send_back(weight_counts, places, counts)
        return counts

    @cached_property
    def _plan(self) -> tuple[Ints, Sizes, int]:
        total = sum(map(math.prod, self.shapes.values()))
        places, sizes = self.arrange(FIRST + np.arange(total, dtype=float)).flattened()
        return places.astype(np.int32), sizes, total

    @cached_property
    def index_of(self) -> dict[str, int]:
        """The index of each state, by the text of its name."""
        return {str(state): index for index, state in enumerate(self.states)}

    @abstractmethod
    def named(self, values: Floats) -> Tables:
        """Parameters, or their counts, with the names and shapes that the constructor takes."""

    @abstractmethod
    def arrange(self, values: Floats) -> Weights:
        """One value for each parameter, laid out as weights. The rest are ZERO or ONE."""

    @abstractmethod
    def reordered(self, values: Floats, orders: Ints) -> Floats:
        """One value for each parameter, with the states in `orders[position]`."""

    @abstractmethod
    def transitions(self, parameters: Floats) -> Floats:
        """p(s′ | s) as [state, next], whatever the symbol."""

    @abstractmethod
    def state_indices(self, word: Word, states: Iterable[Symbol]) -> list[int]:
        """The compiled loops' numbers for the states of a path."""

    def in_full(self, table: Floats) -> Floats:
        """A table from the compiled loops, [i, state] or [i, state, next], over `states`."""
        return table

    def paths_in_full(self, states: Ints, offsets: Ints) -> Ints:
        """Paths from the compiled loops, for words at these `offsets`, as indices into `states`."""
        return states
