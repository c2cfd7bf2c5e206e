"""The exercises of chapter 05. A path is a list of rule numbers, in Extension's order."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.estimators.effects import Effects
from hiddenpaths.estimators.passes import FLOOR
from hiddenpaths.estimators.passing_update import PassingUpdate, passing_update
from hiddenpaths.exercises import Checker, Exercise
from hiddenpaths.exercises.checking import Case
from hiddenpaths.exercises.counting import EXTENSION, Paths, normalised, paths_to, random_mu, uses

Row = list[float]  # a number for each rule


def _gaps(rng: np.random.Generator) -> Iterator[Case]:
    for size in range(6):
        words = ["00", "00", "1", *EXTENSION.sample(size, rng, 4)]
        yield random_mu(rng), words, "00"
        yield random_mu(rng), words, words[-1]


def _paths(rng: np.random.Generator) -> Iterator[Case]:
    words = ["00", "01", "11", "000", *EXTENSION.sample(4, rng, 4)]
    return ((paths_to(word),) for word in [*words, "0"])


def _effects_and_rates(rng: np.random.Generator) -> Iterator[Case]:
    for last in (2, 3, 2, 3):
        rates = rng.choice(np.arange(1, 10) / 10, 3, replace=False)
        yield random_mu(rng), np.eye(4)[last].tolist(), *rates.tolist()


def _updates(rng: np.random.Generator) -> Iterator[Case]:
    yield [0.25] * 4, 0.1, [0.0, 0.0, 1.0, 0.0]
    yield [0.25, 0.25, 0.05, 0.45], -0.1, [0.0, 0.0, 1.0, -0.1]
    for _ in range(5):
        delta = int(rng.choice([-3, -2, -1, 1, 2, 3])) / 10
        yield random_mu(rng), delta, (rng.integers(-9, 10, 4) / 10).tolist()


def _visit(paths: Paths) -> PassingUpdate:
    word = EXTENSION.path(paths[0]).word
    return passing_update(EXTENSION, [word], word)


def _gap(mu: Row, words: list[str], word: str) -> float:
    return passing_update(EXTENSION.with_mu(mu), words, word).delta


def _direction(e2: Row, e3: Row, alpha: float, beta: float, gamma: float) -> Floats:
    effects = Effects(2 * np.array(e3) - 1, np.array(e2), np.array(e3), np.zeros(1))
    return effects.direction(alpha, beta, gamma)


def _never_punishing(e2: Row, e3: Row, alpha: float, beta: float, gamma: float) -> Floats:
    return _direction(e2, e3, 0, beta, alpha + gamma)


def _on_lists(e2: Any, e3: Any, alpha: float, beta: float, gamma: float) -> Any:
    return alpha * (2 * e3 - 1) + beta * e2 + gamma * e3


def _pushed(mu: Row, delta: float, direction: Row, floor: float = FLOOR) -> Floats:
    return np.asarray(np.maximum(np.array(mu) + delta * np.array(direction), floor))


def _update(mu: Row, delta: float, direction: Row, floor: float = FLOOR) -> Floats:
    return normalised(_pushed(mu, delta, direction, floor))


check = Checker(
    gap=Exercise(
        cases=_gaps,
        expected=_gap,
        slips={
            "That is the printed sign. A word that the model makes too seldom needs Δ > 0.": (
                lambda mu, words, word: -_gap(mu, words, word)
            ),
            "The word's share counts every occurrence of every word.": (
                lambda mu, words, word: _gap(mu, sorted(set(words)), word)
            ),
            "Divide the word's count by the number of words.": lambda mu, words, word: (
                words.count(word) - EXTENSION.with_mu(mu).probability(word)
            ),
        },
    ),
    way_to_hub=Exercise(
        cases=_paths,
        expected=lambda paths: _visit(paths).e2,
        slips={
            "Stop at the hub: leave out each path's last step.": lambda paths: (
                uses(paths).sum(axis=0) / uses(paths).sum()
            ),
            "Divide by Z₂, the total of the counts.": lambda paths: (
                uses(paths).sum(axis=0) - len(paths) * _visit(paths).e3
            ).round(),
        },
    ),
    direction=Exercise(
        cases=_effects_and_rates,
        expected=_direction,
        slips={
            "E₁ is −1, not 0, for a rule that ends no path: E₁ = 2·E₃ − 1.": _never_punishing,
            "Lists do no arithmetic. Make them arrays first, with np.array.": _on_lists,
            "β goes with E₂, and γ with E₃.": (
                lambda e2, e3, alpha, beta, gamma: _direction(e2, e3, alpha, gamma, beta)
            ),
        },
    ),
    passing_step=Exercise(
        cases=_updates,
        expected=_update,
        slips={
            "That is the printed sign. When Δ > 0, μ moves along the direction, not against it.": (
                lambda mu, delta, direction: _update(mu, -delta, direction)
            ),
            "Renormalise, so that μ sums to 1.": _pushed,
            "Clip at 1e-9 before you renormalise.": partial(_update, floor=-np.inf),
        },
    ),
)
