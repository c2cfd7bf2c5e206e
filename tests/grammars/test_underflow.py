"""States that fade out of floating-point range, against decimals whose range has no such end."""

import math
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import hiddenpaths as hp
from hiddenpaths.grammars import careful

STAY = np.eye(2)


def exact(grammar, word):
    """ln Pr(word), the log-probability of the best path, and b_i: by alpha and beta, unscaled."""
    decimals = np.vectorize(Decimal, otypes=[object])
    if isinstance(grammar, hp.HMM):  # its own `rules` are products, which may underflow
        moves = np.pad(np.vstack((grammar.transition, grammar.initial)), [(0, 0), (0, 1)])
        emits = np.pad(grammar.emission, [(0, 1), (0, 0)])
        steps = [decimals(moves) * decimals(emits[:, "ab".index(v)]) for v in word]
    else:
        steps = [decimals(grammar.rules_at(i)[:, "ab".index(v)]) for i, v in enumerate(word)]
    alpha, beta = [decimals(grammar.start)], [decimals(grammar.stop_at(len(word)))]
    best = alpha[0]
    for forwards, backwards in zip(steps, steps[::-1], strict=True):
        alpha.append(alpha[-1] @ forwards)
        beta.insert(0, backwards @ beta[0])
        best = (best[:, None] * forwards).max(axis=0)
    if not (total := alpha[0] @ beta[0]):
        return -math.inf, -math.inf, None
    b = [alpha[i][:, None] * step * beta[i + 1] / total for i, step in enumerate(steps)]
    return float(total.ln()), float((best * beta[-1]).max().ln()), np.array(b, float)


def symbol_counts(grammar, word):
    """Expected counts as [symbol, state entered], from the fast smoother."""
    counts = grammar.expected_counts([word])
    if "emission" in counts:
        return np.pad(counts["emission"].T, [(0, 0), (0, 1)])
    return counts["rules"].reshape(-1, *counts["rules"].shape[-2:]).sum(axis=0)


@pytest.mark.parametrize("zeros, smallest", [(0.5, 0), (0.4, -30), (0.3, -300), (0, -322)])
def test_sparse_and_tiny_tables(make, zeros, smallest):
    rng, possible = np.random.default_rng(-smallest), 0
    for _ in range(15):
        word = "".join("ab"[rng.integers(2)] * n for n in rng.geometric(0.05, rng.integers(1, 4)))
        grammar = make(rng, int(rng.choice([2, 3, 5])), len(word), zeros, smallest)
        if zeros == 0.5:  # few random words are possible there
            word = grammar.sample(1, rng, len(word))[0] if grammar.stop is None else word[:3]
        log_p, log_best, b = exact(grammar, word)
        assert grammar.log_probability(word) == approx(log_p, rel=1e-11, abs=1e-12)
        if b is None:
            assert grammar.best_paths(word) == []
            continue
        possible += 1
        assert grammar.best_paths(word)[0].log_probability == approx(log_best, rel=1e-11)
        assert_allclose(grammar.smoothed_edges(word), b, 1e-8, 1e-100)
        entered = [sum(b[i].sum(0) * (u == v) for i, u in enumerate(word)) for v in "ab"]
        assert_allclose(symbol_counts(grammar, word), entered, 1e-8, 1e-100)
    assert possible >= 1


@pytest.mark.parametrize("states", [1, 4, 7, 8, 9, 16, 17, 35])
def test_states_that_fill_their_lanes_or_spill_over(make, states):
    rng = np.random.default_rng(states)
    for zeros, smallest in (0, 0), (0.3 * (states > 4), -200):
        grammar, words = make(rng, states, 9, zeros, smallest), ["abbabaaba", "b", "bbaba"]
        log_ps, log_bests, bs = zip(*(exact(grammar, word) for word in words), strict=True)
        paths = grammar.decode(words)
        assert grammar.log_probabilities(words) == approx(log_ps, rel=1e-11)
        assert [path.log_probability for path in paths] == approx(log_bests, rel=1e-11)
        again = grammar.paths_through((path.word, path.states) for path in paths)
        assert [path.log_probability for path in again] == approx(log_bests, rel=1e-11)
        edges, counts = sum(b.sum(axis=0) for b in bs), grammar.expected_counts(words)
        if "transition" in counts:
            found = np.vstack((counts["transition"], counts["start"]))
        else:
            found = counts["rules"].reshape(-1, states, 2, states).sum(axis=(0, 2))
        assert_allclose(found, edges[:, :states], 1e-8, 1e-100)


