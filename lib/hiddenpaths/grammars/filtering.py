"""Forward filtering and backward smoothing, (22) to (25) of the 1977 paper, in plain floats.

A state can fade out of floating-point range, and later turn out to be the one that matters.
`filter_and_smooth` finds out when that has happened, and leaves those words to `careful.py`.
"""

import math

import numpy as np

from hiddenpaths.arrays import Bools, Floats, Ints
from hiddenpaths.compiled import compiled, vectorised
from hiddenpaths.grammars.weights import Sizes, Weights, arrivals_of, unflatten
from hiddenpaths.words.corpus import longest

SMALL = 1e-30  # a column is normalised once its total is below this
FAINT = 1e-280  # a weight below this is too near the end of the range to keep
TINY_RULE = 1e-8  # without a rule below this, no weight can fall from FAINT to 0 in one step
GENEROUS = 1e-100  # far more than any weight that was dropped


@vectorised
def multiply(size: int, matrix: Floats, vector: Floats, product: Floats) -> None:
    """product = matrix @ vector. Four rows at a time keep the processor busy."""
    for block in range(size // 4):
        row, a, b, c, d = 4 * block, 0.0, 0.0, 0.0, 0.0
        for s in range(size):
            a += matrix[row, s] * vector[s]
            b += matrix[row + 1, s] * vector[s]
            c += matrix[row + 2, s] * vector[s]
            d += matrix[row + 3, s] * vector[s]
        product[row], product[row + 1], product[row + 2], product[row + 3] = a, b, c, d
    for row in range(size // 4 * 4, size):
        a = 0.0
        for s in range(size):
            a += matrix[row, s] * vector[s]
        product[row] = a


@vectorised
def filter_forward(
    states: int,
    weights: Weights,
    arrivals: Floats,
    word: Ints,
    filtered: Floats,
    scales: Floats,
    floor: float,
    tiny_rules: bool,
    halt: Bools,
) -> tuple[float, bool]:
    """Make `filtered[i]` proportional to p(s_i | v_1 … v_i), with faint weights set to `floor`.

    Returns ln Pr(word), and whether a state may have been lost.
    """
    start, _, emits, stops = weights
    steps, columns, _, _ = arrivals.shape
    n, log_probability, lost = len(word), 0.0, False
    for state in range(states):
        filtered[0, state] = start[state]
    for i in range(n):
        symbol, total = word[i], 0.0
        rules = arrivals[min(i, steps - 1), min(symbol, columns - 1)]
        multiply(states, rules, filtered[i], filtered[i + 1])
        for after in range(states):
            weight = filtered[i + 1, after] * emits[symbol, after]
            if weight < FAINT + floor:
                lost |= tiny_rules | (weight > 0)
                weight = floor
            filtered[i + 1, after] = weight
            total += weight
        if total == 0 or halt[0]:
            return -np.inf, lost
        scales[i] = 1.0
        if total < SMALL:  # the paper normalises at every step, but only the ratios matter
            scales[i] = 1 / total
            log_probability += math.log(total)
            for state in range(states):
                filtered[i + 1, state] *= scales[i]
    total = 0.0
    for state in range(states):
        total += filtered[n, state] * stops[min(n, len(stops) - 1), state]
    if total < FAINT + floor:
        lost |= tiny_rules | (total > 0)
        total = floor
    scales[n] = 1 / total
    return log_probability + np.log(total), lost


@vectorised
def smooth_backward(
    states: int,
    weights: Weights,
    word: Ints,
    filtered: Floats,
    scales: Floats,
    gain: Floats,
    ratios: Floats,
    times: float,
    counts: Weights,
    halt: Bools,
) -> None:
    """Go from i = n down to 0, with p(s_i | word) × times held as filtered[i] × gain.

    (23) is p(s⁻ | s⁺, word) = C × filtered[i, s⁻] × rule, where 1 / C is filtered[i + 1, s⁺] before
    scaling. So with ratios[i, s⁺] = C × p(s⁺ | word), in which `filtered` cancels, (24) is
    b(s⁻, s⁺) = filtered[i, s⁻] × rule × ratios[i, s⁺]. Summing over s⁺ gives (25).
    """
    _, moves, emits, stops = weights
    start_counts, _, emit_counts, stop_counts = counts
    steps, columns, _, _ = moves.shape
    n, last = len(word), min(len(word), len(stops) - 1)
    for state in range(states):
        gain[state] = stops[last, state] * scales[n] * times
        stop_counts[last, state] += filtered[n, state] * gain[state]
    for back in range(n):
        i = n - 1 - back
        symbol, scale = word[i], scales[i]
        for after in range(states):
            ratio = emits[symbol, after] * scale * gain[after]
            ratios[i, after] = ratio if filtered[i + 1, after] > 0 else 0.0
            emit_counts[symbol, after] += filtered[i + 1, after] * gain[after]
        rules = moves[min(i, steps - 1), min(symbol, columns - 1)]
        multiply(states, rules, ratios[i], gain)  # (25)
        if halt[0]:
            return
    for state in range(states):
        start_counts[state] += filtered[0, state] * gain[state]


@vectorised
def count_moves(
    states: int, word: Ints, filtered: Floats, ratios: Floats, counts: Floats, halt: Bools
) -> None:
    """Add up the b_i of (24), all but the factor `rule`, which can wait until the very end."""
    steps, columns, _, _ = counts.shape
    n, i = len(word), 0
    while i < n and not halt[0]:
        table = counts[min(i, steps - 1), min(word[i], columns - 1)]
        f, r = filtered[i:], ratios[i:]
        if columns == 1 and steps - 1 <= i < n - 3:  # an HMM: four steps in one pass of its table
            for s in range(states):
                a, b, c, d = f[0, s], f[1, s], f[2, s], f[3, s]
                for t in range(states):
                    table[s, t] += a * r[0, t] + b * r[1, t] + c * r[2, t] + d * r[3, t]
            i += 4
        else:
            for s in range(states):
                a = f[0, s]
                for t in range(states):
                    table[s, t] += a * r[0, t]
            i += 1


@vectorised
def one_word(
    states: int,
    weights: Weights,
    arrivals: Floats,
    tiny_rules: bool,
    word: Ints,
    times: float,
    counts: Weights,
    scratch: tuple[Floats, ...],
    halt: Bools,
) -> tuple[float, bool]:
    """Return ln Pr(word), and whether it is in doubt. If not, add its counts so many `times`.

    To see whether a lost state mattered, filter again with every weight held above a generous
    floor. That overstates the probability. If even so it has not doubled, then what was really
    lost is less than 1e-140 of it.
    """
    filtered, spare, scales, spare_scales, gain = scratch
    log_p, lost = filter_forward(
        states, weights, arrivals, word, filtered, scales, 0.0, tiny_rules, halt
    )
    if lost and log_p < math.log(GENEROUS):
        at_most, _ = filter_forward(
            states, weights, arrivals, word, spare, spare_scales, GENEROUS, tiny_rules, halt
        )
        if at_most >= log_p + math.log(2):
            return log_p, True
    if times and log_p > -np.inf:
        ratios = spare
        smooth_backward(states, weights, word, filtered, scales, gain, ratios, times, counts, halt)
        count_moves(states, word, filtered, ratios, counts.moves, halt)
    return log_p, False


@compiled
def filter_and_smooth(
    flat: Floats,
    sizes: Sizes,
    codes: Ints,
    offsets: Ints,
    first: int,
    end: int,
    times: Floats,
    flat_counts: Floats,
    log_probabilities: Floats,
    doubtful: Bools,
    halt: Bools,
) -> None:
    """`one_word` for each word from `first` up to `end`."""
    weights, counts = unflatten(flat, sizes), unflatten(flat_counts, sizes)
    arrivals, states, tiny_rules = arrivals_of(weights.moves), sizes[0], False
    for weight in flat:
        tiny_rules |= 0 < weight < TINY_RULE
    rows = longest(offsets[first : end + 1]) + 1
    grids, scales = np.empty((2, rows, states)), np.empty((2, rows))
    scratch = grids[0], grids[1], scales[0], scales[1], np.empty(states)
    for j in range(first, end):
        word = codes[offsets[j] : offsets[j + 1]]
        task = weights, arrivals, tiny_rules, word, times[j], counts, scratch, halt
        if states == 2:  # told a small number outright, the compiler unrolls the loops
            found = one_word(2, *task)
        elif states == 3:
            found = one_word(3, *task)
        elif states == 4:
            found = one_word(4, *task)
        else:
            found = one_word(states, *task)
        log_probabilities[j], doubtful[j] = found
    for k in range(states, states + weights.moves.size):
        flat_counts[k] *= flat[k]  # the factor that `count_moves` left out
