"""Filtering and smoothing with the filter kept in logarithms, so that no state is ever lost.

This pair is several times slower than the one in `filtering.py`. It takes the words which that
one doubts, the single words that a reader inspects, and the random paths of Gibbs sampling.
"""

import math

import numpy as np

from hiddenpaths.arrays import Bools, Floats, Ints
from hiddenpaths.compiled import compiled
from hiddenpaths.grammars.weights import Weights

SAFE = 1e-100  # a sum above this owes nothing to the terms that underflowed


@compiled
def normalise(logs: Floats, shares: Floats) -> float:
    """Fill `shares` with exp(logs) over its sum, and return the log of that sum."""
    top, total = -np.inf, 0.0
    for s in range(len(logs)):
        top = max(top, logs[s])
    for s in range(len(logs)):
        shares[s] = math.exp(logs[s] - top) if logs[s] > -np.inf else 0.0
        total += shares[s]
    for s in range(len(logs)):
        shares[s] /= max(total, 1.0)
    return top + math.log(max(total, 1.0))


@compiled
def look_back(log_filtered: Floats, filtered: Floats, rules: Floats, shares: Floats) -> float:
    """(23): fill `shares` with p(s⁻ | s⁺, v_1 … v_i), given the `rules` from each s⁻ into s⁺.

    Returns the log of their normaliser, Σ filtered × rules.
    """
    total = 0.0
    for s in range(len(rules)):
        total += filtered[s] * rules[s]
    if total > SAFE:
        for s in range(len(rules)):
            shares[s] = filtered[s] * rules[s] / total
        return math.log(total)
    for s in range(len(rules)):
        shares[s] = log_filtered[s] + math.log(rules[s]) if rules[s] else -np.inf
    return normalise(shares, shares)


@compiled
def filter_forward(
    weights: Weights,
    arrivals: Floats,
    word: Ints,
    log_filtered: Floats,
    filtered: Floats,
    shares: Floats,
    halt: Bools,
) -> float:
    """Fill in p(s_i | v_1 … v_i) and its logarithm, and return ln Pr(word).

    `filtered` comes filled with zeros, and stays so after an impossible symbol.
    """
    start, _, emits, stops = weights
    steps, columns, states, _ = arrivals.shape
    n, log_probability = len(word), 0.0
    for state in range(states):
        filtered[0, state], log_filtered[0, state] = start[state], np.log(start[state])
    for i in range(n):
        rules = arrivals[min(i, steps - 1), min(word[i], columns - 1)]
        for after in range(states):
            arrived = look_back(log_filtered[i], filtered[i], rules[after], shares)
            log_filtered[i + 1, after] = arrived + np.log(emits[word[i], after])
        log_total = normalise(log_filtered[i + 1], filtered[i + 1])
        if log_total == -np.inf or halt[0]:
            return -np.inf
        for after in range(states):
            log_filtered[i + 1, after] -= log_total
        log_probability += log_total
    ends = stops[min(n, len(stops) - 1)]
    return log_probability + look_back(log_filtered[n], filtered[n], ends, shares)


@compiled
def share_out(whole: float, shares: Floats, rng: np.random.Generator | None) -> None:
    """Turn `shares` into parts of `whole`: their expected sizes or, with `rng`, random ones."""
    if rng is None:
        for s in range(len(shares)):
            shares[s] *= whole
    else:
        so_far = 0.0
        for s in range(len(shares)):
            so_far += shares[s]
            shares[s] = shares[s] / so_far if so_far else 0.0
        for s in range(len(shares) - 1, -1, -1):
            shares[s] = rng.binomial(int(whole), shares[s]) if whole else 0
            whole -= shares[s]


@compiled
def smooth_backward(
    weights: Weights,
    arrivals: Floats,
    word: Ints,
    log_filtered: Floats,
    filtered: Floats,
    smoothed: Floats,
    b: Floats,
    times: float,
    counts: Weights,
    rng: np.random.Generator | None,
    halt: Bools,
) -> None:
    """Add p(s_i | word) × times to `smoothed`, and the b_i of (22) × times to `counts`.

    With `rng`, that many walkers go back along random paths, and are counted instead.
    """
    start_counts, move_counts, emit_counts, stop_counts = counts
    steps, columns, states, _ = arrivals.shape
    n, last = len(word), min(len(word), len(stop_counts) - 1)
    look_back(log_filtered[n], filtered[n], weights.stops[last], smoothed[n])
    share_out(times, smoothed[n], rng)
    for i in range(n - 1, -1, -1):
        step, column = min(i, steps - 1), min(word[i], columns - 1)
        for after in range(states):
            if smoothed[i + 1, after] and not halt[0]:
                look_back(log_filtered[i], filtered[i], arrivals[step, column, after], b)  # (23)
                share_out(smoothed[i + 1, after], b, rng)  # (24)
                emit_counts[word[i], after] += smoothed[i + 1, after]
                for before in range(states):
                    move_counts[step, column, before, after] += b[before]
                    smoothed[i, before] += b[before]  # (25)
    for state in range(states):
        start_counts[state] += smoothed[0, state]
        stop_counts[last, state] += smoothed[n, state]


@compiled
def filter_and_smooth(
    weights: Weights,
    arrivals: Floats,
    codes: Ints,
    offsets: Ints,
    chosen: Ints,
    times: Floats,
    counts: Weights,
    log_probabilities: Floats,
    trellis: Floats,
    rng: np.random.Generator | None,
    halt: Bools,
) -> None:
    """Score each `chosen` word, and add its counts so many `times`.

    `arrivals` is the moves as [step, symbol, next, state], which is how `look_back` reads them.
    `trellis` is left holding the last word's log_filtered, filtered and smoothed.
    """
    log_filtered, filtered, smoothed = trellis[0], trellis[1], trellis[2]
    shares = np.empty(len(weights.start))
    for j in chosen:
        word = codes[offsets[j] : offsets[j + 1]]
        for i in range(len(word) + 1):
            for state in range(len(shares)):
                filtered[i, state] = smoothed[i, state] = 0.0
        log_p = filter_forward(weights, arrivals, word, log_filtered, filtered, shares, halt)
        log_probabilities[j] = log_p
        if times[j] and log_p > -np.inf:
            smooth_backward(
                weights, arrivals, word, log_filtered, filtered, smoothed, shares,
                times[j], counts, rng, halt,
            )  # fmt: skip
