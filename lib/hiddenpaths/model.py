"""What components and grammars have in common.

In both, a word's probability is a sum, over paths that we never see, of a product of rule
probabilities. So both answer to the same verbs, and the estimators need not know which they have.
"""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, Protocol, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from hiddenpaths import limits, saving
from hiddenpaths.arrays import Floats, Seed, generator
from hiddenpaths.errors import ImpossibleWordError, InputError, brief, whole_number
from hiddenpaths.forests import ROOT, Forest
from hiddenpaths.immutable import Immutable
from hiddenpaths.words import Corpus, Symbol, Word, WordLike, Words, as_corpus, as_word


class HasWord(Protocol):
    """A path of either model."""

    @property
    def word(self) -> Word: ...


PathType = TypeVar("PathType", bound=HasWord)

Tables: TypeAlias = dict[str, Floats]
Shapes: TypeAlias = dict[str, tuple[int, ...]]


def joined(tables: Iterable[Floats]) -> Floats:
    """Every entry of the tables, in one row."""
    return np.concatenate(list(tables), axis=None)


def split(values: Floats, shapes: Shapes) -> Tables:
    """The way back from `joined`: views of `values` with these names and shapes."""
    tables, first = {}, 0
    for name, shape in shapes.items():
        tables[name] = values[first : (first := first + math.prod(shape))].reshape(shape)
    return tables


@dataclass(frozen=True)
class Sample(Generic[PathType]):
    """Random words with the paths that made them. `redrawn` more were dropped as too long."""

    paths: tuple[PathType, ...]
    redrawn: int = 0

    @property
    def words(self) -> list[Word]:
        """The word at the end of each path."""
        return [path.word for path in self.paths]


