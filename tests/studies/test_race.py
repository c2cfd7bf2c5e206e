import numpy as np
import pytest
from PIL import Image

import hiddenpaths as hp
from hiddenpaths.draw.look import estimator_looks
from hiddenpaths.draw.race import race_picture, save_race_animation, spread_picture
from hiddenpaths.studies.accuracy import LONGEST_IN_A_RACE
from hiddenpaths.studies.race import RIVALS, STEPS, Course, papers_mle
from hiddenpaths.studies.table1 import table1
from hiddenpaths.widgets.race import race

EXTENSION, DUPLICATION = hp.examples.extension(), hp.examples.duplication()


def test_the_lanes_are_the_public_estimators_on_the_same_words():
    course = Course(EXTENSION, seed=3)
    guess, words = course.guess, course.sample.words
    lanes = course.race(alpha=0.1, beta=0.2, gamma=0.3).lanes
    fits = {
        "Passing": hp.passing(guess, words, 0.1, 0.2, 0.3),
        "MLE": hp.weighted_mle(guess, words),
        "EM": hp.em(guess, words, STEPS),
    }
    for name, fit in fits.items():
        lead = (fit.log_likelihoods[-1] - EXTENSION.log_likelihood(words)) / 100
        assert lanes[name].estimates[0] == pytest.approx(0.25)
        assert lanes[name].estimates[-1] == pytest.approx(fit.model.mu)
        assert lanes[name].lead[-1] == pytest.approx(lead)
        assert lanes[name].errors[-1] == pytest.approx(
            np.linalg.norm(fit.model.mu - EXTENSION.mu) / 2
        )


def test_mle_counts_where_paths_are_unique():
    estimate = papers_mle(DUPLICATION.uniform(), hp.Corpus(["0000", "1", "22"]))
    assert estimate == pytest.approx([3 / 6, 1 / 6, 1 / 6, 1 / 6])


def test_wild_rates_are_called_so_and_the_papers_are_not():
    courses = [Course(EXTENSION, seed=seed) for seed in range(20)]
    assert not any(course.race().oscillates or course.race().diverges for course in courses)
    wild = [course.race(alpha=1, beta=1, gamma=1) for course in courses]
    assert all(each.oscillates for each in wild)
    diverged = next(each for each in wild if each.diverges)
    assert ">Passing diverges</text>" in race_picture(diverged).svg
    assert np.all(diverged.lowest <= diverged.lanes["Passing"].estimates)
    assert np.all(diverged.highest >= diverged.lanes["Passing"].estimates)


def test_a_bounded_sample_says_so_and_its_bias_is_not_laid_on_the_estimators():
    truth = DUPLICATION.with_mu([0.9, 0.03, 0.04, 0.03])
    result = Course(truth, size=200).race()
    assert result.lanes["EM"].estimates[-1, 0] < 0.82  # what the bound does to an exact estimator
    assert result.lanes["EM"].errors[-1] == pytest.approx(0, abs=1e-9)
    assert f"longer than {LONGEST_IN_A_RACE}" in result.summary() and "biases" in result.summary()


def test_a_thousand_samples_across_the_sliders_all_finish():
    rng = np.random.default_rng(0)
    corners = [[0.99, 0, 0.01, 0], [0, 0.99, 0, 0.01], [0.49, 0.5, 0.01, 0], [0, 0, 0, 1]]
    anywhere = rng.multinomial(96, rng.dirichlet(np.ones(4), 992)) / 100 + 0.01
    for seed, mu in enumerate([*corners, *corners[::-1], *anywhere]):
        truth = (EXTENSION, DUPLICATION)[seed % 2].with_mu(mu)
        course = Course(truth, 1000 if seed < 8 else 10, seed)
        alpha, beta, gamma = rng.choice([0, 0.01, 1], 3)
        lanes = course.race(alpha=alpha, beta=beta, gamma=gamma).lanes
        assert course.corpus.lengths.max() <= LONGEST_IN_A_RACE
        assert len(course.corpus) == course.size or "stopped at" in course.caveat()
        for lane in lanes.values():
            assert np.isfinite(lane.errors).all() and not np.isnan(lane.lead).any()


def test_a_truth_that_never_halts_gets_a_message_and_the_picture_stays():
    panel = race()
    before = panel.image.value
    panel.controls["mu"].shown.children[0].value = 1
    assert "never end" in panel.messages["mu"].text
    assert panel.image.value == before


def test_choosing_duplication_brings_its_rules_and_its_truth():
    panel = race()
    panel.controls["component"].label = "Duplication"
    assert panel.values["mu"] == (0.3, 0.15, 0.4, 0.15)
    assert ">x₀/2</text>" in panel.picture.svg


def test_a_new_estimator_is_entered_in_one_place(monkeypatch):
    def viterbi(guess, words):
        return hp.mle(guess, guess.decode(words)).mu

    monkeypatch.setitem(RIVALS, "Viterbi", viterbi)
    monkeypatch.setitem(RIVALS, "MAP", lambda guess, words: hp.em(guess, words, prior=20))
    course, panel, spread = Course(EXTENSION), race(), table1(EXTENSION, samples=3)
    lanes = course.race().lanes
    assert lanes["Viterbi"].estimates[-1] == pytest.approx(viterbi(course.guess, course.corpus))
    assert lanes["MAP"].estimates[-1] != pytest.approx(lanes["EM"].estimates[-1])
    for name in ("Passing", "MLE", "EM", "Viterbi", "MAP"):
        assert f"{name} {lanes[name].errors[-1]:.3f}" in panel.note.text
        assert f">{name}</text>" in panel.picture.svg
        assert f">{name}</text>" in spread_picture(spread).svg
        assert f"{name}, ours" in spread.latex()
    assert len({look.colour for look in estimator_looks(lanes).values()}) == 5


def test_a_new_example_is_entered_in_one_place_whatever_its_rules(monkeypatch):
    mirror = hp.Component("x0", {"x0/ax0a": 0.3, "x0/bx0b": 0.2, "x0/c": 0.5})
    monkeypatch.setitem(hp.examples.COMPONENTS, "Mirror", mirror)
    panel = race()
    panel.controls["component"].label = "Mirror"
    assert panel.values["mu"] == (0.3, 0.2, 0.5)
    assert ">x₀/ax₀a</text>" in panel.picture.svg
    before = panel.image.value
    panel.controls["mu"].shown.children[2].value = 0.75
    assert panel.values["mu"] == (0.15, 0.1, 0.75) and panel.image.value != before
    assert not any(message.text for message in panel.messages.values())


def test_the_animation_has_every_step(tmp_path):
    save_race_animation(tmp_path / "race.gif")
    with Image.open(tmp_path / "race.gif") as gif:
        assert gif.n_frames == STEPS + 1
