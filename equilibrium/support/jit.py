"""The decorators that compile kernels.

A *kernel* is a function that Numba compiles to machine code. It takes arrays and numbers, and its
caller allocates all the memory that it needs. So Numba's reference counting is switched off, and
the kernel releases the GIL, which lets several run side by side on threads.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from equilibrium.support.clock import compilation
from equilibrium.support.jit_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk for later runs."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, to be inlined into them."""
    return cast(
        Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    )


def recursive(function: Function) -> Function:
    """Compile a function that only kernels call, and that calls itself."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def spliced(function: Function) -> Function:
    """Compile a helper that calls its `recursive` caller back.

    Numba cannot work out the types of two functions that call each other. So this helper's body is
    copied into its caller before the types are worked out.
    """
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


# Numba compiles a callee again for each literal argument and for each width of integer. This cast
# keeps it to one copy.
as_int64 = cast(Callable[[int], int], numba.int64)
# An index that Numba need not check for being negative.
unsigned = cast(Callable[[int], int], numba.uint64)


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, start: Callable[[], None], end: Callable[[], None]) -> None:
        self._start = start
        self._end = end

    def on_start(self, _: object) -> None:
        self._start()

    def on_end(self, _: object) -> None:
        self._end()


event.register("numba:compiler_lock", _Listener(compilation.enter, compilation.leave))
# `announce` is looked up at each call, because the command line replaces it.
event.register("numba:compile", _Listener(lambda: compilation.announce(), lambda: None))
