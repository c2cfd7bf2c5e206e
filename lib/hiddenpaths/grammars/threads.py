"""Running a compiled loop over many words: on every core, and within reach of the stop button."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import TypeAlias, TypeVar

import numba
import numpy as np

from hiddenpaths import limits
from hiddenpaths.arrays import Bools, Ints

Result = TypeVar("Result")
# job(first, end, halt) takes the words from `first` up to `end`, and quits once `halt[0]` is true.
Job: TypeAlias = Callable[[int, int, Bools], Result]

# Work is counted in multiplications. These two are about a millisecond and a twentieth of a second.
WORK_IN_A_CHUNK = 4_000_000
WORK_TO_WAIT_FOR = 200_000_000
MOST_CHUNKS = 8

_NEVER = np.zeros(1, np.bool_)


def share(job: Job[Result], offsets: Ints, work: int, table_size: int) -> list[Result]:
    """Run `job` on chunks of the words, with about as many symbols in each.

    The chunks depend on the job and not on the machine, so sums are always added in the same
    order. Each may get its own table of counts, so large tables mean few chunks.
    """
    words = len(offsets) - 1
    if work < WORK_IN_A_CHUNK:
        return [job(0, words, _NEVER)]
    affordable = 2 * limits.TABLE_ENTRIES.most // table_size
    worthwhile = work // (WORK_IN_A_CHUNK + 100 * table_size)
    if work > 3 * WORK_IN_A_CHUNK + 20 * table_size:  # two threads make their tables side by side
        worthwhile = max(worthwhile, 2)
    chunks = min(worthwhile, affordable, words, MOST_CHUNKS)
    if chunks < 2:
        return run(job, [(0, words)], work)
    even = chunks - chunks % 2
    ends = np.searchsorted(offsets, np.arange(1, even) * offsets[-1] // even).tolist()
    return run(job, list(pairwise([0, *ends, words])), work)


def run(job: Job[Result], chunks: list[tuple[int, int]], work: int) -> list[Result]:
    """The result of `job` for each chunk.

    Compiled code cannot hear the stop button, so long work goes to other threads while this one
    listens. With short work it helps them. The pool lasts for one call, which makes it safe to
    fork or to nest.
    """
    halt = np.zeros(1, np.bool_)
    threads = min(len(chunks), numba.config.NUMBA_NUM_THREADS)
    helps = work < WORK_TO_WAIT_FOR
    if threads == 1 and helps:
        return [job(first, end, halt) for first, end in chunks]
    with ThreadPoolExecutor(threads - helps) as pool:
        try:
            jobs = [pool.submit(job, first, end, halt) for first, end in chunks]
            ours = {}
            for k in reversed(range(len(chunks))):
                if helps and jobs[k].cancel():  # no other thread has begun it
                    ours[k] = job(*chunks[k], halt)
            while not helps and wait(jobs, timeout=0.1).not_done:  # Windows hears no endless wait
                pass
            return [ours[k] if k in ours else done.result() for k, done in enumerate(jobs)]
        finally:
            halt[0] = True
