"""The E-step of a job so small that a call from Python would cost as much as the work."""

from typing import NamedTuple

import numpy as np

from hiddenpaths.arrays import Floats, Ints, weighted_sum
from hiddenpaths.compiled import inlined
from hiddenpaths.grammars.filtering import filter_and_smooth, memory_for
from hiddenpaths.grammars.threads import WORK_IN_A_CHUNK
from hiddenpaths.grammars.tiles import Sizes
from hiddenpaths.grammars.walker import Walker
from hiddenpaths.lanes import Lanes
from hiddenpaths.words.encoding import Encoded

WORK_FOR_A_WEIGHT = 12  # to fetch it, and to send its count back


class SmallJob(NamedTuple):
    """A grammar's plan and some words, in the form that compiled code takes."""

    in_a_millisecond: int  # about how many E-steps
    lanes: Lanes
    sizes: Sizes
    tiled: Ints
    arrivals: Ints
    codes: Ints
    offsets: Ints
    times: Floats


def small_job(walker: Walker, words: Encoded, times: Floats) -> SmallJob | None:
    """The job of counting these words so many `times`, or None if that is not small."""
    work = walker.work(words) + WORK_FOR_A_WEIGHT * len(walker.plan.tiled)
    steps = WORK_IN_A_CHUNK // work
    return SmallJob(steps, *walker.plan[1:], *words, times) if steps else None


@inlined
def expect(job: SmallJob, parameters: Floats, counting: bool) -> tuple[Floats, float]:
    """`Grammar.expectation`, but the log-likelihood is not finite if a word needs more care."""
    _, lanes, sizes, tiled, arrivals, codes, offsets, times = job
    counts, log_probabilities = np.zeros(len(parameters)), np.empty(len(times))
    filter_and_smooth(
        parameters, lanes, sizes, tiled, arrivals, codes, offsets, times, counting,
        memory_for(offsets, sizes[0], counting), counts, log_probabilities, np.zeros(1, np.bool_),
    )  # fmt: skip
    return counts, weighted_sum(log_probabilities, times)
