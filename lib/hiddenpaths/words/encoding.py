"""Words as the numbers that compiled loops read."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from hiddenpaths.arrays import Ints
from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, brief
from hiddenpaths.words.word import Symbol, Word, as_word

UNKNOWN, BETWEEN_WORDS = -1, -2


class Encoded(NamedTuple):
    """Words end to end, as indices into an alphabet.

    Word j is `codes[offsets[j]:offsets[j + 1]]`.
    """

    codes: Ints
    offsets: Ints


@compiled
def longest(offsets: Ints) -> int:
    """The length of the longest of some encoded words."""
    length = 0
    for j in range(len(offsets) - 1):
        length = max(length, offsets[j + 1] - offsets[j])
    return length


def encode_strings(words: Sequence[Any], symbols: tuple[Symbol, ...]) -> Encoded:
    """Encode words whose characters are their symbols. Anything but a string is a TypeError.

    The words are read as one text, because any step that Python took for each word would cost
    more than scoring a short one.
    """
    separator, table = _table_of_characters(symbols)
    text = separator.join(words)
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    codes, offsets = np.empty(len(points), np.int32), np.zeros(len(words) + 1, np.int64)
    if words and not _look_up(points, table, codes, offsets):
        raise _foreign_symbol(words, symbols)
    return Encoded(codes[: offsets[-1]], offsets)


def encode_tokens(words: Sequence[Word], symbols: tuple[Symbol, ...]) -> Encoded:
    """Encode words of any tokens."""
    by_text = {str(symbol): code for code, symbol in enumerate(symbols)}
    tokens = list(chain.from_iterable(words))
    code_of = {token: by_text.get(str(token), UNKNOWN) for token in set(tokens)}
    if UNKNOWN in code_of.values():
        raise _foreign_symbol(words, symbols)
    codes = np.fromiter(map(code_of.__getitem__, tokens), np.int32, len(tokens))
    return Encoded(codes, np.cumsum([0, *map(len, words)], dtype=np.int64))


@lru_cache(maxsize=16)
def _table_of_characters(symbols: tuple[Symbol, ...]) -> tuple[str, Ints]:
    """A character that is no symbol, and each code point's code. The last entry is UNKNOWN."""
    known = {ord(text): code for code, text in enumerate(map(str, symbols)) if len(text) == 1}
    separator = next(point for point in count() if point not in known)
    known[separator] = BETWEEN_WORDS
    table = np.full(max(known) + 2, UNKNOWN, np.int32)
    table[list(known)] = list(known.values())
    return chr(separator), table


@compiled
def _look_up(points: Ints, table: Ints, codes: Ints, offsets: Ints) -> bool:
    """Fill in `codes` and `offsets`. False if a word has a foreign symbol, or the separator."""
    j = 0
    for k in range(len(points)):
        code = table[np.uint32(min(points[k], len(table) - 1))]
        if code >= 0:
            codes[np.uint64(k - j)] = code
        elif code == BETWEEN_WORDS and j + 2 < len(offsets):
            offsets[j + 1] = k - j
            j += 1
        else:
            return False
    offsets[j + 1] = len(points) - j
    return True


def _foreign_symbol(words: Sequence[Word], symbols: tuple[Symbol, ...]) -> InputError:
    known = set(map(str, symbols))
    foreign = {token for token in set(chain.from_iterable(words)) if str(token) not in known}
    word = as_word(next(word for word in words if not foreign.isdisjoint(word)))
    position = next(i for i, token in enumerate(word) if token in foreign)
    return InputError(
        f"The symbol {word[position]!r} at position {position} (counting from 0) of the "
        f"word {brief(word)} is not in the model's alphabet, {brief(list(symbols))}."
    )
