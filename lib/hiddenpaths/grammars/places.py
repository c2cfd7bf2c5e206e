"""From a grammar's parameters to its weights, and from the weights' counts back.

Each weight has a place that says where it comes from: one of two constants, or parameter k at
FIRST + k. The constants fill tables that a kind of grammar has no use for, and the padding.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.compiled import compiled
from hiddenpaths.grammars.tiles import Sizes, flatten, tiles_of
from hiddenpaths.grammars.weights import Weights
from hiddenpaths.lanes import Lanes, count_lanes

ZERO, ONE, FIRST = 0, 1, 2


class Plan(NamedTuple):
    """The place of every weight."""

    plain: tuple[Ints, ...]  # a table for each of those in `Weights`
    lanes: Lanes
    sizes: Sizes
    tiled: Ints  # the same places, as `tiles.flatten` has them
    arrivals: Ints  # and those of the moves alone, with state and next exchanged


def plan_for(arrange: Callable[[Floats], Weights], parameters: int) -> Plan:
    """The plan of the weights that `arrange` makes out of so many parameters."""
    places = arrange(FIRST + np.arange(parameters, dtype=float))
    start, moves, emits, stops = plain = tuple(each.astype(np.uint32, order="C") for each in places)
    tiled, sizes = flatten(start, moves, emits, stops)
    arrivals = tiles_of(moves.swapaxes(2, 3)).ravel()
    return Plan(plain, (0,) * count_lanes(sizes[0]), sizes, tiled, arrivals)


@compiled
def fetch(parameters: Floats, places: Ints, weights: Floats) -> None:
    """Fill in each weight from its place."""
    for k, place in enumerate(places):
        weights[k] = parameters[np.uint32(place - FIRST)] if place >= FIRST else place


@compiled
def send_back(weight_counts: Floats, places: Ints, counts: Floats) -> None:
    """Add each weight's count to that of its parameter."""
    for k, place in enumerate(places):
        if place >= FIRST:
            counts[np.uint32(place - FIRST)] += weight_counts[k]
