"""The forests of a whole corpus, side by side."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints, log
from hiddenpaths.forests import sums
from hiddenpaths.forests.forest import Forest

# Python sees the stop button only between compiled calls, so no call is given much more than this.
EDGES_IN_A_CALL = 5_000_000


def batches(work: Ints) -> list[slice]:
    """Cut a list of jobs into runs of about EDGES_IN_A_CALL units of `work`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(work) // EDGES_IN_A_CALL)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(work)])]


class Grove:
    """Many forests in one array, so that one compiled call re-weights them all.

    Forest j has the edges `edges[offsets[j]:offsets[j + 1]]`, and `sizes[j]` nodes.
    """

    def __init__(self, forests: Iterable[Forest]) -> None:
        blocks: list[Ints] = [np.empty((0, 4), np.int32)]
        offsets, sizes = [0], []
        for forest in forests:
            blocks.append(forest.edges)
            sizes.append(forest.size)
            offsets.append(offsets[-1] + len(forest.edges))
            limits.FOREST_EDGES.check(offsets[-1], "The forest of these words")
        self.edges = np.concatenate(blocks)
        self.offsets, self.sizes = np.array(offsets, np.int64), np.array(sizes, np.int64)
        self._batches = batches(np.diff(self.offsets))

    def log_sums(self, weights: Floats) -> Floats:
        """For each word, the log of the total weight of its paths."""
        return self._sum(weights, 0, False)[0]

    def expected_counts(self, weights: Floats, last_only: bool = False) -> tuple[Floats, Floats]:
        """`log_sums`, and counts[word, rule]: the mean uses of the rule in a path to the word.

        Paths count in proportion to their weight. `last_only` counts only each path's last step.
        """
        return self._sum(weights, len(weights), last_only)

    def sampled_counts(
        self, weights: Floats, occurrences: Ints, rng: np.random.Generator
    ) -> Floats:
        """The uses of each rule in one random path for each occurrence of each word."""
        counts, both = np.zeros(len(weights)), _in_both_modes(weights)
        for words in self._batches:
            sums.add_sampled_counts(*self._part(words), both, occurrences[words], rng, counts)
        return counts

    def _sum(self, weights: Floats, columns: int, last_only: bool) -> tuple[Floats, Floats]:
        log_sums, counts = np.empty(len(self.sizes)), np.zeros((len(self.sizes), columns))
        both = _in_both_modes(weights)
        for words in self._batches:
            sums.sum_each_word(*self._part(words), both, last_only, log_sums[words], counts[words])
        return log_sums, counts

    def _part(self, words: slice) -> tuple[Ints, Ints, Ints]:
        return self.edges, self.offsets[words.start : words.stop + 1], self.sizes[words]


def edge_uses(forest: Forest, weights: Floats) -> Floats:
    """The expected uses of each of `forest.edges` in a path. All 0 if no path has any weight.

    These are the expected counts of a forest in which every edge has a rule of its own.
    """
    edges = forest.edges.copy()
    own_weights = np.append(weights, 1.0)[edges[:, 1]]
    edges[:, 1] = np.arange(len(edges))
    uses: Floats = Grove([Forest(edges)]).expected_counts(own_weights)[1][0]
    return uses


def _in_both_modes(weights: Floats) -> Floats:
    """The weights and their logs, each followed by the weight of NO_RULE."""
    both = np.ones((2, len(weights) + 1))
    both[sums.SUM, :-1] = weights
    both[sums.LOG_SUM] = log(both[sums.SUM])
    return both
