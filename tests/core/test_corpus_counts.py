"""A corpus from words with a count for each entry."""

import math

import numpy as np
import pytest

import hiddenpaths as hp
from hiddenpaths.estimators.counting import relative_frequencies


def test_entries_keep_their_order_and_may_repeat():
    corpus = hp.Corpus(["ab", "c", "", "ab"], counts=[2, 1, 0, 1])
    assert list(corpus) == ["ab", "ab", "c", "ab"]
    assert (corpus.distinct, corpus.counts.tolist()) == (("ab", "c"), [3, 1])
    assert (len(corpus), corpus.total_length) == (4, 7)


@pytest.mark.parametrize("counts, cause", [([1], "counts has 1"), ([1, -1], "count of 'b'")])
def test_bad_counts_are_named(counts, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.Corpus(["a", "b"], counts)


def test_a_total_over_many_words_is_rounded_only_once():
    values = -np.random.default_rng(0).exponential(30, 200_000)
    corpus = hp.Corpus(map(str, range(len(values))))
    assert corpus.total(values) == pytest.approx(math.fsum(values), rel=3e-16, abs=0)


def test_an_impossible_word_counts_only_if_it_occurs():
    corpus, values = hp.Corpus(["a", "b", "c"]), np.array([-1, -math.inf, -2])
    assert corpus.total(values) == -math.inf
    assert corpus.recounted(np.array([2, 0, 1])).total(values) == -4


def test_a_row_of_the_wrong_length_never_reaches_compiled_code():
    with pytest.raises(hp.InputError, match="Expected 2 values"):
        hp.Corpus(["a", "b"]).total(np.ones(1))
    with pytest.raises(hp.InputError, match="has 10 parameters"):
        hp.Grammar.random(2, "ab").with_parameters(np.ones(3)).probability("a")
    with pytest.raises(hp.InputError, match="shape"):
        relative_frequencies(np.zeros((2, 2)), np.ones(2))
