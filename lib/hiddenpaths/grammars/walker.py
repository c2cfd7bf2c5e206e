"""The way from encoded words to the compiled loops, and back."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Bools, Floats, Ints, log, read_only
from hiddenpaths.grammars import careful, filtering, threads, viterbi
from hiddenpaths.grammars.places import Plan, fetch, plan_for, send_back
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.model import joined, split
from hiddenpaths.words.encoding import Encoded, longest

EDGES_IN_A_BLOCK = 1_000_000


def work_for(symbols: int, states: int) -> int:
    """Roughly how many multiplications a pass over so many symbols is worth."""
    return symbols * (states + 8) ** 2


class Columns(NamedTuple):
    """One word's trellis, with a row for each of its n + 1 states."""

    log_filtered: Floats
    filtered: Floats
    smoothed: Floats
    log_probability: float


class Walker:
    """Walks the trellises of words under one set of parameters. Counts come in their order."""

    def __init__(self, parameters: Floats, plan: Plan) -> None:
        self.parameters, self.plan, self.size = parameters, plan, plan.sizes[0]

    @classmethod
    def of(cls, weights: Weights) -> Self:
        """A walker whose parameters are these weights themselves."""
        shapes = {name: table.shape for name, table in weights._asdict().items()}
        parameters = read_only(joined(weights))
        plan = plan_for(lambda values: Weights(**split(values, shapes)), len(parameters))
        return cls(parameters, plan)

    @cached_property
    def weights(self) -> Weights:
        """The weights as plain tables."""
        return Weights(*map(self._fetch, self.plan.plain))

    def log_probabilities(self, words: Encoded) -> Floats:
        """ln Pr(word) for each word."""
        return self.expected_counts(words, np.zeros(len(words.offsets) - 1), counting=False)[1]

    def expected_counts(
        self, words: Encoded, times: Floats, counting: bool = True
    ) -> tuple[Floats, Floats]:
        """The counts of the words, each seen so many `times`, and their log-probabilities."""
        _, lanes, sizes, tiled, arrivals = self.plan
        work, log_probabilities = self.work(words), np.empty(len(times))

        def job(first: int, end: int, halt: Bools) -> tuple[Floats, bool]:
            counts, offsets = np.zeros(len(self.parameters)), words.offsets[first : end + 1]
            memory = filtering.memory_for(offsets, self.size, counting)
            return counts, filtering.filter_and_smooth(
                self.parameters, lanes, sizes, tiled, arrivals, words.codes, offsets,
                times[first:end], counting, memory, counts, log_probabilities[first:end], halt,
            )  # fmt: skip

        (counts, in_doubt), *others = threads.share(job, words.offsets, work, len(tiled))
        for more, doubts in others:
            counts += more
            in_doubt |= doubts
        if in_doubt:
            doubtful = np.flatnonzero(np.isnan(log_probabilities))
            counts += self._carefully(words, doubtful, times, log_probabilities)[0]
        return counts, log_probabilities

    def sampled_counts(
        self, words: Encoded, times: Floats, rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Like `expected_counts`, but counting a random posterior path for each occurrence."""
        log_probabilities = np.empty(len(times))
        counts, _ = self._carefully(words, np.arange(len(times)), times, log_probabilities, rng)
        return counts, log_probabilities

    def path_counts(self, words: Encoded, states: Ints, times: Floats) -> Floats:
        """How often each parameter is used, when each path is taken so many `times`."""
        counts, uses = self._no_counts(), self.weights.uses(words, states)
        for table, (owner, index) in zip(counts, uses, strict=True):
            np.add.at(table, index, times[owner])
        return self._collect(counts)

    def columns(self, word: Encoded) -> Columns:
        """The filter and the smoother of one word."""
        log_probability = np.empty(1)
        _, trellis = self._carefully(word, np.arange(1), np.ones(1), log_probability)
        return Columns(trellis[0], trellis[1], trellis[2], float(log_probability[0]))

    def next_choices(self, prefix: Columns, must_stop: bool) -> tuple[Floats, float]:
        """The probability of each symbol after a prefix, and that of stopping there."""
        _, moves, emits, _ = self.weights
        n, now = len(prefix.filtered) - 1, prefix.filtered[-1]
        arrived = now @ moves[min(n, len(moves) - 1)] * (not must_stop)
        return (arrived * emits).sum(axis=1), float(now @ self.weights.last_stops(n))

    def look_back(self, word: Encoded, columns: Columns) -> Floats:
        """(23) as [i − 1, s⁻, s⁺], with zeros where s⁺ cannot be reached."""
        n = len(word.codes)
        limits.TRELLIS_CELLS.check(n * self.size**2, f"A table of every edge of {n:,} steps")
        table = np.empty((n, self.size, self.size))
        for steps, shares in self._look_back_in_blocks(word, columns):
            table[steps] = shares
        return table

    def smoothed_edges(self, word: Encoded, columns: Columns) -> Floats:
        """(24): b_i as [i − 1, s⁻, s⁺]."""
        return self.look_back(word, columns) * columns.smoothed[1:, None, :]

    def path_entropy(self, word: Encoded, columns: Columns) -> float:
        """In bits. Given the word, a path is a Markov chain run backwards, so entropies add."""
        last = columns.smoothed[-1]
        nats = last[last > 0] @ log(last[last > 0])
        for steps, shares in self._look_back_in_blocks(word, columns):
            edges = shares * columns.smoothed[steps + 1, None, :]
            nats += edges[edges > 0] @ log(shares[edges > 0])
        return abs(float(nats / np.log(2)))

    def count_paths(self, word: Encoded) -> int:
        """The forward pass in whole numbers. A forest would keep a huge one for every node."""
        start, moves, emits, _ = (table > 0 for table in self.weights)
        n, ways = len(word.codes), start.astype(object)
        for i, column, code in zip(
            *self.weights.where(np.arange(n), word.codes), word.codes, strict=True
        ):
            ways = ways @ moves[i, column] * emits[code]
        return int(ways @ (self.weights.last_stops(n) > 0))

    def best_paths(self, words: Encoded) -> tuple[Ints, Floats]:
        """Each word's best path, end to end, and their log-probabilities."""
        _, lanes, sizes, tiled, _ = self.plan
        work, log_ps = self.work(words), np.empty(len(words.offsets) - 1)
        paths = np.empty(len(words.codes) + len(log_ps), np.int32)
        job = partial(viterbi.best_paths, lanes, self._logs, sizes, *words, paths, log_ps)
        threads.share(job, words.offsets, work, len(tiled))
        return paths, log_ps

    def work(self, words: Encoded) -> int:
        """The work of a pass over the words. One whose trellis is too large is refused."""
        if len(words.codes) * self.size > limits.TRELLIS_CELLS.most:
            length = longest(words.offsets)
            limits.TRELLIS_CELLS.check(length * self.size, f"A word of {length:,} symbols")
        return work_for(len(words.codes), self.size)

    def _look_back_in_blocks(
        self, word: Encoded, columns: Columns
    ) -> Iterator[tuple[Ints, Floats]]:
        n = len(word.codes)
        for steps in np.array_split(np.arange(n), 1 + n * self.size**2 // EDGES_IN_A_BLOCK):
            moves = self.weights.moves[self.weights.where(steps, word.codes[steps])]
            joint = columns.log_filtered[steps, :, None] + log(moves)
            top = joint.max(axis=1, keepdims=True)
            shares = np.exp(joint - np.where(top > -np.inf, top, 0))
            yield steps, shares / np.maximum(shares.sum(axis=1, keepdims=True), 1)

    @cached_property
    def _logs(self) -> Floats:
        return log(self._fetch(self.plan.tiled))

    @cached_property
    def _arrivals(self) -> Floats:
        return self.weights.moves.swapaxes(2, 3).copy()

    def _fetch(self, places: Ints) -> Floats:
        table = np.empty(places.shape)
        fetch(self.parameters, places.ravel(), table.ravel())
        return table

    def _no_counts(self) -> Weights:
        return Weights(*(np.zeros(places.shape) for places in self.plan.plain))

    def _collect(self, weight_counts: Weights) -> Floats:
        counts = np.zeros(len(self.parameters))
        for table, places in zip(weight_counts, self.plan.plain, strict=True):
            send_back(table.ravel(), places.ravel(), counts)
        return counts

    def _carefully(
        self,
        words: Encoded,
        chosen: Ints,
        times: Floats,
        log_probabilities: Floats,
        rng: np.random.Generator | None = None,
    ) -> tuple[Floats, Floats]:
        """Score the `chosen` words. Returns their counts, and the trellis of the last."""
        work, counts = self.work(words), self._no_counts()
        trellis = np.empty((3, longest(words.offsets) + 1, self.size))

        def job(first: int, end: int, halt: Bools) -> None:
            careful.filter_and_smooth(
                self.weights, self._arrivals, *words, chosen[first:end], times,
                counts, log_probabilities, trellis, rng, halt,
            )  # fmt: skip

        threads.run(job, [(0, len(chosen))], 10 * work)
        return self._collect(counts), trellis
