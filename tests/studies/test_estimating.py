"""The experiments of chapters 04, 05 and 10, against enumeration and against what they claim."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

import hiddenpaths as hp
from hiddenpaths.draw.rule_table import rule_table
from hiddenpaths.studies import likelihood
from hiddenpaths.studies.accuracy import draw_samples, error, errors_by_size, estimates
from hiddenpaths.studies.error_map import error_map
from hiddenpaths.studies.uncertainty import PROBABILITIES, marginals
from hiddenpaths.widgets.passing import as_printed

TRUTH = hp.examples.extension()
GUESS = TRUTH.uniform()
FIVE_WORDS = ["0", "0", "1", "00", "01"]


def test_surfaces_equal_the_products_written_out():
    a, b = likelihood.GRID[30], likelihood.GRID[7]
    zero, one = (1 - a - b) * 2 / 3, (1 - a - b) / 3

    def of_paths(a, b, zero, one):
        return np.log(a * b**2 * zero**4 * one**2)

    def of_words(a, b, zero, one):
        return np.log(zero**2 * one * (a * zero + b * zero**2) * b * zero * one)

    seen = likelihood.path_surface(TRUTH, np.array([1, 2, 4, 2]))
    hidden = likelihood.word_surface(TRUTH, FIVE_WORDS)
    for surface, written in ((seen, of_paths), (hidden, of_words)):
        assert surface.heights[7, 30] == pytest.approx(
            written(a, b, zero, one) - written(*TRUTH.mu)
        )


def test_the_estimates_are_the_summits():
    sample = TRUTH.generate(100, seed=3)
    counts = TRUTH.path_counts(sample.paths)
    seen = likelihood.path_surface(hp.mle(GUESS, sample.paths), counts)
    hidden = likelihood.word_surface(hp.em(GUESS, sample.words).model, sample.words)
    assert -0.1 < seen.heights.max() <= 0 and -0.1 < hidden.heights.max() <= 1e-5


def test_shares_by_length_match_the_hand_tables():
    shares = partial(likelihood.shares_by_length, GUESS, FIVE_WORDS, groups=3)
    assert shares(divided=False) == pytest.approx([48 / 62, 14 / 62, 0])
    assert shares(divided=True) == pytest.approx([3 / 8.2, 5.2 / 8.2, 0])
    paths = [GUESS.path(steps) for steps in ([2], [0, 2], [0, 0, 3])]
    assert likelihood.real_shares_by_length(paths, 2) == pytest.approx([1 / 6, 5 / 6])


@pytest.mark.parametrize(
    ("switch", "low", "high"), [((), 0.02, 0.045), ("sign", 0.4, 0.5), ("sum", 0.12, 0.2)]
)
def test_what_each_printed_step_costs(switch, low, high):
    ends = estimates(partial(hp.passing, as_printed=switch), GUESS, draw_samples(TRUTH, 40, seed=1))
    assert low < error(ends, TRUTH).mean() < high


def test_the_outline_as_printed_is_said_to_diverge():
    panel = as_printed()
    for box in panel.controls.values():
        box.value = True
    assert "diverged" in panel.note.text
    panel.close()


def test_an_error_map_has_up_in_rows_and_across_in_columns():
    samples = draw_samples(TRUTH, 2, size=30)
    found = error_map(TRUTH, samples, across="gamma", up="beta", steps=3)
    assert found.rates == pytest.approx([1e-4, 1e-2, 1])
    ends = [hp.passing(GUESS, words, beta=1, gamma=1e-4).model.mu for words in samples]
    misses = [np.linalg.norm(mu - TRUTH.mu) / 2 for mu in ends]
    assert found.errors[2, 0] == pytest.approx(np.mean(misses))


@pytest.mark.parametrize("options", [{"up": "alpha"}, {"up": "delta"}, {"samples": []}])
def test_an_error_map_refuses_what_it_cannot_draw(options):
    with pytest.raises(hp.InputError):
        error_map(TRUTH, **{"samples": [FIVE_WORDS]} | options)


def test_more_words_help_em_but_not_a_biased_estimator():
    lopsided = TRUTH.with_mu([0.35, 0.05, 0.4, 0.2])
    errors = errors_by_size(lopsided, {"EM": hp.em, "Passing": hp.passing}, [50, 800], 20)
    assert 2.5 < errors["EM"][0] / errors["EM"][1] < 6  # the square root of 16 is 4
    assert errors["Passing"].min() > 0.1


def test_marginals_match_dirichlet_draws():
    shapes = np.array([1.0, 3, 8, 20])
    found, draws = marginals(shapes), np.random.default_rng(0).dirichlet(shapes, 200_000)
    assert np.allclose([found.low, found.high], np.quantile(draws, [0.025, 0.975], 0), atol=0.003)
    density = stats.beta(3, 29).pdf(PROBABILITIES)
    assert found.curves[1] == pytest.approx(density / density.max())


def test_a_row_of_many_estimates_shows_the_mean_error_not_the_error_of_the_mean():
    both = [[0.3, 0.1, 0.3, 0.3], [0.1, 0.3, 0.5, 0.1]]
    html = rule_table(TRUTH, {"<b>": both}, decimals=1, errors=True).data
    assert "".join(f"<td>{cell}</td>" for cell in ("&lt;b&gt;", 0.2, 0.2, 0.4, 0.2, 0.1)) in html
