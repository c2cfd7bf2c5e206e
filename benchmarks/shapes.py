"""The jobs of `grammars.py` on shapes drawn at random, and on the worst shapes that we know."""

import statistics
from collections.abc import Iterator
from functools import cache
from typing import Any

import grammars
import numpy as np

SHAPES, SEED = 40, 0
MOST_SYMBOLS = 100_000
SECONDS_A_TIMING = 0.2
CORNERS = {  # (words, length, states, symbols): the peer that is fastest there
    (1, 300_000, 9, 4): "hmmlearn",
    (1, 10, 5, 5): "dynamax",
    (1, 2, 40, 40): "dynamax",
    (3, 50, 200, 30): "dynamax",
}


def jobs(seed: int) -> Iterator[grammars.Job]:
    """Each size is uniform in its logarithm. About half of the jobs have three lengths of word."""
    rng = np.random.default_rng(seed)

    def size(least: int, most: int) -> int:
        return int(np.exp(rng.uniform(np.log(least), np.log(most + 1))))

    for _ in range(SHAPES):
        words = size(1, 10_000)
        longest = min(1_000, MOST_SYMBOLS // words)
        lengths = rng.choice([size(2, longest) for _ in range(rng.choice([1, 3]))], words)
        name = f"{words:,} × {'/'.join(map(str, np.unique(lengths)))}"
        yield grammars.random_job(rng, name, lengths, size(2, 40), size(2, 40))


@cache
def against_the_fastest() -> list[dict[str, Any]]:
    """For each job and verb, the row of the peer that was fastest."""
    fastest = {}
    for row in grammars.rows(jobs(SEED), seconds=SECONDS_A_TIMING):
        known = fastest.get(row["job"], row)
        fastest[row["job"]] = min(known, row, key=lambda each: each["peer_seconds"])
    return list(fastest.values())


def corners() -> Iterator[dict[str, Any]]:
    """A very long word, very little text, and very many states."""
    rng = np.random.default_rng(SEED)
    for (words, length, *sizes), peer in CORNERS.items():
        job = grammars.random_job(rng, f"{words:,} × {length:,}", [length] * words, *sizes)
        yield from grammars.rows([job], [peer], SECONDS_A_TIMING)


def ratio(row: dict[str, Any]) -> float:
    return row["peer_seconds"] / row["ours"]


def summary() -> Iterator[str]:
    """A table row for each verb, with its median and least ratio."""
    for verb in "EM", "scoring", "decoding":
        ratios = [ratio(row) for row in against_the_fastest() if row["job"].startswith(verb)]
        yield f"| {verb} | {statistics.median(ratios):.1f}× | {min(ratios):.1f}× |"


def shortfalls() -> list[dict[str, Any]]:
    """The rows that miss their goal."""
    return [row for row in against_the_fastest() if ratio(row) < (row["goal"] or 0)]
