"""Chapter 03: the search, and the two ways of summing without it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hiddenpaths import examples
from hiddenpaths.errors import LimitError
from hiddenpaths.exercises.checking import Case, Checker, Exercise
from hiddenpaths.exercises.probabilities import random_mu
from hiddenpaths.forests import LEAF, NO_RULE, ROOT, Forest
from hiddenpaths.patterns import Pattern, SearchTree, System

_EXTENSION = examples.extension().system
_RUNAWAY = 64

Edges = list[tuple[int, int, int, int]]


class _Guarded(System):
    """A system that ends a search with no dead ends, which would otherwise fill the memory."""

    def step(self, pattern: Any, rule: Any) -> Pattern:
        if len(pattern) > _RUNAWAY:
            raise LimitError("The pattern is far longer than the word. Turn back at dead ends.")
        return super().step(pattern, rule)


def _random_word(rng: np.random.Generator, length: int) -> str:
    return "".join(rng.choice(["0", "1"], length))


def _trees(rng: np.random.Generator) -> Iterator[Case]:
    for word in ("0", "01", "000", _random_word(rng, 3)):
        nodes = SearchTree(_EXTENSION, word).nodes
        yield from dict.fromkeys((node.pattern.items, word) for node in nodes)


def _why_dead(pattern: tuple[Any, ...], word: str) -> str | None:
    return SearchTree(System(pattern, _EXTENSION.rules), word, max_nodes=1).nodes[0].dead_end


def _searches(rng: np.random.Generator) -> Iterator[Case]:
    for rules in (["x0/x0x0", "x0/0", "x0/1"], _EXTENSION.rules):
        for word in ("0", "00", "01", "000", _random_word(rng, 3), _random_word(rng, 4)):
            yield _Guarded("x0", rules), Pattern("x0"), word


def _found(system: System, pattern: Pattern, word: str) -> list[list[int]]:
    return [[system.index(rule) for rule in path] for path in system.paths(word)]


def _first_only(system: System, pattern: Pattern, word: str) -> list[list[int]]:
    return sorted(_found(system, pattern, word))[:1]


def _forests(rng: np.random.Generator) -> Iterator[Case]:
    for word in ("0", "01", "00", "000", _random_word(rng, 3), _random_word(rng, 4)):
        yield list(map(tuple, _EXTENSION.forest(word).edges.tolist())), [*random_mu(rng), 1]


def _inside(edges: Edges, weight: list[Any]) -> Any:
    return Forest(edges).exact_values(weight[:NO_RULE])[ROOT]


def _last_edge_only(edges: Edges, weight: list[float]) -> Any:
    last = {edge[0]: row for row, edge in enumerate(edges)}
    return _inside([edges[row] for row in sorted(last.values())], weight)


def _one_child_only(edges: Edges, weight: list[float]) -> Any:
    return _inside([(head, rule, LEAF, right) for head, rule, _, right in edges], weight)


def _words(rng: np.random.Generator) -> Iterator[Case]:
    for word in ("0", "1", "01", "00", *(_random_word(rng, n) for n in range(3, 8))):
        yield word, random_mu(rng)


def _fresh(word: str, mu: list[Any]) -> Any:
    return examples.extension(fresh=True).system.forest(word).exact_values(mu)[ROOT]


def _copy_paid_twice(word: str, mu: list[float]) -> float:
    """P(w) with d P(u) P(u) in place of d P(u)."""
    if len(word) == 1:
        return mu[2 + int(word)]
    return sum(
        (mu[1] + mu[0] * (word[:cut] == word[cut:]))
        * _copy_paid_twice(word[:cut], mu)
        * _copy_paid_twice(word[cut:], mu)
        for cut in range(1, len(word))
    )


check = Checker(
    is_dead_end=Exercise(
        _trees,
        lambda pattern, word: _why_dead(pattern, word) is not None,
        {
            "Compare the characters before the first variable with the word's.": lambda *case: (
                _why_dead(*case) in ("too long", "too short")
            ),
            "A pattern with no variables left can never grow.": lambda *case: (
                _why_dead(*case) in ("too long", "wrong start")
            ),
        },
    ),
    find_paths=Exercise(
        _searches,
        _found,
        {
            "Go on after the first path: there may be others.": _first_only,
            "Put the rule in front of the steps that follow it.": lambda *case: [
                path[::-1] for path in _found(*case)
            ],
        },
        same=lambda answer, expected: sorted(map(list, answer)) == sorted(expected),
    ),
    inside=Exercise(
        _forests,
        _inside,
        {
            "A node may have several edges: add to its value with +=.": _last_edge_only,
            "Multiply by the values of both children.": _one_child_only,
        },
    ),
    fresh_probability=Exercise(
        _words,
        _fresh,
        {
            "A word uu can also be made by x₀/x₀x₀.": lambda word, mu: _fresh(word, [0, *mu[1:]]),
            "One set of steps fills both halves of a copy: d P(u), not d P(u)².": _copy_paid_twice,
        },
    ),
)
