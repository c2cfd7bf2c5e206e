"""Between words and paths as the reader writes them, and the numbers of the compiled loops."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hiddenpaths.arrays import Floats, Ints, read_only
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.path import Batch, StatePath
from hiddenpaths.words import Corpus, Word, as_word, word_of
from hiddenpaths.words.corpus import Encoded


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
    firsts = offsets + np.arange(len(offsets))
    indices = read_only(layout.paths_in_full(states, firsts[:-1]))
    return Batch(words, indices, firsts, log_probabilities, layout.states)
