"""The nodes P(u) and Q(u|y) of one word, gathered from the two recurrences."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Ints
from hiddenpaths.forests import LEAF, ROOT
from hiddenpaths.patterns import fresh, shared
from hiddenpaths.patterns.notation import Items, print_pattern

Span: TypeAlias = tuple[int, int]

DUPLICATE, EXTEND = (0, 0), (0, 1)
NOTHING: Span = (0, 0)
SUFFIXES_IN_A_CALL = 64  # between calls, Python can see the stop button


class Pieces:
    """The nodes P(u) and Q(u|y) for substrings of one word, built as they are asked for."""

    def __init__(self, bodies: Sequence[Items], is_fresh: bool, word: Items) -> None:
        rule_of = {body: rule for rule, body in enumerate(bodies)}
        lacking = {symbol: -1 - i for i, symbol in enumerate(word)}
        self.word = word
        self.text = np.array([rule_of.get((c,), lacking[c]) for c in word], np.int64)
        self.rules = (rule_of.get(DUPLICATE, -1), rule_of.get(EXTEND, -1))
        # Without x₀/x₀x₁ the readings agree, and the shared forest is the smaller.
        self.is_fresh = is_fresh and EXTEND in rule_of
        self.needs_follower = not is_fresh and EXTEND in rule_of
        self.edges: list[Ints] = []
        self.spans: list[Ints] = []
        self.edge_count, self.node_count = 0, ROOT + 1
        self._endings: dict[tuple[int, Span], Ints] = {}

    def node(self, u: Span, y: Span = NOTHING) -> int | None:
        """The node for Q(u|y), or for P(u) where no y follows. None if it is plainly 0."""
        if self.is_fresh:
            return int(self._substrings[u])
        end = u[1]
        if (end, y) not in self._endings:
            # A very repetitive word needs more room than this, and so is built twice.
            self._endings[end, y] = self._add_endings(end, y, room=16 * end)
        return int(self._endings[end, y][end - u[0]]) or None

    def joint(self, rest: Span) -> int:
        """A new node that stands for matching the `rest` of the word."""
        self.spans.append(np.array([(*rest, -1, -1)]))
        self.node_count += 1
        return self.node_count - 1

    def _add_endings(self, end: int, y: Span, room: int) -> Ints:
        node, tables = np.zeros(end + 1, np.int64), np.empty((2, room, 4), np.int32)
        counts = np.zeros((2, 1), np.int64)
        edges, spans = zip(tables, counts, strict=True)
        word, first = (self._names, self.rules, end), self.node_count
        if y != NOTHING:
            shared.add_q_nodes(*word, y, first, edges, spans, node, np.zeros_like(node))
        else:
            for n in range(1, end + 1, SUFFIXES_IN_A_CALL):
                lengths = (n, min(n + SUFFIXES_IN_A_CALL, end + 1))
                shared.add_p_nodes(*word, lengths, first, edges, spans, node)
        if (needed := int(counts.max())) > room:
            self._check(needed)
            return self._add_endings(end, y, needed)
        self._add(*(table[: count[0]].copy() for table, count in (edges, spans)))
        return node

    @cached_property
    def _names(self) -> Ints:
        names = np.empty((max(1, len(self.text).bit_length() - 1), len(self.text)), np.int64)
        shared.name_blocks(self.text, names)
        return names

    @cached_property
    def _substrings(self) -> Ints:
        n = len(self.text)
        node, spans = np.zeros((n + 1, n + 1), np.int32), np.zeros((n * (n + 1) // 2, 4), np.int32)
        spans = spans[: fresh.number_substrings(self.text, self.node_count, node, spans)]
        most_edges = int((spans[:, 1] - spans[:, 0]).sum())
        self._check(most_edges)
        edges = np.empty((most_edges, 4), np.int32)
        self._add(edges[: fresh.write_edges(self.text, *self.rules, node, spans, edges)], spans)
        return node

    def _add(self, edges: Ints, spans: Ints) -> None:
        self.edges.append(edges)
        self.spans.append(spans)
        self.edge_count += len(edges)
        self.node_count += len(spans)
        self._check(self.edge_count)

    def _check(self, edges: int) -> None:
        limits.WORD_FOREST_EDGES.check(edges, f"A word of {len(self.word):,} symbols")


class Labels:
    """What the nodes of a packed forest stand for: P(u), Q(u|y), or …u for a match of the rest."""

    def __init__(self, word: Items, spans: list[Ints]) -> None:
        self._word, self._blocks = word, spans

    @cached_property
    def _spans(self) -> Ints:
        return np.concatenate(self._blocks)

    def substrings(self, node: int) -> tuple[Items, Items | None]:
        """The node's u and y. The y of a P is empty, and that of a match is None."""
        i, j, y_first, y_last = self._spans[node - ROOT - 1].tolist()
        return self._word[i:j], self._word[y_first:y_last] if y_first >= 0 else None

    def __call__(self, node: int) -> str:
        if node in (LEAF, ROOT):
            return "done" if node == LEAF else print_pattern(self._word)
        u, y = (part if part is None else print_pattern(part) for part in self.substrings(node))
        return f"…{u}" if y is None else f"Q({u}|{y})" if y else f"P({u})"
