"""The exercises of chapter 04. A path is a list of rule numbers, in Extension's order."""

from collections.abc import Iterator

import numpy as np

from hiddenpaths import examples
from hiddenpaths.arrays import Floats
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.mle import mle
from hiddenpaths.estimators.weighted_mle import weighted_mle
from hiddenpaths.exercises import Checker, Exercise
from hiddenpaths.exercises.checking import Case
from hiddenpaths.studies.likelihood import path_log_likelihood
from hiddenpaths.words import Word

Paths = list[list[int]]
EXTENSION = examples.extension()


def random_mu(rng: np.random.Generator) -> list[float]:
    """Four probabilities in twentieths, none of them 0, so that a failing case reads well."""
    return [(1 + int(count)) / 20 for count in rng.multinomial(16, [0.25] * 4)]


def paths_to(word: Word) -> Paths:
    """All of Extension's paths to the word."""
    return sorted(list(path.steps) for path in EXTENSION.paths(word))


def _visible_paths(rng: np.random.Generator) -> Iterator[Case]:
    yield ([[2], [1, 2, 2]],)
    for size in range(2, 8):
        yield ([list(path.steps) for path in EXTENSION.generate(size, rng, 6).paths],)


def _counts_and_mu(rng: np.random.Generator) -> Iterator[Case]:
    return ((rng.integers(2, 9, 4).tolist(), random_mu(rng)) for _ in range(6))


def _hidden_paths(rng: np.random.Generator) -> Iterator[Case]:
    return ((paths_to(word), random_mu(rng)) for word in ("00", "11", "001", "000", "0101"))


def _mu_and_words(rng: np.random.Generator) -> Iterator[Case]:
    for size in range(6):
        yield random_mu(rng), ["0", "0", "11", *EXTENSION.sample(size, rng, 6)]


def uses(paths: Paths) -> Floats:
    """[path, rule]: f_θ(p), how often the path uses the rule."""
    return np.array([np.bincount(path, minlength=4) for path in paths], dtype=np.float64)


def normalised(counts: Floats) -> Floats:
    """Each entry's share of the total."""
    return counts / np.sum(counts, dtype=np.float64)


def _expected_counts(paths: Paths, mu: list[float]) -> Floats:
    return EXTENSION.with_mu(mu).expected_counts([EXTENSION.path(paths[0]).word])


def _em_step(mu: list[float], words: list[str]) -> Floats:
    return em(EXTENSION.with_mu(mu), words, iterations=1).model.weights


def _mean_of_words(mu: list[float], words: list[str]) -> Floats:
    return normalised(np.sum([_em_step(mu, [word]) for word in words], axis=0))


check = Checker(
    relative_frequency=Exercise(
        cases=_visible_paths,
        expected=lambda paths: mle(EXTENSION, paths).weights,
        slips={
            "Divide by the number of steps, not by the number of paths.": lambda paths: uses(
                paths
            ).mean(axis=0),
            "A rule that a path uses twice counts twice.": lambda paths: normalised(
                (uses(paths) > 0).sum(axis=0)
            ),
            "Return four numbers, even if the last rules were never used.": lambda paths: (
                np.trim_zeros(mle(EXTENSION, paths).weights, "b")
            ),
        },
    ),
    log_likelihood=Exercise(
        cases=_counts_and_mu,
        expected=lambda counts, mu: path_log_likelihood(np.array(counts), np.array(mu)),
        slips={
            "That is the likelihood itself. Take its logarithm.": lambda counts, mu: np.prod(
                np.power(mu, counts)
            ),
            "Multiply each rule's logarithm by its count.": lambda _, mu: np.log(mu).sum(),
            "Use the natural logarithm, np.log.": lambda counts, mu: np.log10(mu) @ counts,
        },
    ),
    expected_counts=Exercise(
        cases=_hidden_paths,
        expected=_expected_counts,
        slips={
            "Divide by Pr(w), the sum of the paths' probabilities.": lambda paths, mu: (
                np.prod(np.power(mu, uses(paths)), axis=1) @ uses(paths)
            ),
            "The paths are not equally likely: weight each by its probability.": lambda paths, _: (
                uses(paths).mean(axis=0)
            ),
        },
    ),
    em_step=Exercise(
        cases=_mu_and_words,
        expected=_em_step,
        slips={
            "That is Appendix A's formula. Divide each word's counts by Pr(w).": lambda mu, words: (
                weighted_mle(EXTENSION.with_mu(mu), words).model.weights
            ),
            "A word that occurs twice counts twice.": lambda mu, words: _em_step(
                mu, sorted(set(words))
            ),
            "Add up all the words' counts first, and normalise once at the end.": _mean_of_words,
            "That is the E-step. Now divide the counts by their total.": lambda mu, words: (
                EXTENSION.with_mu(mu).expected_counts(words)
            ),
        },
    ),
)
