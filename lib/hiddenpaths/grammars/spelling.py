"""Between words and paths as the reader writes them, and the numbers of the compiled loops."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from operator import length_hint
from typing import Any, TypeGuard

import numpy as np

from hiddenpaths.arrays import Floats, Ints, read_only
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars import threads
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.path import Batch, StatePath
from hiddenpaths.grammars.walker import work_for
from hiddenpaths.words import Corpus, Word, Words, as_corpus, as_word, word_of
from hiddenpaths.words.encoding import Encoded, encode_strings

SAMPLED_WORDS = 8


def is_short_list(words: Words, layout: Layout) -> TypeGuard[Sequence[str]]:
    """Whether the words are so little work that looking for repeats among them would not pay.

    It judges by a few of them, since even to measure each one would take a large part of the time.
    """
    if not isinstance(words, list | tuple) or not words or not isinstance(words[0], str):
        return False
    stride = len(words) // SAMPLED_WORDS | 1
    symbols = len(words) + stride * sum(map(length_hint, words[::stride]))
    return work_for(symbols, layout.size) < threads.WORK_TO_WAIT_FOR


def encode_words(layout: Layout, words: Words) -> tuple[Sequence[Word], Encoded, Ints | None]:
    """The words to work on, their encoding, and which of them each occurrence is.

    A short list of strings is taken as it stands, with None for its order.
    """
    if is_short_list(words, layout):
        with suppress(TypeError):  # they are not all strings
            encoded = encode_strings(words, layout.symbols)
            layout.check_lengths(words, encoded)
            return words, encoded, None
    corpus = as_corpus(words)
    return corpus.distinct, layout.encode(corpus), corpus.order


def encode_paths(layout: Layout, paths: Iterable[Any]) -> tuple[Encoded, Ints]:
    """The words of some paths, or of (word, states) pairs; and their states, end to end."""
    words, states = [], []
    for path in paths:
        pair = (path.word, path.states) if isinstance(path, StatePath) else path
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"A grammar's path is a pair (word, states), not {brief(path)}.")
        words.append(as_word(pair[0]))
        states += layout.state_indices(words[-1], pair[1])
    corpus = Corpus(words)
    codes, offsets = layout.encode(corpus)
    pieces = [codes[offsets[j] : offsets[j + 1]] for j in corpus.order.tolist()]
    ends = np.cumsum([0, *map(len, pieces)])
    return Encoded(np.concatenate([codes[:0], *pieces]), ends), np.array(states, np.int32)


def spell_words(layout: Layout, words: Encoded) -> list[Word]:
    """The words that these numbers stand for."""
    text = word_of(words.codes.tolist(), layout.symbols)
    return [text[first:end] for first, end in pairwise(words.offsets.tolist())]


def batch_of(
    layout: Layout, words: Sequence[Word], offsets: Ints, states: Ints, log_probabilities: Floats
) -> Batch:
    """A path for each word, from their `states` end to end."""
    indices = read_only(layout.paths_in_full(states, offsets))
    return Batch(tuple(words), offsets, indices, log_probabilities, layout.states)