@pytest.fixture(params=["hmm", "edges"])
def either(request):
    """A function that makes an HMM, or the same process with free edges."""

    def model(*tables):
        hmm = hp.Grammar.from_hmm(*tables, "ab")
        return hmm if request.param == "hmm" else hp.Grammar(hmm.start, hmm.rules, "ab")

    return model


def test_a_lost_state_turns_out_to_matter(either):
    model, word = either([0.5, 0.5], STAY, [[1, 0], [0.5, 0.5]]), "a" * 1100 + "b"
    assert model.log_probability(word) == approx(1102 * math.log(0.5))
    assert model.best_paths(word)[0].log_probability == approx(1102 * math.log(0.5))
    assert model.noisy_log_probabilities(["?" + word], unknown="?") == approx(1102 * math.log(0.5))
    assert model.count_paths(word) == 1
    assert model.sample_paths(word, 1)[0].entered == (1,) * 1101
    assert_allclose(model.posteriors(word)[:, 1], 1)
    assert model.next_symbol(word) == approx({"a": 0.5, "b": 0.5})
    assert symbol_counts(model, word)[:, 1] == approx([1100, 1])
    sampled = model.sampled_counts(hp.Corpus([word]), np.random.default_rng(0))
    assert_allclose(sampled, model.expectation(hp.Corpus([word]))[0])


@pytest.mark.parametrize("run", [250, 300, 330, 1000])
def test_a_lost_state_where_the_total_looks_fine(either, run):
    model = either([0.5, 0.5], STAY, [[0.9, 0.1], [0.1, 0.9]])
    words = ["ab", "a" * run + "b" * run, "a" * run + "b" * 2 * run, "b"]
    assert model.log_probabilities(words) == approx([exact(model, word)[0] for word in words])
    assert_allclose(symbol_counts(model, words[1])[:, :2], run / 2)


def test_the_backward_pass_does_not_overflow(either):
    model, word = either([1, 0], STAY, [[0.5, 0.5], [1, 0]]), "a" * 1100
    assert_allclose(model.posteriors(word)[:, :2], [[1, 0]] * 1100)
    assert_allclose(symbol_counts(model, word)[:, :2], [[1100, 0], [0, 0]])


def test_a_tiny_rule_used_often(either):
    model = either([1], [[1]], [[1e-10, 1 - 1e-10]])
    assert model.log_probability("a" * 40) == approx(40 * math.log(1e-10))
    assert symbol_counts(model, "a" * 40)[0, 0] == approx(40)


def test_ordinary_models_stay_on_the_fast_path(monkeypatch):
    forwards = 0.99 * np.eye(5) + 0.01 * np.eye(5, k=1)
    forwards[-1, -1] = 1
    emission = 0.02 + 0.9 * np.eye(5)
    left_to_right = hp.Grammar.from_hmm(np.eye(5)[0], forwards, emission, "abcde")
    words = left_to_right.sample(5, length=3000)
    monkeypatch.delattr(careful, "filter_and_smooth")
    fit = hp.em(left_to_right, words, iterations=5)
    assert fit.log_likelihoods[-1] > fit.log_likelihoods[0]
    text = ["abcabd" * 300 + "e"]
    converged = hp.em(hp.Grammar.random(6, "abcde"), text, iterations=100, tolerance=0).model
    assert converged.rules.min() < 1e-300
    assert converged.log_likelihood(text) > -500
