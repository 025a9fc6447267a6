"""Writing files so that a reader, or a crash, sees the old contents or the new, never a mix."""

import csv
import io
import os
import stat
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from equilibrium.support.errors import InputError, log, option

PathLike = str | os.PathLike[str]
DRAFT = f".{'[0-9a-f]' * 32}.tmp"  # how the name of a file that is being written ends


def make_folder(folder: PathLike, *, inherit: bool = False) -> Path:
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

    Any drafts that are there are a dead run's, and are removed.

    Where no lock can be had there is a warning. Files are still replaced whole, and the last
    writer wins.
    """
    from filelock import FileLock

    path = make_folder(folder) / ".lock"
    with ExitStack() as stack:
        try:
            try:
                stack.enter_context(FileLock(path, mode=0o666))
            except PermissionError:
                stack.enter_context(_locked_as_reader(path))
        except (OSError, NotImplementedError, ImportError) as error:
            log.warning(f"{path.parent} cannot be locked against other runs ({error}).")
        else:
            for draft in path.parent.glob(f".*{DRAFT}"):
                with suppress(OSError):
                    draft.unlink()
        yield


@contextmanager
def _locked_as_reader(path: Path) -> Iterator[None]:
    """Take a lock that another user made, in a folder such as /tmp that has the sticky bit.

    There such a file may not be opened for creation, as filelock does, but it may still be read.
    """
    import fcntl

    while True:
        with open(path, "rb", opener=_open_or_create) as stream:
            fcntl.flock(stream, fcntl.LOCK_EX)
            # Its owner may have removed the file on leaving, and then this lock keeps nobody out.
            if os.fstat(stream.fileno()).st_nlink:
                yield
                return


def _open_or_create(path: str, flags: int) -> int:
    try:
        return os.open(path, flags | os.O_NOFOLLOW)
    except FileNotFoundError:
        return os.open(path, flags | os.O_NOFOLLOW | os.O_CREAT, 0o666)


def write_atomically(file: PathLike, contents: str | bytes) -> Path:
    """Replace a file in one step, so that a reader or a crash never sees half of it.

    Parameters
    ----------
    file : path
        The file to write. Its folder is made if need be.
    contents : str or bytes
        Text is written as UTF-8.

    Returns
    -------
    Path
        The file.

    Examples
    --------
    >>> eq.write_atomically("notes/trees.txt", "oak elm").read_text()
    'oak elm'
    """
    replace_together({Path(file): as_bytes(contents)})
    return Path(file)


def as_bytes(contents: str | bytes) -> bytes:
    return contents.encode(errors="replace") if isinstance(contents, str) else contents


def replace_together(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until all have been drafted, which is done beside the first."""
    folder = make_folder(next(iter(files)).parent)
    drafts = {path: folder / f".{path.name}.{uuid.uuid4().hex}.tmp" for path in files}
    try:
        for path, draft in drafts.items():
            with draft.open("wb") as stream:
                stream.write(files[path])
                stream.flush()
                os.fsync(stream.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose another folder with {option('out')}."
        ) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def files_in(paths: Iterable[PathLike], pattern: str) -> list[PathLike]:
    """The paths, with each folder's files of that pattern in its place."""
    files: list[PathLike] = []
    for path in paths:
        found = sorted(Path(path).glob(f"[!.]{pattern}")) if Path(path).is_dir() else [path]
        if not found:
            raise InputError(f"The folder {path} has no files like {pattern}.")
        files += found
    return files


def ranking_csv(header: tuple[str, str], numbers: Mapping[str, float]) -> str:
    """A CSV of names and their numbers, largest first."""
    ranked = sorted(numbers, key=numbers.__getitem__, reverse=True)
    digits = {number: str(number) for number in set(numbers.values())}  # many may be equal
    # A space keeps a spreadsheet from running an entry as a formula, and readers strip it.
    rows = [(f" {name}" if name[0] in "=+-@" else name, digits[numbers[name]]) for name in ranked]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
