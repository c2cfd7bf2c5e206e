"""Gibbs sampling and the bootstrap against exact answers."""

from itertools import product

import numpy as np
import pytest
from scipy import signal, stats
from scipy.special import gammaln, softmax

import hiddenpaths as hp
from hiddenpaths.estimators.posterior import Posterior
from hiddenpaths.model import split


def exact_posterior_mean(model, words, prior=1.0):
    """Enumerate a path for every word. Given the paths, each row's posterior is a Dirichlet."""
    log_weights, means = [], []
    for paths in product(*(model.paths(word) for word in words)):
        shapes = split(prior + model.path_counts(paths), model.shapes).values()
        log_weights.append(sum(gammaln(a).sum() - gammaln(a.sum(-1)).sum() for a in shapes))
        means.append(np.concatenate([a / a.sum(-1, keepdims=True) for a in shapes], axis=None))
    return softmax(log_weights) @ means


@pytest.mark.parametrize("prior", [0.05, 1, 5])
def test_duplication_gives_the_exact_dirichlet(prior):
    posterior = hp.gibbs(hp.examples.duplication(), ["0", "11", "1111", "1"], 10_000, prior)
    shapes = prior + np.array([3, 1, 3, 0])
    for draws, shape in zip(posterior.estimates.T, shapes, strict=True):
        assert stats.kstest(draws, stats.beta(shape, shapes.sum() - shape).cdf).pvalue > 1e-3


@pytest.mark.parametrize("fresh", [False, True])
def test_an_ambiguous_corpus_agrees_with_enumeration(fresh):
    model, words = hp.examples.extension(fresh=fresh), ["00", "00", "0000", "0101"]
    posterior = hp.gibbs(model, words, draws=2000, chains=3)
    standard_error = posterior.estimates.std(axis=0) / np.sqrt(posterior.effective_draws)
    assert (abs(posterior.mean - exact_posterior_mean(model, words)) < 4 * standard_error).all()
    assert posterior.mixed


def test_a_grammar_agrees_with_enumeration():
    model, words = hp.Grammar.random(2, "ab", stop=True), ["aa", "ab", "a"]
    prior = np.arange(1, 11).reshape(2, 5) / 3  # uneven, so that the two states differ
    drawn = hp.gibbs(model, words, draws=6000, prior={"start": 1, "rules": prior}).models

    exact = exact_posterior_mean(model, words, prior=np.append([1, 1], prior))
    assert np.mean([each.parameters for each in drawn], axis=0) == pytest.approx(exact, abs=0.025)


def test_credible_intervals_cover_a_truth_drawn_from_the_prior():
    rng, shapes, covered = np.random.default_rng(0), [2, 2, 8, 8], []
    for _ in range(150):
        truth = hp.examples.extension().with_mu(rng.dirichlet(shapes))
        words = truth.sample(15, rng)
        low, high = hp.gibbs(truth.uniform(), words, 200, shapes, rng, burn_in=20).interval(0.8)
        covered.append((low < truth.mu) & (truth.mu < high))
    assert np.mean(covered, axis=0) == pytest.approx([0.8] * 4, abs=0.1)  # three standard errors


def chains_of(values):
    coin = hp.Component("x0", ["x0/0", "x0/1"])
    return Posterior([[coin.with_mu([p, 1 - p]) for p in chain] for chain in values], coin)


def test_the_diagnostics_on_chains_whose_mixing_is_known():
    noise = np.random.default_rng(0).normal(0, 0.01, (2, 4000))
    sticky = 0.5 + signal.lfilter([1], [1, -0.8], noise)
    assert chains_of(sticky).effective_draws == pytest.approx([8000 * 0.2 / 1.8] * 2, rel=0.25)
    assert chains_of(sticky).mixed
    assert not chains_of(sticky + np.array([[0], [0.05]])).mixed


def test_the_bootstrap_gives_the_binomial_spread():
    coin = hp.Component("x0", ["x0/0", "x0/1"])
    draws = hp.bootstrap(lambda words: hp.em(coin, words), {"0": 70, "1": 30}, resamples=1000)
    assert draws.reference.mu[0] == 0.7
    low, high = draws.interval()
    assert [low[0], high[0]] == pytest.approx(
        stats.binom(100, 0.7).ppf([0.025, 0.975]) / 100, abs=0.015
    )


@pytest.mark.parametrize("estimator", [hp.passing, hp.weighted_mle, hp.em])
def test_a_recounted_corpus_is_the_same_as_a_new_one(estimator):
    guess = hp.examples.extension().uniform()
    recounted = hp.Corpus(["0", "010", "11"]).recounted(np.array([3, 0, 2]))
    assert list(recounted) == ["0", "0", "0", "11", "11"]
    assert estimator(guess, recounted).estimates == pytest.approx(
        estimator(guess, list(recounted)).estimates
    )
