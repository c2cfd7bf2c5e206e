"""Matching the states of two fits, whose labels are an accident of where each one started."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiddenpaths.arrays import Floats, Ints
from hiddenpaths.grammars.layout import Layout
from hiddenpaths.grammars.weights import Weights


def aligned(layout: Layout, parameters: Floats, target: Floats) -> Floats:
    """`parameters` with the states in the order that brings them closest to `target`."""

    def error(order: Ints) -> float:
        return float(((layout.reordered(parameters, order[None]) - target) ** 2).sum())

    ours, theirs = layout.walker(parameters).weights, layout.walker(target).weights
    if layout.steps:
        return layout.reordered(parameters, orders_by_position(ours, theirs))
    return layout.reordered(parameters, stationary_order(ours, theirs, error)[None])


def swapped(order: Ints, s: int, t: int) -> Ints:
    """`order` with two of its entries exchanged."""
    result = order.copy()
    result[[s, t]] = order[[t, s]]
    return result


def twins(layout: Layout, parameters: Floats, *settings: NDArray[Any]) -> tuple[int, int] | None:
    """Two states that can be swapped with no change to the parameters or to their `settings`."""
    size, positions = layout.size, (layout.steps or 0) + 1
    if len(set(parameters[:size].tolist())) == size:  # the starts alone tell the states apart
        return None
    weights = layout.walker(parameters).weights
    looks = [row.tobytes() for row in signatures(weights).astype(np.float32)]
    for s, t in combinations(range(size), 2):
        if looks[s] == looks[t]:
            orders = np.tile(swapped(np.arange(size), s, t), (positions, 1))
            rows = (np.asarray(each, float) for each in (parameters, *settings))
            changes = (layout.reordered(row, orders) - row for row in rows)
            if all(abs(change).max() < 1e-12 for change in changes):
                return s, t
    return None


def assign(ours: Floats, theirs: Floats) -> Ints:
    """For each row of `theirs`, the row of `ours` to pair with it, for the least squared error."""
    from scipy.optimize import linear_sum_assignment  # here, to keep `import hiddenpaths` quick

    order: Ints = linear_sum_assignment(theirs @ ours.T, maximize=True)[1]
    return order


def signatures(weights: Weights) -> Floats:
    """A row of numbers for each state which do not depend on how the others are labelled."""
    start, moves, emits, stops = weights
    said = np.einsum("vst,vt->vs", moves[-1], emits)
    heard = moves.sum(axis=2) * emits
    stays = moves[-1].diagonal(axis1=1, axis2=2) * emits
    begun = start * (len(moves) == 1)  # an HMM's start is among its moves
    return np.vstack((begun, stops[-1], said, *heard, stays)).T


def standard_orders(weights: Weights) -> Ints:
    """For each step, the states sorted by how late in the alphabet their symbols come."""
    _, moves, emits, _ = weights
    said = moves.sum(axis=3) if moves.shape[1] > 1 else emits[None]
    return np.argsort((1 + np.arange(len(emits))) @ said, axis=1, kind="stable")


def stationary_order(ours: Weights, theirs: Weights, error: Callable[[Ints], float]) -> Ints:
    """Pair the states by their signatures, then swap pairs while that lessens the `error`."""
    order = assign(signatures(ours), signatures(theirs))
    least, improved = error(order), True
    while improved and least:
        improved = False
        for s, t in combinations(range(len(order)), 2):
            if (tried := error(swapped(order, s, t))) < least:
                order, least, improved = swapped(order, s, t), tried, True
    return order


def orders_by_position(ours: Weights, theirs: Weights) -> Ints:
    """An order for each of the n + 1 positions, whose labels owe nothing to each other."""

    def described(weights: Weights, i: int, previous: Ints | slice) -> Floats:
        way_in = np.vstack(list(weights.moves[i - 1][:, previous])) if i else weights.start
        way_out = weights.moves[i : i + 1].sum(axis=(0, 3))
        return np.vstack((way_in, way_out, weights.last_stops(i))).T

    orders: list[Ints] = [np.arange(0)]
    for i in range(len(ours.moves) + 1):
        orders.append(assign(described(ours, i, orders[-1]), described(theirs, i, slice(None))))
    return np.array(orders[1:])
