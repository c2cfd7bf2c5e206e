"""Patterns and substitutions (section 2 of the paper)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from hiddenpaths import display
from hiddenpaths.errors import InputError, brief
from hiddenpaths.patterns import notation, rewriting
from hiddenpaths.patterns.notation import Item, Items

PatternLike: TypeAlias = "Pattern | str | Iterable[Item]"


@dataclass(frozen=True, init=False, repr=False)
class Pattern:
    """A non-empty sequence of characters and variables, π.

    Give it as text, or as items: a str for each character or token, and the int i for xᵢ.

    >>> import hiddenpaths as hp
    >>> hp.Pattern("0x11x3").standard()
    Pattern('0x₀1x₁')
    >>> print(hp.Pattern("x0x1").apply(hp.Substitution("x0/x1", "x1/0")))
    x₁0
    """

    items: Items

    def __init__(self, pattern: PatternLike) -> None:
        if isinstance(pattern, Pattern):
            items = pattern.items
        elif isinstance(pattern, str):
            items = notation.parse_pattern(pattern)
        else:
            items = tuple(pattern) if isinstance(pattern, Iterable) else ()
            if not items or not all(map(_is_item, items)):
                raise InputError(f'A pattern is text such as "0x0x1", not {brief(pattern)}.')
        object.__setattr__(self, "items", items)

    @property
    def variables(self) -> tuple[int, ...]:
        """The indices of its variables, in order of first appearance. A word has none."""
        return rewriting.variables(self.items)

    def standard(self) -> "Pattern":
        """π↓: the variables renamed x₀, x₁, … in order of first appearance."""
        return Pattern(rewriting.standard(self.items))

    def apply(self, substitution: "Substitution | str") -> "Pattern":
        """πθ: every occurrence of every variable of θ replaced, all at once."""
        bodies = {variable: body.items for variable, body in Substitution(substitution).pairs}
        return Pattern(rewriting.substitute(self.items, bodies))

    def __len__(self) -> int:
        return len(self.items)

    def __str__(self) -> str:
        return notation.print_pattern(self.items)

    def __repr__(self) -> str:
        return f"Pattern({str(self)!r})"

    def _repr_html_(self) -> str:
        return _formula(self)


@dataclass(frozen=True, init=False, repr=False)
class Substitution:
    """θ = {v₁/π₁, …, vₙ/πₙ}: a pattern to put in place of each of some variables.

    >>> import hiddenpaths as hp
    >>> hp.Substitution("x_0 -> x0 x1")
    Substitution('x₀/x₀x₁')
    """

    pairs: tuple[tuple[int, Pattern], ...]

    def __init__(self, *parts: "str | Substitution | Mapping[int, PatternLike]") -> None:
        bodies: dict[int, Pattern] = {}
        for part in parts:
            for variable, body in _pairs(part):
                if variable in bodies:
                    raise InputError(f"A substitution gives {Pattern([variable])} two bodies.")
                bodies[variable] = Pattern(body)
        if not bodies:
            raise InputError('A substitution needs at least one pair, such as "x0/x0x1".')
        object.__setattr__(self, "pairs", tuple(sorted(bodies.items())))

    @property
    def domain(self) -> tuple[int, ...]:
        """dom(θ): the indices of the variables that it replaces."""
        return tuple(variable for variable, _ in self.pairs)

    @property
    def is_simple(self) -> bool:
        """Whether it is v/vu or v/c, for variables v and u and a character c."""
        match [(variable, *body.items) for variable, body in self.pairs]:
            case [(_, str())]:
                return True
            case [(variable, first, int())]:
                return first == variable
        return False

    def is_leftmost(self, pattern: PatternLike) -> bool:
        """Whether it replaces the left-most variable of `pattern`, and no other."""
        return self.domain == Pattern(pattern).variables[:1]

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:  # a picture asks for it at every arrow
        pairs = ", ".join(f"{Pattern([variable])}/{body}" for variable, body in self.pairs)
        return pairs if len(self.pairs) == 1 else "{" + pairs + "}"

    def __repr__(self) -> str:
        return f"Substitution({str(self)!r})"

    def _repr_html_(self) -> str:
        return _formula(self)


def _is_item(item: object) -> bool:
    if type(item) is int:
        return 0 <= item <= notation.LAST_VARIABLE
    return isinstance(item, str) and item != ""


def _pairs(part: object) -> Iterable[tuple[int, PatternLike]]:
    if isinstance(part, Substitution):
        return part.pairs
    if isinstance(part, str):
        return notation.parse_substitution(part)
    if isinstance(part, Mapping) and all(type(key) is int and _is_item(key) for key in part):
        return part.items()
    raise InputError(f'A substitution is text such as "x0/x0x1", not {brief(part)}.')


def _formula(value: object) -> str:
    return f'<span style="font-size: 130%">{display.text(value)}</span>'
