"""Table 1 of the 2012 paper, beside the spread of our estimates over many samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from hiddenpaths import display, examples
from hiddenpaths.arrays import Floats, Seed
from hiddenpaths.errors import whole_number
from hiddenpaths.estimators.parallel import map_tasks, streams
from hiddenpaths.estimators.passing import passing
from hiddenpaths.estimators.progress import Progress
from hiddenpaths.patterns import Component
from hiddenpaths.studies.accuracy import LONGEST_IN_A_RACE, Estimator, error, final_mu
from hiddenpaths.studies.race import RIVALS
from hiddenpaths.words import Corpus

PRINTED = {
    examples.duplication(): {
        "Passing": (0.230, 0.190, 0.400, 0.180),
        "MLE": (0.288, 0.160, 0.407, 0.145),
    },
    examples.extension(): {
        "Passing": (0.172, 0.199, 0.413, 0.217),
        "MLE": (0.169, 0.385, 0.171, 0.275),
    },
}


@dataclass(frozen=True, eq=False)
class Spread:
    """`estimates[method][sample, rule]` over many samples of `size` words from `truth`.

    It shows itself as a table, with the paper's rows if `truth` is one of the paper's components.
    """

    truth: Component
    size: int
    estimates: dict[str, Floats]
    redrawn: int

    @property
    def printed(self) -> dict[str, tuple[float, ...]]:
        """The paper's row for each of its methods."""
        return dict(PRINTED.get(self.truth, {}))

    def errors(self, method: str) -> Floats:
        """The method's error on each sample."""
        return error(self.estimates[method], self.truth)

    def latex(self) -> str:
        """The table as a LaTeX tabular, which needs no package."""
        header = ["", *map(display.latex_text, self.truth.system.rules), "error"]
        rows = [[cell.replace("±", r"$\pm$") for cell in row] for row in self._rows()]
        return display.latex_table(header, rows, display.summary(self))

    def _rows(self) -> Iterator[list[str]]:
        yield ["truth", *(f"{p:.3f}" for p in self.truth.weights), ""]
        for method, estimates in self.estimates.items():
            if row := self.printed.get(method):
                numbers = [*row, error(row, self.truth)]
                yield [f"{method}, paper", *(f"{number:.3f}" for number in numbers)]
            columns = [*estimates.T, self.errors(method)]
            yield [
                f"{method}, ours",
                *(f"{each.mean():.3f} ± {each.std():.3f}" for each in columns),
            ]

    def __repr__(self) -> str:
        samples, redrawn = len(self.estimates["Passing"]), display.plural(self.redrawn, "word")
        return (
            f"<Mean and standard deviation over {samples:,} samples of {self.size:,} words. "
            f"Redrawn for being longer than {LONGEST_IN_A_RACE}: {redrawn}.>"
        )

    def _repr_html_(self) -> str:
        header = ["", *self.truth.system.rules, "error"]
        return display.table(header, self._rows(), display.summary(self))

    def _repr_latex_(self) -> str:
        return self.latex()


def table1(
    truth: Component,
    samples: int = 1000,
    size: int = 100,
    seed: Seed = 0,
    progress: Progress = True,
) -> Spread:
    """Repeat the paper's experiment: the race at its rates, with a new sample each time.

    >>> import hiddenpaths as hp
    >>> table1(hp.examples.extension(), samples=5).estimates["EM"].shape
    (5, 4)
    """
    size, samples = whole_number("size", size, least=1), whole_number("samples", samples, least=1)
    methods: dict[str, Estimator] = {"Passing": passing, **RIVALS}
    trial = partial(_trial, list(methods.values()), truth, size)
    rows, redrawn = zip(*map_tasks(trial, streams(seed, samples), "Samples", progress), strict=True)
    estimates = dict(zip(methods, np.stack(rows, axis=1), strict=True))
    return Spread(truth, size, estimates, sum(redrawn))


def share_as_far(estimates: ArrayLike, row: ArrayLike) -> float:
    """The share of `estimates[sample, rule]` that lie at least as far from their mean as `row`.

    >>> share_as_far([[0.1], [0.4], [0.5], [0.6]], [0.65])
    0.25
    """
    ours = np.asarray(estimates)
    distances = np.linalg.norm(np.vstack([row, ours]) - ours.mean(axis=0), axis=1)
    return float((distances[1:] >= distances[0]).mean())


def _trial(
    methods: list[Estimator], truth: Component, size: int, rng: np.random.Generator
) -> tuple[Floats, int]:
    sample = truth.generate(size, rng, LONGEST_IN_A_RACE)
    guess, corpus = truth.uniform(), Corpus(sample.words)
    return np.array([final_mu(method(guess, corpus)) for method in methods]), sample.redrawn
