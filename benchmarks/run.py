"""Run us and the peers side by side, and print the tables of docs/speed.md.

python benchmarks/run.py [grammars] [shapes] [corners] [patterns] [scaling] [widgets] [workbook]
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import grammars
import patterns
import scaling
import shapes
import widgets
import workbook

GROWTH_FIGURE = Path(__file__).parents[1] / "docs" / "growth.svg"


def ratios(rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    """A table row for each job, with how many times faster we are than each peer."""
    rows = list(rows)
    jobs = list(dict.fromkeys(row["job"] for row in rows))
    for job, group in groupby(sorted(rows, key=lambda r: jobs.index(r["job"])), lambda r: r["job"]):
        peers = list(group)
        yield f"| {job} | {peers[0]['ours'] * 1e3:,.2f} | {', '.join(map(verdict, peers))} |"


def verdict(row: dict[str, Any]) -> str:
    ratio = row["peer_seconds"] / row["ours"]
    text = f"{ratio:,.{1 if ratio < 20 else 0}f}× {row['peer']}"
    return f"**{text} (goal {row['goal']})**" if ratio < (row["goal"] or 0) else text


RATIOS = "Job | Ours, ms | Times faster than"
PARTS = {
    "grammars": {RATIOS: lambda: ratios(grammars.rows(grammars.jobs()))},
    "shapes": {
        "Verb | Median | Least": shapes.summary,
        RATIOS: lambda: ratios(shapes.shortfalls()),
    },
    "corners": {RATIOS: lambda: ratios(shapes.corners())},
    "patterns": {
        RATIOS: lambda: ratios(patterns.rows()),
        "Word | 1,250 symbols, ms | 10,000 symbols, ms | Power": lambda: patterns.growth(
            GROWTH_FIGURE
        ),
    },
    "scaling": {
        "Job | n | ms, at n → 10n | Peak MB, at n → 10n": scaling.tenfold,
        "Experiment | Seconds": scaling.experiments,
    },
    "widgets": {RATIOS: lambda: ratios(widgets.rows())},
    "workbook": {"Start | Seconds": workbook.launches, "Chapter | Seconds": workbook.chapters},
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"There is no part {min(unknown)}.\n{__doc__}")
    for part in sys.argv[1:] or PARTS:
        print(f"## {part.capitalize()}")
        for header, lines in PARTS[part].items():
            print(f"\n| {header} |\n|{'---|' * (header.count('|') + 1)}", flush=True)
            for line in lines():
                print(line, flush=True)
        print()
