"""The user's cache folder, for what can be worked out again: kernels and spelling models.

Each cached file has a digest beside it, so that damage is noticed and never changes a result.
"""

import hashlib
import os
from pathlib import Path

from equilibrium.support.files import write_atomically


def cache_folder() -> Path | None:
    """Return the folder, or None if the user has no home folder to keep it in."""
    from platformdirs import user_cache_path

    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    try:
        folder = user_cache_path("hangman-equilibrium")
    except (RuntimeError, KeyError):
        return None
    return folder if folder.is_absolute() else None  # older versions leave `~` unexpanded


def record_digest(file: Path) -> None:
    write_atomically(_digest_file(file), _digest(file))


def is_intact(file: Path) -> bool:
    """Whether the file is there, and is just as it was when its digest was recorded."""
    try:
        return _digest_file(file).read_bytes() == _digest(file)
    except OSError:
        return False


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()


def _digest_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.sha256")
