"""The layout of free rules: a row for each state, with its (symbol, next) pairs and then stop."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints, check_distributions, float_array
from hiddenpaths.errors import InputError, brief
from hiddenpaths.grammars import checks
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.places import ONE
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.model import Tables, joined, split
from hiddenpaths.words import Symbol, Word, as_word


def rule_parameters(
    start: ArrayLike,
    rules: ArrayLike,
    symbols: Iterable[Symbol],
    stop: ArrayLike | None,
    states: Iterable[Symbol] | None,
) -> tuple[Layout, Floats]:
    """The arguments of `Grammar`, checked, as a layout and its parameters."""
    first, alphabet, named = checks.beginning(start, symbols, states)
    table, size = float_array("rules", rules), len(named)
    limits.TABLE_ENTRIES.check(table.size, f"A table of the shape {table.shape}")
    steps = (max(len(table), 1),) if table.ndim == 4 else ()
    axes = "[state, symbol, next] or [step, state, symbol, next]"
    rows = checks.shaped("rules", table, axes, (*steps, size, len(alphabet), size))
    rows = rows.reshape(*steps, size, -1)
    if stop is not None:
        stops = checks.shaped("stop", stop, "each state", (size,), (*steps, size))
        rows = np.concatenate((rows, np.broadcast_to(stops, rows.shape[:-1])[..., None]), -1)
    layout = RuleLayout(alphabet, named, rows.shape)
    check_distributions(first, lambda index: f"start{list(index) or ''}")
    check_distributions(rows, layout.name_entry)
    return layout, joined([first, rows])


class RuleLayout(Layout):
    """The tables are `start[state]`, and `rules[state, choice]` or `rules[step, state, choice]`."""

    def __init__(
        self, symbols: tuple[Symbol, ...], states: tuple[Symbol, ...], shape: tuple[int, ...]
    ) -> None:
        self.symbols, self.states, self.size = symbols, states, len(states)
        self.shapes = {"start": (self.size,), "rules": shape}
        self.steps = shape[0] if len(shape) == 3 else None
        self.may_stop = shape[-1] > len(symbols) * self.size

    def named(self, values: Floats) -> Tables:
        start, rows = split(values, self.shapes).values()
        moves = rows[..., : len(self.symbols) * self.size]
        parts = {"start": start, "rules": moves.reshape(*rows.shape[:-1], -1, self.size)}
        return parts | ({"stop": rows[..., -1]} if self.may_stop else {})

    def arrange(self, values: Floats) -> Weights:
        parts, size, letters = self.named(values), self.size, len(self.symbols)
        moves = parts["rules"].reshape(-1, size, letters, size).swapaxes(1, 2)
        stops = np.full(((self.steps or 0) + 1, size), ONE, float)
        stops[: len(moves)] = parts.get("stop", ONE)
        return Weights(parts["start"], moves, np.full((letters, size), ONE, float), stops)

    def reordered(self, values: Floats, orders: Ints) -> Floats:
        start, table = split(values, self.shapes).values()
        rows = table.reshape(-1, *table.shape[-2:])
        now, then = (orders[:-1], orders[1:]) if self.steps else (orders, orders)
        moves = self.size * np.arange(len(self.symbols))[:, None] + then[:, None, :]
        stop = np.full((len(rows), int(self.may_stop)), -1)
        columns = np.hstack((moves.reshape(len(rows), -1), stop))
        steps = np.arange(len(rows))[:, None, None]
        return joined([start[orders[0]], rows[steps, now[:, :, None], columns[:, None, :]]])

    def transitions(self, parameters: Floats) -> Floats:
        chain: Floats = self.named(parameters)["rules"].sum(axis=-2)
        return chain

    def state_indices(self, word: Word, states: Iterable[Symbol]) -> list[int]:
        indices = [self.index_of.get(str(state), -1) for state in as_word(states)]
        if len(indices) != len(word) + 1 or -1 in indices:
            raise InputError(
                f"A path for {brief(word)} needs {len(word) + 1} states from "
                f"{brief(list(self.states))}, not {brief(states)}."
            )
        return indices

    def name_entry(self, index: Sequence[int]) -> str:
        """How an error message names a row of the table `rules`, or an entry of one."""
        depth = len(self.shapes["rules"]) - 1
        row, entry = list(index[:depth]), index[depth:]
        if not entry:
            return f"rules{row}" + f" and stop{row} together" * self.may_stop
        symbol, after = divmod(entry[0], self.size)
        return f"stop{row}" if symbol == len(self.symbols) else f"rules{[*row, symbol, after]}"
