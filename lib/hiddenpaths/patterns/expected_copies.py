"""What a word's paths copy on average, read off its forest. `patterns.copies` defines a copy."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import cast

import numpy as np

from hiddenpaths.arrays import Floats
from hiddenpaths.errors import ImpossibleWordError
from hiddenpaths.forests import LEAF, NO_RULE, ROOT, Forest
from hiddenpaths.forests.grove import edge_uses
from hiddenpaths.patterns.component import Component
from hiddenpaths.patterns.notation import Items
from hiddenpaths.patterns.pieces import DUPLICATE, EXTEND, Labels
from hiddenpaths.patterns.rewriting import rewrite_leftmost, substitute, variables
from hiddenpaths.patterns.search import Budget
from hiddenpaths.patterns.system import System
from hiddenpaths.words import Word, WordLike, as_word


def expected_copies(model: Component, word: WordLike) -> dict[Word, float]:
    """Σ Pr(p) / Pr(w) × (copies of u on p) over the word's paths p, for each substring u.

    >>> import hiddenpaths as hp
    >>> round(expected_copies(hp.examples.extension(), "011")["1"], 3)
    0.909
    """
    plain, system = as_word(word), model.system
    forest, weights = model.weighted_forest(plain)
    uses = edge_uses(forest, weights)
    if not uses.any():
        raise ImpossibleWordError.about(plain)
    read = _from_pieces if isinstance(forest.name, Labels) else _from_search
    totals: dict[Items, float] = defaultdict(float)
    for items, count in read(system, forest, uses):
        totals[items] += count
    return {system.word(items): count for items, count in totals.items() if count > 0}


def _further_mentions(items: Items) -> Counter[int]:
    return Counter(item for item in items if isinstance(item, int)) - Counter(variables(items))


def _from_pieces(system: System, forest: Forest, uses: Floats) -> Iterator[tuple[Items, float]]:
    """In a packed forest a node P(u) or Q(u|y) knows its substrings, so we need only look."""
    labels, rules = cast(Labels, forest.name), forest.edges[:, 1]
    duplicate, extend = (
        np.isin(rules, [rule for rule, body in enumerate(system.bodies) if body == wanted])
        for wanted in (DUPLICATE, EXTEND)
    )

    def u_and_y(node: int) -> tuple[Items, Items | None]:
        return labels.substrings(forest.given_numbers[node])

    for edge in np.flatnonzero(duplicate):  # P(uu) → P(u) and Q(uu|y) → Q(u|y) copy u
        yield u_and_y(forest.edges[edge, 3])[0], float(uses[edge])
    for edge in np.flatnonzero(extend & (forest.edges[:, 2] == LEAF)):  # Q(vy|y) → Q(v|y) copies y
        yield cast(Items, u_and_y(forest.edges[edge, 0])[1]), float(uses[edge])

    # The edges without a rule give the start's variables their values, one after another.
    further, next_variable = _further_mentions(system.start.items), {ROOT: 0}
    for edge in np.flatnonzero(rules == NO_RULE)[::-1] if further else ():
        head, _, *children = forest.edges[edge].tolist()
        variable = next_variable[head]
        for child in (child for child in children if child != LEAF):
            u, y = u_and_y(child)
            if y is None:
                next_variable[child] = variable
            else:
                yield u, float(further[variable] * uses[edge])
                variable += 1


def _from_search(system: System, forest: Forest, uses: Floats) -> Iterator[tuple[Items, float]]:
    """In a merged search a step copies a variable before anyone knows what it will become.

    So each copy travels on down the forest as a pattern, shared among the edges by their uses and
    rewritten by their rules, until it arrives at the leaf as a word.
    """
    budget = Budget("Following the copies through this word's paths")
    visits = np.bincount(forest.edges[:, 0], uses).tolist()
    width = {ROOT: 0}  # how many variables each node's pattern has
    carried: dict[int, dict[Items, float]] = defaultdict(lambda: defaultdict(float))
    for edge in np.flatnonzero(uses)[::-1]:
        (head, rule, _, child), used = forest.edges[edge].tolist(), float(uses[edge])
        after, images = system.start.items, {}
        if rule != NO_RULE:
            body = system.bodies[rule]
            after = rewrite_leftmost(tuple(range(width[head])), body, system.fresh)
            images = dict(enumerate([after[: len(body)], *zip(after[len(body) :])]))
        width[child] = len(variables(after))
        for items, count in carried[head].items():
            budget.spend()
            carried[child][substitute(items, images)] += count * used / visits[head]
        for variable, mentions in _further_mentions(after).items():
            carried[child][(variable,)] += mentions * used
    yield from carried[LEAF].items()
