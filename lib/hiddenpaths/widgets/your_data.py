"""Chapter 12: read the reader's own words, fit models to them, look inside, and save."""

import itertools
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets

from hiddenpaths import display
from hiddenpaths.draw import Picture
from hiddenpaths.draw.comparison import scoreboard
from hiddenpaths.draw.your_data import model_picture, profile, word_picture
from hiddenpaths.errors import InputError, brief
from hiddenpaths.files import parse_words
from hiddenpaths.files.typed import parse_options, parse_word
from hiddenpaths.grammars import Grammar
from hiddenpaths.patterns import Component
from hiddenpaths.studies.comparison import Comparison, Score, word_bits
from hiddenpaths.studies.your_data import (
    compare_non_empty,
    practice_files,
    short_word,
    typed_candidates,
)
from hiddenpaths.widgets.controls import choice, switch, text_box
from hiddenpaths.widgets.job import Job, Report
from hiddenpaths.widgets.panel import Panel
from hiddenpaths.widgets.source import Content, Source
from hiddenpaths.words import Corpus, Words, as_corpus, show_word

DATA, SCORES, MODEL, WORD = VIEWS = "the data", "the scores", "the model", "a word's paths"
LONGEST_TREE = {False: 1000, True: 100}  # shared and fresh; a tree is drawn as the reader types


class Fitted(NamedTuple):
    """A comparison, and the words that it is about."""

    words: Corpus
    comparison: Comparison


def workbench(words: Words | None = None) -> Panel:
    """Paste or upload words, or pass them in. Then fit, compare, look at any word, and save."""
    for fresh in (False, True):  # compile now, and not at the first move
        candidates = typed_candidates("x0/x0x1", "2", ("a", "b"), fresh)
        for score in compare_non_empty(candidates, Corpus(["ab"] * 4), progress=False).scores:
            word_picture(score.model, "ab")
    panel = Workbench(None if words is None else as_corpus(words))
    if words is None:
        panel.job.value = panel.fit(lambda *_: None)
    return panel


