"""Writing files so that a reader, or a crash, sees the old contents or the new, never a mix."""

import csv
import io
import os
import uuid
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from equilibrium.support.errors import InputError, option

PathLike = str | os.PathLike[str]


def make_folder(folder: PathLike) -> Path:
    """Create the folder if need be, and make sure that files can go into it."""
    path = Path(folder)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {path}: {error.strerror}. Choose another with {option('out')}."
        ) from error
    if not os.access(path, os.W_OK):
        raise InputError(f"Cannot write in the folder {path}. Choose another with {option('out')}.")
    return path


def locked(folder: PathLike) -> AbstractContextManager[object]:
    """Keep other runs from writing in the folder. The lock ends with its process."""
    from filelock import FileLock

    return FileLock(make_folder(folder) / ".lock")


def write_atomically(file: PathLike, contents: str | bytes) -> Path:
    """Replace a file in one step, making its folder if need be. Text is written as UTF-8."""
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
            f"Cannot write {path}: {error.strerror}. Choose another folder with {option('out')}."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
    return path


def write_ranking(file: PathLike, header: tuple[str, str], numbers: Mapping[str, float]) -> Path:
    """A CSV of names and their numbers, largest first."""
    text, rows = io.StringIO(), sorted(numbers.items(), key=lambda row: -row[1])
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return write_atomically(file, text.getvalue())
