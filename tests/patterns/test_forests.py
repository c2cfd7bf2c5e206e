"""The forests against the paper's search tree, and against the recurrences written plainly."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import hiddenpaths as hp

SIMPLE = ["x0/x0x0", "x0/x0x1", "x0/0", "x0/1"]
quick = settings(max_examples=150, deadline=None, derandomize=True)


def bits(longest):
    return st.text("01", min_size=1, max_size=longest)


def patterns(longest):
    return st.lists(st.sampled_from(["0", "1", 0, 0, 1, 2]), min_size=1, max_size=longest)


@st.composite
def components(draw):
    bodies = patterns(3).filter(lambda body: len(body) > 1)
    others = draw(st.just([]) | st.lists(bodies, max_size=2))
    simple = draw(st.sets(st.sampled_from(SIMPLE[:2]))) | set(SIMPLE[2:])
    rules = {hp.Substitution(rule) for rule in simple} | {hp.Substitution({0: b}) for b in others}
    shares = {rule: draw(st.integers(1, 9)) for rule in sorted(rules, key=str)}
    mu = {rule: Fraction(share, sum(shares.values())) for rule, share in shares.items()}
    return hp.Component(draw(st.just([0]) | patterns(4)), mu, fresh=draw(st.booleans()))


@quick
@given(components(), st.integers(0, 10**6), st.text("01", max_size=6))
def test_every_verb_agrees_with_the_search_tree(model, seed, typed):
    short = model.system.language(6)
    for word in [typed, *short[seed % max(1, len(short)) :][:1]]:
        paths = [model.path(rules) for rules in hp.SearchTree(model.system, word).paths()]
        total = sum(path.probability for path in paths)
        assert (word in short) == bool(paths)
        assert all(path.word == word == str(path.patterns[-1]) for path in paths)
        assert model.probability(word) == total
        listed = list(model.paths(word))
        assert Counter(listed) == Counter(paths)
        assert [p.probability for p in listed] == sorted(
            (p.probability for p in paths), reverse=True
        )
        if paths:
            rules = range(len(model.mu))
            counts = [sum(p.steps.count(r) * p.probability for p in paths) / total for r in rules]
            assert model.expected_counts([word]) == pytest.approx([float(c) for c in counts])
            last = [sum(p.steps[-1:] == (r,) for p in paths) / len(paths) for r in rules]
            assert hp.passing_update(model, [word], word).e3 == pytest.approx(last)


@quick
@given(components(), patterns(5))
def test_paths_to_a_pattern_agree_with_the_search_tree(model, items):
    target = hp.Pattern(items)
    assert Counter(model.system.paths(target)) == Counter(
        hp.SearchTree(model.system, target).paths()
    )


def plain_recurrence(word, fresh, c=(2, 1), d=3, e=5):
    @cache
    def common(w, y):
        half = w[: len(w) // 2]
        total = c[int(w)] if len(w) == 1 else d * common(half, y) * (half * 2 == w)
        if y:
            return total + (e * common(w[: -len(y)], y) if w[1:].endswith(y) else 0)
        splits = ((w[:i], w[i:]) for i in range(1, len(w)))
        return total + e * sum(common(u, "" if fresh else v) * common(v, "") for u, v in splits)

    return common(word, "")


@quick
@given(
    st.lists(st.tuples(bits(4), st.integers(1, 9)), min_size=1, max_size=3),
    st.integers(1, 2),
    st.booleans(),
)
def test_repetitive_words_agree_with_the_plain_recurrence(runs, copies, fresh):
    word = ("".join(unit * times for unit, times in runs) * copies)[:60]
    forest = hp.System("x0", SIMPLE, fresh).forest(word)
    assert forest.exact_values([3, 5, 2, 1])[1] == plain_recurrence(word, fresh)


@pytest.mark.parametrize("fresh", [False, True])
def test_sampled_paths_follow_the_posterior(fresh):
    model, n = hp.examples.extension(fresh=fresh), 20_000
    drawn, paths = Counter(model.sample_paths("0000", n)), list(model.paths("0000"))
    expected = [n * path.probability / model.probability("0000") for path in paths]
    assert chisquare([drawn[path] for path in paths], expected).pvalue > 1e-3


@pytest.mark.parametrize("occurrences", [3, 5000])
def test_sampled_counts_have_the_mean_and_variance_of_the_posterior(occurrences):
    model, corpus = hp.examples.extension(), hp.Corpus({"000000": occurrences})
    paths = list(model.paths("000000"))
    chances = np.array([path.probability for path in paths]) / model.probability("000000")
    counts = np.array([np.bincount(path.steps, minlength=4)[:3] for path in paths])
    mean = chances @ counts
    variance = occurrences * (chances @ (counts - mean) ** 2)
    rng = np.random.default_rng(0)
    draws = np.array([model.sampled_counts(corpus, rng)[:3] for _ in range(4000)])
    assert (abs(draws.mean(axis=0) - occurrences * mean) < 4 * np.sqrt(variance / 4000)).all()
    assert draws.var(axis=0) == pytest.approx(variance, rel=0.12)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([1, 10, 100, 300]), min_size=3, max_size=3),
    st.permutations(SIMPLE),
    bits(10),
    st.booleans(),
)
def test_tiny_rules_agree_with_exact_fractions(exponents, rules, word, fresh):
    small = [Fraction(1, 10**exponent) for exponent in exponents]
    model = hp.Component("x0", dict(zip(rules, [*small, 1 - sum(small)], strict=True)), fresh)
    exact = model.probability(word)
    expected = math.log(exact.numerator) - math.log(exact.denominator)
    assert model.log_probability(word) == pytest.approx(expected, rel=1e-12)
    counts = dict(zip(rules, model.expected_counts([word]), strict=True))
    if fresh:  # each x0/x0x1 adds a variable, and each character removes one
        assert counts["x0/0"] + counts["x0/1"] == pytest.approx(counts["x0/x0x1"] + 1)
    assert np.isfinite(list(counts.values())).all()
