"""The decorators that compile kernels.

A *kernel* is a function that Numba compiles to machine code. It takes arrays and numbers, and its
caller allocates all the memory that it needs. So Numba's reference counting is switched off, and
the kernel releases the GIL, which lets several run side by side on threads.
"""

import hashlib
import inspect
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache

from equilibrium.support.arrays import Ints
from equilibrium.support.errors import log
from equilibrium.support.files import cache_folder, is_intact, record_digest
from equilibrium.support.limits import compilation

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

HASH_MULTIPLIER = 0x9E3779B1  # 2^32 over the golden ratio, which spreads small numbers out


def digest_of(kernel: Callable[..., Any]) -> str:
    """A digest of all that is compiled into a kernel: its callees' source, and their constants.

    Numba itself watches only the kernel's own file.
    """
    files = set(Path(__file__).parent.glob("*.py"))
    constants = set()
    seen = set()
    waiting = [kernel]
    while waiting:
        function = waiting.pop()
        seen.add(function)
        files.add(Path(inspect.getfile(function)))
        for name in function.__code__.co_names:
            value = function.__globals__.get(name)
            callee = getattr(value, "py_func", None)
            if callee and callee not in seen:
                waiting.append(callee)
            elif isinstance(value, int | float | tuple | np.generic):
                constants.add(f"{function.__module__}.{name} = {value!r}".encode())
    parts = [*(file.read_bytes() for file in sorted(files)), *sorted(constants)]
    return hashlib.sha256(b"\n".join(parts)).hexdigest()[:16]


class KernelCache:
    """Stands in for a Numba dispatcher's own cache, and is called under its compiler's lock.

    Numba calls `load_overload` before it compiles a kernel, and `save_overload` afterwards.
    """

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self._kernel = kernel

    @cached_property
    def cache_path(self) -> str:
        """The kernel's own folder. It is not known until all its callees have been defined."""
        folder = cache_folder()
        name = f"{self._kernel.__name__}-{digest_of(self._kernel)}"
        return str(folder / "kernels" / name) if folder else ""

    def load_overload(self, *key: object) -> Any:
        """Return the compiled kernel, or None if it has to be compiled."""
        if self._numba_cache is None or not all(map(is_intact, self._machine_code())):
            return None
        try:
            return self._numba_cache.load_overload(*key)
        except Exception:  # unpickling a damaged index can raise anything
            shutil.rmtree(self.cache_path, ignore_errors=True)
            return None

    def save_overload(self, *entry: object) -> None:
        if self._numba_cache is None:
            return
        try:
            if not all(map(is_intact, self._machine_code())):
                shutil.rmtree(self.cache_path, ignore_errors=True)
            self._numba_cache.save_overload(*entry)
            for file in self._machine_code():
                record_digest(file)
        except Exception:  # a full disk, or a damaged index that could not be removed
            _warn_unwritable()

    def _machine_code(self) -> list[Path]:
        return list(Path(self.cache_path).rglob("*.nbc"))

    @cached_property
    def _numba_cache(self) -> Any:
        """Numba's cache in the kernel's folder, or None if that cannot be written.

        Numba would then fall back on a folder of its own, which knows nothing of the digest.
        """
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = self.cache_path
        try:
            with suppress(OSError, RuntimeError):
                if self.cache_path:
                    Path(self.cache_path).mkdir(parents=True, exist_ok=True)
                    found = FunctionCache(self._kernel)
                    if found.cache_path.startswith(self.cache_path):
                        return found
        finally:
            numba.config.CACHE_DIR = usual
        _warn_unwritable()
        return None


@cache
def _warn_unwritable() -> None:
    log.warning(
        f"The compiled kernels cannot be kept in {cache_folder() or 'a home folder'}, so each run "
        "compiles them. Set NUMBA_CACHE_DIR to a folder with room."
    )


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


def new_state(seed: list[int]) -> Ints:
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
