"""Reading handwritten digits: the settings, how they are chosen, and damage to read through."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from hiddenpaths import data
from hiddenpaths.arrays import Floats, Seed, generator
from hiddenpaths.data.images import FULL_INK, GREYS, SIDE, Digits
from hiddenpaths.studies.classifier import Classifier, learn_classifier

FOLDS, ITERATIONS = 5, 20
UNKNOWN = "?"


class Settings(NamedTuple):
    """How an image becomes a word, and what kind of grammar is learnt from the words."""

    by_column: bool  # read down each column, or else along each row
    levels: int  # of grey
    states: int
    prior: float
    by_position: bool = True

    def words(self, images: np.ndarray) -> list[str]:
        """Each image as a word of 64 symbols."""
        return data.images_to_words(self._turned(images), self.levels)

    def images(self, words: Sequence[Sequence[object]]) -> Floats:
        """Each word as an image, with NaN where a symbol is UNKNOWN."""
        symbols = np.array([list(word) for word in words])
        known = np.where(symbols == UNKNOWN, GREYS[0], symbols)
        images = data.words_to_images(known.tolist(), self.levels)
        return self._turned(np.where(symbols.reshape(images.shape) == UNKNOWN, np.nan, images))

    def mean_image(self, posteriors: Floats) -> Floats:
        """Each pixel's expected grey, from the probability of each symbol at each position."""
        greys = posteriors @ np.linspace(0, FULL_INK, self.levels)
        return self._turned(greys.reshape(SIDE, SIDE))

    def _turned(self, images: Floats) -> Floats:
        return images.swapaxes(-1, -2) if self.by_column else images


CANDIDATES = [
    Settings(*values)
    for values in product((False, True), (2, 3, 5), (1, 2, 4, 8), (0.003, 0.01, 0.1))
]
# The candidate with the best `cross_validate` on the first half, as benchmarks/digits.py finds.
CHOSEN = Settings(by_column=True, levels=5, states=4, prior=0.1)


def halves() -> tuple[Digits, Digits]:
    """The first half of the digits, to learn from and choose by, and the second, to test on."""
    images, labels = data.digits()
    cut = len(labels) // 2
    return Digits(images[:cut], labels[:cut]), Digits(images[cut:], labels[cut:])


def learn_reader(digits: Digits, settings: Settings = CHOSEN, seed: Seed = 0) -> Classifier:
    """A grammar for each digit, each from one random start and ITERATIONS of EM."""
    return learn_classifier(
        settings.words(digits.images),
        digits.labels,
        settings.states,
        seed,
        progress=False,
        symbols=GREYS[: settings.levels],
        by_position=settings.by_position,
        prior=settings.prior,
        restarts=1,
        iterations=ITERATIONS,
    )


def cross_validate(digits: Digits, settings: Settings) -> float:
    """The share read rightly when each of FOLDS blocks is read by a reader taught on the rest.

    The blocks are runs of neighbours, since neighbouring images tend to be in one hand. Shuffled
    folds would test on hands that the reader already knows, and flatter it.
    """
    images, labels = digits
    right = 0.0
    for block in np.array_split(np.arange(len(labels)), FOLDS):
        rest = Digits(np.delete(images, block, axis=0), np.delete(labels, block))
        reader = learn_reader(rest, settings)
        right += reader.confusion(settings.words(images[block]), labels[block]).trace()
    return float(right / len(labels))


def damage(
    words: Sequence[str], settings: Settings, noise: float, hidden_rows: int = 0, seed: Seed = 0
) -> list[str]:
    """Change each symbol, with probability `noise`, into another; then hide the lowest rows.

    With one seed, more noise keeps the damage that less noise did, and adds to it.
    """
    rng, codes = generator(seed), np.array([[*map(GREYS.index, word)] for word in words])
    struck = rng.random(codes.shape) < noise
    codes = (codes + struck * rng.integers(1, settings.levels, codes.shape)) % settings.levels
    position = np.arange(SIDE * SIDE)
    row = position % SIDE if settings.by_column else position // SIDE
    symbols = np.where(row >= SIDE - hidden_rows, UNKNOWN, np.array(list(GREYS))[codes])
    return ["".join(word) for word in symbols.tolist()]


class Repair(NamedTuple):
    """One damaged digit, and what the reader makes of it."""

    written: Floats
    seen: Floats
    repaired: Floats  # each pixel's expected grey, under the most probable digit's grammar
    posteriors: Floats  # of each digit


def repair(reader: Classifier, settings: Settings, word: str, seen: str, noise: float) -> Repair:
    """Read `seen`, a damaged `word`, knowing only the level of `noise`."""
    [posteriors] = reader.posteriors([seen], noise, UNKNOWN)
    reading = reader.grammars[reader.labels[posteriors.argmax()]].read(seen, noise, UNKNOWN)
    written, damaged = settings.images([word, seen])
    return Repair(written, damaged, settings.mean_image(reading.posteriors), posteriors)


def grey_error(image: Floats, written: Floats) -> float:
    """The root mean square difference between two images, as a share of full ink."""
    return float(np.sqrt(np.mean((image - written) ** 2)) / FULL_INK)


def accuracy_by_noise(
    reader: Classifier, settings: Settings, digits: Digits, noises: Sequence[float]
) -> dict[str, list[float]]:
    """The share read rightly at each level of noise, by a reader told that level and one not."""
    words = settings.words(digits.images)
    damaged = {noise: damage(words, settings, noise) for noise in noises}
    return {
        name: [
            reader.accuracy(seen, digits.labels, noise * told) for noise, seen in damaged.items()
        ]
        for name, told in (("allows for the noise", True), ("trusts every pixel", False))
    }
