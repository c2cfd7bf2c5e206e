import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import hiddenpaths as hp
from hiddenpaths.draw.grammars import automaton, trellis

TWO = hp.Grammar([0.7, 0.3], [[[0.25, 0.35], [0.25, 0.15]], [[0.2, 0.0], [0.8, 0.0]]], "ab")
HOSTILE = ["<b>", '"', "\\", "$", "&amp;", "\\N", "a:b"]


def texts(picture):
    return [node.text for node in ET.fromstring(picture.svg).iter() if node.tag.endswith("text")]


def test_an_automaton_shows_each_rule_and_no_forbidden_one():
    picture = automaton(TWO)
    rules = sorted(text for text in texts(picture) if ":" in text)
    assert rules == ["a: 0.2", "a: 0.25", "a: 0.35", "b: 0.15", "b: 0.25", "b: 0.8"]
    assert not any("stop" in text for text in texts(picture))
    assert "penwidth=4.6" in picture.source.source  # the arrow of probability 1


def test_an_hmm_shows_its_factors_and_hides_its_extra_state():
    hmm = hp.HMM([1, 0], [[0.5, 0.4], [0, 0.7]], [[1, 0], [0.2, 0.8]], "ab", [0.1, 0.3], "XY")
    expected = ["X", "a: 1", "Y", "a: 0.2", "b: 0.8", "0.5", "0.4", "0.7"]
    assert sorted(texts(automaton(hmm))) == sorted([*expected, "start 1", "stop 0.1", "stop 0.3"])


def test_by_position_shows_the_table_asked_for():
    grammar = hp.Grammar([1], [[[[1], [0]]], [[[0.25], [0.75]]]], "ab")
    assert {"a: 1", "start 1", "the table for position 1 of 2"} <= set(texts(automaton(grammar)))
    assert "b: 0.75" in texts(automaton(grammar, 2))
    assert {"1", "0.75"} <= set(texts(trellis(grammar, "ab")))
    with pytest.raises(hp.InputError, match="only 2 positions"):
        automaton(grammar, 3)


def test_the_posterior_trellis_shows_each_paths_share():
    # The paths of "b" weigh 0.7 × 0.25, 0.7 × 0.15 and 0.3 × 0.8, of 0.52 in all.
    assert {"0.34", "0.20", "0.46", "0.54", "0.80"} <= set(texts(trellis(TWO, "b", posterior=True)))


@pytest.mark.parametrize("kind", [hp.Grammar, hp.HMM])
@pytest.mark.parametrize("symbol", HOSTILE)
def test_symbols_are_shown_as_typed(kind, symbol):
    grammar = kind.random(2, [symbol], stop=True)
    assert any(text.startswith(f"{symbol}: ") for text in texts(automaton(grammar)))
    assert symbol in texts(trellis(grammar, [symbol]))


def test_large_pictures_fold_and_say_so():
    grammar = hp.Grammar.random(50, "abcdef")
    assert "not shown: 42 states and 2,488 arrows" in texts(automaton(grammar))
    word = "abc" * 400
    picture = trellis(grammar, word, grammar.decode([word])[0], posterior=True)
    assert "not shown: 44 states and 1,190 more symbols" in texts(picture)


def test_empty_and_impossible_words():
    only_a = hp.HMM([0.5, 0.5], np.eye(2), [[1, 0], [1, 0]], "ab")
    assert "begin" in texts(trellis(only_a, ""))
    assert "the grammar cannot make this word" in texts(trellis(only_a, "ab"))
    with pytest.raises(hp.ImpossibleWordError):
        trellis(only_a, "ab", posterior=True)
    with pytest.raises(hp.InputError, match="'c'"):
        trellis(only_a, "ac")
    with pytest.raises(hp.InputError, match="not one of"):
        trellis(TWO, "ab", TWO.decode(["ba"])[0])


def test_a_crowded_automaton_leaves_out_its_rare_arrows():
    ring = hp.HMM([1, 0, 0], np.roll(np.eye(3), 1, 1) * (1 - 3e-6) + 1e-6, np.eye(3), "abc")
    assert "not shown: 6 arrows" in texts(automaton(ring))


def test_a_state_that_is_only_left_is_drawn():
    stay, move = [[[1, 0]], [[0, 1]]], [[[0, 1]], [[0, 1]]]
    assert {"X", "Y"} <= set(
        texts(automaton(hp.Grammar([1, 0], [stay, move], "a", states="XY"), 2))
    )


def test_what_em_has_all_but_ruled_out_is_not_written():
    rules = [[[1e-7, 2 / 3], [1e-7, 1 / 3 - 3e-7]], [[1e-7, 1e-7], [1e-7, 0.125]]]
    learnt = hp.Grammar([1 - 1e-7, 1e-7], rules, "ab", [1e-7, 0.875 - 3e-7], "XY")
    labels = ["X", "start 1.00", "a: 0.67", "b: 0.33", "Y", "b: 0.125", "stop 0.87"]
    assert sorted(texts(automaton(learnt))) == sorted([*labels, "not shown: 2 arrows"])


def test_an_arrow_of_many_symbols_names_the_likeliest_and_gives_the_total():
    odds = np.array([0.02, 0.2, 0.03, 0.3, 0.05]).reshape(1, 5, 1)
    grammar = hp.Grammar([1], odds, "abcde", [0.4], "X")
    assert sorted(texts(automaton(grammar))) == ["0.6", "X", "d b …", "start 1", "stop 0.4"]


def test_an_arrow_that_runs_leftwards_still_points_at_its_head():
    ring = hp.HMM([1, 0], [[0, 1], [1, 0]], np.eye(2), "ab")
    source = automaton(ring).source.source
    assert re.findall(r"-> (n\d) \[dir=forward", source) == ["n1"]
    assert re.findall(r"(n\d) -> n\d \[dir=back", source) == ["n0"]