class Workbench(Panel):
    """Three columns: read, fit, and look."""

    def __init__(self, words: Corpus | None) -> None:
        self._one_at_a_time = threading.RLock()  # a fit ends on a thread of its own
        self._read = lru_cache(2)(_read)
        self._candidates = lru_cache(2)(typed_candidates)
        self._scoreboard = lru_cache(1)(scoreboard)
        self._shown: tuple[Fitted | None, str] = (None, "")
        self.job = Job("Fit", self.fit)
        self.account = ipywidgets.HTML(layout={"width": "100%"})
        self.account.add_class("jp-RenderedHTMLCommon")  # a table as a cell's output has it
        self.saved = ipywidgets.HTML()
        save = ipywidgets.Button(description="Save", layout={"width": "auto", "flex": "none"})
        options, word = text_box("options", ""), text_box("word", "")
        options.placeholder, word.placeholder = "such as column='seq'", "any word"
        super().__init__(
            self._draw,
            {"source": Source(practice_files(), words), "options": options},
            {
                "rules": text_box("rules", "x0/x0x1\nx0/x0x0, x0/x0x1", rows=3),
                "fresh": switch("read the rules with fresh variables"),
                "states": text_box("states", "1 2 4"),
                "fitted": self.job,
            },
            {
                "view": choice("show", VIEWS),
                "model": choice("model", []),
                "word": word,
                "save": ipywidgets.HBox([save, self.saved]),
            },
        )
        controls, *below = list[Any](self.children)
        self.children: Any = (controls, self.account, *below)
        self.job.observe(lambda change: self.messages["fitted"].say(change.new), "problem")
        save.on_click(lambda _: self._save_and_say())

    def fit(self, report: Report) -> Fitted:
        """Compare the typed models on the present words."""
        now = self.values
        words = self._read(now["source"][1], now["options"])
        candidates = self._candidates(now["rules"], now["states"], words.symbols, now["fresh"])
        comparison = compare_non_empty(candidates, words, report)
        for score in comparison.scores:  # a new size of grammar compiles here, and not at a move
            if isinstance(score.model, Grammar):
                score.model.decode([])
        return Fitted(words, comparison)

    def save(self) -> Path:
        """Write the chosen model and the pictures into a new folder, and return that."""
        now = self.values
        words, fitted = self._read(now["source"][1], now["options"]), now["fitted"]
        if fitted is None or fitted.words is not words:
            raise InputError("Press Fit first: these words have no model yet.")
        score = _usable(fitted.comparison[now["model"]])
        names = dict(zip(VIEWS, ("data", "scores", "model", "word"), strict=True))
        pictures = {names[view]: self._view(view, fitted, score, now["word"])[0] for view in VIEWS}
        try:
            folder = _new_folder("results")
            score.model.save(folder / "model.json")
            for (name, picture), kind in itertools.product(pictures.items(), ("svg", "png")):
                picture.save(folder / f"{name}.{kind}")
        except OSError as error:
            raise InputError(f"Cannot save beside this notebook: {error.strerror}.") from None
        return folder

    def close(self) -> None:
        """Let go of the words and the models too."""
        super().close()
        for name in ("job", "account", "_read", "_scoreboard", "_shown"):
            self.__dict__.pop(name, None)

    def _save_and_say(self) -> None:
        with self._one_at_a_time:
            try:
                saved, problem = f"Saved in the folder {self.save()}", ""
            except InputError as error:
                saved, problem = "", str(error)
            self.saved.value = display.text(saved)
            self.messages["save"].say(problem)

    def _moved(self, name: str) -> None:
        with self._one_at_a_time:
            super()._moved(name)

    def _draw(self, **now: Any) -> tuple[Picture, str]:
        (name, content), fitted = now["source"], now["fitted"]
        words = self._read(content, now["options"])
        self._candidates(now["rules"], now["states"], words.symbols, now["fresh"])
        if fitted is not None and fitted.words is not words:
            fitted = None
        view = self._follow(fitted, now["word"])
        if fitted is None:
            drawn = profile(words), "If the words were read as you meant, press Fit."
        else:
            score = fitted.comparison[self.controls["model"].value]
            drawn = self._view(view, fitted, score, now["word"])
        self._account = f"<b>From {display.text(name)}</b>{words._repr_html_()}" * (view == DATA)
        return drawn

    def _show(self, picture: Picture, note: str) -> None:
        super()._show(picture, note)  # first, as the browser is slow over a table
        self.account.value = self._account

    def _follow(self, fitted: Fitted | None, word: str) -> str:
        """Turn to what has just changed: new words, a new fit, or a newly typed word."""
        view, model = self.controls["view"], self.controls["model"]
        (was_fitted, typed), self._shown = self._shown, (fitted, word)
        if fitted is not was_fitted:
            self.saved.value = ""
        if fitted is None:
            view.value = DATA
        elif fitted is not was_fitted:
            model.options = [score.name for score in fitted.comparison.scores]
            view.value, model.value = SCORES, fitted.comparison.best.name
        elif word != typed:
            view.value = WORD
        view.disabled = model.disabled = self.controls["word"].disabled = fitted is None
        return str(view.value)

    def _view(self, view: str, fitted: Fitted, score: Score, typed: str) -> tuple[Picture, str]:
        words, comparison = fitted
        if view == DATA:
            return profile(words), ""
        if view == SCORES:
            left_out = " Empty words are left out." * (not words.lengths.all())
            picture = self._scoreboard(comparison)
            return picture, f"{display.summary(comparison)}.{left_out}"
        model, size = _usable(score).model, display.plural(score.parameters, "free parameter")
        if view == MODEL:
            return model_picture(model), f"{score.name}: {size}."
        word = parse_word(typed, words) or short_word(words)
        if isinstance(model, Component) and len(word) > LONGEST_TREE[model.system.fresh]:
            raise InputError(f"A tree takes up to {LONGEST_TREE[model.system.fresh]} symbols here.")
        picture, (bits,) = word_picture(model, word), word_bits(model, [word])
        return picture, f"{brief(show_word(word))} costs {bits:.2f} bits under {score.name}."


def _read(content: Content, options: str) -> Corpus:
    return (
        content if isinstance(content, Corpus) else parse_words(content, **parse_options(options))
    )


def _usable(score: Score) -> Score:
    if score.training == float("inf"):
        raise InputError(f"{score.name} cannot make every word, so it was not fitted.")
    return score


def _new_folder(stem: str) -> Path:
    """The first of stem-1, stem-2, … that does not exist yet, so that nothing is overwritten."""
    for number in itertools.count(1):
        try:
            (folder := Path(f"{stem}-{number}")).mkdir()
        except FileExistsError:
            continue
        break
    return folder
