"""Copies read off the forest, against paths enumerated by a search written here."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import hiddenpaths as hp
from hiddenpaths.patterns.copies import copies_on
from hiddenpaths.patterns.expected_copies import expected_copies
from hiddenpaths.studies.comparison import rule_set
from hiddenpaths.studies.copies import copied_substrings

BOTH = ["x0/x0x0", "x0/x0x1"]
SYSTEMS = [
    ("x0", BOTH),
    ("x0", BOTH[:1]),
    ("x0", BOTH[1:]),
    ("x0x1", BOTH),
    ("x0x0", BOTH),
    ("x0x1x0", BOTH),
    ("x0x1x1x2x1", BOTH),
    ("0x0x1x1", BOTH[:1]),
    ("x0", ["x0/x0x1x0", "x0/x0x1"]),
    ("x0", ["x0/0x01", "x0/x0x0x0"]),
    ("x0x1x0", ["x0/x1x0", "x0/x0x2", "x0/x1 1"]),
    ("x0", ["x0/x2x1x2", "x0/01"]),
]


def every_path(model, longest):
    """(word, probability, copied substrings). Variables keep their names, and are never merged."""
    names = itertools.count(100)

    def grow(pattern, probability, copies):
        order = list(dict.fromkeys(item for item in pattern if isinstance(item, int)))
        if not order:
            yield "".join(pattern), probability, ["".join(copy) for copy in copies]
            return
        for body, mu in zip(model.system.bodies, model.mu, strict=True):
            known = {} if model.system.fresh else dict(enumerate(order[1:], 1))
            new, more = [], []
            for item in body:
                if isinstance(item, int):
                    if item in known:
                        more.append([known[item]])
                    item = known.setdefault(item, next(names))
                new.append(item)

            def rewritten(items, new=new):
                return [part for item in items for part in (new if item == order[0] else [item])]

            if len(rewritten(pattern)) <= longest:
                copied = [*map(rewritten, copies), *more]
                yield from grow(rewritten(pattern), probability * mu, copied)

    start = list(model.system.start.items)
    again = [[item] for i, item in enumerate(start) if isinstance(item, int) and item in start[:i]]
    return grow(start, 1.0, again)


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize(("start", "structure"), SYSTEMS)
def test_expected_copies_equal_enumeration(start, structure, fresh):
    model = hp.Component(start, [*structure, "x0/0", "x0/1"], fresh)
    model = model.with_mu(np.random.default_rng(0).dirichlet([3] * len(model.mu)))
    totals, weighted = Counter(), {}
    for word, probability, copies in every_path(model, 6):
        totals[word] += probability
        for copy in copies:
            weighted.setdefault(word, Counter())[copy] += probability
    assert weighted or (fresh and structure == BOTH[1:])
    for word, total in totals.items():
        assert model.probability(word) == pytest.approx(total)
        expected = {copy: weight / total for copy, weight in weighted.get(word, {}).items()}
        assert expected_copies(model, word) == pytest.approx(expected)


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize(("start", "structure"), SYSTEMS)
def test_marks_are_true_copies_and_average_to_the_forests_counts(start, structure, fresh):
    model = hp.Component(start, [*structure, "x0/0", "x0/1"], fresh)
    for word in set(model.sample(12, max_length=7)):
        mean = Counter()
        for path in model.paths(word):
            done = 0
            for first, end, source in copies_on(path):
                assert done <= first and source + end - first <= first
                assert word[first:end] == word[source : source + end - first]
                mean[word[first:end]] += path.probability / model.probability(word)
                done = end
        assert expected_copies(model, word) == pytest.approx(dict(mean))


def test_the_case_that_the_chapter_works_by_hand():
    for fresh, answer in [(False, Fraction(10, 11)), (True, Fraction(5, 7))]:
        model = hp.examples.extension(exact=True, fresh=fresh)
        assert expected_copies(model, "011") == pytest.approx({"1": float(answer)})


@pytest.mark.parametrize(("fresh", "length"), [(False, 2000), (True, 120)])
def test_every_symbol_of_a_long_word_is_written_or_copied(fresh, length):
    model = hp.examples.extension(fresh=fresh).with_mu([0.3, 0.3, 0.4 - 1e-9, 1e-9])
    word = "".join(np.random.default_rng(1).choice(["0", "1"], length))
    written = model.expected_counts([word])[2:].sum()
    assert model.probability(word) < 1e-100
    assert copied_substrings(model, [word]).share * length + written == pytest.approx(length)


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_square_is_the_most_copied_and_random_words_have_none(seed):
    rng = np.random.default_rng(seed)
    plain = ["".join(rng.choice(list("ACGT"), 24)) for _ in range(20)]
    planted = [word[:12] + "GATTC" * 2 + word[12:] for word in plain]
    guess = rule_set(BOTH, "ACGT", fresh=True)

    def longer_copies(words):
        counts = copied_substrings(hp.em(guess, words, 30).model, words).counts
        return {u: count for u, count in counts.items() if len(u) > 2 and count > 2}

    found = longer_copies(planted)
    assert max(found, key=found.get) == "GATTC"
    assert longer_copies(plain) == {}


def test_tokens_counts_and_markup():
    model = rule_set(BOTH[:1], ["<b>", "to"])
    copies = copied_substrings(model, {("<b>", "<b>"): 3, ("to",): 2})
    assert copies.top() == [(("<b>",), pytest.approx(3))]
    assert copies.share == pytest.approx(3 / 8)
    assert "<b>" not in copies._repr_html_()


def test_the_last_digits_of_mu_do_not_choose_between_tied_paths():
    model = hp.examples.extension(fresh=True)
    path = model.decode(["01" * 7])[0]
    assert math.isclose(path.probability, model.best_paths("01" * 7)[0].probability)
    for nudge in np.random.default_rng(0).normal(0, 1e-13, (10, 4)):
        assert model.with_mu(model.mu + nudge).decode(["01" * 7])[0].steps == path.steps


def test_refusals():
    with pytest.raises(hp.ImpossibleWordError, match="01"):
        copied_substrings(hp.examples.duplication(), ["01"])
    with pytest.raises(hp.ImpossibleWordError, match="01"):
        copied_substrings(hp.examples.extension().with_mu([0.5, 0, 0.25, 0.25]), ["01"])
    with pytest.raises(hp.InputError, match="alphabet"):
        copied_substrings(hp.examples.extension(), ["0a"])
    with pytest.raises(hp.InputError, match="Only a Component"):
        copied_substrings(hp.Grammar.random(2, "01"), ["01"])
