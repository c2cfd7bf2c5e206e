"""A path through a grammar, and many of them."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple, overload

from hiddenpaths import display
from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.words import Symbol, Word

SHOWN_STEPS = 30


class Batch(NamedTuple):
    """Many paths end to end. Each has one more state than its word has symbols."""

    words: Sequence[Word]
    offsets: Ints  # of the words, as in `Encoded`
    indices: Ints
    log_probabilities: Floats
    names: Sequence[Symbol]


class StatePath:
    """The states s_0 … s_n that make a word of n symbols: the S of (7).

    >>> import hiddenpaths as hp
    >>> stay = [[1, 0], [0, 1]]
    >>> hmm = hp.Grammar.from_hmm([0.5, 0.5], stay, [[1, 0], [0.5, 0.5]], "ab", states="XY")
    >>> path = hmm.best_paths("ab")[0]
    >>> path
    <begin -a→ Y -b→ Y, probability 0.125>
    >>> path.states, path.entered
    (('begin', 'Y', 'Y'), ('Y', 'Y'))
    """

    __slots__ = ("_batch", "_j")

    def __init__(self, batch: Batch, j: int) -> None:
        self._batch, self._j = batch, j

    @property
    def word(self) -> Word:
        """The word that the path makes."""
        word = self._batch.words[self._j]
        return str(word) if isinstance(word, str) else word  # not NumPy's kind of string

    @property
    def indices(self) -> Ints:
        """The n + 1 states, as indices into `grammar.states`."""
        j, offsets = self._j, self._batch.offsets
        return self._batch.indices[offsets[j] + j : offsets[j + 1] + j + 1]

    @property
    def states(self) -> tuple[Symbol, ...]:
        """The n + 1 states, by name."""
        return tuple(map(self._batch.names.__getitem__, self.indices.tolist()))

    @property
    def entered(self) -> tuple[Symbol, ...]:
        """The state that each symbol leads into: what a textbook calls an HMM's path."""
        return self.states[1:]

    @property
    def log_probability(self) -> float:
        """The logarithm of `probability`, which never underflows."""
        return float(self._batch.log_probabilities[self._j])

    @property
    def probability(self) -> float:
        """The probability of taking this path, and so making its word."""
        return math.exp(self.log_probability)

    def __eq__(self, other: object) -> bool:
        same_word = isinstance(other, StatePath) and tuple(self.word) == tuple(other.word)
        return isinstance(other, StatePath) and same_word and self.states == other.states

    def __hash__(self) -> int:
        return hash((tuple(self.word), self.states))

    def __str__(self) -> str:
        first, *entered = (self._batch.names[index] for index in self.indices[: SHOWN_STEPS + 1])
        steps = (f" -{v}→ {s}" for v, s in zip(self.word, entered, strict=False))
        hidden = len(self.word) - SHOWN_STEPS
        return f"{first}{''.join(steps)}" + (f" … {hidden:,} more" if hidden > 0 else "")

    def __repr__(self) -> str:
        if self.probability == 0 and self.log_probability > -math.inf:
            return f"<{self}, log-probability {self.log_probability:.6g}>"
        return f"<{self}, probability {self.probability:.4g}>"

    def _repr_html_(self) -> str:
        return f"<p>{display.text(display.summary(self))}</p>"


class StatePaths(Sequence[StatePath]):
    """What `decode` returns: it reads like a list of paths, and keeps them in arrays.

    Making an object for every path would take longer than finding the paths of short words.

    >>> import hiddenpaths as hp
    >>> coin = hp.Grammar([1], [[[0.25], [0.75]]], "ab")
    >>> paths = coin.decode(["a", "ab", "b"])
    >>> len(paths), paths[-1]
    (3, <0 -b→ 0, probability 0.75>)
    >>> paths[:2]
    [<0 -a→ 0, probability 0.25>, <0 -a→ 0 -b→ 0, probability 0.1875>]
    """

    def __init__(self, batch: Batch, order: Ints | None = None) -> None:
        self._batch = batch
        self._order: Ints | range = range(len(batch.words)) if order is None else order

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[StatePath]:
        return map(StatePath, repeat(self._batch), self._order)

    @overload
    def __getitem__(self, index: int) -> StatePath: ...
    @overload
    def __getitem__(self, index: slice) -> list[StatePath]: ...
    def __getitem__(self, index: int | slice) -> StatePath | list[StatePath]:
        if isinstance(index, slice):
            return [StatePath(self._batch, j) for j in self._order[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"There are {len(self):,} paths, so none has the index {index:,}.")
        return StatePath(self._batch, self._order[index])

    def __add__(self, other: Iterable[StatePath]) -> list[StatePath]:
        return [*self, *other]

    def __radd__(self, other: Iterable[StatePath]) -> list[StatePath]:
        return [*other, *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | StatePaths) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.pretty(list(self))  # so a notebook shows a path to a line, and cuts a long list
