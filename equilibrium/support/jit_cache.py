"""Keeping compiled kernels on disk. Whatever goes wrong with that costs only time."""

import hashlib
import inspect
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache

from equilibrium.support.cache import cache_folder, is_intact, record_digest
from equilibrium.support.errors import log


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
