"""Many estimates of one model, whose spread says how sure we are."""

from collections.abc import Sequence
from functools import cached_property
from typing import Generic

import numpy as np

from hiddenpaths import display
from hiddenpaths.arrays import Bools, Floats, read_only
from hiddenpaths.errors import InputError, non_negative
from hiddenpaths.estimators.fit import M
from hiddenpaths.immutable import Immutable

SHOWN_PARAMETERS = 30


class Draws(Immutable, Generic[M]):
    """`models` as they were drawn, and summaries with an entry for each parameter.

    The labels of a grammar's states are arbitrary, so the summaries first give each model the
    labels that best match `reference`.
    """

    def __init__(self, models: Sequence[M], reference: M, description: str) -> None:
        self.models, self.reference, self.description = tuple(models), reference, description

    @cached_property
    def estimates(self) -> Floats:
        """estimates[draw, parameter], in the order of `reference.parameter_names()`."""
        rows = []
        for model in self.models:
            aligned = model.aligned_with(self.reference).parameters
            rows.append(aligned if self._may_swap(model.parameters, aligned) else model.parameters)
        return read_only(np.array(rows))

    def _may_swap(self, drawn: Floats, aligned: Floats) -> bool:
        """Labels mean something where they decide which rules are forbidden or frozen."""
        return np.array_equal(drawn[self._fixed], aligned[self._fixed])

    @cached_property
    def _fixed(self) -> Bools:
        return np.asarray(np.ptp([model.parameters for model in self.models], axis=0) == 0)

    @property
    def mean(self) -> Floats:
        """Each parameter's mean."""
        return np.asarray(self.estimates.mean(axis=0))

    def interval(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """The lower and upper ends between which the middle `level` of the draws lie."""
        if non_negative("level", level) > 1:
            raise InputError(f"level is a share between 0 and 1, such as 0.95, not {level}.")
        low, high = np.quantile(self.estimates, [(1 - level) / 2, (1 + level) / 2], axis=0)
        return low, high

    def __len__(self) -> int:
        return len(self.models)

    def __repr__(self) -> str:
        return f"<{self.description}>"

    def _columns(self) -> dict[str, list[str]]:
        low, high = self.interval()
        columns = {"mean": self.mean, "2.5%": low, "97.5%": high}
        return {name: [f"{value:.3f}" for value in column] for name, column in columns.items()}

    def _repr_html_(self) -> str:
        names, columns = self.reference.parameter_names(), self._columns()
        rows = zip(names[:SHOWN_PARAMETERS], *columns.values(), strict=False)
        cut = f" These are the first {SHOWN_PARAMETERS} parameters." * (
            len(names) > SHOWN_PARAMETERS
        )
        return display.table(["", *columns], rows, f"{self.description}.{cut}")
