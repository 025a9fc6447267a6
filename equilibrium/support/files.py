"""Writing files so that a reader, or a crash, sees the old contents or the new, never a mix."""

import os
import uuid
from pathlib import Path

from equilibrium.support.errors import InputError

PathLike = str | os.PathLike[str]


def make_folder(folder: PathLike) -> Path:
    """Create the folder if need be, and make sure that files can go into it."""
    path = Path(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {path}: {error.strerror}. Choose another with --out."
        ) from error
    if not os.access(path, os.W_OK):
        raise InputError(f"Cannot write in the folder {path}. Choose another with --out.")
    return path


def write_atomically(file: PathLike, contents: str | bytes) -> Path:
    path = Path(file)
    draft = make_folder(path.parent) / f".{path.name}.{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("wb") as stream:
            stream.write(
                contents.encode(errors="replace") if isinstance(contents, str) else contents
            )
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose another folder with --out."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
    return path
