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

from equilibrium.support.errors import log
from equilibrium.support.files import cache_folder


def digest_of(kernel: Callable[..., Any]) -> str:
    """Of all that is compiled into a kernel. Numba itself watches only the kernel's own file."""
    files = set(Path(__file__).parent.glob("*.py"))
    constants = set()
    waiting = [kernel]
    seen = set()
    while waiting:
        seen.add(function := waiting.pop())
        files.add(Path(inspect.getfile(function)))
        for name in function.__code__.co_names:
            value = function.__globals__.get(name)
            if hasattr(value, "py_func") and value.py_func not in seen:  # type: ignore[union-attr]
                waiting.append(value.py_func)  # type: ignore[union-attr]
            elif isinstance(value, int | float | tuple | np.generic):
                constants.add(f"{function.__module__}.{name} = {value!r}".encode())
    parts = [*(file.read_bytes() for file in sorted(files)), *sorted(constants)]
    return hashlib.sha256(b"\n".join(parts)).hexdigest()[:16]


class KernelCache:
    """Stands in for a Numba dispatcher's own cache, and is called under its compiler's lock."""

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self._kernel = kernel

    @cached_property
    def cache_path(self) -> str:
        """Not known until every function that the kernel calls has been defined."""
        return str(
            cache_folder() / "kernels" / f"{self._kernel.__name__}-{digest_of(self._kernel)}"
        )

    @cached_property
    def _numbas(self) -> Any:
        """None if the folder cannot be written: Numba would then use one that knows no digest."""
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = self.cache_path
        try:
            with suppress(OSError, RuntimeError):
                Path(self.cache_path).mkdir(parents=True, exist_ok=True)
                if (found := FunctionCache(self._kernel)).cache_path.startswith(self.cache_path):
                    return found
        finally:
            numba.config.CACHE_DIR = usual
        _warn_unwritable(cache_folder())
        return None

    def load_overload(self, *key: object) -> Any:
        try:
            return self._numbas and self._numbas.load_overload(*key)
        except Exception:  # unpickling a damaged file can raise anything
            shutil.rmtree(self.cache_path, ignore_errors=True)
            return None

    def save_overload(self, *entry: object) -> None:
        try:
            if self._numbas:
                self._numbas.save_overload(*entry)
        except Exception:  # a full disk, or a damaged index that could not be removed
            _warn_unwritable(cache_folder())


@cache
def _warn_unwritable(folder: Path) -> None:
    log.warning(
        f"The compiled kernels cannot be kept in {folder}, so each run compiles them. "
        "Set NUMBA_CACHE_DIR to a folder with room."
    )
