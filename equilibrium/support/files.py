"""Writing files so that a reader, or a crash, sees the old contents or the new, never a mix."""

import csv
import io
import os
import stat
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from equilibrium.support.errors import InputError, log, option

PathLike = str | os.PathLike[str]


def cache_folder() -> Path:
    """For what can be worked out again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("hangman-equilibrium"))


def make_folder(folder: PathLike, inherit: bool = False) -> Path:
    """Create the folder if need be, and make sure that files can go into it.

    With `inherit`, new folders are open to whoever their parent is open to.
    """
    path = Path(folder)
    try:
        for new in reversed([one for one in (path, *path.parents) if not one.is_dir()]):
            new.mkdir(exist_ok=True)
            if inherit:
                with suppress(OSError):
                    new.chmod(new.parent.stat().st_mode & ~stat.S_ISVTX)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {path}: {error.strerror}. Choose another with {option('out')}."
        ) from error
    if not os.access(path, os.W_OK):
        raise InputError(f"Cannot write in the folder {path}. Choose another with {option('out')}.")
    return path


@contextmanager
def locked(folder: PathLike) -> Iterator[None]:
    """Keep other runs, by any user, from writing in the folder. The lock ends with its process.

    Where no lock can be had, files are still replaced whole, and the last writer wins.
    """
    from filelock import FileLock

    path = make_folder(folder)
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(path / ".lock", mode=0o666))
        yield


def write_or_beside(write: Callable[[Path], Path], file: PathLike) -> Path | None:
    """For a result that is also printed. If its file cannot be replaced, use a name beside it."""
    path = Path(file)
    faults: list[InputError] = []
    for number in range(1, 10):
        try:
            written = write(path.with_stem(f"{path.stem}-{number}") if faults else path)
        except InputError as error:
            faults.append(error)
            continue
        if faults:
            log.warning(f"{path} cannot be replaced. Is it open? It was written as {written}.")
        return written
    log.warning(str(faults[0]))
    return None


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
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    return path


def write_ranking(file: PathLike, header: tuple[str, str], numbers: Mapping[str, float]) -> Path:
    """A CSV of names and their numbers, largest first."""
    ranked = sorted(numbers, key=numbers.__getitem__, reverse=True)
    digits = {number: str(number) for number in set(numbers.values())}  # many may be equal
    # A space keeps a spreadsheet from running an entry as a formula, and readers strip it.
    rows = [(f" {name}" if name[0] in "=+-@" else name, digits[numbers[name]]) for name in ranked]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return write_atomically(file, text.getvalue())
