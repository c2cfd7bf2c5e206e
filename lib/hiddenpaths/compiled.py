"""The decorators that hand an inner loop to numba, typed so that mypy sees through them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile `function` at its first call, and keep the machine code on disk.

    No fastmath, because these loops rely on infinities. They fill arrays that the caller made:
    if one returned an array, numba would turn the stop button's interrupt into a SystemError.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def vectorised(function: Function) -> Function:
    """Like `compiled`, for a hot loop that other compiled code calls, and that makes no array.

    It may reorder a sum so as to add several terms at once, but infinities keep their meaning.
    It is written into its caller, and spends no time on counting references to arrays.
    """
    flags = {"reassoc", "contract", "nsz", "nnan"}
    options = {"error_model": "numpy", "forceinline": True, "_nrt": False}
    return cast(Function, numba.njit(fastmath=flags, no_cpython_wrapper=True, **options)(function))


def compilable(function: Function) -> Function:
    """Leave `function` as Python, but let compiled functions call it."""
    return cast(Function, register_jitable(error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """Have numba copy `function` into its caller: each layer of calls would slow the compiler."""
    return cast(Function, numba.njit(inline="always")(function))


def uncompiled(function: Function) -> Function:
    """The Python behind a compiled function, which takes exact integers and fractions too."""
    return cast(Function, getattr(function, "py_func", function))
