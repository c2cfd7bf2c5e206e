"""The jobs of `grammars.py` on shapes drawn at random, so that none was chosen or tuned for.

python benchmarks/shapes.py [SEED]
"""

import statistics
import sys
from collections.abc import Iterator

import grammars
import numpy as np

SHAPES = 40
MOST_SYMBOLS = 100_000
SECONDS_A_TIMING = 0.2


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


def summary(seed: int = 0) -> Iterator[str]:
    """A table row for each verb, about its ratios to the fastest peer."""
    fastest = {}
    for row in grammars.rows(jobs(seed), seconds=SECONDS_A_TIMING):
        known = fastest.get(row["job"], row)
        fastest[row["job"]] = min(known, row, key=lambda each: each["peer_seconds"])
    for verb in "EM", "scoring", "decoding":
        rows = [row for job, row in fastest.items() if job.startswith(verb)]
        ratios = [row["peer_seconds"] / row["ours"] for row in rows]
        short = sum(ratio < (row["goal"] or 0) for ratio, row in zip(ratios, rows, strict=True))
        worst = rows[np.argmin(ratios)]
        yield (
            f"| {verb} | {statistics.median(ratios):.1f}× | {min(ratios):.1f}× {worst['peer']}, "
            f"on {worst['job'].partition(': ')[2]} | {short} of {len(rows)} |"
        )


if __name__ == "__main__":
    print(*summary(*map(int, sys.argv[1:])), sep="\n")
