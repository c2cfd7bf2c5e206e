"""Forward filtering and backward smoothing, (22) to (25) of the 1977 paper, in plain floats.

A state can fade out of floating-point range, and later turn out to be the one that matters.
`filter_and_smooth` finds out when that has happened, and leaves those words to `careful.py`.
"""

import math
from typing import Any

import numpy as np

from hiddenpaths.arrays import Bools, Floats, Ints
from hiddenpaths.compiled import compilable, compiled, vectorised
from hiddenpaths.grammars.places import fetch, send_back
from hiddenpaths.grammars.tiles import Sizes, Tiled, states_and_blocks, table_at, unflatten
from hiddenpaths.lanes import Lanes, block, padded
from hiddenpaths.words.encoding import longest

SMALL = 1e-30  # a column is normalised once its total is below this
FAINT = 1e-280  # a weight below this is too near the end of the range to keep
TINY_RULE = 1e-8  # without a rule below this, no weight can fall from FAINT to 0 in one step
GENEROUS = 1e-100  # far more than any weight that was dropped
CACHE_LINE = 8  # floats


@vectorised
def product(lanes: Lanes, states: int, row: Floats, tile: Floats) -> Any:
    """row @ tile. With two sums, the processor need not wait for each term."""
    even, odd, tile_row = 0.0, 0.0, block(0, lanes)
    for pair in range(states // 2):
        even += row[2 * pair] * tile[2 * pair][tile_row]
        odd += row[2 * pair + 1] * tile[2 * pair + 1][tile_row]
    if states % 2:
        even += row[states - 1] * tile[states - 1][tile_row]
    return even + odd


@vectorised
def filter_forward(
    lanes: Lanes,
    weights: Tiled,
    word: Ints,
    filtered: Floats,
    scales: Floats,
    floor: float,
    risky: Floats,
    halt: Bools,
) -> tuple[float, bool]:
    """Make `filtered[i]` proportional to p(s_i | v_1 … v_i), with faint weights set to `floor`.

    Returns ln Pr(word), and whether a state may have been lost. With a tiny rule, even a weight of
    0 may be an underflow: then `risky` is 1 for each state, and otherwise, as in the padding, 0.
    For ln Pr(word) alone, `filtered` and `scales` need only two rows, which then take turns.
    """
    start, moves, emits, stops = weights
    n, (states, blocks) = len(word), states_and_blocks(lanes, moves)
    wrap = -1 if len(filtered) > n else 1  # i & -1 is i, and i & 1 is 0, 1, 0, 1, …
    log_probability = 0.0
    lost: Any = 0.0  # stays 0 until something may have been lost
    for k in range(blocks):
        filtered[0][block(k, lanes)] = start[block(k, lanes)]
    for i in range(n):
        symbol, total = np.uint32(word[i]), 0.0
        now, then = np.uint64(i & wrap), np.uint64((i + 1) & wrap)
        rules = moves[table_at(moves, i, symbol)]
        for k in range(blocks):
            after = block(k, lanes)
            weight = product(lanes, states, filtered[now], rules[k]) * emits[symbol][after]
            faint = weight < FAINT + floor
            lost += np.where(faint, weight + risky[after], 0)
            filtered[then][after] = weight = np.where(faint, floor, weight)
            total += np.sum(weight)
        if total == 0 or halt[0]:
            return -np.inf, np.sum(lost) > 0
        scales[now] = 1.0
        if total < SMALL:  # the paper normalises at every step, but only the ratios matter
            scales[now] = 1 / total
            log_probability += math.log(total)
            for k in range(blocks):
                filtered[then][block(k, lanes)] *= scales[now]
    total, ends = 0.0, stops[min(n, len(stops) - 1)]
    for k in range(blocks):
        total += np.sum(filtered[n & wrap][block(k, lanes)] * ends[block(k, lanes)])
    if total < FAINT + floor:
        lost += total + risky[0]
        total = np.float64(floor)
    scales[n & wrap] = 1 / total
    return log_probability + np.log(total), np.sum(lost) > 0


@vectorised
def smooth_backward(
    lanes: Lanes,
    weights: Tiled,
    arrivals: Floats,
    word: Ints,
    filtered: Floats,
    scales: Floats,
    gain: Floats,
    ratios: Floats,
    times: float,
    counts: Tiled,
    halt: Bools,
) -> None:
    """Go from i = n down to 0, with p(s_i | word) × times held as filtered[i] × gain.

    (23) is p(s⁻ | s⁺, word) = C × filtered[i, s⁻] × rule, where 1 / C is filtered[i + 1, s⁺] before
    scaling. So with ratios[i, s⁺] = C × p(s⁺ | word), in which `filtered` cancels, (24) is
    b(s⁻, s⁺) = filtered[i, s⁻] × rule × ratios[i, s⁺]. Summing over s⁺ gives (25), and
    for that `arrivals` holds the moves with s⁻ and s⁺ exchanged.
    """
    _, moves, emits, stops = weights
    start_counts, _, emit_counts, stop_counts = counts
    n, (states, blocks) = len(word), states_and_blocks(lanes, moves)
    last = min(n, len(stops) - 1)
    for k in range(blocks):
        now = block(k, lanes)
        gain[now] = stops[last][now] * (scales[n] * times)
        stop_counts[last][now] += filtered[n][now] * gain[now]
    for back in range(n):
        i = n - 1 - back
        symbol = np.uint32(word[i])
        for k in range(blocks):
            after = block(k, lanes)
            reached, ratio = filtered[i + 1][after], emits[symbol][after] * scales[i] * gain[after]
            emit_counts[symbol][after] += reached * gain[after]
            ratios[i][after] = np.where(reached < FAINT, 0, ratio)
        rules = arrivals[table_at(arrivals, i, symbol)]
        for k in range(blocks):
            gain[block(k, lanes)] = product(lanes, states, ratios[i], rules[k])  # (25)
        if halt[0]:
            return
    for k in range(blocks):
        now = block(k, lanes)
        start_counts[now] += filtered[0][now] * gain[now]


@vectorised
def count_moves(
    lanes: Lanes, word: Ints, filtered: Floats, ratios: Floats, counts: Floats, halt: Bools
) -> None:
    """Add up the b_i of (24), all but the factor `rule`, which can wait until the very end."""
    (steps, columns), tile_row = counts.shape[:2], block(0, lanes)
    n, i, (states, blocks) = len(word), 0, states_and_blocks(lanes, counts)
    while i < n and not halt[0]:
        table = counts[table_at(counts, i, word[i])]
        f, r = filtered[i:], ratios[i:]
        if columns == 1 and steps - 1 <= i < n - 3:  # an HMM: four steps in one pass of its table
            for k in range(blocks):
                t = block(k, lanes)
                a, b, c, d = r[0][t], r[1][t], r[2][t], r[3][t]
                for s in range(states):
                    table[k, s][tile_row] += f[0, s] * a + f[1, s] * b + f[2, s] * c + f[3, s] * d
            i += 4
        else:
            for k in range(blocks):
                t = block(k, lanes)
                a = r[0][t]
                for s in range(states):
                    table[k, s][tile_row] += f[0, s] * a
            i += 1


@vectorised
def one_word(
    lanes: Lanes,
    weights: Tiled,
    word: Ints,
    times: float,
    counts: Tiled,
    scratch: tuple[Floats, ...],
    halt: Bools,
) -> tuple[float, bool]:
    """Return ln Pr(word), and whether it is in doubt. If not, add its counts so many `times`.

    To see whether a lost state mattered, filter again with every weight held above a generous
    floor. That overstates the probability. If even so it has not doubled, then what was really
    lost is less than 1e-140 of it.
    """
    arrivals, risky, filtered, spare, scales, spare_scales, gain = scratch
    log_p, lost = filter_forward(lanes, weights, word, filtered, scales, 0.0, risky, halt)
    if lost and log_p < math.log(GENEROUS):
        at_most, _ = filter_forward(
            lanes, weights, word, spare, spare_scales, GENEROUS, risky, halt
        )
        if at_most >= log_p + math.log(2):
            return log_p, True
    if times and log_p > -np.inf:
        ratios = spare
        smooth_backward(
            lanes, weights, arrivals, word, filtered, scales, gain, ratios, times, counts, halt
        )
        count_moves(lanes, word, filtered, ratios, counts.moves, halt)
    return log_p, False


@compilable
def memory_for(offsets: Ints, states: int, counting: bool) -> Floats:
    """Memory for two grids [i, state] and their scales.

    The caller makes it, because NumPy gets a large array from the system far faster than numba.
    """
    rows = longest(offsets) + 1 if counting else 2
    return np.empty(2 * rows * (padded(states) + 1) + CACHE_LINE)


@compilable
def _divided(memory: Floats, width: int) -> tuple[Floats, Floats]:
    """The grids and the scales, placed so that no block of states straddles two cache lines."""
    rows = (len(memory) - CACHE_LINE) // (2 * width + 2)
    address = int(memory.ctypes.data) // memory.itemsize
    first = -address % CACHE_LINE
    middle = first + 2 * rows * width
    grids, scales = memory[first:middle], memory[middle : middle + 2 * rows]
    return grids.reshape((2, rows, width)), scales.reshape((2, rows))


@compiled
def filter_and_smooth(
    parameters: Floats,
    lanes: Lanes,
    sizes: Sizes,
    places: Ints,
    arrival_places: Ints,
    codes: Ints,
    offsets: Ints,
    times: Floats,
    counting: bool,
    memory: Floats,
    parameter_counts: Floats,
    log_probabilities: Floats,
    halt: Bools,
) -> bool:
    """`one_word` for each word, in the memory from `memory_for`.

    Returns whether any is in doubt. Those get NaN for a log-probability.
    """
    tables = np.empty((3, len(places)))
    flat, flat_counts, flat_arrivals = tables[0], tables[1], tables[2]
    weights, counts = unflatten(flat, sizes), unflatten(flat_counts, sizes)
    arrivals = unflatten(flat_arrivals, sizes).moves  # the rest of this row goes unused
    fetch(parameters, places, flat)
    if counting:
        flat_counts[:] = 0
        fetch(parameters, arrival_places, flat_arrivals[len(weights.start) :])
    width, tiny_rules, any_in_doubt = len(weights.start), False, False
    for k in range(len(parameters)):
        tiny_rules |= (parameters[k] > 0) & (parameters[k] < TINY_RULE)
    risky, gain = np.zeros(width), np.empty(width)
    risky[: sizes[0]] = tiny_rules
    grids, scales = _divided(memory, width)
    scratch = arrivals, risky, grids[0], grids[1], scales[0], scales[1], gain
    for j in range(len(times)):
        word = codes[offsets[j] : offsets[j + 1]]
        seen = times[j] if counting else 0.0
        log_p, in_doubt = one_word(lanes, weights, word, seen, counts, scratch, halt)
        log_probabilities[j] = np.nan if in_doubt else log_p
        any_in_doubt |= in_doubt
    if counting:
        move_counts, moves = flat_counts[width:], flat[width:]
        for k in range(weights.moves.size):
            move_counts[k] *= moves[k]  # the factor that `count_moves` left out
        send_back(flat_counts, places, parameter_counts)
    return any_in_doubt
