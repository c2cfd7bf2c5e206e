"""How time and memory grow when a job is made ten times larger, and how long experiments take."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from patterns import EXTENSION, bits, timed

import hiddenpaths as hp
from hiddenpaths.studies.error_map import error_map
from hiddenpaths.studies.table1 import table1

HMM = hp.HMM.random(8, "01")
FRESH = hp.examples.extension(fresh=True)
TEN = {"iterations": 10, "tolerance": 0, "progress": False}


def many(words: int, length: int) -> list[str]:
    text = bits(words * length)
    return [text[start : start + length] for start in range(0, len(text), length)]


# Each job: its usual size, and a function from a size to a call that is ready to run.
JOBS: dict[str, tuple[int, Callable[[int], Callable[[], Any]]]] = {
    "HMM, EM on n words of 50": (2_000, lambda n: partial(hp.em, HMM, many(n, 50), **TEN)),
    "HMM, EM on one word of n": (50_000, lambda n: partial(hp.em, HMM, [bits(n)], **TEN)),
    "HMM, scoring one word of n": (50_000, lambda n: partial(HMM.log_probability, bits(n))),
    "HMM, decoding one word of n": (50_000, lambda n: partial(HMM.decode, [bits(n)])),
    "Extension, EM on n words of 30": (
        300,
        lambda n: partial(hp.em, EXTENSION, many(n, 30), **TEN),
    ),
    "Extension, Passing on n sampled words": (
        10_000,
        lambda n: partial(hp.passing, EXTENSION, EXTENSION.sample(n), **TEN),
    ),
    "Extension, counts in n random bits": (
        2_000,
        lambda n: partial(EXTENSION.expected_counts, [bits(n)]),
    ),
    "fresh Extension (cubic), the same": (40, lambda n: partial(FRESH.expected_counts, [bits(n)])),
    "reading n lines": (20_000, lambda n: partial(hp.parse_words, "\n".join(many(n, 20)))),
}


def peak_megabytes(call: Callable[[], Any]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def tenfold() -> Iterator[str]:
    """A table row for each job: its time and peak memory at n and at 10n."""
    for name, (n, make) in JOBS.items():
        calls = make(n), make(10 * n)
        calls[0]()  # compiles
        times = " → ".join(f"{timed(call)[0] * 1e3:,.1f}" for call in calls)
        memory = " → ".join(f"{peak_megabytes(call):,.1f}" for call in calls)
        yield f"| {name} | {n:,} | {times} | {memory} |"


def experiments() -> Iterator[str]:
    """A table row for each of the workbook's two large experiments."""
    words = EXTENSION.sample(100)
    jobs = {
        "Table 1 for Extension, 1,000 samples": partial(table1, EXTENSION, samples=1000),
        "a 30 × 30 error map over α and γ": partial(error_map, EXTENSION, [words]),
    }
    for name, job in jobs.items():
        began = time.perf_counter()
        job(progress=False)
        yield f"| {name} | {time.perf_counter() - began:.1f} |"
