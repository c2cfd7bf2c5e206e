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
CORNERS = {  # (words, lengths, states, symbols): the peer that is fastest there
    (1, (300_000,), 9, 4): "hmmlearn",
    (1, (2,), 18, 6): "dynamax",
    (1, (2,), 40, 40): "dynamax",
    (8_000, (2, 4, 8), 2, 2): "dynamax",
    (3, (50,), 200, 30): "dynamax",
}


def job_of(rng: np.random.Generator, lengths: Any, states: int, symbols: int) -> grammars.Job:
    name = f"{len(lengths):,} × {'/'.join(f'{n:,}' for n in np.unique(lengths))}"
    return grammars.random_job(rng, name, lengths, states, symbols)


def jobs(seed: int) -> Iterator[grammars.Job]:
    """Each size is uniform in its logarithm. About half of the jobs have three lengths of word."""
    rng = np.random.default_rng(seed)

    def size(least: int, most: int) -> int:
        return int(np.exp(rng.uniform(np.log(least), np.log(most + 1))))

    for _ in range(SHAPES):
        words = size(1, 10_000)
        longest = min(1_000, MOST_SYMBOLS // words)
        lengths = rng.choice([size(2, longest) for _ in range(rng.choice([1, 3]))], words)
        yield job_of(rng, lengths, size(2, 40), size(2, 40))


@cache
def against_the_fastest() -> list[dict[str, Any]]:
    """For each job and verb, the row of the peer that was fastest."""
    fastest = {}
    for row in grammars.rows(jobs(SEED), seconds=SECONDS_A_TIMING):
        known = fastest.get(row["job"], row)
        fastest[row["job"]] = min(known, row, key=lambda each: each["peer_seconds"])
    return list(fastest.values())


def corners() -> Iterator[dict[str, Any]]:
    """A very long word, very little text, many very short words, and very many states."""
    rng = np.random.default_rng(SEED)
    for (words, lengths, states, symbols), peer in CORNERS.items():
        job = job_of(rng, rng.choice(lengths, words), states, symbols)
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
