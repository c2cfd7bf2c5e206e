"""Progress bars for long work, and who answers the stop button."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")

# True for a bar that appears once the work proves long, False for none, or a function that is
# called with (steps done, steps in all).
Progress: TypeAlias = bool | Callable[[int, int], None]

SECONDS_BEFORE_A_BAR = 3.0

_nested = ContextVar("nested", default=False)


@contextmanager
def nested_work() -> Iterator[None]:
    """Mark a part of a larger job: it shows no bar, and lets the stop button end the whole."""
    token = _nested.set(True)
    try:
        yield
    finally:
        _nested.reset(token)


def is_nested() -> bool:
    """Whether we are inside `nested_work`."""
    return _nested.get()


def stoppable() -> AbstractContextManager[None]:
    """A block that the stop button ends quietly, unless it is a part of a larger job."""
    return nullcontext() if is_nested() else suppress(KeyboardInterrupt)


def tracked(items: Iterable[Item], total: int, label: str, progress: Progress) -> Iterator[Item]:
    """Yield `items`, and report how far the loop over them has come."""
    remaining, began = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if callable(progress):
            progress(done, total)
        elif progress and time.monotonic() - began > SECONDS_BEFORE_A_BAR and not is_nested():
            from tqdm.auto import tqdm  # here, because in a notebook it loads ipywidgets

            yield from tqdm(remaining, desc=label, initial=done, total=total, leave=False)