class Model(Immutable, ABC, Generic[PathType]):
    """A hidden process that makes words.

    `parameters` holds its probabilities in one row, and counts come in the same order. Cut into
    `shapes`, they are its `tables`, whose last axes are distributions.
    """

    symbols: tuple[Symbol, ...]
    parameters: Floats
    shapes: Shapes

    @property
    def tables(self) -> Tables:
        """The parameters, by the names that `prior` and `frozen` take."""
        return split(self.parameters, self.shapes)

    def probability(self, word: WordLike) -> float | Fraction:
        """Pr(word), summed over its paths. Below about 1e-308 a float is 0: use the logarithm."""
        return math.exp(self.log_probability(word))

    def log_probability(self, word: WordLike) -> float:
        """ln Pr(word), which never underflows. It is −inf only if the word is impossible."""
        return float(self.log_probabilities([word])[0])

    def log_probabilities(self, words: Words) -> Floats:
        """ln Pr(word) for each occurrence of each word, in order."""
        corpus = as_corpus(words)
        return self.distinct_log_probabilities(corpus)[corpus.order]

    def log_likelihood(self, words: Words) -> float:
        """The sum of `log_probabilities`."""
        corpus = as_corpus(words)
        return corpus.total(self.distinct_log_probabilities(corpus))

    def count_paths(self, word: WordLike) -> int:
        """How many paths of positive probability make the word, exactly."""
        forest, weights = self.weighted_forest(as_word(word))
        allowed: list[int] = (weights > 0).astype(int).tolist()
        return forest.exact_values(allowed)[ROOT]

    def paths(self, word: WordLike) -> Iterator[PathType]:
        """The paths to the word, lazily, from the most probable down."""
        plain = as_word(word)
        forest, weights = self.weighted_forest(plain)
        return (self.path_from_forest(plain, rules) for rules in forest.best_first(weights))

    def best_paths(self, word: WordLike, k: int = 1) -> list[PathType]:
        """The k most probable paths to the word, or all of them if there are fewer."""
        limits.LISTED_PATHS.check(whole_number("k", k), f"k = {k:,}")
        return list(islice(self.paths(word), k))

    def decode(self, words: Words) -> Sequence[PathType]:
        """The best path of each occurrence of each word, in order."""
        corpus, best = as_corpus(words), []
        for word in corpus.distinct:
            if (path := next(self.paths(word), None)) is None:
                raise ImpossibleWordError.about(word)
            best.append(path)
        return [best[j] for j in corpus.order.tolist()]

    def sample_paths(self, word: WordLike, n: int, seed: Seed = 0) -> list[PathType]:
        """n independent paths to the word, each drawn with its posterior probability."""
        limits.LISTED_PATHS.check(whole_number("n", n), f"n = {n:,}")
        plain = as_word(word)
        forest, weights = self.weighted_forest(plain)
        drawn = islice(forest.random_paths(weights, generator(seed)), n)
        paths = [self.path_from_forest(plain, rules) for rules in drawn]
        if len(paths) < n:
            raise ImpossibleWordError.about(plain)
        return paths

    def check_symbols(self, word: WordLike) -> None:
        """Refuse a word with a symbol outside the alphabet, and say where it is."""
        Corpus([word]).encode(self.symbols)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON, which `hiddenpaths.load` reads back exactly."""
        saving.write_document(path, {"model": type(self).__name__, **self.to_json()})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.symbols)

    # What each kind of model supplies to the verbs above.

    @abstractmethod
    def distinct_log_probabilities(self, corpus: Corpus) -> Floats:
        """ln Pr(word) for each of `corpus.distinct`."""

    @abstractmethod
    def weighted_forest(self, word: Word) -> tuple[Forest, Floats]:
        """The word's forest, and the probability of each rule that its edges name."""

    @abstractmethod
    def path_from_forest(self, word: Word, rules: list[int]) -> PathType:
        """The path that a list of the forest's rules stands for."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """All that defines the model, as plain lists, strings and numbers."""

    @classmethod
    @abstractmethod
    def from_json(cls, content: dict[str, Any]) -> "Model[Any]":
        """The model that gave `content`."""

    @abstractmethod
    def _repr_html_(self) -> str:
        """The model as a notebook shows it."""

    # What each kind of model supplies to the estimators.

    @abstractmethod
    def with_parameters(self, parameters: Floats) -> Self:
        """The same model with other parameters. They are neither checked nor copied."""

    @abstractmethod
    def expectation(self, corpus: Corpus) -> tuple[Floats, float]:
        """The E-step: each parameter's expected count, and the log-likelihood.

        Raises ImpossibleWordError if a word that occurs has no path.
        """

    @abstractmethod
    def sampled_counts(self, corpus: Corpus, rng: np.random.Generator) -> Floats:
        """Each parameter's count in one posterior path for each occurrence."""

    @abstractmethod
    def path_counts(self, paths: Iterable[Any]) -> Floats:
        """Each parameter's count in visible paths."""

    def parameter_names(self) -> list[str]:
        """A name for each of `parameters`."""
        shapes = self.shapes.items()
        return [f"{name}{list(at)}" for name, shape in shapes for at in np.ndindex(shape)]

    def aligned_with(self, reference: Any) -> Self:
        """The same process, with any arbitrary labels chosen to match `reference`."""
        return self

    def obstacles(self, *settings: NDArray[Any]) -> tuple[str, ...]:
        """Why learning cannot get far from this model.

        Each of the `settings`, such as a prior, has a value for each parameter.
        """
        return ()


def check_possible(corpus: Corpus, log_probabilities: Floats) -> float:
    """The log-likelihood from each distinct word's term, or an error that names a word."""
    total = corpus.total(log_probabilities)
    if total == -math.inf:
        impossible = (corpus.counts > 0) & np.isneginf(log_probabilities)
        raise ImpossibleWordError.about(corpus.distinct[np.argmax(impossible)])
    return total


def load(path: str | os.PathLike[str]) -> Model[Any]:
    """The component or grammar that `save` wrote. Loading runs no code from the file."""
    content = saving.read_document(path)
    name = content.pop("model", None)
    kinds = Model.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__name__ == name:
            try:
                return kind.from_json(content)
            except InputError as error:
                raise type(error)(f"{path} cannot be loaded. {error}") from None
    raise InputError(f"{path} holds an unknown kind of model, {brief(name)}.")
