"""The arrays in which EM writes down its way."""

from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats

ENTRIES_TO_SPARE = 10_000


class Trail(NamedTuple):
    """Row i is what EM had after i iterations."""

    start: Floats  # row 0 again, but read-only: numba would compile twice for a mixture
    estimates: Floats  # [i, parameter]
    scores: Floats  # [i]: the log-likelihood, and the objective


def blank_trail(start: Floats, needed: int, rows: int) -> Trail:
    """A trail of all the `rows`, or if those are large of at least the number `needed` for now.

    Its size comes by halving, so that to copy a trail into a longer one takes no more memory than
    the longest holds.
    """
    while rows // 2 >= needed and rows * len(start) > ENTRIES_TO_SPARE:
        rows //= 2
    estimates = np.empty((rows, len(start)))
    estimates[0] = start
    return Trail(start, estimates, np.empty((rows, 2)))


def extended(trail: Trail, needed: int, rows: int) -> Trail:
    """A longer trail that begins as this one does. See `blank_trail`."""
    longer, kept = blank_trail(trail.start, needed, rows), len(trail.scores)
    longer.estimates[:kept], longer.scores[:kept] = trail.estimates, trail.scores
    return longer
