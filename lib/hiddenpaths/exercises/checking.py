"""Try a student's function on fresh cases, and show the smallest that it gets wrong."""

import contextlib
import copy
import html
import io
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

import numpy as np

from hiddenpaths.errors import InputError, brief

Case = tuple[Any, ...]
Function = Callable[..., Any]

WIDTH = 80
_LONG_FLOAT = re.compile(r"\d+\.\d{12,}(e-?\d+)?")  # 0.20999999999999996 is shown as 0.21


def same(answer: Any, expected: Any) -> bool:
    """Equal but for rounding, at any depth. Lists, tuples and arrays count as one kind.

    >>> same([0.1 + 0.2, {"a": 1}], (0.3, {"a": 1.0}))
    True
    """
    answer, expected = _plain(answer), _plain(expected)
    if isinstance(expected, Mapping):
        return (
            isinstance(answer, Mapping)
            and answer.keys() == expected.keys()
            and all(same(answer[key], expected[key]) for key in expected)
        )
    if isinstance(expected, list | tuple):
        return (
            isinstance(answer, list | tuple)
            and len(answer) == len(expected)
            and all(map(same, answer, expected))
        )
    if isinstance(answer, Real) and isinstance(expected, Real):
        both_exact = not isinstance(answer, float) and not isinstance(expected, float)
        if not both_exact:
            return math.isclose(answer, expected, rel_tol=1e-7, abs_tol=1e-14)
    return bool(answer == expected)


@dataclass(frozen=True)
class Exercise:
    """What a student's function should do.

    `cases(rng)` yields tuples of arguments, and `expected(*case)` asks the library for the answer.
    `slips` maps the hint for each classic mistake to a function that makes that mistake.
    """

    cases: Callable[[np.random.Generator], Iterable[Case]]
    expected: Function
    slips: Mapping[str, Function] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = same


@dataclass(frozen=True)
class Verdict:
    """How an attempt went. It shows itself in a notebook."""

    status: Literal["passed", "failed", "not attempted"]
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        colour = {"passed": "#009e73", "failed": "#d55e00", "not attempted": "#888888"}[self.status]
        style = f"border-left: 5px solid {colour}; padding: 0.4em 0.8em; white-space: pre-wrap"
        return f'<pre style="{style}">{html.escape(self.text)}</pre>'


class Checker:
    """A chapter's exercises, each under the name of the function that the student writes.

    >>> check = Checker(double=Exercise(lambda rng: [("01",), ("0",)], lambda word: word * 2))
    >>> def double(word):
    ...     return word + "0"
    >>> check(double)
    ✗ double is not right yet. The smallest case that fails:
        double('01')
        gave      '010'
        expected  '0101'
    """

    def __init__(self, **exercises: Exercise) -> None:
        self.exercises = exercises

    def __call__(
        self, function: Function, seed: int | np.random.Generator | None = None
    ) -> Verdict:
        """Judge `function`, on new cases each time unless there is a seed."""
        name = getattr(function, "__name__", brief(function))
        if name not in self.exercises:
            raise InputError(
                f"check takes one of this chapter's functions ({', '.join(self.exercises)}), "
                f"not {name}. Keep the name as it was given, and put no brackets after it."
            )
        exercise = self.exercises[name]
        cases = exercise.cases(np.random.default_rng(seed))
        cases = sorted(cases, key=lambda case: len(repr(case)))
        attempts = [_Attempt(function, case) for case in cases]
        if all(attempt.is_blank for attempt in attempts):
            return Verdict("not attempted", f"○ {name}: not attempted yet (it returns nothing).")
        wrong = [each for each in attempts if not each.agrees(exercise.expected, exercise)]
        if not wrong:
            return Verdict("passed", f"✓ {name} is right on every case tried.")
        lines = [f"✗ {name} is not right yet. The smallest case that fails:"]
        lines += wrong[0].report(name, exercise.expected(*wrong[0].case))
        lines += [
            f"Hint: {hint}"
            for hint, slip in exercise.slips.items()
            if all(each.agrees(slip, exercise) for each in wrong)
        ]
        return Verdict("failed", "\n".join(lines))


class _Attempt:
    """One call of a function: what it returned or raised, and what it printed."""

    def __init__(self, function: Function, case: Case) -> None:
        self.case, self.printed = case, io.StringIO()
        self.answer: Any = None
        self.error: Exception | None = None
        try:
            with contextlib.redirect_stdout(self.printed), np.errstate(all="ignore"):
                answer = function(*copy.deepcopy(case))  # it may change its arguments
                self.answer = list(answer) if isinstance(answer, Iterator) else answer
        except Exception as error:
            self.error = error

    @property
    def is_blank(self) -> bool:
        if self.error:
            return isinstance(self.error, NotImplementedError)
        return self.answer is None or self.answer is ...

    def agrees(self, function: Function, exercise: Exercise) -> bool:
        """Whether `function` does the same on this case."""
        other = _Attempt(function, self.case)
        if self.error or other.error:
            return type(self.error) is type(other.error)
        try:
            return exercise.same(self.answer, other.answer)
        except (TypeError, ValueError, AttributeError):  # an answer of quite another kind
            return False

    def report(self, name: str, expected: Any) -> list[str]:
        arguments = list(map(_shown, self.case))
        rows = [f"{name}({', '.join(arguments)})"]
        if len(rows[0]) > WIDTH or "\n" in rows[0]:
            listed = textwrap.indent(",\n".join(arguments), "    ")
            rows = [f"{name}(\n{listed},\n)"]
        if self.printed.getvalue():
            rows.append(f"printed   {self.printed.getvalue()[:600].rstrip()}")
        if self.error:
            rows.append(f"raised    {type(self.error).__name__}: {self.error}")
        else:
            rows.append(_labelled("gave", self.answer))
        rows.append(_labelled("expected", expected))
        return [textwrap.indent(row, "    ") for row in rows]


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _labelled(label: str, value: Any) -> str:
    return f"{label:10}" + _shown(value).replace("\n", "\n" + 10 * " ")


def _shown(value: Any) -> str:
    with np.printoptions(legacy="1.25"):  # 0.5 rather than np.float64(0.5)
        text = _LONG_FLOAT.sub(lambda number: repr(float(f"{float(number[0]):.10g}")), repr(value))
    return text if len(text) <= 600 else f"{text[:600]}…"
