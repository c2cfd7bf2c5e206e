"""Chapter 12: from typed rules and numbers of states to a comparison on the reader's words."""

import re
from collections import Counter

import numpy as np

from hiddenpaths import data, display, examples
from hiddenpaths.errors import InputError, brief
from hiddenpaths.estimators.progress import Progress
from hiddenpaths.patterns import Component, Substitution
from hiddenpaths.studies.comparison import Comparison, compare, rule_set
from hiddenpaths.words import Corpus, Symbol, Word

Candidates = dict[str, Component | int]
MOST_CANDIDATES = 8  # as many as one picture can name
MOST_STATES = 64
SHORT = 6


def practice_files() -> dict[str, str]:
    """Four small files to try before one's own, by name."""
    planted = Counter(examples.extension().sample(300, seed=0, max_length=24))
    return {
        "Extension's words": "word,count\n" + "\n".join(f"{w},{n}" for w, n in planted.items()),
        "English words": "word\n" + "\n".join(list(dict.fromkeys(data.english().split()))[:600]),
        "Morse code": "\n".join(data.morse()[:200]),
        "tandem repeats": "\n".join(f">{at.name}\n{at.repeat}" for at in data.tandem_repeats()),
    }


def typed_candidates(
    rules: str, states: str, symbols: tuple[Symbol, ...], fresh: bool = False
) -> Candidates:
    """A component for each line of `rules`, and a grammar for each number in `states`.

    >>> list(typed_candidates("x0/x0x0, x0 -> x0x1", "1, 3", ("a", "b")))
    ['x₀/x₀x₀, x₀/x₀x₁', '1 state', '3 states']
    """
    candidates: Candidates = {}
    for line in filter(str.strip, rules.splitlines()):
        typed = [Substitution(rule) for rule in re.split(r"[,;]\s*(?=x)", line.strip())]
        name = ", ".join(map(str, typed)) + " (fresh)" * fresh
        candidates[name] = rule_set(typed, symbols, fresh)
    for number in states.replace(",", " ").split():
        if not re.fullmatch("[1-9][0-9]?", number) or int(number) > MOST_STATES:
            raise InputError(
                f"Give numbers of states from 1 to {MOST_STATES}, as in 1 2 4, not {brief(number)}."
            )
        candidates[display.plural(int(number), "state")] = int(number)
    if len(candidates) > MOST_CANDIDATES:
        raise InputError(f"Compare at most {MOST_CANDIDATES} models at a time.")
    return candidates


def compare_non_empty(candidates: Candidates, words: Corpus, progress: Progress) -> Comparison:
    """`compare` without the empty word, which no component can make."""
    if not candidates:
        raise InputError("Type some rules, or a number of states.")
    counts = zip(words.distinct, words.counts.tolist(), strict=True)
    return compare(candidates, {word: n for word, n in counts if word}, progress=progress)


def short_word(words: Corpus) -> Word:
    """A word small enough to draw: the commonest of the longest such, or else the start of one."""
    lengths = np.where(words.lengths <= SHORT, words.lengths, 0.5)
    return words.distinct[int(np.lexsort((-words.counts, -lengths))[0])][:SHORT]


def symbol_counts(words: Corpus) -> dict[Symbol, int]:
    """How often each symbol occurs, from the commonest down."""
    codes = words.encode(words.symbols).codes
    counts = np.bincount(codes, np.repeat(words.counts, words.lengths), len(words.symbols))
    return {words.symbols[code]: int(counts[code]) for code in np.argsort(-counts, kind="stable")}
