"""The exercises of chapter 08. States and symbols are numbers, as in chapter 07."""

from collections.abc import Iterator

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.estimators.counting import relative_frequencies
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.unrealisable import every_path, path_posteriors
from hiddenpaths.exercises import Checker, Exercise
from hiddenpaths.exercises.checking import Case
from hiddenpaths.exercises.trellises import numbered, random_tables
from hiddenpaths.grammars import Grammar
from hiddenpaths.model import split

Words = list[list[int]]


def _count_tables(rng: np.random.Generator) -> Iterator[Case]:
    for states, symbols in ((2, 1), (2, 2), (2, 3), (3, 2)):
        yield (rng.integers(1, 20, (states, symbols, states)) / 2,)


def _weighted_paths(rng: np.random.Generator) -> Iterator[Case]:
    for word in ([1], [0, 1], [1, 1], [0, 1, 0]):
        paths = every_path(numbered(*random_tables(rng, 2)), word)
        shares = np.maximum(path_posteriors(paths).round(2), 0.01).tolist()
        yield word, [(path.indices.tolist(), r) for path, r in zip(paths, shares, strict=True)]


def _grammars_and_words(rng: np.random.Generator) -> Iterator[Case]:
    for states, more in ((2, 0), (2, 2), (3, 1), (3, 4)):
        words = [rng.integers(2, size=length).tolist() for length in range(2, 2 + more)]
        yield *random_tables(rng, states), [[0], [0], [1, 0], *words]


def _m_step(counts: Floats) -> Floats:
    rows = counts.reshape(len(counts), -1)
    return relative_frequencies(rows, rows).reshape(counts.shape)


def _weighted_counts(word: list[int], paths: list[tuple[list[int], float]]) -> Floats:
    weights = np.array([share for _, share in paths])
    grammar = Grammar.random(2, [0, 1])
    counts = grammar.path_counts([(word, path) for path, _ in paths], weights)
    return split(counts, grammar.shapes)["rules"].reshape(2, 2, 2)


def _overwritten(word: list[int], paths: list[tuple[list[int], float]]) -> Floats:
    counts = np.zeros((2, 2, 2))
    for states, share in paths:
        counts[states[:-1], word, states[1:]] = share
    return counts


def _em_step(start: Floats, rules: Floats, words: Words) -> tuple[Floats, Floats]:
    model = em(numbered(start, rules), words, iterations=1).model
    return model.start, model.rules


def _word_by_word(start: Floats, rules: Floats, words: Words) -> tuple[Floats, Floats]:
    starts, tables = zip(*(_em_step(start, rules, [word]) for word in words), strict=True)
    return np.mean(starts, axis=0), np.mean(tables, axis=0)


check = Checker(
    m_step=Exercise(
        cases=_count_tables,
        expected=_m_step,
        slips={
            "Each state's rules sum to 1, not the whole table.": lambda counts: (
                counts / counts.sum()
            ),
            "A state chooses a symbol and a next state together: sum over both.": (
                lambda counts: counts / counts.sum(axis=2, keepdims=True)
            ),
        },
    ),
    weighted_counts=Exercise(
        cases=_weighted_paths,
        expected=_weighted_counts,
        slips={
            "Add the path's share for each use of a rule, not 1.": lambda word, paths: (
                _weighted_counts(word, [(path, 1.0) for path, _ in paths])
            ),
            "Several paths use the same rule: add with +=.": _overwritten,
            "The order is counts[state, symbol, next].": lambda word, paths: _weighted_counts(
                word, paths
            ).swapaxes(0, 1),
        },
    ),
    em_step=Exercise(
        cases=_grammars_and_words,
        expected=_em_step,
        slips={
            "The start is learnt too, from the smoothed first column.": lambda start, *rest: (
                start,
                _em_step(start, *rest)[1],
            ),
            "Add up all the words' counts first, and divide once at the end.": _word_by_word,
        },
    ),
    starts_needed=Exercise(
        cases=lambda rng: [(0.5, 0.9), *((k / 100, 0.95) for k in rng.integers(2, 40, 6).tolist())],
        expected=lambda luck, sure: next(k for k in range(1, 999) if 1 - (1 - luck) ** k >= sure),
        slips={
            "Chances of success do not add. Multiply the chances of failure.": lambda luck, sure: (
                int(np.ceil(sure / luck))
            ),
        },
    ),
)
