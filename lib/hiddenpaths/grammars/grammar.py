"""The probabilistic finite-state grammar of Esin and Shlezinger (1977)."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints, Seed, generator, read_only
from hiddenpaths.errors import ImpossibleWordError, InputError, brief, whole_number
from hiddenpaths.forests import Forest
from hiddenpaths.grammars import aligning, checks, sampling, showing
from hiddenpaths.grammars.forest import states_of, trellis_forest
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.path import StatePath, StatePaths
from hiddenpaths.grammars.reading import Reading, listen
from hiddenpaths.grammars.rule_layout import rule_parameters
from hiddenpaths.grammars.small import SmallJob, small_job
from hiddenpaths.grammars.spelling import (
    batch_of,
    encode_paths,
    encode_words,
    is_short_list,
    spell_words,
)
from hiddenpaths.grammars.walker import Columns, Walker
from hiddenpaths.model import Model, Sample, Tables, check_possible
from hiddenpaths.words import Corpus, Symbol, Word, WordLike, Words, as_corpus, as_word, word_of
from hiddenpaths.words.encoding import Encoded

if TYPE_CHECKING:
    from hiddenpaths.grammars.hmm import HMM


class Factors(NamedTuple):
    """A rule table as a product, (4). By position, each has a step as its first axis."""

    transition: Floats  # (5): p(s′ | s) as [state, next]
    emission: Floats  # (6): p(v | s, s′) as [state, next, symbol]; zeros where s′ cannot follow s


class Grammar(Model[StatePath]):
    """Rules s → v s′, each with the probability p(s′, v | s). The edge emits the symbol.

    `rules[state, symbol, next]` makes a stationary grammar, (1), and
    `rules[step, state, symbol, next]` one with a table for each position, (2). Without `stop`,
    the words of each length sum to 1. With `stop[state]` or `stop[step, state]`, a state's rules
    and its stop sum to 1, and so do all the words; after its last table a grammar always stops.
    A rule of probability 0 is forbidden: no estimator fills it in.

    >>> import hiddenpaths as hp
    >>> rules = [[[0.25, 0.35], [0.25, 0.15]], [[0.2, 0.2], [0.4, 0.2]]]
    >>> grammar = hp.Grammar([0.7, 0.3], rules, "ab")
    >>> round(grammar.probability("aba"), 5), grammar.count_paths("aba")
    (0.14695, 16)
    >>> grammar.best_paths("aba")
    [<0 -a→ 1 -b→ 0 -a→ 1, probability 0.0343>]
    """

    states: tuple[Symbol, ...]
    _layout: Layout

    def __init__(
        self,
        start: ArrayLike,
        rules: ArrayLike,
        symbols: Iterable[Symbol],
        stop: ArrayLike | None = None,
        states: Iterable[Symbol] | None = None,
    ) -> None:
        self._hold(*rule_parameters(start, rules, symbols, stop, states))

    @staticmethod
    def from_hmm(
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        symbols: Iterable[Symbol],
        stop: ArrayLike | None = None,
        states: Iterable[Symbol] | None = None,
    ) -> "HMM":
        """A textbook hidden Markov model, which stays one under EM. See `HMM`."""
        from hiddenpaths.grammars.hmm import HMM  # here, because an HMM is a Grammar

        return HMM(start, transition, emission, symbols, stop, states)

    @classmethod
    def random(
        cls,
        states: int,
        symbols: Iterable[Symbol],
        steps: int | None = None,
        stop: bool = False,
        seed: Seed = 0,
    ) -> Self:
        """A grammar, or from `HMM.random` an HMM, whose every row is drawn at random.

        With `steps`, the grammar has a table for each of that many positions.
        """
        size, alphabet = whole_number("states", states, 1), checks.names("symbols", symbols)
        return cls._random(size, alphabet, steps, stop, generator(seed))

    # The parameters.

    @property
    def start(self) -> Floats:
        """p(s), the probability of each first state."""
        return self._named["start"]

    @property
    def rules(self) -> Floats:
        """p(s′, v | s) as [state, symbol, next], or [step, state, symbol, next]."""
        return self._named["rules"]

    @property
    def stop(self) -> Floats | None:
        """Each state's probability of ending the word, or None if the length is given."""
        return self._named.get("stop")

    @property
    def steps(self) -> int | None:
        """How many tables a grammar by position has. None if it is stationary."""
        return self._layout.steps

    def rules_at(self, step: int) -> Floats:
        """The table [state, symbol, next] for the symbol at this position, counting from 0."""
        return self.rules if self.steps is None else self.rules[step]

    def stop_at(self, length: int) -> Floats:
        """Each state's factor for ending a word of this length: ones if the length is given."""
        if self.stop is None or length == self.steps:
            return np.ones(len(self.states))
        return self.stop if self.steps is None else self.stop[length]

    def factorise(self) -> Factors:
        """The rules as transition × emission, (4) to (6)."""
        transition = self._layout.transitions(self.parameters)
        divisor = np.where(transition > 0, transition, 1)[..., None]
        return Factors(transition, self.rules.swapaxes(-1, -2) / divisor)

    def stationary_distribution(self) -> Floats:
        """The long-run share of each state, from `start`. After a stop, a new word begins."""
        if self.steps is not None:
            raise InputError("A grammar by position has no long run: its rules keep changing.")
        return sampling.long_run(self.start, self._layout.transitions(self.parameters), self.stop)

    # Scoring.

    def log_probabilities(self, words: Words) -> Floats:
        _, encoded, order = encode_words(self._layout, words)
        log_ps = self._walker.log_probabilities(encoded)
        return log_ps if order is None else log_ps[order]

    def log_likelihood(self, words: Words) -> float:
        if is_short_list(words, self._layout):
            return float(self.log_probabilities(words).sum())
        return super().log_likelihood(words)

    # One word's trellis.

    def filtered(self, word: WordLike) -> Floats:
        """p(s_i | v_1 … v_i) as [i, state], for i from 0 to n: what the word so far tells us."""
        return self._layout.in_full(self._columns(word, whole=False)[1].filtered)

    def look_back(self, word: WordLike) -> Floats:
        """(23): p(s_{i−1} = s⁻ | s_i = s⁺, v_1 … v_i) as [i − 1, s⁻, s⁺]."""
        return self._layout.in_full(self._walker.look_back(*self._columns(word, whole=False)))

    def smoothed(self, word: WordLike) -> Floats:
        """(25): p(s_i | word) as [i, state], for i from 0 to n. Row 0 is the paper's b_0."""
        return self._layout.in_full(self._columns(word)[1].smoothed)

    def smoothed_edges(self, word: WordLike) -> Floats:
        """(22), (24): b_i(s⁻, s⁺) = p(s_{i−1} = s⁻, s_i = s⁺ | word) as [i − 1, s⁻, s⁺]."""
        return self._layout.in_full(self._walker.smoothed_edges(*self._columns(word)))

    def posteriors(self, word: WordLike) -> Floats:
        """For each symbol, the posterior of the state it leads into: the textbook's table."""
        return self._columns(word)[1].smoothed[1:]

    def posterior_path(self, word: WordLike) -> StatePath:
        """The likeliest state at each position. Together they may make an impossible path."""
        encoded, columns = self._columns(word)
        return self._paths(encoded, columns.smoothed.argmax(axis=1), as_word(word))[0]

    def path_entropy(self, word: WordLike) -> float:
        """How unsure we are of the word's path, in bits: −Σ p(path | word) log₂ p(path | word)."""
        return self._walker.path_entropy(*self._columns(word))

    def next_symbol(self, prefix: WordLike = "") -> dict[Symbol | None, float]:
        """The probability of each symbol after `prefix`, and under None that of stopping."""
        encoded, columns = self._columns(prefix, whole=False)
        if len(encoded.codes) == self.steps and self.stop is None:
            raise InputError(
                f"This grammar has only {self.steps} tables, so no symbol can come next."
            )
        said, stopped = self._walker.next_choices(columns, len(encoded.codes) == self.steps)
        chances: dict[Symbol | None, float] = dict(zip(self.symbols, said.tolist(), strict=True))
        return chances | ({} if self.stop is None else {None: stopped})

    # Paths.

    def path(self, word: WordLike, states: Iterable[Symbol]) -> StatePath:
        """The path that makes `word` through these n + 1 states, given by name."""
        return self.paths_through([(word, states)])[0]

    def paths_through(self, pairs: Iterable[tuple[WordLike, Iterable[Symbol]]]) -> list[StatePath]:
        """`path` for many pairs (word, states) at once."""
        return self._paths(*encode_paths(self._layout, pairs))

    def count_paths(self, word: WordLike) -> int:
        """How many paths of positive probability make the word, exactly."""
        return self._walker.count_paths(self._layout.encode(Corpus([word])))

    def best_paths(self, word: WordLike, k: int = 1) -> list[StatePath]:
        """The k most probable paths to the word, or all of them if there are fewer."""
        if whole_number("k", k) != 1:
            return super().best_paths(word, k)
        try:
            return list(self.decode([word]))
        except ImpossibleWordError:
            return []

    def decode(self, words: Words) -> StatePaths:
        """The best path of each occurrence of each word, in order: the Viterbi algorithm."""
        listed, encoded, order = encode_words(self._layout, words)
        states, log_ps = self._walker.best_paths(encoded)
        paths = StatePaths(batch_of(self._layout, listed, encoded.offsets, states, log_ps), order)
        each = log_ps if order is None else log_ps[order]
        if len(each) and each[worst := int(each.argmin())] == -np.inf:
            raise ImpossibleWordError.about(paths[worst].word)
        return paths

    def expected_counts(self, words: Words) -> Tables:
        """The expected uses of each parameter, by name and in its shape: the sums of the b_i."""
        return self._layout.named(self.expectation(as_corpus(words))[0])

    def sample(self, n: int, seed: Seed = 0, length: int | None = None) -> list[Word]:
        """n random words. A stationary grammar that never stops needs their `length`."""
        return spell_words(self._layout, self._generate(n, seed, length)[0])

    def generate(self, n: int, seed: Seed = 0, length: int | None = None) -> Sample[StatePath]:
        """The words of `sample`, together with the paths that made them."""
        return Sample(tuple(self._paths(*self._generate(n, seed, length))))

    # Reading damaged words.

    def read(
        self, word: WordLike, noise: ArrayLike = 0.0, unknown: Symbol | None = None
    ) -> Reading:
        """Repair a word whose symbols may be wrong, or may be the `unknown` mark.

        `noise` is the probability that a symbol was changed into one of the others, or a table
        of p(seen | true) as [true, seen].

        >>> import hiddenpaths as hp
        >>> swap = [[0, 1], [1, 0]]
        >>> alternate = hp.Grammar.from_hmm([0.5, 0.5], swap, [[1, 0], [0, 1]], "ab")
        >>> alternate.read("a??b", unknown="?").word, alternate.read("abbba", noise=0.1).word
        ('abab', 'ababa')
        """
        listener, heard = listen(self._layout, self._walker, Corpus([word]), noise, unknown)
        codes, posteriors, log_probability = listener.read(heard)
        if log_probability == -np.inf:
            raise ImpossibleWordError.about(as_word(word))
        return Reading(word_of(codes.tolist(), self.symbols), posteriors, log_probability)

    def noisy_log_probabilities(
        self, words: Words, noise: ArrayLike = 0.0, unknown: Symbol | None = None
    ) -> Floats:
        """The log-probability of seeing each word, with `noise` and `unknown` as in `read`."""
        corpus = as_corpus(words)
        if unknown is None and np.array_equal(noise, 0):
            return self.log_probabilities(corpus)
        listener, heard = listen(self._layout, self._walker, corpus, noise, unknown)
        return listener.walker.log_probabilities(heard)[corpus.order]

    # The labels of states.

    def reordered(self, order: ArrayLike) -> Self:
        """The same process, with state k playing the part that state `order[k]` did.

        By position, `order` may have a row for each of the n + 1 positions.
        """
        return self.with_parameters(self.parameters[self.reordering(order)])

    def standard_order(self) -> Ints:
        """An order for `reordered` that depends only on what each state says."""
        orders = aligning.standard_orders(self._walker.weights)
        return np.vstack((orders, np.arange(self._layout.size))) if self.steps else orders[-1]

    def aligned_with(self, reference: "Grammar") -> Self:
        """The same process, with its states in the order that best matches `reference`."""
        if not isinstance(reference, Grammar):
            raise InputError(f"Expected a Grammar, such as fit.model, not {brief(reference)}.")
        same_symbols = [*map(str, self.symbols)] == [*map(str, reference.symbols)]
        if self.shapes != reference.shapes or not same_symbols:
            raise InputError(f"Only like grammars can be aligned, not {self!r} and {reference!r}.")
        aligned = aligning.aligned(self._layout, self.parameters, reference.parameters)
        return reference.with_parameters(aligned)  # type: ignore[return-value]

    # What `Model` and the estimators ask for.

    def with_parameters(self, parameters: Floats) -> Self:
        other = object.__new__(type(self))
        other._hold(self._layout, parameters)
        return other

    def reordering(self, order: ArrayLike) -> Ints:
        """For each parameter of `reordered(order)`, its index among the present ones."""
        orders = checks.orders(order, self._layout.size, (self.steps or 0) + 1)
        indices = np.arange(len(self.parameters), dtype=float)
        return self._layout.reordered(indices, orders).astype(np.intp)

    def distinct_log_probabilities(self, corpus: Corpus) -> Floats:
        return self._walker.log_probabilities(self._layout.encode(corpus))

    def expectation(self, corpus: Corpus) -> tuple[Floats, float]:
        layout = self._layout
        walker = layout.walker(self.parameters)  # not kept, since a caller may keep many models
        counts, log_probabilities = walker.expected_counts(layout.encode(corpus), corpus.times)
        return counts, check_possible(corpus, log_probabilities)

    def small_job(self, corpus: Corpus) -> SmallJob | None:
        """The E-step's input as compiled code takes it, if there is very little to do."""
        return small_job(self._walker, self._layout.encode(corpus), corpus.times)

    def sampled_counts(self, corpus: Corpus, rng: np.random.Generator) -> Floats:
        layout = self._layout
        walker = layout.walker(self.parameters)
        counts, log_probabilities = walker.sampled_counts(layout.encode(corpus), corpus.times, rng)
        check_possible(corpus, log_probabilities)
        return counts

    def path_counts(self, paths: Iterable[Any], times: Floats | None = None) -> Floats:
        """Each parameter's count in paths, or (word, states) pairs, taken so many `times`."""
        encoded, states = encode_paths(self._layout, paths)
        times = np.ones(len(encoded.offsets) - 1) if times is None else times
        return self._walker.path_counts(encoded, states, times)

    def weighted_forest(self, word: Word) -> tuple[Forest, Floats]:
        return trellis_forest(self._walker.weights, self._layout.encode(Corpus([word])).codes)

    def path_from_forest(self, word: Word, rules: list[int]) -> StatePath:
        encoded = self._layout.encode(Corpus([word]))
        return self._paths(encoded, states_of(rules, self._layout.size), word)[0]

    def obstacles(self, *settings: NDArray[Any]) -> tuple[str, ...]:
        if (pair := aligning.twins(self._layout, self.parameters, *settings)) is None:
            return ()
        one, other = (self.states[s] for s in pair)
        return (
            f"The start is symmetric: states {one!r} and {other!r} are interchangeable, so EM can "
            "never tell them apart. Start from random tables, as learn_grammar does.",
        )

    def to_json(self) -> dict[str, Any]:
        names = {"symbols": list(self.symbols), "states": list(self.states[: self._layout.size])}
        tables = {name: table.tolist() for name, table in self._named.items()}
        return names | tables | {"stop": tables.get("stop")}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Grammar":
        return Grammar(**checks.fields(content, ("symbols", "states", "start", "rules", "stop")))

    def __repr__(self) -> str:
        return f"<{showing.caption(self._layout)}>"

    def _repr_html_(self) -> str:
        return showing.table(self._layout, self.tables)

    # Helpers.

    def _hold(self, layout: Layout, parameters: Floats) -> None:
        self.__dict__.update(
            _layout=layout,
            parameters=read_only(parameters),
            shapes=layout.shapes,
            symbols=layout.symbols,
            states=layout.states,
        )

    @classmethod
    def _random(
        cls,
        size: int,
        symbols: tuple[Symbol, ...],
        steps: int | None,
        stop: bool,
        rng: np.random.Generator,
    ) -> Self:
        rows = (size,) if steps is None else (whole_number("steps", steps, 1), size)
        entries = (steps or 1) * size * len(symbols) * size
        limits.TABLE_ENTRIES.check(entries, f"A grammar with {entries:,} rules")
        rules = rng.dirichlet(np.ones(len(symbols) * size), rows).reshape(*rows, -1, size)
        stops = rng.uniform(*sampling.RANDOM_STOPS, rows) if stop else None
        rules = rules if stops is None else rules * (1 - stops[..., None, None])
        return cls(rng.dirichlet(np.ones(size)), rules, symbols, stops)

    @cached_property
    def _named(self) -> Tables:
        return self._layout.named(self.parameters)

    @cached_property
    def _walker(self) -> Walker:
        return self._layout.walker(self.parameters)

    def _columns(self, word: WordLike, whole: bool = True) -> tuple[Encoded, Columns]:
        """The trellis of a word that the grammar can make, or if not `whole` can begin with."""
        encoded = self._layout.encode(Corpus([word]))
        columns = self._walker.columns(encoded)
        if not (columns.smoothed if whole else columns.filtered)[-1].any():
            raise ImpossibleWordError.about(as_word(word))
        return encoded, columns

    def _paths(self, encoded: Encoded, states: Ints, word: Word | None = None) -> list[StatePath]:
        """The paths through `states`. One `word` may be given, to keep the reader's spelling."""
        words = spell_words(self._layout, encoded) if word is None else [word]
        log_probabilities = self._walker.weights.path_log_probabilities(encoded, states)
        batch = batch_of(self._layout, words, encoded.offsets, states, log_probabilities)
        return list(StatePaths(batch))

    def _generate(self, n: int, seed: Seed, length: int | None) -> tuple[Encoded, Ints]:
        stop, rate = self.stop, None
        if stop is not None and self.steps is None:
            rate = float(Grammar.stationary_distribution(self) @ stop)
        length = sampling.plan(whole_number("n", n), length, self.steps, stop is not None, rate)
        return sampling.generate(self._walker.weights, n, length, stop is not None, generator(seed))
