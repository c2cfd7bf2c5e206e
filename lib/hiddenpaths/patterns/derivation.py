"""Running rules forwards, from the start pattern to a word."""

from collections.abc import Iterable

from hiddenpaths.patterns.notation import Item
from hiddenpaths.patterns.rewriting import variables
from hiddenpaths.patterns.system import System
from hiddenpaths.words import Word


class Derivation:
    """A pattern under refinement. It is never written out, so a step takes constant time.

    Rewriting x₀ puts the variables of the rule's body first, and leaves the order of the others
    alone. So a stack of variables, and how often each occurs, is all that we must follow.
    """

    def __init__(self, system: System, steps: Iterable[int] = ()) -> None:
        self.system, start = system, system.start.items
        self.steps: list[int] = []
        self.length = len(start)
        # Variables are numbered as they are born, and keep their number.
        self._occurrences = [start.count(variable) for variable in variables(start)]
        self.stack = list(reversed(range(len(self._occurrences))))
        self.bodies: dict[int, list[Item]] = {}  # what each rewritten variable became
        for rule in steps:
            self.apply(rule)

    def apply(self, rule: int) -> None:
        """Rewrite the left-most variable, which is on top of the stack."""
        stack, occurrences, body = self.stack, self._occurrences, self.system.bodies[rule]
        leftmost = stack.pop()
        copies = occurrences[leftmost]
        self.steps.append(rule)
        self.length += copies * (len(body) - 1)
        named: dict[int, int] = {}
        shared = 0 if self.system.fresh else len(stack)
        for index in body:
            if isinstance(index, int):
                if index not in named:
                    named[index] = stack[-index] if 0 < index <= shared else self._new_variable()
                occurrences[named[index]] += copies
        self.bodies[leftmost] = [named[i] if isinstance(i, int) else i for i in body]
        for index in sorted(named):
            if 0 < index <= shared:
                del stack[shared - index]  # moved up, with the rest of the body
        stack.extend(reversed(named.values()))

    def _new_variable(self) -> int:
        self._occurrences.append(0)
        return len(self._occurrences) - 1

    def word(self) -> Word:
        """The word, once the stack is empty."""
        symbols: list[Item] = []
        pending: list[Item] = list(reversed(self.system.start.items))
        while pending:
            item = pending.pop()
            if isinstance(item, int):
                pending += reversed(self.bodies[item])
            else:
                symbols.append(item)
        return self.system.word(tuple(symbols))
