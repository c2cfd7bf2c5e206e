"""EM's loop gives the same fit whether it is compiled or not, and however it is cut up."""

import _thread
import threading
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import hiddenpaths as hp
from hiddenpaths.estimators import progress, trail
from hiddenpaths.estimators.counting import relative_frequencies
from hiddenpaths.grammars import small
from hiddenpaths.model import joined, split

WORDS = ["abba", "b", "aab", "b", "baba"]


def by_hand(model, words, iterations, prior=0.0):
    """Each estimate and its log-likelihood, with NumPy for the M-step."""
    for _ in range(iterations + 1):
        yield model.parameters, model.log_likelihood(words)
        counts = split(model.expectation(hp.Corpus(words))[0] + prior, model.shapes)
        tables = []
        for name, old in model.tables.items():
            totals = counts[name].sum(axis=-1, keepdims=True)
            tables.append(np.divide(counts[name], totals, old.copy(), where=totals > 0))
        model = model.with_parameters(joined(tables))


def assert_follows_by_hand(model, words, iterations, prior=0.0):
    fit = hp.em(model, words, iterations, tolerance=0, prior=prior)
    estimates, log_likelihoods = zip(*by_hand(model, words, iterations, prior), strict=True)
    assert_allclose(fit.estimates, estimates, 1e-7, 1e-12)
    assert_allclose(fit.log_likelihoods, log_likelihoods, 1e-9)


@pytest.mark.parametrize("iterations", [0, 1, 5, 6, 7, 8, 60])
def test_every_row_is_right_across_stretches_and_longer_trails(make, iterations, monkeypatch):
    monkeypatch.setattr(trail, "ENTRIES_TO_SPARE", 0)
    monkeypatch.setattr(small, "WORK_IN_A_CHUNK", 10_000)
    grammar = make(np.random.default_rng(iterations))
    assert 1 < grammar.small_job(hp.Corpus(WORDS)).in_a_millisecond < 9
    assert_follows_by_hand(grammar, WORDS, iterations, prior=0.1)


@pytest.mark.parametrize("options", [{}, {"tolerance": 0}, {"prior": 0.5, "frozen": ["start"]}])
def test_compiled_or_not_the_fit_is_the_same(make, options, monkeypatch):
    grammar = make(np.random.default_rng(0), states=3)
    assert grammar.small_job(hp.Corpus(WORDS))
    compiled = hp.em(grammar, WORDS, **options)
    monkeypatch.setattr(hp.Grammar, "small_job", lambda grammar, corpus: None)
    monkeypatch.setattr(trail, "ENTRIES_TO_SPARE", 0)
    plain = hp.em(grammar, WORDS, **options)
    assert compiled.ending == plain.ending
    for name in "estimates", "log_likelihoods", "objectives":
        assert_allclose(getattr(compiled, name), getattr(plain, name), 1e-10, 1e-100)


def test_a_word_that_needs_care_is_still_counted():
    model = hp.Grammar.from_hmm([0.5, 0.5], np.eye(2), [[1, 0], [0.5, 0.5]], "ab")
    words = ["a" * 1100 + "b", "aa"]
    assert model.small_job(hp.Corpus(words))
    assert_follows_by_hand(model, words, 5)


@pytest.mark.parametrize("iterations", [0, 1, 60])
def test_an_impossible_word_is_named(iterations):
    with pytest.raises(hp.ImpossibleWordError, match="'ab'"):
        hp.em(hp.Grammar([1], [[[1], [0]]], "ab"), ["aa", "ab"], iterations)


def test_progress_hears_of_every_iteration():
    heard = []
    hp.em(hp.HMM.random(2, "ab"), WORDS, 60, 0, progress=lambda *steps: heard.append(steps))
    assert heard == [(done, 60) for done in range(1, 61)]


def test_the_stop_button_ends_a_compiled_fit_with_what_it_had():
    grammar, words = hp.HMM.random(2, "ab"), ["abb" * 300]
    hp.em(grammar, words, 1)
    threading.Timer(0.5, _thread.interrupt_main).start()
    fit = hp.em(grammar, words, 10**9, tolerance=0, progress=False)
    assert "interrupted" in fit.summary()
    assert_array_equal(fit.estimates, hp.em(grammar, words, fit.iterations, 0).estimates)


def test_the_bar_counts_iterations(monkeypatch):
    totals = []
    monkeypatch.setattr(progress, "SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setattr("tqdm.auto.tqdm", lambda items, total, **_: totals.append(total) or items)
    fit = hp.em(hp.HMM.random(2, "ab"), ["abb" * 300], 1000, tolerance=0)
    assert totals == [fit.iterations] == [1000]


def test_a_tiny_rule_survives_beside_a_frozen_one():
    hmm = hp.HMM([0.5, 0.5], [[0.3, 0.7], [0.6, 0.4]], [[1, 1e-170]] * 2, "ab")
    fit = hp.em(hmm, ["aa"], 1, prior={"emission": 1e-170}, frozen={"emission": [[1, 0]] * 2})
    assert_array_equal(fit.model.emission, hmm.emission)


def test_a_history_holds_rows_that_need_no_second_compiling():
    for model in hp.learn_grammar(WORDS, 2).history:
        assert model.parameters.flags.c_contiguous and not model.parameters.flags.writeable


def test_memory_follows_the_iterations_that_were_run():
    grammar = hp.HMM.random(2, "ab")
    hp.em(grammar, WORDS, 1)
    tracemalloc.start()
    fit = hp.em(grammar, WORDS, 10**9, tolerance=1e-3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.converged and peak < 1_000_000
    assert not np.shares_memory(fit.model.parameters, fit.estimates)
    assert fit.history[-1] is fit.model and not fit.estimates.flags.writeable


@pytest.mark.parametrize("unit", [1.0, 5e-324, 2.0**990])
def test_relative_frequencies_are_rounded_only_once(unit):
    counts = np.random.default_rng(0).integers(1, 1000, (5, 77)) * unit
    assert_array_equal(relative_frequencies(counts, counts), counts / counts.sum(1, keepdims=True))
