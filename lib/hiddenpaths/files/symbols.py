"""From the text of each word to its symbols, and signs that a text is no word at all."""

import re
from collections.abc import Sequence

from hiddenpaths.errors import InputError, brief
from hiddenpaths.files.page import SAMPLE, is_foreign
from hiddenpaths.files.tables import COUNT_NAMES, OTHER_NAMES

_SPOILT = re.compile(r"^(\d([.,]\d+)?E\+\d\d+|#N/A|#(NAME\?|VALUE!|REF!|DIV/0!))$", re.MULTILINE)


def unquoted(texts: list[str]) -> list[str]:
    """Take off the ="…" with which people keep a spreadsheet from eating leading zeros."""
    return [text[2:-1] if text[:2] == '="' and text[-1] == '"' else text for text in texts]


def refuse_spoilt(texts: list[str]) -> None:
    """Refuse words that a spreadsheet has taken for numbers or formulas."""
    if found := _SPOILT.search("\n".join(texts)):
        raise InputError(
            f"A spreadsheet has turned a word into {brief(found[0])}. Format the column as text "
            'and enter the words again, or pass format="lines" if this really is a word.'
        )


def refuse_heading(texts: list[str], line: int) -> None:
    """Refuse a first word that is written in another alphabet than the rest."""
    first, rest = texts[0], "".join(texts[1:])
    names_numbers = first and first.casefold() in COUNT_NAMES | OTHER_NAMES and rest.isdecimal()
    if names_numbers or is_foreign(first, rest):
        raise InputError(
            f"Line {line}, {brief(first)}, has letters that no other word has. Pass "
            f"skip={line} if it is a title or a header, or header=False if it is a word."
        )


def refuse_spaced_counts(texts: list[str]) -> None:
    """Refuse lines such as `0011 12`, which are two tokens, or else a word and a number."""
    rows = [text.split() for text in texts[1:SAMPLE] or texts]  # the first may be a header
    if not rows or any(len(row) != 2 for row in rows):
        return
    first, second = zip(*rows, strict=True)
    for words, numbers in (first, second), (second, first):
        if all(map(str.isdecimal, numbers)) and max(map(len, words)) > 1:
            raise InputError(
                f"Lines such as {brief(texts[-1])} could be a word beside a number, or two "
                'symbols. Pass format="table" for the first, or tokens=True for the second.'
            )


def has_tokens(texts: list[str]) -> bool:
    """Whether spaces separate the symbols. One stray space must not decide it for a whole file."""
    distinct = dict.fromkeys(texts)
    spaced = [text for text in distinct if len(text.split(maxsplit=1)) > 1]
    if not spaced or 2 * len(spaced) > len(distinct):
        return bool(spaced)
    tokens = {token for text in spaced for token in text.split()}
    lone = distinct.keys() - spaced
    if 2 * sum(len(text) <= 1 or text in tokens for text in lone) > len(lone):
        return True
    raise InputError(
        f"{brief(spaced[0])} has a space in it, but most words have none. Mend it or, if it is a "
        "title, pass skip. Otherwise pass tokens=True if spaces separate the symbols, or "
        "tokens=False if a space is a symbol."
    )


def split_tokens(texts: list[str]) -> Sequence[tuple[str, ...]]:
    """Each text cut at its spaces."""
    words = {text: tuple(text.split()) for text in dict.fromkeys(texts)}
    return [words[text] for text in texts]
