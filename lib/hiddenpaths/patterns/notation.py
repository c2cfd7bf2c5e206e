"""Patterns and substitutions as text. Whatever is printed here parses back.

Inside the library a pattern is a tuple of items: a str is a character, and the int i is xᵢ.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from hiddenpaths.display import TO_SUBSCRIPT
from hiddenpaths.errors import InputError

Item: TypeAlias = str | int
Items: TypeAlias = tuple[Item, ...]

LAST_VARIABLE = 999_999
FROM_SUBSCRIPT = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "x_{}")

PIECE = re.compile(
    r"""
      (?P<variable> x_?[0-9] | x_\{[0-9]{1,6}\} | x[₀-₉]{1,6} )   # so x11 is x₁ and then 1
    | (?P<arrow>    / | -> | → )
    | (?P<space>    \s )
    | (?P<token>    ⟨ (?: \\. | [^\\⟩] )+ ⟩ )
    | (?P<escaped>  \\ [\\/x⟨→₀-₉\s-] )
    | (?P<stray>    x_ | x\s+[0-9] | ⟨ | [₀-₉] )
    | (?P<plain>    . )
    """,
    re.VERBOSE | re.DOTALL,
)


class Piece(NamedTuple):
    """An item, or None for an arrow, and where it stands in the text."""

    item: Item | None
    position: int


def parse_pattern(text: str) -> Items:
    """The items of a pattern such as `0x0 1x_1`."""
    return _items(text, list(_pieces(text)), len(text))


def parse_substitution(text: str) -> list[tuple[int, Items]]:
    """The (variable, body) pairs of `x0/x0x1`, `x0 -> 0` or `{x0/x1, x1/0}`."""
    pieces = list(_pieces(text))
    if len(pieces) > 1 and (pieces[0].item, pieces[-1].item) == ("{", "}"):
        pieces = pieces[1:-1]
    if len(pieces) == 2 and text.endswith("/ "):
        pieces.append(Piece(" ", len(text) - 1))
    pairs: list[tuple[int, Items]] = []
    while pieces or not pairs:
        head, arrow, *pieces = pieces + [Piece("", len(text))] * (2 - len(pieces))
        if not isinstance(head.item, int):
            raise _error(text, head.position, "Expected a variable, as in x0/x0x1")
        if arrow.item is not None:
            raise _error(text, arrow.position, "Expected / or -> after the variable")
        # The body runs up to the comma of the next ", xᵢ/".
        ahead = enumerate(zip(pieces, pieces[2:], strict=False))
        end = next((i for i, (a, b) in ahead if a.item == "," and b.item is None), len(pieces))
        pairs.append((head.item, _items(text, pieces[:end], arrow.position + 1)))
        pieces = pieces[end + 1 :]
    return pairs


def print_pattern(items: Items) -> str:
    """A pattern with real subscripts, and a backslash only where one is needed."""
    printed = [""]
    for item in reversed(items):
        if isinstance(item, int):
            printed.append("x" + str(item).translate(TO_SUBSCRIPT))
        elif len(item) > 1:
            printed.append("⟨" + re.sub(r"([\\⟩])", r"\\\1", item) + "⟩")
        else:
            reading = next(PIECE.finditer(item + printed[-1]))
            printed.append(item if reading.lastgroup == "plain" else "\\" + item)
    return "".join(reversed(printed))


def _pieces(text: str) -> Iterator[Piece]:
    for match in PIECE.finditer(text):
        kind, piece, position = match.lastgroup, match.group(), match.start()
        if kind == "stray":
            raise _error(text, position, "Expected a variable such as x_0, or a token such as ⟨AH⟩")
        if kind == "variable":
            yield Piece(int(piece.translate(FROM_SUBSCRIPT)), position)
        elif kind == "token":
            yield Piece(re.sub(r"(?s)\\(.)", r"\1", piece[1:-1]), position)
        elif kind != "space":
            yield Piece(None if kind == "arrow" else piece[-1], position)


def _items(text: str, pieces: list[Piece], position: int) -> Items:
    if not pieces:
        raise _error(text, position, "Expected a character or a variable: no pattern is empty")
    for piece in pieces:
        if piece.item is None:
            raise _error(text, piece.position, "Unexpected arrow (for the character, put \\ first)")
    return tuple(piece.item for piece in pieces if piece.item is not None)


def _error(text: str, position: int, problem: str) -> InputError:
    first = max(0, position - 30)
    excerpt = re.sub(r"\s", " ", text[first : position + 30])
    return InputError(
        f"{problem}, at column {position + 1}:\n{excerpt}\n{' ' * (position - first)}^"
    )
