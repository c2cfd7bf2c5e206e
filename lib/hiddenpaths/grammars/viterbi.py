"""The best path: the forward pass with max for the sum, in logarithms."""

import numpy as np

from hiddenpaths.arrays import Bools, Floats, Ints
from hiddenpaths.compiled import compiled, vectorised
from hiddenpaths.grammars.weights import Sizes, Weights, unflatten
from hiddenpaths.words.corpus import longest


@vectorised
def best_path(
    states: int, logs: Weights, word: Ints, best: Floats, path: Ints, halt: Bools
) -> float:
    """Fill in the n + 1 states of the most probable path, and return its log-probability.

    `best[i, s]` is the log-probability of the best way to be in state s after i symbols.
    """
    start, moves, emits, stops = logs
    steps, columns, _, _ = moves.shape
    n = len(word)
    for state in range(states):
        best[0, state] = start[state]
    for i in range(n):
        symbol = word[i]
        rules = moves[min(i, steps - 1), min(symbol, columns - 1)]
        for block in range(states // 4):  # four states at a time keep the processor busy
            s = 4 * block
            a, b, c, d = best[i, s], best[i, s + 1], best[i, s + 2], best[i, s + 3]
            for after in range(states):
                top = max(a + rules[s, after], b + rules[s + 1, after])
                top = max(top, max(c + rules[s + 2, after], d + rules[s + 3, after]))
                best[i + 1, after] = max(top, best[i + 1, after]) if block else top
        for after in range(states):
            top = best[i + 1, after] if states >= 4 else -np.inf
            for s in range(states // 4 * 4, states):
                top = max(top, best[i, s] + rules[s, after])
            best[i + 1, after] = top + emits[symbol, after]
        if halt[0]:
            return -np.inf

    log_probability, after = -np.inf, 0
    for state in range(states):
        score = best[n, state] + stops[min(n, len(stops) - 1), state]
        if score > log_probability:
            log_probability, after = score, state
    path[n] = after
    for i in range(n - 1, -1, -1):  # finding one winner again is cheaper than storing them all
        step, column = min(i, steps - 1), min(word[i], columns - 1)
        top, winner = -np.inf, 0
        for before in range(states):
            score = best[i, before] + moves[step, column, before, after]
            if score > top:
                top, winner = score, before
        path[i] = after = winner
    return log_probability


@compiled
def best_paths(
    flat_logs: Floats,
    sizes: Sizes,
    codes: Ints,
    offsets: Ints,
    paths: Ints,
    log_probabilities: Floats,
    first: int,
    end: int,
    halt: Bools,
) -> None:
    """`best_path` for each word from `first` up to `end`. `paths` holds them end to end."""
    logs, states = unflatten(flat_logs, sizes), sizes[0]
    best = np.empty((longest(offsets[first : end + 1]) + 1, states))
    for j in range(first, end):
        task = logs, codes[offsets[j] : offsets[j + 1]], best, paths[offsets[j] + j :], halt
        if states == 2:  # unrolled, as in `filtering.py`
            log_probabilities[j] = best_path(2, *task)
        elif states == 3:
            log_probabilities[j] = best_path(3, *task)
        elif states == 4:
            log_probabilities[j] = best_path(4, *task)
        else:
            log_probabilities[j] = best_path(states, *task)
