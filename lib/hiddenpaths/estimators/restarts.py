"""Learning a grammar from words alone: EM from many random starts."""

from collections.abc import Callable, Iterable
from contextvars import Context
from functools import partial
from typing import Any

from hiddenpaths import display
from hiddenpaths.arrays import Seed
from hiddenpaths.errors import InputError, non_negative, whole_number
from hiddenpaths.estimators import scouting
from hiddenpaths.estimators.em import em
from hiddenpaths.estimators.fit import Ending, Fit
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.estimators.progress import Progress, is_nested
from hiddenpaths.grammars import HMM, Grammar
from hiddenpaths.grammars.checks import names
from hiddenpaths.words import Symbol, Words, as_corpus

TOLERANCE = 1e-4
TOLERANCE_FOR_EACH_SYMBOL = 1e-5  # after scouts: climbing any further only fits the noise


def learn_grammar(
    words: Words,
    states: int = 4,
    restarts: int = 10,
    by_position: bool = False,
    stop: bool = False,
    seed: Seed = 0,
    *,
    symbols: Iterable[Symbol] | None = None,
    steps: int | None = None,
    hmm: bool = False,
    prior: float = 0.001,
    iterations: int = 300,
    tolerance: float | None = None,
    progress: Progress = True,
) -> Fit[Grammar]:
    """The best of `restarts` runs of EM, each from its own random grammar.

    On a large corpus the restarts are quick scouts (see `scouting`), and EM goes on from the best.
    States come back in a standard order, and an interrupted search hands back its best so far.

    `symbols` declares an alphabet, and `steps` a number of tables by position, larger than the
    words show. `hmm=True` learns a textbook HMM. The small `prior` keeps every word possible.
    `iterations` and `tolerance` are as in `em`; by default the tolerance suits the corpus.

    >>> import hiddenpaths as hp
    >>> fit = hp.learn_grammar(["abab", "baba", "ababab"], states=2)
    >>> round(fit.model.next_symbol("aba")["b"], 2)
    1.0
    """
    corpus = as_corpus(words)
    if not corpus.total_length:
        raise InputError("There are no symbols to learn from.")
    if steps is not None and not by_position:
        raise InputError("steps is the number of tables by position: give by_position=True too.")
    if by_position and steps is None:
        steps = int(corpus.lengths.max())
    alphabet = corpus.symbols if symbols is None else names("symbols", symbols)
    rngs = streams(seed, whole_number("restarts", restarts, 1))
    starts = [(HMM if hmm else Grammar).random(states, alphabet, steps, stop, rng) for rng in rngs]
    scouted = scouting.is_worthwhile(starts[0], corpus)
    if tolerance is None:
        tolerance = TOLERANCE_FOR_EACH_SYMBOL * corpus.total_length if scouted else TOLERANCE
    options: dict[str, Any] = {
        "iterations": whole_number("iterations", iterations),
        "tolerance": non_negative("tolerance", tolerance),
        "prior": non_negative("prior", prior),
        "progress": progress is True and not is_nested(),
    }
    climb = partial(em, words=corpus, **options)

    race = _Race(progress)
    if scouted:
        for lap in scouting.LAPS:
            scout = partial(scouting.scout, corpus=corpus, lap=lap)
            tasks = list(zip(starts, rngs[0].spawn(len(starts)), strict=True))
            starts = [fit.model for fit in race.run(scout, tasks, lap.survivors)]
    [best] = race.run(climb, starts, 1)[:1]

    order = best.model.standard_order()
    estimates = best.estimates.take(best.model.reordering(order), axis=1)
    start = best.model.with_parameters(estimates[0].copy())
    note = f"It went on from the best of {display.plural(restarts, 'scout')}."
    ending = Ending.INTERRUPTED if race.interrupted else best.ending
    notes = [note] if scouted and not race.interrupted else []
    return Fit("EM", start, estimates, best.log_likelihoods, ending, best.objectives, notes)


class _Race:
    """Runs rounds of fits and keeps the leaders. After the stop button it runs no more."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.interrupted = progress, False
        self.leaders: list[Fit[Grammar]] = []

    def run(
        self, climb: Callable[[Any], Fit[Grammar]], tasks: list[Any], keep: int
    ) -> list[Fit[Grammar]]:
        if self.interrupted:
            return self.leaders
        earlier, self.leaders = self.leaders, []
        try:
            for fit in map_tasks(partial(_on_its_own, climb), tasks, "Restarts", self.progress):
                self.leaders = _best([*self.leaders, fit], keep)
                if fit.ending is Ending.INTERRUPTED:
                    raise KeyboardInterrupt
        except KeyboardInterrupt:
            self.interrupted, self.leaders = True, _best(self.leaders + earlier, 1)
            if is_nested() or not self.leaders:
                raise
        return self.leaders


def _best(fits: list[Fit[Grammar]], keep: int) -> list[Fit[Grammar]]:
    return sorted(fits, key=lambda fit: -fit.log_likelihoods[-1])[:keep]


def _on_its_own(climb: Callable[[Any], Fit[Grammar]], task: Any) -> Fit[Grammar]:
    """Run a fit as no part of a larger job, so that it hands back what it had if interrupted."""
    return Context().run(climb, task)
