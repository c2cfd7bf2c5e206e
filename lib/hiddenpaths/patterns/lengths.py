"""Words of a given length from a component, drawn exactly and with none thrown away."""

from collections import defaultdict
from itertools import islice

import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Seed, generator
from hiddenpaths.errors import InputError, whole_number
from hiddenpaths.patterns.component import Component
from hiddenpaths.patterns.derivation import Derivation
from hiddenpaths.patterns.notation import Items
from hiddenpaths.patterns.pattern import Substitution
from hiddenpaths.patterns.sampling import random_rules
from hiddenpaths.patterns.system import System
from hiddenpaths.words import Word

BLANK = "·"


def sample_of_length(model: Component, length: int, n: int, seed: Seed = 0) -> list[Word]:
    """n independent words, each drawn with the probability Pr(w) / Pr(a word has this length).

    With every character blanked out, all the words of one length are the same word. We draw paths
    from its forest, and then give each step back one of the rules that it could have been.

    >>> import hiddenpaths as hp
    >>> set(sample_of_length(hp.examples.duplication(), 4, 50)) == {"0000", "1111", "2222"}
    True
    """
    size = whole_number("length", length, 1) * whole_number("n", n)
    limits.SAMPLED_SYMBOLS.check(size, f"A sample of {n:,} words of length {length:,}")
    system, mu, rng = model.system, model.weights, generator(seed)
    alike: dict[Items, list[int]] = defaultdict(list)
    for rule in np.flatnonzero(mu).tolist():
        alike[_blanked(system.bodies[rule])].append(rule)
    rules = [Substitution({0: body}) for body in alike]
    forest = System(_blanked(system.start.items), rules, system.fresh).forest(BLANK * length)
    if not len(forest.edges):
        raise InputError(f"This model makes no word of length {length:,}.")

    totals = np.array([mu[group].sum() for group in alike.values()])
    unblanked = [map(group.__getitem__, random_rules(mu[group], rng)) for group in alike.values()]
    paths = islice(forest.random_paths(totals, rng), n)
    return [Derivation(system, (next(unblanked[step]) for step in path)).word() for path in paths]


def _blanked(items: Items) -> Items:
    return tuple(BLANK if isinstance(item, str) else item for item in items)
