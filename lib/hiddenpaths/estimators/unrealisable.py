"""The 1977 paper's "unrealisable" algorithm, (12) and (13), and the bound that it climbs, (11).

It lists all |S|ⁿ⁺¹ paths of every word. It gets the same numbers as `em`, at a far greater cost.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, log
from hiddenpaths.errors import ImpossibleWordError, LimitError, whole_number
from hiddenpaths.estimators.counting import Reestimator
from hiddenpaths.estimators.fit import Ending, Fit, training_corpus
from hiddenpaths.grammars import HMM, Grammar, StatePath
from hiddenpaths.words import Corpus, WordLike, Words, as_corpus, as_word


class Terms(NamedTuple):
    """The two terms of (11). Whatever the shares r are, their sum is the log-likelihood."""

    first: float  # Σ r ln P(path, word), which the M-step maximises
    second: float  # −Σ r ln P(path | word), which is least at the grammar that gave r


def every_path(grammar: Grammar, word: WordLike, budget: int | None = None) -> list[StatePath]:
    """Every sequence of states for the word, possible or not, if there are at most `budget`.

    >>> import hiddenpaths as hp
    >>> from hiddenpaths.estimators.unrealisable import every_path
    >>> len(every_path(hp.Grammar.random(2, "ab"), "aba"))
    16
    """
    plain = as_word(word)
    _check_budget(grammar, Corpus([plain]), budget)
    states, repeat = _choices(grammar, len(plain))
    return grammar.paths_through((plain, path) for path in itertools.product(states, repeat=repeat))


def path_posteriors(paths: list[StatePath]) -> Floats:
    """(12): r (the paper's α) for each of a word's paths: its share of their probability."""
    r: Floats = np.exp(_log_posteriors(paths))
    return r


def unrealisable_em(
    grammar: Grammar, words: Words, iterations: int = 1, budget: int | None = None
) -> Fit[Grammar]:
    """EM by listing every path of every distinct word, if there are at most `budget` in all.

    >>> import hiddenpaths as hp
    >>> from hiddenpaths.estimators.unrealisable import unrealisable_em
    >>> grammar = hp.Grammar.random(2, "ab")
    >>> slow = unrealisable_em(grammar, ["aba", "bb"]).model
    >>> fast = hp.em(grammar, ["aba", "bb"], iterations=1).model
    >>> bool(abs(slow.rules - fast.rules).max() < 1e-12)
    True
    """
    corpus = training_corpus(grammar, words)
    _check_budget(grammar, corpus, budget)
    history, reestimator = [grammar], Reestimator(grammar)
    for _ in range(whole_number("iterations", iterations)):
        listed = [every_path(grammar, word, budget) for word in corpus.distinct]
        weights = [
            path_posteriors(paths) * n for paths, n in zip(listed, corpus.counts, strict=True)
        ]
        counts = grammar.path_counts(itertools.chain(*listed), np.concatenate(weights))
        grammar = reestimator.maximise(counts, grammar)  # (13), by Assertion 3
        history.append(grammar)
    log_likelihoods = [model.log_likelihood(corpus) for model in history]
    estimates = [model.parameters for model in history]
    return Fit("the unrealisable algorithm", history[0], estimates, log_likelihoods, Ending.LIMIT)


def likelihood_terms(
    grammar: Grammar, words: Words, at: Grammar, budget: int | None = None
) -> Terms:
    """Assertion 1 for `grammar`, by listing paths, with r taken from the grammar `at` by (12)."""
    corpus, first, second = as_corpus(words), 0.0, 0.0
    _check_budget(grammar, corpus, budget)
    for word, count in zip(corpus.distinct, corpus.counts.tolist(), strict=True):
        r = path_posteriors(every_path(at, word, budget))
        paths, used = every_path(grammar, word, budget), r > 0
        joint = np.array([path.log_probability for path in paths])
        first += count * float(r[used] @ joint[used])
        second -= count * float(r[used] @ _log_posteriors(paths)[used])
    return Terms(first, second)


def lower_bound(grammar: Grammar, words: Words, at: Grammar) -> float:
    """The bound that EM climbs from `at`: (11) for `grammar`, with the second term held at `at`.

    It is never above the log-likelihood of `grammar`, and touches it at `at`. That proves
    Assertion 2. It lists no paths, so it serves for words of any length.
    """
    counts, log_likelihood = at.expectation(as_corpus(words))
    used = counts > 0
    gains = log(grammar.parameters[used]) - log(at.parameters[used])
    return log_likelihood + float(counts[used] @ gains)


def _log_posteriors(paths: list[StatePath]) -> Floats:
    joint = np.array([path.log_probability for path in paths])
    if (total := float(np.logaddexp.reduce(joint))) == -math.inf:
        raise ImpossibleWordError.about(paths[0].word)
    shares: Floats = joint - total
    return shares


def _choices(grammar: Grammar, length: int) -> tuple[tuple[str | int, ...], int]:
    """The states to choose from, and how many times. An HMM has no choice of where to begin."""
    return (
        (grammar.states[:-1], length) if isinstance(grammar, HMM) else (grammar.states, length + 1)
    )


def _check_budget(grammar: Grammar, corpus: Corpus, budget: int | None) -> None:
    most = limits.LISTED_PATHS.most if budget is None else whole_number("budget", budget, 1)
    sizes = (_choices(grammar, length) for length in corpus.lengths.tolist())
    logs = [repeat * math.log(len(states)) for states, repeat in sizes]
    log_paths = float(np.logaddexp.reduce(logs))
    if log_paths > math.log(most + 0.5):
        raise LimitError(
            f"These words have about 10^{log_paths / math.log(10):.1f} paths, and the budget is "
            f"{most:,}. Use fewer states or shorter words; or use em, which lists no paths."
        )
