"""The paper's reading automaton: what a grammar really said, when the word reached us damaged.

The damage is a channel, p(seen | true). Passed through it, the grammar is another grammar over
the symbols that were seen, so the same filter and smoother read it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints, check_distributions, float_array, log
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.walker import Walker
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.words import Corpus, Symbol, Word
from hiddenpaths.words.encoding import Encoded
from hiddenpaths.words.word import as_symbol


class Reading(NamedTuple):
    """What a damaged word most probably was."""

    word: Word  # the repaired word, which the grammar can always make
    posteriors: Floats  # [position, symbol]: the probability that this was the true symbol
    log_probability: float  # of seeing the damaged word


def listen(
    layout: Layout, walker: Walker, corpus: Corpus, noise: ArrayLike, unknown: Symbol | None
) -> tuple["Listener", Encoded]:
    """A listener for these damaged words, and the words as indices into its channel's columns."""
    extra = () if unknown is None else (as_symbol(unknown),)
    if extra and str(unknown) in map(str, layout.symbols):
        raise InputError(f"unknown={unknown!r} is one of the symbols: choose another mark.")
    codes, offsets = layout.encode(corpus, extra)
    seen = np.union1d(codes, [0])
    heard = Encoded(np.searchsorted(seen, codes).astype(codes.dtype), offsets)
    return Listener(walker, channel_for(layout.symbols, noise, seen)), heard


def channel_for(symbols: Sequence[Symbol], noise: ArrayLike, seen: Ints) -> Floats:
    """p(seen | true) as [true, seen]. The code after the last symbol is the unknown symbol."""
    size, table = len(symbols), float_array("noise", noise)
    limits.TABLE_ENTRIES.check(size * len(seen), f"Noise on an alphabet of {size:,} symbols")
    if table.shape == (size, size):
        check_distributions(table, lambda index: f"noise{list(index)}")
        known = table[:, np.minimum(seen, size - 1)]
    elif table.ndim == 0 and 0 <= table <= 1:
        wrong = float(table) if size > 1 else 0.0
        known = np.where(np.arange(size)[:, None] == seen, 1 - wrong, wrong / max(size - 1, 1))
    else:
        raise InputError(
            f"noise must be a probability, or a {size} × {size} table of p(seen | true) with a "
            f"row for each true symbol, not {brief(noise)}."
        )
    return np.where(seen == size, 1.0, known)


class Listener:
    """A grammar heard through a channel that has one column for each symbol seen."""

    def __init__(self, walker: Walker, channel: Floats) -> None:
        self.clean, self.channel = walker, channel
        _, moves, emits, _ = walker.weights
        self.by_edge = moves.shape[1] > 1
        self.speaks = moves if self.by_edge else emits[None, :, None, :]  # whichever names symbols
        self.walker = self._through(np.sum)

    def read(self, word: Encoded) -> tuple[Ints, Floats, float]:
        """The repaired word, the posterior of each symbol, and ln Pr(seen).

        The most probable word is hard to find in general. Two guesses are cheap: the likeliest
        symbol at each place, and the word on the best path. We keep the more probable.
        """
        columns = self.walker.columns(word)
        posteriors = np.zeros((len(word.codes), len(self.channel)))
        if columns.log_probability == -np.inf:
            return word.codes, posteriors, -np.inf
        edges = self.walker.smoothed_edges(word, columns)
        states, _ = self._through(np.max).best_paths(word)
        on_path = np.empty_like(word.codes)
        for i, seen in enumerate(word.codes):
            options = self.speaks[min(i, len(self.speaks) - 1)] * self.channel[:, seen, None, None]
            total = options.sum(axis=0)
            posteriors[i] = np.einsum("vst,st->v", options / np.where(total, total, 1), edges[i])
            on_path[i] = options[:, states[i] * self.by_edge, states[i + 1]].argmax()
        guesses = posteriors.argmax(axis=1).astype(on_path.dtype), on_path
        best = max(guesses, key=lambda guess: self._log_joint(guess, word))
        return best, posteriors, columns.log_probability

    def _log_joint(self, true: Ints, seen: Encoded) -> float:
        said = self.clean.log_probabilities(Encoded(true, seen.offsets))[0]
        return float(said + log(self.channel[true, seen.codes]).sum())

    def _through(self, combine: Callable[..., Floats]) -> Walker:
        """The grammar over the symbols seen, with the true ones summed out or maximised out."""
        start, moves, _, stops = self.clean.weights
        each = [combine(self.speaks * column[:, None, None], axis=1) for column in self.channel.T]
        heard = np.stack(each, axis=1)
        if self.by_edge:
            moves, emits = heard, np.ones((len(each), len(start)))
        else:
            emits = heard[0, :, 0]
        return Walker.of(Weights(start, moves, emits, stops))
