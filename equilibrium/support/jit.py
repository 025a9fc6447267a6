"""The decorators that compile kernels.

A *kernel* is a function that Numba compiles to machine code. It takes arrays and numbers, and its
caller allocates all the memory that it needs. So Numba's reference counting is switched off, and
the kernel releases the GIL, which lets several run side by side on threads.
"""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from equilibrium.support.arrays import Ints
from equilibrium.support.files import cache_folder
from equilibrium.support.limits import compilation

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

CONSTANTS = ("intrinsics", "letters", "objective", "puzzle")  # modules
HASH_MULTIPLIER = 0x9E3779B1  # 2^32 over the golden ratio, which spreads small numbers out


def kernel_files() -> list[Path]:
    """All that goes into machine code: the files with kernels, or with their constants."""
    package = Path(__file__).parents[1]
    return [
        file
        for file in sorted(package.rglob("*.py"))
        if b"support.jit import" in file.read_bytes() or file.stem in CONSTANTS
    ]


@cache
def kernel_folder() -> Path:
    """Numba watches only a kernel's own file, so each state of them all has a folder."""
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in kernel_files()))
    return cache_folder() / f"kernels-{numba.__version__}-{digest.hexdigest()[:16]}"


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all of its compiler, and SciPy. Machine code needs neither."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk for later runs."""
    compiled = numba.njit(**_OPTIONS)(function)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(kernel_folder())
    compiled._cache = _Cache(function)
    numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


class _HelperCode(JITCodeLibrary):  # type: ignore[misc]
    """A helper runs only within kernels. So it needs no optimizing or machine code of its own."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        whole = self._final_module  # type: ignore[has-type]
        self._final_module = whole.clone()
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_final_module()
        self._final_module = whole


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _HelperCode(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


_HELPER = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": _HelperCompiler}


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, to be inlined into them."""
    return cast(Function, numba.njit(forceinline=True, **_HELPER)(function))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call, and that is not inlined, so it may call itself."""
    return cast(Function, numba.njit(**_HELPER)(function))


def spliced(function: Function) -> Function:
    """Compile a helper that calls its `subroutine` back, or that only wraps a large one.

    Numba cannot work out the types of two functions that call each other. So this helper's body is
    copied into its caller before the types are worked out.
    """
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


# Numba compiles a callee again for each literal argument and for each width of integer. This cast
# keeps it to one copy.
as_int64 = cast(Callable[[int], int], numba.int64)
# An index that Numba need not check for being negative.
unsigned = cast(Callable[[int], int], numba.uint64)


class _Counter(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        compilation.functions += 1
        compilation.progress(compilation.update)

    def on_end(self, _: object) -> None:
        pass


compilation.timer = event.TimingListener()
event.register("numba:compiler_lock", compilation.timer)
event.register("numba:compile", _Counter())


@inner
def copy_into(target: Any, source: Any) -> None:
    """Assigning to a slice would need memory, in case the two overlap."""
    for i in range(len(source)):
        target[i] = source[i]


@lru_cache(256)
def first_state(*seed: int) -> Ints:
    """The state of a kernel's random numbers. The kernel must be given a copy."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64)


@inner
def uniform(state: Ints) -> float:
    """The next number in [0, 1), from the top bits of Knuth's MMIX generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(state[0] >> np.uint64(11)) / 2.0**53


@inner
def stir(state: Ints, number: int) -> None:
    """Mix a number into the state, by SplitMix64's finalizer, to branch off a stream of its own."""
    bits = state[0] + np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    state[0] = bits ^ (bits >> np.uint64(31))
