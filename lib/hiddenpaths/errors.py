"""The errors that bad input raises. Each is a ValueError whose message says what to do."""

import math
import reprlib
from collections.abc import Collection, Iterable
from numbers import Integral, Real

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60
_short.maxtuple = _short.maxlist = 12


class InputError(ValueError):
    """Something that the caller gave us cannot be used."""


class LimitError(InputError):
    """The job is larger than one of the limits in `hiddenpaths.limits`."""


class ImpossibleWordError(InputError):
    """The job needs a path to a word, and the model has none."""

    @classmethod
    def about(cls, word: object) -> "ImpossibleWordError":
        """The error that names `word`."""
        return cls(
            f"This model gives the word {brief(word)} probability 0, so no path explains it. "
            "Leave the word out, or use rules that can make it."
        )


def brief(value: object) -> str:
    """The repr of `value`, with its middle cut out if it is long."""
    return _short.repr(value)


def whole_number(name: str, value: object, least: int = 0) -> int:
    """Return `value` as an int, or refuse it."""
    if isinstance(value, bool) or not isinstance(value, (int, Integral)) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {brief(value)}.")
    return int(value)


def non_negative(name: str, value: object) -> float:
    """Return `value` as a finite float, or refuse it."""
    if not isinstance(value, (float, int, Real)) or not 0 <= float(value) < math.inf:
        raise InputError(f"{name} must be a finite number, 0 or more, not {brief(value)}.")
    return float(value)


def names_among(name: str, value: object, known: Collection[str]) -> list[str]:
    """Return `value`, which is one name or several, as a list, or refuse any that is not known."""
    given = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(each, str) and each in known for each in given):
        raise InputError(f"{name} takes any of {list(known)}, not {brief(value)}.")
    return list(map(str, given))
