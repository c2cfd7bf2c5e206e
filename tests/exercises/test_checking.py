from fractions import Fraction

import numpy as np
import pytest

from hiddenpaths.errors import InputError
from hiddenpaths.exercises import Checker, Exercise, same


def lists(rng):
    for length in (5, 3, 2, 1):
        yield (rng.integers(1, 9, length).tolist(),)


check = Checker(
    shares=Exercise(
        lists,
        expected=lambda counts: np.divide(counts, sum(counts)),
        slips={"Divide by the total.": lambda counts: counts},
    )
)


def verdict(function):
    function.__name__ = "shares"
    return check(function)


def test_a_right_answer_passes_with_the_same_words_every_time():
    exact = verdict(lambda counts: [Fraction(count, sum(counts)) for count in counts])
    lazy = verdict(lambda counts: (count / sum(counts) for count in counts))
    assert exact.status == "passed"
    assert exact == lazy


def test_a_stub_is_not_attempted():
    def unwritten(counts):
        raise NotImplementedError

    for stub in (lambda counts: None, lambda counts: ..., unwritten):
        assert verdict(stub).status == "not attempted"


def test_the_smallest_failing_case_is_shown():
    text = verdict(lambda counts: [1.0] if len(counts) == 1 else "wrong").text
    assert text.splitlines()[1].count(",") == 1
    assert "expected" in text and "Hint" not in text


def test_a_classic_slip_gets_its_hint():
    assert verdict(lambda counts: list(counts)).text.endswith("Hint: Divide by the total.")


def test_an_error_and_what_was_printed_are_reported_as_text(capsys):
    shown = verdict(lambda counts: print("<b>") or 1 / 0)._repr_html_()
    assert "ZeroDivisionError" in shown and "&lt;b&gt;" in shown
    assert capsys.readouterr().out == ""


def test_changing_the_arguments_does_not_change_what_is_expected():
    assert verdict(lambda counts: counts.clear() or []).status == "failed"


def test_a_renamed_function_is_told_the_names():
    with pytest.raises(InputError, match="shares"):
        check(len)


@pytest.mark.parametrize(
    "answer, expected",
    [(np.nan, 0.5), ([1], [1, 1]), ("01", ["0", "1"]), (10**30 + 1, 10**30), (0.5, [0.5])],
)
def test_these_differ(answer, expected):
    assert not same(answer, expected)


def test_a_failing_case_with_arrays_can_be_read():
    def scale(table, factor):
        return table

    cases = [(np.array([[1.0, 2.0], [3.0, 4.0]]), 0.1 + 0.2)]
    verdict = Checker(scale=Exercise(lambda rng: cases, lambda table, _: 2 * table))(scale)
    assert verdict.text.splitlines()[1:8] == [
        "    scale(",
        "        array([[1., 2.],",
        "               [3., 4.]]),",
        "        0.3,",
        "    )",
        "    gave      array([[1., 2.],",
        "                     [3., 4.]])",
    ]
