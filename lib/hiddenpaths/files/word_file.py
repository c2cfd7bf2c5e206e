"""What `read_words` gives: the words, and an account of how they were read."""

from collections.abc import Sequence

from hiddenpaths import display
from hiddenpaths.errors import InputError, brief
from hiddenpaths.words import Corpus, Word, show_word

SHOWN_SYMBOLS = 60
SHOWN_WORDS = 4


class WordFile(Corpus):
    """A Corpus that knows its file's `format`, with `notes` on each choice made in reading it."""

    def __init__(
        self, words: Sequence[Word], counts: list[int] | None, format: str, notes: list[str]
    ) -> None:
        super().__init__(words, counts)
        if not self.distinct:
            raise InputError("The file holds no words: every count is 0.")
        self.format = format
        self.notes = tuple(notes)

    def _summary(self) -> str:
        alphabet = ", ".join(map(brief, self.symbols[:SHOWN_SYMBOLS]))
        more = ", …" if len(self.symbols) > SHOWN_SYMBOLS else ""
        return (
            f"Format: {self.format}. {display.plural(len(self), 'word')}, {len(self.distinct):,} "
            f"distinct, of length {self.lengths.min():,} to {self.lengths.max():,}. "
            f"An alphabet of {len(self.symbols):,}: {alphabet}{more}"
        )

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_html_(self) -> str:
        # The first words, not the commonest: they are the ones to hold against the file.
        first = zip(self.distinct[:SHOWN_WORDS], self.lengths, self.counts, strict=False)
        rows = [(_shortened(word), length, count) for word, length, count in first]
        table = display.table(["first words", "length", "count"], rows, " ".join(self.notes))
        return f"<p>{display.text(self._summary())}</p>{table}"


def _shortened(word: Word) -> str:
    return show_word(word[:SHOWN_SYMBOLS]) + ("…" if len(word) > SHOWN_SYMBOLS else "")
