"""The arrays in which EM writes down its way."""

from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats

ENTRIES_TO_SPARE = 10_000  # a trail of no more is made whole, though EM may stop early


class Trail(NamedTuple):
    """Row i of `estimates` and `scores` is what EM had after i iterations."""

    start: Floats  # the model's own read-only parameters
    last: int  # the iteration at which EM must stop, though the arrays may not yet reach it
    estimates: Floats  # [i, parameter]
    scores: Floats  # [i]: the log-likelihood, and the objective


def blank_trail(start: Floats, last: int, row: int) -> Trail:
    """A trail that reaches this `row`, or else the `last`.

    Its size comes from halving the whole, so the copy in `extended` never needs more memory than
    the whole would.
    """
    rows = last + 1
    while rows // 2 > row and rows * len(start) > ENTRIES_TO_SPARE:
        rows //= 2
    estimates = np.empty((rows, len(start)))
    estimates[0] = start
    return Trail(start, last, estimates, np.empty((rows, 2)))


def extended(trail: Trail, row: int) -> Trail:
    """The same trail, made longer if need be to reach this `row`."""
    if min(row, trail.last) < (kept := len(trail.scores)):
        return trail
    longer = blank_trail(trail.start, trail.last, row)
    longer.estimates[:kept], longer.scores[:kept] = trail.estimates, trail.scores
    return longer
