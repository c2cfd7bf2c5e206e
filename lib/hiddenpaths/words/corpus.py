"""A multiset of words: the training data T of both papers."""

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, repeat
from typing import Any, Self, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from hiddenpaths import display, limits
from hiddenpaths.arrays import Floats, Ints, read_only, weighted_sum
from hiddenpaths.errors import InputError, brief, whole_number
from hiddenpaths.words.encoding import Encoded, encode_strings, encode_tokens
from hiddenpaths.words.word import Symbol, Word, WordLike, are_characters, as_word, show_word

Words: TypeAlias = Iterable[WordLike] | Mapping[Any, int] | NDArray[Any]
Derived = TypeVar("Derived")

SHOWN_WORDS = 10
EXACT_IN_A_FLOAT = 2**53


class Corpus:
    """Words with their counts. Iterating gives every occurrence, in the order given.

    `counts` gives a count for each entry of `words`, which may then name a word more than once.
    Every function that takes `words` takes one of these. Make it yourself to use the same words
    many times: it keeps their encodings and forests. `times` is `counts` as floats.

    >>> import hiddenpaths as hp
    >>> corpus = hp.Corpus(["ab", "b", "ab"])
    >>> corpus.distinct, corpus.counts.tolist(), len(corpus)
    (('ab', 'b'), [2, 1], 3)
    """

    def __init__(self, words: Words, counts: Iterable[int] | None = None) -> None:
        entries, repeats = _plain_words(words), None
        if counts is None and isinstance(words, Mapping):
            counts = words.values()
        if counts is not None:
            checked = _checked_counts(entries, counts)
            entries = list(compress(entries, checked))
            repeats = np.fromiter(filter(None, checked), np.int64)
        # Each new word gets the number of words before it: the size of the index at that moment.
        index: dict[Word, int] = {}
        numbers = map(index.setdefault, entries, map(len, repeat(index)))
        indices = np.fromiter(numbers, np.int64, len(entries))
        self.distinct: tuple[Word, ...] = tuple(index)
        self._derived: dict[Hashable, Any] = {}
        self._tally(indices, repeats)

    def _tally(self, indices: Ints, repeats: Ints | None) -> None:
        """Entry k is the distinct word `indices[k]`, `repeats[k]` times or else once."""
        self._indices, self._repeats = read_only(indices), repeats
        totals = np.bincount(indices, repeats)
        self.counts: Ints = read_only(totals.astype(np.int64, copy=False))
        self.times: Floats = totals.astype(float)

    def __len__(self) -> int:
        return len(self._indices) if self._repeats is None else int(self._repeats.sum())

    def __iter__(self) -> Iterator[Word]:
        return (self.distinct[index] for index in self.order.tolist())

    @property
    def order(self) -> Ints:
        """For each occurrence, the index of its word in `distinct`."""
        limits.OCCURRENCES.check(len(self), f"A corpus of {len(self):,} words")
        return self._indices if self._repeats is None else self._indices.repeat(self._repeats)

    @cached_property
    def lengths(self) -> Ints:
        """The length of each distinct word."""
        return np.fromiter(map(len, self.distinct), np.int64, len(self.distinct))

    @property
    def total_length(self) -> int:
        """How many symbols there are in all the occurrences."""
        return int(self.counts @ self.lengths)

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        """The symbols that occur, sorted."""
        seen = {str(symbol): symbol for symbol in dict.fromkeys(chain.from_iterable(self.distinct))}
        return tuple(sorted(seen.values(), key=lambda symbol: (isinstance(symbol, str), symbol)))

    def total(self, values: Floats) -> float:
        """The sum over all occurrences of a value given for each distinct word."""
        if len(values) != len(self.times):  # compiled code would read past the end
            raise InputError(f"Expected {len(self.times):,} values, one for each distinct word.")
        return weighted_sum(values, self.times)

    def derived(self, key: Hashable, build: Callable[[], Derived]) -> Derived:
        """Something that depends on the distinct words alone, built once and kept under `key`."""
        if key not in self._derived:
            self._derived[key] = build()
        return cast(Derived, self._derived[key])

    def recounted(self, counts: Ints) -> Self:
        """The same distinct words, sharing all that was derived from them, with other counts."""
        other = copy.copy(self)
        other._tally(np.arange(len(self.distinct)), counts.astype(np.int64))
        return other

    def encode(self, symbols: Sequence[Symbol]) -> Encoded:
        """The distinct words as indices into `symbols`. A symbol outside them is an error."""
        return self.derived(("encoded", *symbols), lambda: self._encode(tuple(symbols)))

    def _encode(self, symbols: tuple[Symbol, ...]) -> Encoded:
        strings = not self.distinct or isinstance(self.distinct[0], str)  # one stands for all
        return (encode_strings if strings else encode_tokens)(self.distinct, symbols)

    def __repr__(self) -> str:
        return f"<{display.plural(len(self), 'word')}, {len(self.distinct):,} distinct>"

    def _repr_html_(self) -> str:
        commonest = np.argsort(-self.counts, kind="stable")[:SHOWN_WORDS]
        words = [brief(show_word(self.distinct[j]))[1:-1] for j in commonest]
        caption = display.summary(self) + ". The commonest:"
        return display.table(["word", *words], [["count", *self.counts[commonest]]], caption)


def as_corpus(words: Words) -> Corpus:
    """`words` as a Corpus: itself, if it is one."""
    return words if isinstance(words, Corpus) else Corpus(words)


def _checked_counts(words: list[Word], counts: Iterable[object]) -> list[int]:
    given = list(counts)
    if len(given) != len(words):
        raise InputError(
            f"Each of the {len(words):,} words needs one count, but counts has {len(given):,}."
        )
    checked = [
        n if type(n) is int and n >= 0 else whole_number(f"The count of {brief(word)}", n)
        for word, n in zip(words, given, strict=True)  # the test spares a name for every word
    ]
    if sum(checked) > EXACT_IN_A_FLOAT:
        raise InputError(f"The counts must add up to at most {EXACT_IN_A_FLOAT:,}.")
    return checked


def _plain_words(words: object) -> list[Word]:
    """The entries of `words`: all strings where that is possible, and otherwise all tuples."""
    if isinstance(words, str):
        raise InputError(
            "Expected many words, but got one string. For one word write "
            f'["{brief(words)[1:-1]}"]; to read a file, use read_words.'
        )
    if hasattr(words, "__array__"):
        words = np.asarray(words).tolist()
    if not isinstance(words, Iterable):
        raise InputError(f"Expected a list of words, or counts of words, not {brief(words)}.")
    entries = list(words)
    if (kinds := set(map(type, entries))) <= {str}:
        return entries
    plain = kinds <= {list, tuple} and set(map(type, chain.from_iterable(entries))) <= {str, int}
    if not plain or "" in set(chain.from_iterable(entries)):  # token by token is far slower
        entries = list(map(as_word, entries))
    entries = list(map(tuple, entries))
    if are_characters(set(chain.from_iterable(entries))):
        return ["".join(word) for word in entries]
    return entries
