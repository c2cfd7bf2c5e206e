"""Which process explains these words? Rule sets and grammars, by held-out bits per symbol."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import Floats, Seed
from hiddenpaths.errors import InputError, brief, whole_number
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.estimators.progress import Progress
from hiddenpaths.estimators.restarts import learn_grammar
from hiddenpaths.grammars import Grammar
from hiddenpaths.immutable import Immutable
from hiddenpaths.model import Model
from hiddenpaths.patterns import Component, Substitution
from hiddenpaths.studies.holding_out import hold_out, options_to_read
from hiddenpaths.studies.selection import free_parameters
from hiddenpaths.words import Corpus, Symbol, Words, as_corpus

PSEUDOCOUNT = 0.001  # so that a symbol met only in the held-out words is not impossible
TOLERANCE = 1e-3


def rule_set(
    structure: Iterable[Substitution | str], symbols: Iterable[Symbol], fresh: bool = False
) -> Component:
    """A uniform component that starts at x₀, with the `structure` rules and x₀/c for each symbol.

    >>> rule_set(["x0/x0x0", "x0/x0x1"], "01").parameter_names()
    ['x₀/x₀x₀', 'x₀/x₀x₁', 'x₀/0', 'x₀/1']
    """
    if isinstance(structure, str):
        raise InputError(f"Give the rules as a list, such as [{brief(structure)}].")
    rules = [Substitution(rule) for rule in structure]
    characters = (Substitution({0: [str(symbol)]}) for symbol in symbols)
    return Component("x0", rules + [rule for rule in characters if rule not in rules], fresh)


def word_bits(model: Model[Any], words: Words) -> Floats:
    """−log₂ Pr(w) for each word, where Pr is a distribution over all the non-empty words.

    A component is one already. A grammar must be able to stop, so that it too pays for each
    word's length, and is given back the probability that it spends on the empty word.
    """
    corpus = as_corpus(words)
    if not corpus.lengths.all():
        raise InputError("No component makes the empty word, so leave it out of a comparison.")
    log_probabilities = model.log_probabilities(corpus)
    if isinstance(model, Grammar):
        if model.stop is None:
            raise InputError(
                "This grammar is told each word's length, which a component must pay for. "
                "Learn it with stop=True."
            )
        if (empty := float(model.probability(""))) < 1:
            log_probabilities = log_probabilities - math.log1p(-empty)
    return -log_probabilities / math.log(2)


def bits_per_symbol(model: Model[Any], words: Words) -> float:
    """The words' bits in all, over their symbols in all. Less is better.

    >>> import hiddenpaths as hp
    >>> bits_per_symbol(hp.Component("x0", {"x0/x0x0": 0.5, "x0/a": 0.5}), ["aaaa"])
    0.75
    """
    corpus = as_corpus(words)
    if not len(corpus):
        raise InputError("There are no words to score.")
    return float(word_bits(model, corpus).sum() / corpus.total_length)


class Score(NamedTuple):
    """One candidate, fitted. Its bits are infinite if it cannot make one of the words."""

    name: str
    model: Model[Any]
    parameters: int
    training: float  # bits per symbol of the words that it learnt from
    held_out: float  # bits per symbol of the words that it never saw


class Comparison(Immutable):
    """The candidates' `scores`, in the order given, and the `held_out` words. Index it by name."""

    def __init__(self, scores: Iterable[Score], held_out: Corpus) -> None:
        self.scores, self.held_out = tuple(scores), held_out

    def __getitem__(self, name: str) -> Score:
        return {score.name: score for score in self.scores}[name]

    @property
    def best(self) -> Score:
        """The candidate with the fewest held-out bits."""
        return min(self.scores, key=lambda score: score.held_out)

    def behind(self, name: str) -> tuple[float, float]:
        """How many bits per symbol a candidate loses to the best, and that gap's standard error.

        Both are scored on the same words, so the error is that of the word-by-word differences.
        It allows for the luck of the held-out words, but not for that of the training words.
        """
        if math.isinf(self[name].held_out):
            return math.inf, math.inf
        words = self.held_out
        lost = word_bits(self[name].model, words) - word_bits(self.best.model, words)
        lengths, n = words.lengths[words.order], len(words)
        gap = lost.sum() / lengths.sum()
        variance = ((lost - gap * lengths) ** 2).sum() * n / (n - 1) if n > 1 else math.inf
        return float(gap), float(math.sqrt(variance) / lengths.sum())

    def __repr__(self) -> str:
        words = display.plural(len(self.held_out), "held-out word")
        if math.isinf(self.best.held_out):
            return f"<No candidate can make all of {words}>"
        return f"<Fewest bits per symbol on {words}: {self.best.name}>"

    def _repr_html_(self) -> str:
        def row(score: Score) -> tuple[object, ...]:
            gap = "" if score is self.best else "{:.2f} ± {:.2f}".format(*self.behind(score.name))
            if math.isinf(score.held_out):
                gap = "cannot make every word"
            bits = f"{score.training:.2f}", f"{score.held_out:.2f}"
            return score.name, score.parameters, *bits, gap

        header = "model", "parameters", "training", "held out", "behind the best"
        return display.table(header, map(row, self.scores), f"{display.summary(self)}.")


def compare(
    candidates: Mapping[str, Component | int],
    words: Words,
    held_out: float | Words = 0.25,
    seed: Seed = 0,
    progress: Progress = True,
) -> Comparison:
    """Fit each candidate to the same words, and score it on the same others.

    A candidate is a component for EM to start from, or the number of states of a grammar.
    `held_out` is the share of `words` to set aside at random, or else other words to test on.

    >>> candidates = {"copying": rule_set(["x0/x0x0"], "ab"), "grammar": 2}
    >>> compare(candidates, ["aa", "bbbb", "aaaaaaaa"], held_out=["b" * 16])
    <Fewest bits per symbol on 1 held-out word: copying>
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise InputError(f'Name the candidates, as in {{"2 states": 2}}, not {brief(candidates)}.')
    for name, candidate in candidates.items():
        if not isinstance(candidate, Component):
            whole_number(f"{brief(name)} is not a component, so its states", candidate, 1)
    splitter, *rngs = streams(seed, 1 + len(candidates))
    training, test = hold_out(words, held_out, splitter)
    tasks = [(*named, rng) for named, rng in zip(candidates.items(), rngs, strict=True)]
    return Comparison(map_tasks(partial(_try, training, test), tasks, "Models", progress), test)


def _try(
    training: Corpus, test: Corpus, task: tuple[str, Component | int, np.random.Generator]
) -> Score:
    name, candidate, rng = task
    model: Model[Any]
    if not isinstance(candidate, Component):
        options = options_to_read({"stop": True}, training, test)
        model = learn_grammar(training, candidate, seed=rng, **options).model
    elif math.isinf(candidate.log_likelihood(training)):
        return Score(name, candidate, free_parameters(candidate), math.inf, math.inf)
    else:
        model = em(candidate, training, tolerance=TOLERANCE, prior=PSEUDOCOUNT).model
    bits = (bits_per_symbol(model, part) for part in (training, test))
    return Score(name, model, free_parameters(model), *bits)
