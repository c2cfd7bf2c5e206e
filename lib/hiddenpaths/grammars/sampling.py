"""Running a grammar forwards: the words that it makes, and where it spends its time."""

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.compiled import compiled
from hiddenpaths.errors import InputError, whole_number
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.words.encoding import Encoded

NEW_WORD = -1  # stands for a symbol, and for a step, where a word begins
RANDOM_STOPS = (0.05, 0.25)  # the range of a random grammar's stop probabilities
LARGEST_BLOCK = 1 << 20
SQUARINGS = 1200  # 2¹²⁰⁰ steps outlast the smallest probability that a float can hold


@compiled
def draw(cumulative: Floats, uniform: float) -> int:
    """The first index whose cumulative weight is above this share of the total."""
    target, low, high = uniform * cumulative[-1], 0, len(cumulative) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if cumulative[middle] > target else (middle + 1, high)
    return low


@compiled
def walk(
    starts: Floats,
    choices: Floats,
    emissions: Floats,
    length: int,
    step: int,
    state: int,
    uniforms: Floats,
    events: Ints,
) -> tuple[int, int]:
    """Go on from `state` at `step`, word after word, filling `events` with (symbol, state).

    The three tables are cumulative. A state's `choices` are its moves and, last, to stop.
    """
    moves = choices.shape[2] - 1
    for event in range(len(events)):
        choice = moves
        if step != NEW_WORD and step != length:
            choice = draw(choices[min(step, len(choices) - 1), state], uniforms[event, 0])
        if choice == moves:
            symbol, state, step = NEW_WORD, draw(starts, uniforms[event, 1]), 0
        else:
            symbol, state, step = choice // len(starts), choice % len(starts), step + 1
            if moves == len(starts):  # an HMM: the state entered picks the symbol
                symbol = draw(emissions[state], uniforms[event, 1])
        events[event, 0], events[event, 1] = symbol, state
    return step, state


def plan(
    n: int, length: int | None, steps: int | None, may_stop: bool, stop_rate: float | None
) -> int | None:
    """The length at which a word must end, if any. Refuses a sample that might not end in time.

    `stop_rate` is a stationary grammar's long-run share of steps that are stops.
    """
    limits.OCCURRENCES.check(n, f"A sample of {n:,} words")
    if may_stop and length is not None:
        raise InputError("This grammar decides for itself when to stop: leave out length=.")
    length = steps if length is None else whole_number("length", length)
    if length is not None:
        if steps is not None and length > steps:
            raise InputError(f"length cannot be more than this grammar's {steps} tables.")
        mean: float = 0 if may_stop else length
    elif stop_rate is None:
        raise InputError("This grammar never stops, so say how long the words are: length=.")
    elif stop_rate == 0:
        raise InputError(
            "Sampling might never end: this grammar can reach states from which it can never "
            "stop. Give them a stop probability, or a way out."
        )
    else:
        mean = 1 / stop_rate - 1
    limits.SAMPLED_SYMBOLS.check(n * mean, f"A sample of {n:,} words of about {mean:.3g} symbols")
    return length


def generate(
    weights: Weights, n: int, length: int | None, may_stop: bool, rng: np.random.Generator
) -> tuple[Encoded, Ints]:
    """n words, which end by stopping or else at `length`, and their paths end to end."""
    steps, _, size, _ = weights.moves.shape
    moves = weights.moves.swapaxes(1, 2).reshape(steps, size, -1)
    choices = np.concatenate((moves, may_stop * weights.stops[:steps, :, None]), axis=2)
    tables = [np.cumsum(t, axis=-1) for t in (weights.start, choices, weights.emits.T.copy())]
    end = NEW_WORD if length is None else length
    blocks: list[Ints] = []
    step, state, begun, made = NEW_WORD, 0, 0, 0
    while begun <= n:
        limits.SAMPLED_SYMBOLS.check(made - begun, f"A sample of {n:,} words from this grammar")
        uniforms = rng.random((min(max(made, 256), LARGEST_BLOCK), 2))
        blocks.append(np.empty(uniforms.shape, np.int32))
        step, state = walk(tables[0], tables[1], tables[2], end, step, state, uniforms, blocks[-1])
        begun, made = begun + int((blocks[-1][:, 0] == NEW_WORD).sum()), made + len(uniforms)
    symbols, states = np.concatenate(blocks).T
    firsts = np.flatnonzero(symbols == NEW_WORD)[: n + 1]
    symbols, states = symbols[: firsts[-1]], states[: firsts[-1]]
    return Encoded(symbols[symbols != NEW_WORD], firsts - np.arange(n + 1)), states.copy()


def long_run(start: Floats, transition: Floats, stop: Floats | None) -> Floats:
    """The long-run share of each state in a Markov chain, which after a stop starts afresh.

    A chain that rests on half of its steps has the same shares, but no cycles, so its powers
    converge. Squaring subtracts nothing, and so keeps even the rarest of moves.
    """
    chain = transition if stop is None else transition + np.outer(stop, start)
    power = (chain + np.eye(len(start))) / 2
    for _ in range(SQUARINGS):
        previous, power = power, power @ power
        power /= power.sum(axis=1, keepdims=True)
        if np.allclose(power, previous, rtol=1e-12, atol=0):
            break
    return start @ power
