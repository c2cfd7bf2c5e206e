"""Where one path copies.

A variable is spelt out once. Each further mention of it, in the start or in a rule's body, is a
*copy* of the substring that it becomes. So x₀/x₀x₀ copies x₀, and under the shared reading x₀/x₀x₁
copies x₁ if the pattern has one. Each symbol of a word is either written or lies in just one copy.
"""

from typing import NamedTuple

from hiddenpaths.patterns.derivation import Derivation
from hiddenpaths.patterns.notation import Item
from hiddenpaths.patterns.path import RefinementPath


class Copy(NamedTuple):
    """`word[start:end]` is a copy of the substring that begins at `source`."""

    start: int
    end: int
    source: int


def copies_on(path: RefinementPath) -> list[Copy]:
    """The copies that one path makes, from left to right. They never overlap.

    >>> import hiddenpaths as hp
    >>> copies_on(hp.examples.extension().path(["x0/x0x0", "x0/x0x1", "x0/0", "x0/1"]))
    [Copy(start=2, end=4, source=0)]
    """
    bodies = Derivation(path.system, path.steps).bodies
    copies, position, starts, ends = [], 0, dict[int, int](), dict[int, int]()
    pending: list[Item] = list(reversed(path.system.start.items))
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            position += 1
        elif item in ends:
            copies.append(Copy(position, position + ends[item] - starts[item], starts[item]))
            position = copies[-1].end
        elif item in starts:
            ends[item] = position
        else:  # spell the variable out, and come back to it to note where it ends
            starts[item] = position
            pending += [item, *reversed(bodies[item])]
    return copies
