"""A list of strings is read as one text, and its paths come back in arrays."""

import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.lib.pretty import pretty
from numpy.testing import assert_array_equal
from pytest import approx

import hiddenpaths as hp

M = hp.HMM.random(3, "ab")
AWKWARD = "\0\1a\n\ud800é😀"


def test_every_way_of_giving_words_agrees(make):
    grammar, words = make(np.random.default_rng(0), 3), ["ab", "b", "ab", "", "bbba", "b", ""]
    scores, paths = [*map(grammar.log_probability, words)], [*map(grammar.best_paths, words)]
    mixed = [words[0], *map(list, words[1:])]
    for form in (list, tuple, iter, np.array, hp.Corpus, lambda _: mixed):
        assert_array_equal(grammar.log_probabilities(form(words)), scores)
        assert grammar.log_likelihood(form(words)) == approx(sum(scores))
        assert grammar.decode(form(words)) == [best for [best] in paths]


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(AWKWARD), min_size=1, unique=True),
    st.lists(st.lists(st.sampled_from(AWKWARD), max_size=3).map("".join), max_size=4),
)
def test_no_character_is_taken_for_the_end_of_a_word(symbols, words):
    chances = np.arange(1, len(symbols) + 1) / sum(range(len(symbols) + 1))
    die = hp.Grammar([1], chances.reshape(1, -1, 1), symbols)
    if foreign := [v for word in words for v in word if v not in symbols]:
        with pytest.raises(hp.InputError) as error:
            die.log_probabilities(words)
        assert f"The symbol {foreign[0]!r}" in str(error.value)
    else:
        products = [np.prod([chances[symbols.index(v)] for v in word]) for word in words]
        assert np.exp(die.log_probabilities(words)) == approx(products)


def test_paths_read_like_a_list():
    words = ["ab", "b", "ab", ""]
    for paths in (M.decode(words), M.decode(hp.Corpus(words))):
        listed = list(paths)
        assert [path.word for path in paths] == words
        assert (len(paths), paths[-1], paths[np.int64(1)]) == (4, listed[-1], listed[1])
        assert paths[::-2] == listed[::-2] and list(reversed(paths)) == listed[::-1]
        assert paths == listed == pickle.loads(pickle.dumps(paths)) and paths != listed[:3]
        assert repr(paths) == repr(listed) and pretty(paths) == pretty(listed)
        assert listed + paths == paths + listed == listed * 2
        with pytest.raises(IndexError, match="4 paths"):
            paths[4]
        with pytest.raises(TypeError):
            paths[[0, 1]]


def test_paths_keep_their_words_when_the_list_changes():
    words = ["ab", "b"]
    paths = M.decode(words)
    words.reverse()
    assert [path.word for path in paths] == ["ab", "b"]


def test_the_first_impossible_word_is_named_unless_it_never_occurs():
    only_a = hp.Grammar([1], [[[1], [0]]], "ab")
    for words in (["a", "ba", "ab"], hp.Corpus(["a", "a", "ba", "ab"])):
        with pytest.raises(hp.ImpossibleWordError, match="'ba'"):
            only_a.decode(words)
    absent = hp.Corpus(["b", "a"]).recounted(np.array([0, 2]))
    assert [path.word for path in only_a.decode(absent)] == ["a", "a"]


@pytest.mark.parametrize("verb", [M.log_likelihood, M.log_probabilities, M.decode])
def test_a_long_list_of_repeats_costs_little_more_than_its_distinct_words(verb):
    words = ["a", "ab" * 500] * 8_000
    verb(hp.Corpus(words))
    tracemalloc.start()
    verb(words)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_numpy_strings_come_back_plain():
    assert type(M.decode([np.str_("a")])[0].word) is str
    with pytest.raises(hp.InputError, match="the word 'ac'"):
        M.log_probability(np.str_("ac"))
    with pytest.raises(hp.InputError, match="The word 'aaa'"):
        hp.Grammar.random(2, "ab", steps=2).log_probability(np.str_("aaa"))
