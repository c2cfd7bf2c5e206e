"""Compiled blocks against the NumPy slices that they stand for."""

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hiddenpaths.lanes import block, count_lanes, padded


def every_operation(lanes, k, a, b, floats, wholes):
    here = block(k, lanes)
    total = 1.5
    total += a[here] * b[here] + 2 * a[here]
    floats[here] = np.where(a[here] < b[here], total, -np.inf)
    floats[here] *= 3.0
    wholes[here] = np.where(b[here] < 0.25, 7, a[here] * 100)
    return np.sum(total)


COMPILED = numba.njit(every_operation)


@pytest.mark.parametrize("count", [2, 4, 8, 16])
def test_a_block_is_a_slice(count):
    rng, lanes = np.random.default_rng(count), (0,) * count
    a, b = rng.random((2, 3 * count + 1))[:, 1:]  # which need not begin at a round address
    for k in range(3):
        ours, theirs = ([np.zeros(len(a)), np.zeros(len(a), np.uint32)] for _ in range(2))
        assert_allclose(COMPILED(lanes, k, a, b, *ours), every_operation(lanes, k, a, b, *theirs))
        assert_allclose(ours[0], theirs[0])
        assert_array_equal(ours[1], theirs[1])


@pytest.mark.parametrize("row", [np.ones(8)[::2], np.ones(4, np.float32), np.ones((4, 4))])
def test_a_row_that_would_be_misread_does_not_compile(row):
    with pytest.raises(numba.TypingError):
        numba.njit(lambda row: np.sum(row[block(0, (0, 0))]))(row)


def test_padding_makes_whole_blocks_and_no_spare_one():
    for size in range(1, 100):
        assert padded(size) % count_lanes(size) == 0
        assert size <= padded(size) < size + count_lanes(size)
