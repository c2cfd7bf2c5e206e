"""Restarts, scouts, the classifier and the choice of a number of states."""

import math

import joblib
import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import hiddenpaths as hp
from hiddenpaths import data
from hiddenpaths.estimators import scouting
from hiddenpaths.studies.classifier import Classifier, learn_classifier
from hiddenpaths.studies.selection import aic, bic, choose_states, free_parameters

TRUTH = hp.Grammar.from_hmm(
    [1, 0, 0],
    [[0.1, 0.8, 0], [0, 0.2, 0.7], [0.8, 0, 0.1]],
    [[0.9, 0.1, 0], [0, 0.9, 0.1], [0.1, 0, 0.9]],
    "abc",
    stop=[0.1] * 3,
)


@pytest.mark.parametrize("n", [200, 3000], ids=["plain", "scouted"])
def test_learns_as_well_as_the_truth(n):
    words = hp.Corpus(TRUTH.sample(n))
    fit = hp.learn_grammar(words, 3, restarts=4, stop=True, hmm=True)
    assert fit.converged and ("scouts" in fit.summary()) == (n == 3000)
    assert fit.log_likelihoods[-1] == approx(fit.model.log_likelihood(words))
    assert fit.log_likelihoods[-1] > TRUTH.log_likelihood(words)
    assert (np.diff(fit.objectives) > -1e-8).all()
    assert_allclose(fit.model.emission, TRUTH.emission, atol=0.05)  # and in the standard order
    assert fit.model.probability("cccbbbaaa") > 0 and fit.model.probability("") > 0


@pytest.mark.parametrize("n", [20, 2500], ids=["plain", "scouted"])
def test_a_seed_fixes_the_result_whatever_the_workers(n):
    words = TRUTH.sample(n)

    def learn(seed):
        return hp.learn_grammar(words, 2, restarts=2, iterations=5, seed=seed).model

    with joblib.parallel_config(backend="threading", n_jobs=2):
        shared = learn(1)
    assert learn(1) == shared != learn(2)


def test_labels_do_not_swap_between_seeds():
    fits = [hp.learn_grammar(["aaabbb"], 2, restarts=4, seed=seed) for seed in range(4)]
    assert len({fit.history[0] for fit in fits}) == 4
    for fit in fits:
        assert_allclose(fit.model.rules, fits[0].model.rules, atol=0.01)


def test_declared_symbols_and_steps():
    fit = hp.learn_grammar(["ab", ""], 2, 1, by_position=True, stop=True, symbols="abc", steps=3)
    assert fit.model.probability("ccc") > 0
    with pytest.raises(hp.InputError, match="no symbols"):
        hp.learn_grammar([""])
    with pytest.raises(hp.InputError, match="not in the model's alphabet"):
        hp.learn_grammar(["ab"], symbols="a")


def test_one_long_text_is_fitted_as_well_as_from_a_start_that_knows_the_vowels():
    text = hp.Corpus([data.english()])
    vowel = np.array([symbol in " aeiou" for symbol in text.symbols])
    emission = [row / row.sum() for row in (vowel + 0.1, ~vowel + 0.1)]
    told = hp.Grammar.from_hmm([0.5, 0.5], [[0.3, 0.7], [0.7, 0.3]], emission, text.symbols)
    found = hp.learn_grammar(text, 2, hmm=True)
    assert found.log_likelihoods[-1] > hp.em(told, text, 50).log_likelihoods[-1] - 1


@pytest.mark.parametrize("n, calls", [(50, 5), (50, 45), (3000, 50), (3000, 500), (3000, 1000)])
def test_an_interrupted_search_hands_back_what_it_had(n, calls, monkeypatch):
    words, expectation, made = hp.Corpus(TRUTH.sample(n)), hp.Grammar.expectation, []

    def interrupted(grammar, corpus):
        made.append(grammar)
        if len(made) == calls:
            raise KeyboardInterrupt
        return expectation(grammar, corpus)

    monkeypatch.setattr(hp.Grammar, "expectation", interrupted)
    monkeypatch.setattr(hp.Grammar, "small_job", lambda grammar, corpus: None)
    fit = hp.learn_grammar(words, 3, restarts=2, iterations=30, tolerance=0)
    assert len(made) == calls and "interrupted" in fit.summary() and not fit.converged
    assert fit.model.log_likelihood(words) > made[0].log_likelihood(words)


def test_scouts_leave_small_or_repetitive_corpora_alone():
    grammar = hp.Grammar.random(2, "ab")
    for words in (["ab"] * 100, {"abab": 10**6, "b": 10**12}):
        assert not scouting.is_worthwhile(grammar, hp.Corpus(words))


def test_classifier_is_bayes_rule():
    coins = {"fair": hp.Grammar([1], [[[0.5], [0.5]]], "ab")}
    coins["bent"] = hp.Grammar([1], [[[0.9], [0.1]]], "ab")
    classifier = Classifier(coins, [0.75, 0.25])
    joint = np.array([[0.75 * 0.25, 0.25 * 0.81], [0.75 * 0.5, 0.25 * 0.1]])
    assert_allclose(classifier.posteriors(["aa", "?b"], unknown="?"), joint / joint.sum(1)[:, None])
    assert classifier.classify(["aa", "ab"]) == ["bent", "fair"]
    assert classifier.classify(["aa"], noise=0.4) == ["fair"]
    assert classifier.confusion(["aa", "ab", "b"], ["fair"] * 3).tolist() == [[2, 1], [0, 0]]
    with pytest.raises(hp.InputError, match="one label"):
        classifier.accuracy(["aa"], [])


def test_classes_share_an_alphabet_and_a_length():
    classifier = learn_classifier(["aa", "bbbb"], np.array([7, 3]), 1, by_position=True)
    assert classifier.labels == (3, 7)
    assert classifier.classify(["aaab", "b"]) == [7, 3]


def test_criteria():
    words = ["abca", "ab"]
    assert free_parameters(TRUTH) == 0 + 3 * 2 + 3 * 1
    assert aic(TRUTH, words) == approx(18 - 2 * TRUTH.log_likelihood(words))
    assert bic(TRUTH, words) == approx(9 * math.log(6) - 2 * TRUTH.log_likelihood(words))


def test_the_true_number_of_states_is_chosen():
    selection = choose_states(TRUTH.sample(300), [1, 2, 3, 5], hmm=True, stop=True, restarts=3)
    assert selection.best("bic").states == 3
    assert selection.best("held_out").states >= 3
    with pytest.raises(hp.InputError, match="into pieces"):
        choose_states(["abab"])
