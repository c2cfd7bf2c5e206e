"""The two components of the 2012 paper's experiments."""

from fractions import Fraction

from hiddenpaths.patterns import Component


def duplication(exact: bool = False) -> Component:
    """c₁: one character, doubled again and again. Each word has a single path."""
    return _component({"x0/x0x0": "3/10", "x0/0": "3/20", "x0/1": "2/5", "x0/2": "3/20"}, exact)


def extension(exact: bool = False, fresh: bool = False) -> Component:
    """c₂, of Example 2: it makes every binary word, most of them in many ways."""
    rules = {"x0/x0x0": "1/5", "x0/x0x1": "1/5", "x0/0": "2/5", "x0/1": "1/5"}
    return _component(rules, exact, fresh)


def _component(rules: dict[str, str], exact: bool, fresh: bool = False) -> Component:
    mu = {rule: Fraction(p) if exact else float(Fraction(p)) for rule, p in rules.items()}
    return Component("x0", mu, fresh)


# The menu of the race widget, which opens on the first.
COMPONENTS = {"Extension": extension(), "Duplication": duplication()}
