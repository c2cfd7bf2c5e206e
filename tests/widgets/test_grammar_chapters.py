"""What chapters 07 to 09 say that their widgets show."""

import itertools

import numpy as np
import pytest

from hiddenpaths.studies import climbing, letters, sweeps
from hiddenpaths.widgets.trellises import forward_and_back

MACHINE = sweeps.machine()


def test_the_sweeps_show_the_sums_that_the_chapter_works_by_hand():
    panel = forward_and_back(word="ox")
    assert "φ₁(Worn) = (0.800 × 0.1 + 0.200 × 0.2) / 0.700 = 0.171" in panel.note.text
    panel.controls["step"].value = 4
    assert "g₁(Fine) = 0.350 × 0.083 / 0.100 + 0.650 × 0.083 / 0.186 = 0.580" in panel.note.text
    assert "b 0.360" in panel.picture.svg


def test_the_sweeps_follow_the_word_and_refuse_a_bad_one():
    panel = forward_and_back(step=9)
    panel.controls["word"].value = "x"
    assert panel.picture.alt == "The trellis of x, smoothed back to column 0."
    panel.controls["word"].value = "xz"
    assert "'z'" in panel.messages["word"].text
    assert panel.picture.alt.startswith("The trellis of x,")


def test_hindsight_sees_only_the_beginning_of_the_word():
    [truth] = MACHINE.generate(1, length=12).paths
    early, late = (sweeps.hindsight(MACHINE, truth, seen) for seen in (4, 12))
    paths = np.array(list(itertools.product([0, 1], repeat=5)))
    codes = ["ox".index(symbol) for symbol in truth.word[:4]]
    weights = MACHINE.start[paths[:, 0]] * MACHINE.rules[paths[:, :-1], codes, paths[:, 1:]].prod(1)
    assert early.smoothed == pytest.approx(weights @ paths / weights.sum())
    assert early.filtered == pytest.approx(late.filtered[:5])


def test_the_coins_likelihood_is_a_mixture_and_its_terms_add_up():
    problem, q = climbing.CoinProblem(["hhh", "tht"]), climbing.BIASES
    by_hand = np.log((1 / 8 + q**3) / 2) + np.log((1 / 8 + q * (1 - q) ** 2) / 2)
    assert problem.log_likelihoods == pytest.approx(by_hand)
    first, second = problem.terms(q[10])
    assert first + second == pytest.approx(by_hand)
    assert second.argmin() == 10
    assert problem.bound(q[10]) == pytest.approx(first + second[10])


def test_the_first_guess_decides_which_summit_em_reaches():
    problem = climbing.CoinProblem()
    low, high = problem.climb(0.25, 13), problem.climb(0.55, 13)
    assert low.guesses[-1] < 0.1 < 0.9 < high.guesses[-1]
    assert low.log_likelihoods[-1] < high.log_likelihoods[-1] - 3
    step = problem.climb(0.55, 1)
    assert step.log_likelihoods[0] < step.bound.max() <= step.top < step.log_likelihoods[1]


def test_the_drummer_needs_five_states_and_spare_ones_help():
    words = climbing.drummer().sample(40, length=20)
    truth = climbing.drummer().log_likelihood(words)
    four, five, seven = (
        sum(fit.log_likelihoods[-1] > truth for fit in climbing.random_climbs(words, states))
        for states in (4, 5, 7)
    )
    assert four == 0 < five < seven


def test_the_likeliest_fit_puts_the_vowels_together_and_some_fits_do_not():
    fits = sorted(letters.letter_fits(), key=lambda fit: fit.log_likelihoods[-1])
    assert letters.company_of("a", fits[-1].model) == "aehiou "
    assert not set("aeiou") <= set(letters.company_of("a", fits[0].model))
