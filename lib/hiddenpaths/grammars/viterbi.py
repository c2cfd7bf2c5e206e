"""The best path: the forward pass with max for the sum, in logarithms."""

from typing import Any

import numpy as np

from hiddenpaths.arrays import Bools, Floats, Ints
from hiddenpaths.compiled import compiled, vectorised
from hiddenpaths.grammars.tiles import Sizes, Tiled, states_and_blocks, table_at, unflatten
from hiddenpaths.lanes import Lanes, block
from hiddenpaths.words.encoding import longest


@vectorised
def best_path(
    lanes: Lanes,
    logs: Tiled,
    starters: int,
    word: Ints,
    best: Floats,
    then: Floats,
    came_from: Ints,
    path: Ints,
    halt: Bools,
) -> float:
    """Fill in the n + 1 states of the most probable path, and return its log-probability.

    `best[s]` is the log-probability of the best way to be in state s now, and `then[s]` after the
    next symbol. No path starts in a state past the first `starters`, which for an HMM is 1.
    """
    start, moves, emits, stops = logs
    n, (states, blocks) = len(word), states_and_blocks(lanes, moves)
    for k in range(blocks):
        best[block(k, lanes)] = start[block(k, lanes)]
    for i in range(n):
        symbol, sources = np.uint32(word[i]), states if i else starters
        rules = moves[table_at(moves, i, symbol)]
        for k in range(blocks):
            after, tile_row = block(k, lanes), block(0, lanes)
            top = best[0] + rules[k, 0][tile_row]
            winner: Any = 0.0
            # The same as range(1, sources), but the compiler unrolls a loop over a single block.
            for s in range(1, blocks * len(lanes)):
                if s == sources:
                    break
                score = best[s] + rules[k, s][tile_row]
                winner = np.where(top < score, s, winner)
                top = np.where(top < score, score, top)
            came_from[i][after], then[after] = winner, top + emits[symbol][after]
        for k in range(blocks):
            best[block(k, lanes)] = then[block(k, lanes)]
        if halt[0]:
            return -np.inf

    log_probability, state = -np.inf, np.uint32(0)
    for s in range(states):
        ending = best[s] + stops[min(n, len(stops) - 1), s]
        if ending > log_probability:
            log_probability, state = ending, np.uint32(s)
    path[n] = state
    for back in range(n):
        step = np.uint64(n - 1 - back)
        path[step] = state = came_from[step, state]
    return log_probability


@compiled
def best_paths(
    lanes: Lanes,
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
    logs = unflatten(flat_logs, sizes)
    length, width = longest(offsets[first : end + 1]), len(logs.start)
    best, came_from = np.empty((2, width)), np.empty((length, width), np.uint32)
    starters = sizes[0]
    while starters > 1 and logs.start[starters - 1] == -np.inf:
        starters -= 1
    for j in range(first, end):
        word, path = codes[offsets[j] : offsets[j + 1]], paths[offsets[j] + j :]
        log_probabilities[j] = best_path(
            lanes, logs, starters, word, best[0], best[1], came_from, path, halt
        )
