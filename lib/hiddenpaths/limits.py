"""Every limit on the size of a job. A job past one is refused at once.

They keep one computation within a student's laptop. With memory and patience to spare, raise
one: `hiddenpaths.limits.FOREST_EDGES.most *= 2`.
"""

from dataclasses import dataclass

from hiddenpaths.errors import LimitError


@dataclass
class Limit:
    """The most of something that we take on, and what to do when a job needs more."""

    most: int
    unit: str
    advice: str

    def check(self, size: float, subject: str) -> None:
        """Refuse `subject` if its `size` is past the limit."""
        if size > self.most:
            raise LimitError(
                f"{subject} is past the limit of {self.most:,} {self.unit}. {self.advice}"
            )


SHARED_WORD_LENGTH = Limit(20_000, "symbols in a word of a component", "Cut it into pieces.")
FRESH_WORD_LENGTH = Limit(
    2_000, "symbols in a word under fresh=True", "Cut it into pieces, or use fresh=False."
)
WORD_FOREST_EDGES = Limit(25_000_000, "edges in one word's forest", "Use a shorter word.")
FOREST_EDGES = Limit(60_000_000, "edges in a corpus's forest", "Use fewer or shorter words.")
SEARCH_STEPS = Limit(
    300_000,
    "steps of search",
    "Use a shorter word, or the start x0 with simple rules (x0/x0x0, x0/x0x1, x0/c).",
)
LISTED_PATHS = Limit(1_000_000, "paths listed one by one", "Ask for fewer, or use a shorter word.")
OCCURRENCES = Limit(10_000_000, "words taken one at a time", "Use fewer words, or smaller counts.")
SAMPLED_SYMBOLS = Limit(50_000_000, "sampled symbols", "Ask for fewer or shorter words.")
TABLE_ENTRIES = Limit(20_000_000, "entries in a rule table", "Use fewer states or symbols.")
HISTORY_ENTRIES = Limit(250_000_000, "parameters in a fit's history", "Go on from fit.model.")
TRELLIS_CELLS = Limit(
    100_000_000, "cells (length × states) in one word's trellis", "Cut the word into pieces."
)
DRAWN_NODES = Limit(400, "drawn nodes", "Draw a shorter word or a smaller model.")
FILE_BYTES = Limit(200_000_000, "bytes in a file", "Split the file, or keep a part of it.")
