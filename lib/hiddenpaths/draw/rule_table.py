"""A table with a column for each rule."""

from collections.abc import Mapping

import numpy as np
from IPython.display import HTML
from numpy.typing import ArrayLike

from hiddenpaths import display
from hiddenpaths.patterns import Component
from hiddenpaths.studies.accuracy import error


def rule_table(
    model: Component, rows: Mapping[str, ArrayLike], decimals: int = 3, errors: bool = False
) -> HTML:
    """A named row of numbers for each entry of `rows`, under the rules of `model`.

    With `errors`, a last column says how far each row is from the model's own μ. A row may then
    hold many estimates, [sample, rule]: it shows their mean, and the mean of their errors.
    """

    def cells(values: ArrayLike) -> list[str]:
        many = np.atleast_2d(values)
        numbers = [*many.mean(axis=0), *([error(many, model).mean()] if errors else [])]
        places = 0 if many.dtype.kind == "i" and len(many) == 1 and not errors else decimals
        return [f"{round(number, places) + 0.0:.{places}f}" for number in numbers]

    header = ["", *model.system.rules, *["error"] * errors]
    body = [[name, *cells(values)] for name, values in rows.items()]
    return HTML(display.table(header, body))  # type: ignore[no-untyped-call]
