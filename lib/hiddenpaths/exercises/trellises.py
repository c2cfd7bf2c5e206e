"""The exercises of chapter 07. States and symbols are numbers, and tables are arrays."""

from collections.abc import Iterator

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.exercises import Checker, Exercise
from hiddenpaths.exercises.checking import Case
from hiddenpaths.grammars import Grammar


def random_rows(rng: np.random.Generator, *shape: int) -> Floats:
    """Distributions in twentieths, with no zeros, so that a failing case reads well."""
    size = shape[-1]
    return (1 + rng.multinomial(20 - size, np.ones(size) / size, shape[:-1])) / 20


def random_tables(rng: np.random.Generator, states: int) -> tuple[Floats, Floats]:
    """A start, and rules over two symbols."""
    rules = random_rows(rng, states, 2 * states).reshape(states, 2, states)
    return random_rows(rng, states), rules


def numbered(start: Floats, rules: Floats) -> Grammar:
    """The grammar of these tables, whose symbols are 0, 1, …"""
    return Grammar(start, rules, range(rules.shape[1]))


def _words(rng: np.random.Generator) -> Iterator[Case]:
    for states, length in ((2, 1), (2, 2), (2, 3), (2, 5), (3, 2), (3, 4), (3, 6), (3, 8)):
        yield *random_tables(rng, states), rng.integers(2, size=length).tolist()


def _paths(rng: np.random.Generator) -> Iterator[Case]:
    for start, rules, word in _words(rng):
        yield start, rules, word, rng.integers(len(start), size=len(word) + 1).tolist()


def _columns(rng: np.random.Generator) -> Iterator[Case]:
    for states in (2, 2, 2, 3, 3):
        before, rules = random_tables(rng, states)
        yield before, rules[:, 0], random_rows(rng, states)


def _path(start: Floats, rules: Floats, word: list[int], states: list[int]) -> float:
    return numbered(start, rules).path(word, states).probability


def _filtered(start: Floats, rules: Floats, word: list[int]) -> Floats:
    return numbered(start, rules).filtered(word)


def _never_divided(start: Floats, rules: Floats, word: list[int]) -> Floats:
    grammar = numbered(start, rules)
    so_far = grammar.log_probabilities([word[:i] for i in range(len(word) + 1)])
    return grammar.filtered(word) * np.exp(so_far)[:, None]


def _arrows_reversed(start: Floats, rules: Floats, word: list[int]) -> list[Floats]:
    columns = [start]
    for symbol in word:
        column = rules[:, symbol] @ columns[-1]
        columns.append(column / column.sum())
    return columns


def _b(before: Floats, arrows: Floats, after: Floats) -> Floats:
    """(24), from the library's (23) for a grammar whose symbol 0 has these arrows."""
    others = np.diag(1 - arrows.sum(axis=1))
    b: Floats = numbered(before, np.stack((arrows, others), axis=1)).look_back([0])[0] * after
    return b


def _greedy(start: Floats, rules: Floats, word: list[int]) -> float:
    states = [int(start.argmax())]
    for symbol in word:
        states.append(int(rules[states[-1], symbol].argmax()))
    return _path(start, rules, word, states)


check = Checker(
    path_probability=Exercise(
        cases=_paths,
        expected=_path,
        slips={
            "The first state has a probability too: multiply by its entry of start.": (
                lambda start, rules, word, states: (
                    _path(start, rules, word, states) / start[states[0]]
                )
            ),
        },
    ),
    forward_filter=Exercise(
        cases=_words,
        expected=_filtered,
        slips={
            "Divide each column by its total, so that it sums to 1.": _never_divided,
            "There are n + 1 columns, and the first is the start.": (
                lambda *case: _filtered(*case)[1:]
            ),
            "Add up the arrows that enter a state, not those that leave it.": _arrows_reversed,
        },
    ),
    smooth_back=Exercise(
        cases=_columns,
        expected=_b,
        slips={
            "Divide each flow by the total flow into its head.": lambda before, arrows, after: (
                before[:, None] * arrows * after
            ),
            "That is the look back. Multiply it by the smoothed probability of the head.": (
                lambda before, arrows, after: _b(before, arrows, np.ones_like(after))
            ),
            "An arrow's flow is its rule times the filtered probability of its tail.": (
                lambda _, arrows, after: arrows / arrows.sum(axis=0) * after
            ),
        },
    ),
    best_probability=Exercise(
        cases=_words,
        expected=lambda start, rules, word: numbered(start, rules).decode([word])[0].probability,
        slips={
            "That is the sum over all the paths. Keep only the best way into each state.": (
                lambda start, rules, word: numbered(start, rules).probability(word)
            ),
            "Take the largest flow into each state at every step, not only at the end.": (
                lambda start, rules, word: _never_divided(start, rules, word)[-1].max()
            ),
            "The best first step may lead nowhere: keep a score for every state.": _greedy,
        },
    ),
)
