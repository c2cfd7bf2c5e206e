"""Setting words aside, so that a model can be scored on words that it never saw."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from hiddenpaths.errors import InputError, non_negative
from hiddenpaths.words import Corpus, Words, as_corpus


def hold_out(
    words: Words, held_out: float | Words, rng: np.random.Generator
) -> tuple[Corpus, Corpus]:
    """The words to learn from and to test on. `held_out` is a share of `words`, or other words."""
    training = corpus = as_corpus(words)
    if isinstance(held_out, Iterable):
        test = as_corpus(held_out)
    else:
        order = rng.permutation(corpus.order).tolist()
        cut = math.ceil(non_negative("held_out", held_out) * len(order))
        test, training = (
            Corpus(corpus.distinct[j] for j in part) for part in (order[:cut], order[cut:])
        )
    if not len(training) or not len(test):
        raise InputError(
            "There must be words both to learn from and to hold out. Cut a single long word into "
            "pieces, and keep held_out between 0 and 1."
        )
    return training, test


def options_to_read(options: dict[str, Any], *parts: Corpus) -> dict[str, Any]:
    """Options for `learn_grammar`, with the symbols and steps that all of `parts` need."""
    whole = Corpus(word for part in parts for word in part.distinct)
    steps = {"steps": int(whole.lengths.max())} if options.get("by_position") else {}
    return {"symbols": whole.symbols, **steps, **options}
