"""Every verb against a list of all the paths, made from `start`, `rules` and `stop` alone."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import hiddenpaths as hp
from hiddenpaths.estimators.unrealisable import (
    every_path,
    likelihood_terms,
    lower_bound,
    unrealisable_em,
)

WORDS = ["".join(word) for n in range(5) for word in itertools.product("ab", repeat=n)]


def listed(grammar, word, whole=True):
    """The probability of each possible sequence of state indices."""
    steps = [grammar.rules_at(i)[:, "ab".index(v)] for i, v in enumerate(word)]
    ends, found = grammar.stop_at(len(word)), {}
    for path in itertools.product(range(len(grammar.states)), repeat=len(word) + 1):
        p = math.prod(step[s, t] for step, s, t in zip(steps, path, path[1:], strict=False))
        found[path] = p * grammar.start[path[0]] * (ends[path[-1]] if whole else 1)
    return {path: p for path, p in found.items() if p}


def marginal(paths, size, *positions):
    table = np.zeros((size,) * len(positions))
    for path, p in paths.items():
        table[tuple(path[i] for i in positions)] += p
    return table / table.sum()


@pytest.mark.parametrize("zeros", [0, 0.4])
def test_every_verb(make, zeros):
    rng = np.random.default_rng(1)
    for states in (1, 2, 3):
        grammar = make(rng, states, zeros=zeros)
        size = len(grammar.states)
        for word in WORDS[::3]:
            paths, n = listed(grammar, word), len(word)
            total = sum(paths.values())
            assert grammar.probability(word) == approx(total, rel=1e-12, abs=0)
            assert grammar.count_paths(word) == len(paths)
            ranked = grammar.best_paths(word, 1000)
            assert {tuple(path.indices): path.probability for path in ranked} == approx(paths)
            assert [path.probability for path in ranked] == approx(sorted(paths.values())[::-1])
            if not paths:
                assert grammar.best_paths(word) == []
                continue
            [best] = grammar.decode([word])
            assert best.probability == approx(max(paths.values()))
            assert paths[tuple(best.indices)] == approx(best.probability)
            assert grammar.path(word, best.states) == best
            smoothed = [marginal(paths, size, i) for i in range(n + 1)]
            assert_allclose(grammar.smoothed(word), smoothed, 1e-10)
            edges = np.reshape([marginal(paths, size, i, i + 1) for i in range(n)], (n, size, size))
            assert_allclose(grammar.smoothed_edges(word), edges, 1e-10)
            assert_allclose(grammar.look_back(word) * np.array(smoothed)[1:, None], edges, 1e-10)
            so_far = [marginal(listed(grammar, word[:i], False), size, i) for i in range(n + 1)]
            assert_allclose(grammar.filtered(word), so_far, 1e-10)
            entropy = -sum(p / total * math.log2(p / total) for p in paths.values())
            assert grammar.path_entropy(word) == approx(entropy)


def test_probabilities_sum_to_one(make, kind, stop):
    grammar = make(np.random.default_rng(2), 3)
    by_length = np.bincount([len(w) for w in WORDS], np.exp(grammar.log_probabilities(WORDS)))
    if not stop:
        assert_allclose(by_length, 1)
    else:
        longer = itertools.product("ab", repeat=5) if kind != "by position" else ()
        rest = sum(sum(listed(grammar, word, False).values()) for word in longer)
        assert by_length.sum() + rest == approx(1)


def test_next_symbol_is_the_chain_rule(make, stop):
    grammar = make(np.random.default_rng(3), 3)
    for word in ("", "aab", "abba"):
        chances = [grammar.next_symbol(word[:i])[v] for i, v in enumerate(word)]
        end = grammar.next_symbol(word)[None] if stop else 1
        assert math.prod(chances) * end == approx(grammar.probability(word))
    assert sum(grammar.next_symbol("ab").values()) == approx(1)


def test_factors_multiply_back(make):
    grammar = make(np.random.default_rng(4), 3, zeros=0.4)
    transition, emission = grammar.factorise()
    assert_allclose((transition[..., None] * emission).swapaxes(-1, -2), grammar.rules)
    assert_allclose(emission.sum(axis=-1), transition > 0)


def close_to(counts, probabilities):
    """Whether each count is within five standard deviations of what is expected."""
    n = sum(counts.values())
    return all(
        abs(counts[key] - n * p) <= 5 * math.sqrt(n * p) + 1 for key, p in probabilities.items()
    )


def test_samples_follow_the_model(make, stop):
    grammar = make(np.random.default_rng(5), 2, zeros=0.2)
    length = None if stop else 3
    paths = grammar.generate(20_000, 1, length).paths
    assert [path.word for path in paths] == grammar.sample(20_000, 1, length)
    assert all(path.probability > 0 for path in paths)
    joint = {
        (word, path): p
        for word in WORDS
        if stop or len(word) == 3
        for path, p in listed(grammar, word).items()
    }
    assert close_to(Counter((path.word, tuple(path.indices.tolist())) for path in paths), joint)


def test_posterior_samples(make):
    grammar, rng = make(np.random.default_rng(6)), np.random.default_rng(0)
    paths = listed(grammar, "aba")
    drawn = Counter(tuple(path.indices) for path in grammar.sample_paths("aba", 2000))
    assert close_to(drawn, {path: p / sum(paths.values()) for path, p in paths.items()})
    for times, draws in ((1, 1500), (100_000, 1)):
        corpus = hp.Corpus({"aba": times, "b": times, "": times})
        total = sum(grammar.sampled_counts(corpus, rng) for _ in range(draws))
        expected = draws * grammar.expectation(corpus)[0]
        assert (total == total.round()).all()
        assert (abs(total - expected) <= 7 * np.sqrt(expected) + 1).all()


def test_unrealisable_algorithm_is_em(make):
    grammar, words = make(np.random.default_rng(7)), ["abba", "ab", "ab", "b", ""]
    slow, fast = unrealisable_em(grammar, words, 3), hp.em(grammar, words, 3, tolerance=0)
    assert_allclose(slow.estimates, fast.estimates, 1e-10)
    assert sum(p.probability for p in every_path(grammar, "ab")) == approx(
        grammar.probability("ab")
    )
    with pytest.raises(hp.LimitError, match="budget is 10"):
        unrealisable_em(grammar, words, budget=10)


def test_assertions_1_to_3(make):
    rng, words = np.random.default_rng(8), ["abba", "ab", "ab", "bab", "a"]
    for _ in range(8):
        old, other = make(rng), make(rng)
        terms, at_old = likelihood_terms(other, words, old), likelihood_terms(old, words, old)
        assert sum(terms) == approx(other.log_likelihood(words))  # 1
        assert lower_bound(other, words, old) == approx(terms.first + at_old.second)
        assert lower_bound(other, words, old) <= other.log_likelihood(words)
        fit = hp.em(old, words, 20, tolerance=0)
        assert (np.diff(fit.log_likelihoods) > -1e-12).all()  # 2
        new = fit.history[1]
        for share in (1, 0.01):  # 3: nothing, near or far, beats the relative frequencies
            mixed = new.with_parameters((1 - share) * new.parameters + share * other.parameters)
            assert lower_bound(mixed, words, old) < lower_bound(new, words, old)


def test_reading_through_noise(make):
    rng = np.random.default_rng(9)
    for noise, zeros in itertools.product((0.0, 0.2, [[0.9, 0.1], [0.4, 0.6]]), (0, 0.3)):
        grammar = make(rng, 3, zeros=zeros)
        table = np.array(noise if np.ndim(noise) else [[1 - noise, noise], [noise, 1 - noise]])
        channel = np.column_stack((table, [1, 1]))
        for seen in ("a?ba", "??b", "abb", "?", ""):
            joint = {
                true: grammar.probability(["ab"[v] for v in true])
                * channel[list(true), ["ab?".index(u) for u in seen]].prod()
                for true in itertools.product((0, 1), repeat=len(seen))
            }
            [log_p] = grammar.noisy_log_probabilities([seen], noise, "?")
            assert math.exp(log_p) == approx(sum(joint.values()))
            if not sum(joint.values()):
                with pytest.raises(hp.ImpossibleWordError):
                    grammar.read(seen, noise, "?")
                continue
            reading = grammar.read(seen, noise, "?")
            for i in range(len(seen)):
                assert_allclose(reading.posteriors[i], marginal(joint, 2, i), 1e-10)
            chosen = joint[tuple("ab".index(v) for v in reading.word)]
            assert chosen > 0
            if seen.count("?") == 1 and noise == 0:
                assert chosen == approx(max(joint.values()))
