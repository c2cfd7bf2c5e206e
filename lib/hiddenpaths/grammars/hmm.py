"""The textbook hidden Markov model, as a grammar whose symbol depends only on the state entered."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, read_only
from hiddenpaths.errors import InputError
from hiddenpaths.grammars import checks
from hiddenpaths.grammars.grammar import Grammar
from hiddenpaths.grammars.hmm_layout import hmm_parameters
from hiddenpaths.grammars.sampling import RANDOM_STOPS
from hiddenpaths.words import Symbol


class HMM(Grammar):
    """The first state is drawn from `start`. A state emits a symbol, and then moves or stops.

    Estimators change `initial`, `transition` and `emission`, so an HMM stays an HMM. With `stop`,
    each row of `transition` and its stop sum to 1; so do `start` and `empty`, the probability of
    the empty word.

    A grammar's path has a state before the first symbol, so one more state, "begin", comes last
    in `states`, `start`, `rules`, `stop`, `filtered` and `smoothed`. For the textbook's view, with
    one state for each symbol, use `posteriors` and `path.entered`.

    >>> import hiddenpaths as hp
    >>> hmm = hp.Grammar.from_hmm(
    ...     [0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], [[0.9, 0.1], [0.3, 0.7]], "ab", states="XY"
    ... )
    >>> (hmm.posteriors("a") * 11).round(9).tolist()
    [[9.0, 2.0]]
    >>> hmm.best_paths("aabb")[0].entered
    ('X', 'X', 'Y', 'Y')
    """

    def __init__(
        self,
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        symbols: Iterable[Symbol],
        stop: ArrayLike | None = None,
        states: Iterable[Symbol] | None = None,
        empty: float = 0.0,
    ) -> None:
        self._hold(*hmm_parameters(start, transition, emission, symbols, stop, states, empty))

    @property
    def initial(self) -> Floats:
        """The probability of each state for the first symbol: the `start` that was given."""
        return self._named["start"]

    @property
    def transition(self) -> Floats:
        """p(s′ | s) as [state, next]."""
        return self._named["transition"]

    @property
    def emission(self) -> Floats:
        """p(v | s) as [state, symbol]."""
        return self._named["emission"]

    @property
    def start(self) -> Floats:
        """As a grammar, an HMM always starts in "begin". See `initial`."""
        return read_only(np.append(np.zeros(len(self.initial)), 1.0))

    @cached_property
    def rules(self) -> Floats:
        """transition × emission as [state, symbol, next], with "begin" as the last state."""
        entries = len(self.states) ** 2 * len(self.symbols)
        limits.TABLE_ENTRIES.check(entries, "This HMM, written out as rules,")
        emits = np.pad(self.emission, [(0, 1), (0, 0)])
        return read_only(self._layout.transitions(self.parameters)[:, None, :] * emits.T)

    @property
    def stop(self) -> Floats | None:
        """Each state's probability of ending the word, with that of "begin" last; or None."""
        if not self._layout.may_stop:
            return None
        return read_only(np.append(self._named["stop"], self._named["empty"]))

    def stationary_distribution(self) -> Floats:
        """The long-run share of the symbols that each state emits."""
        shares = super().stationary_distribution()[:-1]
        return shares / (shares.sum() or 1.0)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"empty": float(self._named.get("empty", 0))}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "HMM":
        expected = "symbols", "states", "start", "transition", "emission", "stop", "empty"
        return HMM(**checks.fields(content, expected))

    @classmethod
    def _random(
        cls,
        size: int,
        symbols: tuple[Symbol, ...],
        steps: int | None,
        stop: bool,
        rng: np.random.Generator,
    ) -> Self:
        if steps is not None:
            raise InputError("An HMM is stationary: it cannot have a table for each position.")
        limits.TABLE_ENTRIES.check(size * (size + len(symbols)), f"An HMM of {size:,} states")
        stops = rng.uniform(*RANDOM_STOPS, size + 1) * stop
        rows = rng.dirichlet(np.ones(size), size + 1) * (1 - stops[:, None])
        emission = rng.dirichlet(np.ones(len(symbols)), size)
        ends = stops[:-1] if stop else None
        return cls(rows[-1], rows[:-1], emission, symbols, ends, empty=stops[-1])
