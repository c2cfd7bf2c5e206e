"""Maximum likelihood when the paths can be seen."""

from collections.abc import Iterable
from typing import Any

from hiddenpaths.errors import InputError
from hiddenpaths.estimators.counting import Frozen, Prior, Reestimator
from hiddenpaths.estimators.fit import M, check_model


def mle(model: M, paths: Iterable[Any], prior: Prior = 0.0, frozen: Frozen = ()) -> M:
    """The model shaped like `model` whose probabilities are the relative frequencies in `paths`.

    This is μ̂(θ) = f_θ / Σ f of Appendix A (2012), and Assertion 3 (1977). `prior` and `frozen`
    are as in `em`.

    >>> import hiddenpaths as hp
    >>> guess = hp.Component("x0", ["x0/x0x0", "x0/0", "x0/1"])
    >>> hp.mle(guess, [["x0/0"], ["x0/x0x0", "x0/1"], ["x0/1"]]).mu.tolist()
    [0.25, 0.25, 0.5]
    """
    check_model(model)
    if not isinstance(paths, Iterable) or not (paths := list(paths)):
        raise InputError("mle needs a list of paths, such as model.generate(100).paths.")
    counts = model.path_counts(paths)
    if counts[model.parameters == 0].any():
        raise InputError("A path uses a rule that the model forbids: its probability is 0.")
    return Reestimator(model, prior, frozen).maximise(counts, model)
