"""Where a grammar's parameters stand: in its tables, and in the weights of the compiled loops.

Free rules (`rule_layout.py`) and an HMM's tied ones (`hmm_layout.py`) differ only in this.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars.places import Plan, plan_for
from hiddenpaths.grammars.walker import Walker
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.model import Shapes, Tables
from hiddenpaths.words import Corpus, Symbol, Word, as_word
from hiddenpaths.words.encoding import Encoded, longest


class Layout(ABC):
    """All of a grammar but its numbers. The grammars in a fit's history share one."""

    symbols: tuple[Symbol, ...]
    states: tuple[Symbol, ...]
    shapes: Shapes
    size: int  # how many states the compiled loops see
    steps: int | None  # how many tables, if by position
    may_stop: bool

    def encode(self, corpus: Corpus, extra: tuple[Symbol, ...] = ()) -> Encoded:
        """The distinct words as indices into the symbols, followed by any `extra` ones."""
        encoded = corpus.encode(self.symbols + extra)
        self.check_lengths(corpus.distinct, encoded)
        return encoded

    def check_lengths(self, words: Sequence[Word], encoded: Encoded) -> None:
        """Refuse a word that has more symbols than the grammar has tables."""
        if self.steps is not None and longest(encoded.offsets) > self.steps:
            word = as_word(next(word for word in words if len(word) > self.steps))
            raise InputError(
                f"The word {brief(word)} is too long: it has {len(word):,} symbols, and this "
                f"grammar has tables for only {self.steps:,} positions."
            )

    def walker(self, parameters: Floats) -> Walker:
        """A walker whose every weight is taken from its place among the parameters."""
        plan, total = self._plan
        if len(parameters) != total:  # compiled code would read past the end
            raise InputError(f"This grammar has {total:,} parameters, not {len(parameters):,}.")
        return Walker(parameters, plan)

    @cached_property
    def _plan(self) -> tuple[Plan, int]:
        total = sum(map(math.prod, self.shapes.values()))
        return plan_for(self.arrange, total), total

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
