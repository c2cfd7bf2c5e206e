"""Which substrings occur in more words than a model predicts? A test by simulation.

Thousands of substrings are tried at once, so each is held against the *highest* score in each
simulated corpus (Westfall and Young's max-T). If the words do come from the model, the chance that
anything at all is reported is at most the level.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hiddenpaths import display, limits
from hiddenpaths.arrays import Floats, Ints, Seed, generator, read_only
from hiddenpaths.errors import InputError, brief, non_negative, whole_number
from hiddenpaths.estimators.fit import training_corpus
from hiddenpaths.estimators.progress import Progress, tracked
from hiddenpaths.grammars import Grammar
from hiddenpaths.immutable import Immutable
from hiddenpaths.model import Model
from hiddenpaths.patterns import Component
from hiddenpaths.patterns.lengths import sample_of_length
from hiddenpaths.words import Corpus, Word, Words, as_corpus, show_word, word_of

SIZES, SIMULATIONS, LEVEL = (3, 4, 5, 6), 199, 0.05
SHOWN_FINDINGS = 8


def support(words: Iterable[Word], sizes: Iterable[int]) -> Counter[Word]:
    """In how many words each substring occurs. One long run of it is still only one word.

    >>> support(["0000", "001"], [2])
    Counter({'00': 2, '01': 1})
    """
    listed = list(sizes)

    def substrings(word: Word) -> Iterable[Word]:
        return dict.fromkeys(word[i : i + n] for n in listed for i in range(len(word) - n + 1))

    return Counter(chain.from_iterable(map(substrings, words)))


def adjusted_p(scores: Floats, highest: Floats) -> Floats:
    """For each score, the share of corpora whose highest score reaches it, counting our own."""
    reached = len(highest) - np.searchsorted(np.sort(highest), scores)
    return (1 + reached) / (1 + len(highest))


class Finding(NamedTuple):
    """One substring of the words, against the same substring in the simulated corpora."""

    substring: Word
    observed: int  # the number of words that contain it
    expected: float  # the mean of that number over the simulations
    low: int  # at least 95% of the simulations fall from `low` to `high`
    high: int
    score: float
    p_alone: float  # right only for a substring that was chosen before seeing the words
    p: float  # allows for every substring having been tried


class Surplus(Immutable):
    """The substrings of the words, highest score first, as columns named like a `Finding`'s.

    `highest` is the top score of each simulation.
    """

    def __init__(self, columns: dict[str, Any], highest: Floats, level: float) -> None:
        order = np.argsort(-columns["score"], kind="stable")
        self.columns = {name: read_only(columns[name][order]) for name in Finding._fields}
        self.highest, self.level = read_only(highest), level

    def top(self, k: int = SHOWN_FINDINGS) -> list[Finding]:
        """The k substrings with the highest scores, whether or not they pass the test."""
        return list(map(Finding, *(column[:k].tolist() for column in self.columns.values())))

    @property
    def found(self) -> list[Finding]:
        """The substrings that pass the test."""
        return self.top(int((self.columns["p"] <= self.level).sum()))

    @property
    def threshold(self) -> float:
        """The score that a substring must beat to be found."""
        return float(self.highest[adjusted_p(self.highest, self.highest) > self.level].max())

    def __repr__(self) -> str:
        tried = display.plural(len(self.columns["p"]), "substring")
        simulations = display.plural(len(self.highest), "simulation")
        return (
            f"<{len(self.found):,} found among {tried}, by {simulations} at level {self.level:g}>"
        )

    def _repr_html_(self) -> str:
        header = "substring", "in words", "expected", "95% range", "score", "p"
        rows = []
        for f in self.top():
            numbers = f"{f.expected:.1f}", f"{f.low} to {f.high}", f"{f.score:.1f}", f"{f.p:.3f}"
            rows.append((show_word(f.substring), f.observed, *numbers))
        return display.table(header, rows, f"{display.summary(self)}. The highest scores:")


class Simulation(Immutable):
    """Corpora drawn from a model, each with exactly the same word lengths as `words`.

    Keep one to `test` many corpora of those lengths. The arguments are those of `surplus`.
    """

    def __init__(
        self,
        model: Model[Any],
        words: Words,
        sizes: Iterable[int] = SIZES,
        simulations: int = SIMULATIONS,
        seed: Seed = 0,
        progress: Progress = True,
    ) -> None:
        self.lengths = Counter(map(len, training_corpus(model, words)))
        if not isinstance(sizes, Iterable) or not (listed := list(sizes)):
            raise InputError(f"sizes must list the lengths to try, like [4], not {brief(sizes)}.")
        self.sizes = sorted({whole_number("Each size", size, 1) for size in listed})
        self.symbols, self.size = model.symbols, whole_number("simulations", simulations, 1)
        long_enough = sorted(pair for pair in self.lengths.items() if pair[0] >= self.sizes[0])
        if not long_enough:
            raise InputError(f"No word has {self.sizes[0]} symbols, so try smaller sizes.")
        work = self.size * len(self.sizes) * sum(length * n for length, n in long_enough)
        limits.SAMPLED_SYMBOLS.check(work, f"Simulating these words {self.size:,} times")

        rng, corpora = generator(seed), [list[Word]() for _ in range(self.size)]
        for length, n in tracked(long_enough, len(long_enough), "Simulating", progress):
            drawn = _draw(model, length, n * self.size, rng)
            for index, corpus in enumerate(corpora):
                corpus += drawn[index :: self.size]
        self._number: dict[Word, int] = {}
        self._tallies = [_tally(support(corpus, self.sizes), self._number) for corpus in corpora]

    def test(self, words: Words, level: float = LEVEL) -> Surplus:
        """Hold each substring of the words against the simulated corpora."""
        if not 1 / (self.size + 1) <= non_negative("level", level) < 1:
            raise InputError(
                f"With {display.plural(self.size, 'simulation')}, level must be at least "
                f"1/{self.size + 1} and below 1, not {level:g}."
            )
        seen = self._support(as_corpus(words))
        ours, observed = _tally(seen, dict(self._number))
        scores, highest = self._scores(ours, observed)
        simulated = self._simulated_counts(ours)
        simulated.sort(axis=0)
        tail = self.size // 40  # 2.5% of the simulations
        columns = {
            "substring": np.fromiter(seen, object, len(seen)),
            "observed": observed,
            "expected": simulated.mean(axis=0),
            "low": simulated[tail],
            "high": simulated[-1 - tail],
            "score": scores,
            "p_alone": (1 + (simulated >= observed).sum(axis=0)) / (1 + self.size),
            "p": adjusted_p(scores, highest),
        }
        return Surplus(columns, highest, level)

    def _support(self, corpus: Corpus) -> Counter[Word]:
        if Counter(map(len, corpus)) != self.lengths:
            raise InputError("These words do not have the lengths that were simulated.")
        codes, offsets = corpus.encode(self.symbols)
        spelt = word_of(codes.tolist(), self.symbols)  # as the model spells them: 1 may be "1"
        seen = support((spelt[offsets[j] : offsets[j + 1]] for j in corpus.order), self.sizes)
        limits.TABLE_ENTRIES.check(len(seen) * self.size, "The table of simulated counts")
        return seen

    def _scores(self, ours: Ints, observed: Ints) -> tuple[Floats, Floats]:
        """(count − mean) / √(variance + 1): each of ours, and the highest of each simulation."""
        # Our corpus is pooled with the others. Treating them all alike makes the test exact.
        numbers, counts = np.concatenate([(ours, observed), *self._tallies], axis=1)
        mean = np.bincount(numbers, counts) / (self.size + 1)
        variance = np.bincount(numbers, counts**2) / (self.size + 1) - mean**2
        spread = np.sqrt(variance + 1)  # the 1 keeps a lone rare substring from scoring high

        def score(u: Ints, count: Ints) -> Floats:
            return np.round((count - mean[u]) / spread[u], 9)

        return score(ours, observed), np.array([score(*tally).max() for tally in self._tallies])

    def _simulated_counts(self, ours: Ints) -> Ints:
        """[simulation, substring]: the support of each of our substrings there."""
        table = np.zeros((self.size, len(ours)), np.int32)
        row = np.zeros(len(self._number) + len(ours), np.int32)
        for index, (theirs, counts) in enumerate(self._tallies):
            row[theirs] = counts
            table[index] = row[ours]
            row[theirs] = 0
        return table


def surplus(
    model: Model[Any],
    words: Words,
    sizes: Iterable[int] = SIZES,
    simulations: int = SIMULATIONS,
    level: float = LEVEL,
    seed: Seed = 0,
    progress: Progress = True,
) -> Surplus:
    """The substrings, of these `sizes`, that occur in more of the words than the model explains.

    The model is a component, or a grammar that does not stop. The words must be independent.

    >>> import hiddenpaths as hp
    >>> words = ["0110", "1101", "01101", "110", "00110"] * 4
    >>> surplus(hp.examples.extension(), words, sizes=[3]).found[0].substring
    '110'
    """
    corpus = as_corpus(words)
    return Simulation(model, corpus, sizes, simulations, seed, progress).test(corpus, level)


def planted(words: Sequence[str], motif: str, count: int, seed: Seed = 0) -> list[str]:
    """The words, with `motif` written over a random place in each of the first `count`.

    >>> planted(["000", "000"], "111", 1)
    ['111', '000']
    """
    rng, changed = generator(seed), list(words)
    for index, word in enumerate(words[: whole_number("count", count)]):
        if len(word) < len(motif):
            raise InputError(f"The word {brief(word)} is too short to hold {brief(motif)}.")
        at = rng.integers(len(word) - len(motif) + 1)
        changed[index] = word[:at] + motif + word[at + len(motif) :]
    return changed


def _draw(model: Model[Any], length: int, n: int, rng: np.random.Generator) -> list[Word]:
    if isinstance(model, Component):
        return sample_of_length(model, length, n, rng)
    if not isinstance(model, Grammar) or model.stop is not None:
        raise InputError("The lengths are taken from the words: learn the grammar with stop=False.")
    return model.sample(n, rng, length)


def _tally(counts: Counter[Word], number: dict[Word, int]) -> Ints:
    """Two rows: each substring's number, which is added to `number` if new, and its count."""
    return np.array([[number.setdefault(u, len(number)) for u in counts], list(counts.values())])
