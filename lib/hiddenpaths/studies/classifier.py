"""The 1977 paper's application: one grammar for each class, and the most probable class wins."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import display
from hiddenpaths.arrays import Floats, Ints, Seed, check_distributions, log, read_only
from hiddenpaths.errors import ImpossibleWordError, InputError
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.estimators.progress import Progress
from hiddenpaths.estimators.restarts import learn_grammar
from hiddenpaths.grammars import Grammar, Reading
from hiddenpaths.grammars.checks import shaped
from hiddenpaths.immutable import Immutable
from hiddenpaths.studies.holding_out import options_to_read
from hiddenpaths.words import Symbol, Word, WordLike, Words, as_corpus


class Classifier(Immutable):
    """A grammar for each label, and each label's share of the words: equal, unless given.

    Wherever a method takes `noise` and `unknown`, they describe damage as in `Grammar.read`.

    >>> import hiddenpaths as hp
    >>> words, labels = ["aaab", "aaaa", "abab", "baba"], ["run", "run", "swap", "swap"]
    >>> reader = hp.learn_classifier(words, labels, states=2)
    >>> reader.classify(["aaaaaa", "babab"])
    ['run', 'swap']
    >>> label, reading = reader.read("ab?bab", unknown="?")
    >>> label, reading.word
    ('swap', 'ababab')
    """

    def __init__(self, grammars: Mapping[Any, Grammar], shares: ArrayLike | None = None) -> None:
        if not grammars or not all(isinstance(each, Grammar) for each in grammars.values()):
            raise InputError("A classifier needs a dict from each label to its Grammar.")
        self._grammars, self.labels = dict(grammars), tuple(grammars)
        equal = np.full(len(grammars), 1 / len(grammars))
        given = equal if shares is None else shaped("shares", shares, "each label", equal.shape)
        check_distributions(given, lambda index: f"shares{list(index) or ''}")
        self.shares: Floats = read_only(given)

    @property
    def grammars(self) -> Mapping[Any, Grammar]:
        """Each label's grammar."""
        return MappingProxyType(self._grammars)

    def posteriors(
        self, words: Words, noise: ArrayLike = 0.0, unknown: Symbol | None = None
    ) -> Floats:
        """p(label | word) as [word, label], by Bayes' rule."""
        corpus = as_corpus(words)
        scores = [g.noisy_log_probabilities(corpus, noise, unknown) for g in self.grammars.values()]
        joint = np.array(scores).T + log(self.shares)
        total = np.logaddexp.reduce(joint, axis=1, keepdims=True)
        if np.isneginf(total).any():
            raise ImpossibleWordError.about(corpus.distinct[corpus.order[total.argmin()]])
        posteriors: Floats = np.exp(joint - total)
        return posteriors

    def classify(
        self, words: Words, noise: ArrayLike = 0.0, unknown: Symbol | None = None
    ) -> list[Any]:
        """The most probable label of each word."""
        return [self.labels[k] for k in self.posteriors(words, noise, unknown).argmax(axis=1)]

    def read(
        self, word: WordLike, noise: ArrayLike = 0.0, unknown: Symbol | None = None
    ) -> tuple[Any, Reading]:
        """The word's most probable label, and the word as that label's grammar repairs it."""
        [label] = self.classify([word], noise, unknown)
        return label, self.grammars[label].read(word, noise, unknown)

    def confusion(
        self,
        words: Words,
        labels: Iterable[Hashable],
        noise: ArrayLike = 0.0,
        unknown: Symbol | None = None,
    ) -> Ints:
        """How many words of each true label got each answer, as [true, answer]."""
        answers = self.classify(words, noise, unknown)
        table = np.zeros((len(self.labels),) * 2, np.int64)
        for answer, label in _paired(answers, labels):
            if label not in self.labels:
                raise InputError(f"The label {label!r} is not one of {list(self.labels)}.")
            table[self.labels.index(label), self.labels.index(answer)] += 1
        return table

    def accuracy(
        self,
        words: Words,
        labels: Iterable[Hashable],
        noise: ArrayLike = 0.0,
        unknown: Symbol | None = None,
    ) -> float:
        """The share of the words that get their true label."""
        table = self.confusion(words, labels, noise, unknown)
        return float(table.trace() / table.sum())

    def __repr__(self) -> str:
        return f"<Classifier of {display.plural(len(self.labels), 'label')}>"

    def _repr_html_(self) -> str:
        kinds = map(display.summary, self.grammars.values())
        rows = zip(self.labels, self.shares, kinds, strict=True)
        return display.table(["label", "share", "grammar"], rows)


def learn_classifier(
    words: Words,
    labels: Iterable[Hashable],
    states: int = 4,
    seed: Seed = 0,
    progress: Progress = True,
    **options: Any,
) -> Classifier:
    """Learn a grammar from the words of each label. `options` go to `learn_grammar`.

    All the grammars share one alphabet, and by position one number of tables.
    """
    corpus = as_corpus(words)
    groups: dict[Any, list[Word]] = defaultdict(list)
    for word, label in _paired(list(corpus), labels):
        groups[label].append(word)
    names = sorted(groups, key=lambda label: (type(label).__name__, label))
    options = options_to_read({"states": states, **options}, corpus)
    tasks = list(zip([groups[name] for name in names], streams(seed, len(names)), strict=True))
    grammars = map_tasks(partial(_learn, options), tasks, "Classes", progress)
    shares = [len(groups[name]) / len(corpus) for name in names]
    return Classifier(dict(zip(names, grammars, strict=True)), shares)


def _learn(options: dict[str, Any], task: tuple[list[Word], np.random.Generator]) -> Grammar:
    return learn_grammar(task[0], seed=task[1], **options).model


def _paired(items: list[Any], labels: Iterable[Hashable]) -> list[tuple[Any, Any]]:
    plain = [label.item() if isinstance(label, np.generic) else label for label in labels]
    if len(plain) != len(items) or not items:
        raise InputError(
            f"Each word needs one label, but there are {display.plural(len(items), 'word')} and "
            f"{display.plural(len(plain), 'label')}."
        )
    return list(zip(items, plain, strict=True))
