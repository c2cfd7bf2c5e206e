"""Inputs that break other libraries."""

import _thread
import math
import pickle
import threading
import tracemalloc

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

import hiddenpaths as hp
from hiddenpaths.grammars import threads

EMISSION = [[0.9, 0.1], [0.3, 0.7]]
M = hp.Grammar.from_hmm([0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], EMISSION, "ab")

WORD_VERBS = [
    "probability",
    "count_paths",
    "best_paths",
    "filtered",
    "smoothed",
    "smoothed_edges",
    "look_back",
    "posteriors",
    "posterior_path",
    "path_entropy",
    "next_symbol",
    "read",
]


def test_an_unvisited_state_keeps_its_row():
    model = hp.em(hp.Grammar.from_hmm([1, 0], np.eye(2), EMISSION, "ab"), ["abba"]).model
    assert_allclose(model.emission, [[0.5, 0.5], [0.3, 0.7]])
    assert model.probability("ab") == approx(0.25)


@pytest.mark.parametrize("verb", WORD_VERBS)
def test_a_symbol_outside_the_alphabet_is_named(verb):
    with pytest.raises(hp.InputError, match=r"'c' at position 1 .* 'ac'"):
        getattr(M, verb)("ac")


@pytest.mark.parametrize("verb", WORD_VERBS)
def test_the_empty_word_and_one_symbol(make, verb):
    grammar = make(np.random.default_rng(0))
    for word in ("", "a", ["a"]):
        assert "nan" not in repr(getattr(grammar, verb)(word))


def test_one_symbol_or_none():
    assert_allclose(M.posteriors("a"), [[9 / 11, 2 / 11]])
    assert M.probability("") == 1
    assert hp.Grammar([1], [[[0.75]]], "a", stop=[0.25]).probability("") == approx(0.25)
    assert M.log_probabilities([]).shape == (0,) and M.decode([]) == M.sample(0, length=3) == []


def test_the_iteration_limit_is_not_convergence():
    fit = hp.em(M, ["abababab"], 2)
    assert not fit.converged and "iteration limit" in fit._repr_html_()


def test_a_declared_symbol_that_is_not_seen():
    grammar = hp.Grammar.random(2, "abc")
    assert hp.em(grammar, ["acca"]).model.probability("b") == 0
    assert hp.em(grammar, ["acca"], prior=0.1).model.probability("b") > 0


def test_an_impossible_word():
    only_a = hp.Grammar([1], [[[1], [0]]], "ab")
    assert (only_a.probability("ab"), only_a.log_probability("ab")) == (0, -math.inf)
    assert (only_a.count_paths("ab"), only_a.best_paths("ab"), only_a.best_paths("ab", 3)) == (
        0,
        [],
        [],
    )
    calls = [
        lambda: hp.em(only_a, ["a", "ab"]),
        lambda: only_a.decode(["ab"]),
        lambda: only_a.sample_paths("ab", 1),
        lambda: only_a.sampled_counts(hp.Corpus(["ab"]), np.random.default_rng(0)),
        *(lambda verb=verb: getattr(only_a, verb)("ab") for verb in WORD_VERBS[3:]),
    ]
    for call in calls:
        with pytest.raises(hp.ImpossibleWordError, match="'ab'"):
            call()


def test_rows_tokens_and_lengths():
    numbers = hp.Grammar.from_hmm(M.initial, M.transition, M.emission, [0, 1])
    expected = M.log_probabilities(["aba", "bbb"])
    assert_allclose(numbers.log_probabilities(np.array([[0, 1, 0], [1, 1, 1]])), expected)
    tokens = hp.Grammar.from_hmm(M.initial, M.transition, M.emission, ["hot", "cold"])
    assert tokens.log_probability(["hot", "cold", "hot"]) == expected[0]
    assert set(tokens.sample(50, length=1)) == {("hot",), ("cold",)}
    with pytest.raises(hp.InputError, match="'baa' is too long"):
        hp.em(hp.Grammar.random(2, "ab", steps=2), ["ab", "baa"])
    for verb in (M.decode, M.expected_counts, M.log_probabilities, hp.learn_grammar):
        with pytest.raises(hp.InputError, match=r'\["abab"\]'):
            verb("abab")


def test_nothing_is_overwritten(make):
    rules = np.full((1, 2, 1), 0.5)
    grammar = hp.Grammar([1], rules, "ab")
    rules[0] = 9
    assert grammar.probability("a") == 0.5
    model = make(np.random.default_rng(0))
    before, fit = model.to_json(), hp.em(model, ["abab"], 2)
    assert fit.history[0] is model and model.to_json() == before
    for table in (fit.model.start, fit.model.rules, *fit.model.tables.values()):
        with pytest.raises(ValueError, match="read-only"):
            table[0] = 0
    with pytest.raises(AttributeError):
        model.rules = rules


