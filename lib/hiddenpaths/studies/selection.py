"""How many states? Held-out likelihood, AIC and BIC."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import Seed
from hiddenpaths.errors import InputError, brief, whole_number
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.estimators.progress import Progress
from hiddenpaths.estimators.restarts import learn_grammar
from hiddenpaths.grammars import Grammar
from hiddenpaths.immutable import Immutable
from hiddenpaths.model import Model
from hiddenpaths.studies.holding_out import hold_out, options_to_read
from hiddenpaths.words import Corpus, Words, as_corpus

CRITERIA = ("held_out", "aic", "bic")


def free_parameters(model: Model[Any]) -> int:
    """The allowed entries of the model's tables, less one for each row, which must sum to 1."""
    return sum(int(((table > 0).sum(axis=-1) - 1).sum()) for table in model.tables.values())


def aic(model: Model[Any], words: Words) -> float:
    """Akaike's criterion, 2 × parameters − 2 × log-likelihood. Less is better."""
    return 2 * free_parameters(model) - 2 * model.log_likelihood(words)


def bic(model: Model[Any], words: Words) -> float:
    """The Bayesian criterion, parameters × ln(symbols seen) − 2 × log-likelihood."""
    corpus = as_corpus(words)
    penalty = free_parameters(model) * math.log(max(corpus.total_length, 1))
    return penalty - 2 * model.log_likelihood(corpus)


class Candidate(NamedTuple):
    """One number of states, and how its grammar fared. For the last three, less is better."""

    states: int
    model: Grammar
    parameters: int
    training: float  # bits for each symbol of the words that it learnt from
    held_out: float  # bits for each symbol of the words that it never saw
    aic: float
    bic: float


class Selection(Immutable):
    """The candidates, in the order asked for."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self.candidates = tuple(candidates)

    def best(self, by: str = "held_out") -> Candidate:
        """The candidate that is best by "held_out", "aic" or "bic"."""
        if by not in CRITERIA:
            raise InputError(f"by must be one of {CRITERIA}, not {brief(by)}.")
        return min(self.candidates, key=lambda candidate: getattr(candidate, by))

    def __repr__(self) -> str:
        held_out, by_aic, by_bic = (self.best(by).states for by in CRITERIA)
        chosen = display.plural(held_out, "state")
        return f"<Held-out words choose {chosen}, AIC {by_aic} and BIC {by_bic}>"

    def _repr_html_(self) -> str:
        header = "states", "parameters", "bits a symbol, training", "held out", "AIC", "BIC"
        rows = (
            (c.states, c.parameters, c.training, c.held_out, f"{c.aic:,.0f}", f"{c.bic:,.0f}")
            for c in self.candidates
        )
        return display.table(header, rows, f"{display.summary(self)}.")


def choose_states(
    words: Words,
    states: Sequence[int] = (1, 2, 3, 4, 5, 6),
    held_out: float | Words = 0.25,
    seed: Seed = 0,
    progress: Progress = True,
    **options: Any,
) -> Selection:
    """Learn a grammar for each number of `states`, and score them. `options` go to `learn_grammar`.

    `held_out` is the share of `words` to set aside at random, or else other words to test on.
    AIC and BIC are of the words that were learnt from.

    >>> import hiddenpaths as hp
    >>> hp.choose_states(["abcabcabc", "bcabca", "cabcabc"] * 8, [1, 2, 3, 4]).best("bic").states
    3
    """
    if not isinstance(states, Iterable) or not len(states):
        raise InputError(
            f"states must list the numbers to try, like [1, 2, 3], not {brief(states)}."
        )
    sizes = [whole_number("Each number of states", size, 1) for size in states]
    splitter, *rngs = streams(seed, 1 + len(sizes))
    training, test = hold_out(words, held_out, splitter)
    options = options_to_read(options, training, test)
    tasks = list(zip(sizes, rngs, strict=True))
    return Selection(map_tasks(partial(_try, training, test, options), tasks, "States", progress))


def _try(
    training: Corpus, test: Corpus, options: dict[str, Any], task: tuple[int, np.random.Generator]
) -> Candidate:
    model = learn_grammar(training, task[0], seed=task[1], **options).model
    seen, unseen = (
        -model.log_likelihood(part) / max(part.total_length, 1) / math.log(2)
        for part in (training, test)
    )
    criteria = aic(model, training), bic(model, training)
    return Candidate(task[0], model, free_parameters(model), seen, unseen, *criteria)
