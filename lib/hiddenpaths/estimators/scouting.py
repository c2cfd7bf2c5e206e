"""Quick, rough climbs that find a good place for EM to start on a large corpus.

A scout takes each step of EM on another small batch of the words. Its steps cost little, and their
noise shakes it out of the poor local optima where EM on the whole corpus would settle.
"""

from typing import NamedTuple

import numpy as np

from hiddenpaths import limits
from hiddenpaths.estimators.counting import Reestimator
from hiddenpaths.estimators.fit import Ending, Fit
from hiddenpaths.grammars import Grammar
from hiddenpaths.words import Corpus

SMALLEST_BATCH = 4_000  # symbols
SYMBOLS_FOR_EACH_CHOICE = 15  # in a batch, for each pair of a state and a symbol
MOST_BATCHES = 100
PIECE = 500  # long words are cut into pieces of this length, so that they can be dealt out
PSEUDOCOUNTS = (0.002, 0.02)  # a rule that one batch lacks must survive until the next
TRACE_OF_THE_START = 1e-6  # idle states would otherwise end as identical twins


class Lap(NamedTuple):
    """One round of the search."""

    steps: int
    batch: int  # times the size of a batch
    survivors: int


LAPS = (Lap(steps=400, batch=1, survivors=3), Lap(steps=150, batch=4, survivors=1))


def is_worthwhile(grammar: Grammar, corpus: Corpus) -> bool:
    """Whether the corpus fills a few batches, and is not mostly the same few words."""
    size, symbols = _batch_size(grammar), corpus.total_length
    dealable = len(corpus) <= limits.OCCURRENCES.most
    return dealable and symbols >= 4 * size and int(corpus.lengths.sum()) >= size


def scout(task: tuple[Grammar, np.random.Generator], corpus: Corpus, lap: Lap) -> Fit[Grammar]:
    """Climb from a grammar for one lap. The fit holds only where the scout ended."""
    start, rng = task
    batches = _deal(corpus, lap.batch * _batch_size(start), start.steps or PIECE, rng)
    reestimator = Reestimator(start, np.exp(rng.uniform(*np.log(PSEUDOCOUNTS))))
    model, ending = start, Ending.LIMIT
    try:
        for choice in rng.integers(len(batches), size=lap.steps):
            counts, _ = model.expectation(batches[choice])
            model = reestimator.maximise(counts, model)
    except KeyboardInterrupt:
        ending = Ending.INTERRUPTED
    else:  # one step on all the words, so that scouts are not judged by their last batch
        model = reestimator.maximise(model.expectation(corpus)[0], model)
    trace = TRACE_OF_THE_START * (start.parameters - model.parameters)
    model = model.with_parameters(model.parameters + trace)
    return Fit("A scout", model, [model.parameters], [model.log_likelihood(corpus)], ending)


def _batch_size(grammar: Grammar) -> int:
    choices = len(grammar.states) * len(grammar.symbols) * (grammar.steps or 1)
    return max(SMALLEST_BATCH, SYMBOLS_FOR_EACH_CHOICE * choices)


def _deal(corpus: Corpus, size: int, longest: int, rng: np.random.Generator) -> list[Corpus]:
    """The words, shuffled and cut to at most `longest`, in batches of about `size` symbols."""
    order = rng.permutation(corpus.order)
    enough = np.searchsorted(corpus.lengths[order].cumsum(), MOST_BATCHES * size) + 1
    words = [corpus.distinct[j] for j in order[:enough].tolist()]
    pieces = [word[i : i + longest] for word in words for i in range(0, len(word) or 1, longest)]
    hands = max(sum(map(len, pieces)) // size, 1)
    return [Corpus(pieces[hand::hands]) for hand in range(min(hands, MOST_BATCHES, len(pieces)))]
