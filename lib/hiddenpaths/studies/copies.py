"""Which substrings of these words were copied? The expected copies, summed over a corpus."""

from collections import defaultdict
from types import MappingProxyType

from hiddenpaths import display
from hiddenpaths.errors import InputError, brief
from hiddenpaths.estimators.fit import training_corpus
from hiddenpaths.immutable import Immutable
from hiddenpaths.patterns import Component
from hiddenpaths.patterns.expected_copies import expected_copies
from hiddenpaths.words import Word, Words, show_word

SHOWN_SUBSTRINGS = 8


class Copies(Immutable):
    """Each substring's expected copies, most first (`counts`), and their `share` of the symbols."""

    def __init__(self, counts: dict[Word, float], symbols: int) -> None:
        ranked = sorted(counts, key=lambda u: (-round(counts[u], 9), len(u), u))
        self.counts = MappingProxyType({u: counts[u] for u in ranked})
        self.share = sum(len(u) * count for u, count in counts.items()) / symbols

    def top(self, k: int = SHOWN_SUBSTRINGS) -> list[tuple[Word, float]]:
        """The k substrings with the most expected copies, and those numbers."""
        return list(self.counts.items())[:k]

    def __repr__(self) -> str:
        return f"<On average over the paths, {self.share:.0%} of the symbols are copies>"

    def _repr_html_(self) -> str:
        rows = [(brief(show_word(u))[1:-1], f"{count:.2f}") for u, count in self.top()]
        return display.table(["substring", "expected copies"], rows, f"{display.summary(self)}.")


def copied_substrings(model: Component, words: Words) -> Copies:
    """How often each substring was copied in making the words, on average over the hidden paths.

    >>> import hiddenpaths as hp
    >>> copies = copied_substrings(hp.examples.duplication(), ["0000", "11", "11"])
    >>> copies.top(), copies.share
    ([('1', 2.0), ('0', 1.0), ('00', 1.0)], 0.625)
    """
    if not isinstance(model, Component):
        raise InputError(f"Only a Component can copy, and this is a {type(model).__name__}.")
    corpus = training_corpus(model, words)
    counts: dict[Word, float] = defaultdict(float)
    for word, occurrences in zip(corpus.distinct, corpus.counts.tolist(), strict=True):
        for substring, count in expected_copies(model, word).items() if occurrences else ():
            counts[substring] += occurrences * count
    return Copies(counts, corpus.total_length)