@pytest.mark.parametrize("prior", [0, 0.5])
def test_zeros_stay_and_the_objective_never_falls(make, stop, prior):
    grammar = make(np.random.default_rng(3), 3, zeros=0.4)
    words = grammar.sample(30, length=None if stop else 4)
    fit = hp.em(grammar, words, 15, tolerance=0, prior=prior)
    assert not fit.model.rules[grammar.rules == 0].any()
    assert (np.diff(fit.objectives) > -1e-9).all()


def test_frozen_tables_and_visible_paths():
    fit = hp.em(M, ["abbab"], 3, frozen=["emission"])
    assert_array_equal(fit.model.emission, M.emission)
    assert (fit.model.transition != M.transition).all()
    seen = hp.mle(M, [("aab", [0, 0, 1]), M.path("ba", [1, 1]), ("aab", [0, 0, 1])])
    assert_allclose(seen.initial, [2 / 3, 1 / 3])
    assert_allclose(seen.transition, [[0.5, 0.5], [0, 1]])
    assert_allclose(seen.emission, [[1, 0], [0.25, 0.75]])
    with pytest.raises(hp.InputError, match="each of its 2 symbols"):
        hp.mle(M, [("ab", [0])])


def test_visible_paths_recover_the_model(make, stop):
    grammar = make(np.random.default_rng(0), steps=2)
    paths = grammar.generate(20_000, length=None if stop else 2).paths
    assert_allclose(hp.mle(grammar, paths).rules, grammar.rules, atol=0.04)


def test_a_symmetric_start_is_pointed_out():
    half = np.full((2, 2), 0.5)
    flat = np.full((2, 2, 2), 0.25)
    for model in (
        hp.Grammar.from_hmm(half[0], half, half, "ab"),
        hp.Grammar.from_hmm(half[0], [[0.9, 0.1], [0.1, 0.9]], [[0.3, 0.7]] * 2, "ab"),
        hp.Grammar(half[0], flat, "ab"),
        hp.Grammar(half[0], [flat] * 4, "ab"),
    ):
        with pytest.warns(UserWarning, match="symmetric"):
            hp.em(model, ["abab"])
    assert hp.em(hp.Grammar.from_hmm(half[0], half, EMISSION, "ab"), ["abab"]).notes == ()


@pytest.mark.parametrize("uneven", ["prior", "frozen"])
def test_an_uneven_treatment_breaks_the_symmetry(uneven):
    half = np.full((2, 2), 0.5)
    model = hp.Grammar.from_hmm(half[0], half, half, "ab")
    fit = hp.em(model, ["aaab"], **{uneven: {"emission": [[1, 1], [0, 0]]}})
    assert fit.notes == ()
    assert abs(fit.model.emission[0, 0] - fit.model.emission[1, 0]) > 0.1


def test_aligning_undoes_a_shuffle(make, kind):
    rng = np.random.default_rng(0)
    for _ in range(5):
        grammar = make(rng, 5)
        orders = [rng.permutation(5) for _ in range(5)]
        shuffled = grammar.reordered(orders if kind == "by position" else orders[0])
        assert shuffled != grammar
        assert shuffled.probability("abb") == approx(grammar.probability("abb"))
        assert shuffled.aligned_with(grammar) == grammar
    with pytest.raises(hp.InputError, match="like grammars"):
        grammar.aligned_with(M)


@pytest.mark.parametrize(
    "grammar, length, message",
    [
        (M, None, "never stops"),
        (M, 10**9, "past the limit"),
        (hp.Grammar([1, 0], [[[0, 1e-9]], [[0, 1]]], "a", [1 - 1e-9, 0]), None, "can never stop"),
        (hp.Grammar([1], [[[1]]], "a", [1e-300]), None, "past the limit"),
        (hp.Grammar([1], [[[0.5]]], "a", [0.5]), 3, "leave out length"),
        (hp.Grammar.random(2, "ab", steps=3), 4, "3 tables"),
    ],
)
def test_sampling_that_cannot_end(grammar, length, message):
    with pytest.raises(hp.InputError, match=message):
        grammar.sample(5, length=length)


def test_stationary_distribution():
    def shares(start, transition):
        return hp.Grammar(start, np.array(transition)[:, None], "a").stationary_distribution()

    assert shares([1, 0], [[0, 1], [1, 0]]) == approx([0.5, 0.5])
    assert shares([0.3, 0.7], np.eye(2)) == approx([0.3, 0.7])
    assert shares([1, 0], [[1, 3e-200], [1e-200, 1]]) == approx([0.25, 0.75])
    assert M.stationary_distribution() == approx([0.4, 0.6])


@pytest.mark.parametrize(
    "arguments, message",
    [
        (([0.33] * 3, np.full((3, 1, 3), 1 / 3), "a"), "start must sum to 1, not 0.99"),
        (([1], [[[1.5], [-0.5]]], "ab"), r"rules\[0, 0, 0\] is 1.5"),
        (([1], [[[0.5], [np.nan]]], "ab"), r"rules\[0, 1, 0\] is nan"),
        (([1], [[[0.5], [0.5]]], "ab", [0.1]), r"stop\[0\] together must sum to 1, not 1.1"),
        (([1], [[[0.5], [0.5]]], "ab", [-0.1]), r"stop\[0\] is -0.1"),
        (([1], [[[0.5, 0.5]]], "ab"), r"shape \(1, 2, 1\)"),
        (([1], [[[0.5], [0.5]]], "aa"), "more than once"),
        (([1], [[[0.5], [0.5]]], {"a", "b"}), "a string or a list"),
    ],
)
def test_malformed_tables(arguments, message):
    with pytest.raises(hp.InputError, match=message):
        hp.Grammar(*arguments)


def test_malformed_hmm():
    with pytest.raises(hp.InputError, match=r"emission\[1\] must sum to 1, not 0.6"):
        hp.Grammar.from_hmm([1, 0], np.eye(2), [[1, 0], [0.3, 0.3]], "ab")
    with pytest.raises(hp.InputError, match=r"transition\[0\] and stop\[0\]"):
        hp.Grammar.from_hmm([1, 0], np.eye(2), EMISSION, "ab", stop=[0.1, 0])


def test_ambiguity_explodes():
    grammar = hp.Grammar.random(3, "0")
    assert grammar.count_paths("0" * 64) == 3**65
    assert len(set(grammar.best_paths("0" * 64, 20))) == 20


def test_text_is_not_markup():
    symbols = ["<b>", '"', "\\", "$", "&", " "]
    for grammar in (hp.Grammar.random(2, symbols), hp.HMM.random(2, symbols, stop=True)):
        for shown in (grammar, grammar.best_paths(symbols)[0]):
            assert "<b>" not in shown._repr_html_() and "&lt;b&gt;" in shown._repr_html_()
    assert len(hp.Grammar.random(40, range(40), steps=9)._repr_html_()) < 20_000


def test_saving_and_pickling(make, tmp_path):
    grammar = make(np.random.default_rng(0), 3, zeros=0.2, smallest=-320)
    grammar.save(tmp_path / "model.json")
    for twin in (hp.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(grammar))):
        assert twin == grammar and twin.states == grammar.states
        assert_array_equal(twin.rules, grammar.rules)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from([M, hp.Grammar.random(1, "ab", 2, True)]), st.integers(0, 7), JSON)
def test_damaged_json_gives_a_model_or_our_error(model, index, value):
    content = model.to_json()
    content[[*content, "more", "more", "more"][index]] = value
    try:
        loaded = type(model).from_json(content)
    except hp.InputError:
        return
    assert 0 <= loaded.probability(loaded.symbols[:1]) <= 1.001


def test_limits(monkeypatch):
    with pytest.raises(hp.LimitError):
        hp.learn_grammar(["ab"], states=100_000)
    monkeypatch.setattr(hp.limits.TRELLIS_CELLS, "most", 100)
    for verb in (M.probability, M.best_paths, M.smoothed, lambda word: hp.em(M, [word])):
        with pytest.raises(hp.LimitError, match="word of 60 symbols"):
            verb("a" * 60)


def test_threads_change_nothing(monkeypatch):
    grammar = hp.Grammar.random(12, "abc")
    words, results = hp.Corpus(grammar.sample(2000, length=50)), []
    for count in (1, 2, 5):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", count)
        results.append((hp.em(grammar, words, 2).model, grammar.decode(words)))
    assert results[0] == results[1] == results[2]
    monkeypatch.setattr(threads, "MOST_CHUNKS", 1)
    assert_allclose(hp.em(grammar, words, 2).model.rules, results[0][0].rules, 1e-10)


def test_memory_follows_the_longest_word():
    grammar = hp.HMM.random(32, "abcd")
    corpus = hp.Corpus(grammar.sample(2000, length=100))
    grammar.expectation(corpus)
    tracemalloc.start()
    grammar.expectation(corpus)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 100 * 32 * 8 / 20


def test_scoring_keeps_no_trellis():
    grammar, corpus = hp.HMM.random(32, "ab"), hp.Corpus(["ab" * 50_000])
    counted = grammar.expectation(corpus)[1]
    tracemalloc.start()
    scored = grammar.log_likelihood(corpus)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scored == counted and peak < 100_000


@pytest.mark.parametrize("verb", ["probability", "best_paths", "posteriors"])
def test_the_stop_button_ends_one_long_word(verb, monkeypatch):
    grammar, word, halted = hp.HMM.random(1000, "ab"), "ab" * 20_000, []
    getattr(grammar, verb)("ab")
    run = threads.run

    def interrupted(job, chunks, work):
        def watched(first, end, halt):
            threading.Timer(0.05, _thread.interrupt_main).start()
            job(first, end, halt)
            halted.append(halt[0])

        return run(watched, chunks, work)

    monkeypatch.setattr(threads, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        getattr(grammar, verb)(word)
    assert halted == [True]
    monkeypatch.undo()
    assert getattr(grammar, verb)("ab") is not None
