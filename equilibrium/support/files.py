"""Reading files, and writing them so that a crash leaves the old contents or the new.

An output folder keeps a record of the files that were written there, with their digests. A file may
be replaced only if it is still as it was written, and this run has not read it.
"""

import csv
import gzip
import hashlib
import io
import json
import math
import os
import re
import stat
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from equilibrium.support.errors import InputError, option

PathLike = str | os.PathLike[str]
DRAFT = f".{'[0-9a-f]' * 32}.tmp"  # how the name of a file that is being written ends

MAX_BYTES = 500_000_000
MOST_PACKING = 100  # no real upload or strategy shrinks so much under gzip
# The files that a command has read, which it must not then replace. The command line sets it.
files_read: ContextVar[set[Path]] = ContextVar("files_read")

RECORD = ".written.json"
SIGNATURE = b"hangman-equilibrium"

Form = TypeVar("Form")
Files = Mapping[str, str | bytes]  # contents, by their paths within the folder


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
    """Keep other runs from writing in the folder. Any drafts that are there are a dead run's."""
    from filelock import FileLock

    with FileLock(make_folder(folder) / ".lock", mode=0o666):
        for draft in Path(folder).glob(f".*{DRAFT}"):
            draft.unlink(missing_ok=True)
        yield


def write_atomically(file: PathLike, contents: str | bytes) -> Path:
    """Replace a file in one step, so that a reader or a crash never sees half of it."""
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


def read_bytes(path: Path | None, name: str, most_packing: float = math.inf) -> bytes:
    """A file's contents, or with no path standard input's."""
    try:
        if path is None:
            data = _read_past(sys.stdin.buffer, MAX_BYTES)
        else:
            files_read.get(set()).add(path)
            require_small(path.stat().st_size, name)
            with path.open("rb") as stream:
                data = _read_past(stream, MAX_BYTES)
    except OSError as error:
        raise InputError(
            f"Cannot read {path or name}: {error.strerror}. Check the path."
        ) from error
    return unpacked(data, name, most_packing)


@contextmanager
def reading(
    file: PathLike, kind: str, newest: int, form: type[Form], data: bytes | None = None
) -> Iterator[Form]:
    """The fields of one of our JSON files. Within the block, any ValueError means damage."""
    import msgspec

    data = data or read_bytes(Path(file), str(file), MOST_PACKING)
    if not is_of_kind(data, kind):
        raise InputError(f"{file} is not a {kind} file.")
    try:
        document = json.loads(data)
        if document["format"] in range(1, newest + 1):
            yield msgspec.convert(document, form)
            return
    except KeyError as error:
        raise InputError(f"{file} is damaged: it has no {error}. Write it again.") from error
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{file} is damaged: {str(error).rstrip('.')}. Write it again.") from error
    raise InputError(
        f"{file} is in format {document['format']}, and this version reads up to {newest}. "
        "Upgrade hangman-equilibrium."
    )


def is_of_kind(data: bytes, kind: str) -> bool:
    """It tells whatever the order of a file's keys, and even if the file is cut short."""
    text = data.decode(json.detect_encoding(data), "replace")
    return bool(re.search(rf'"kind"\s*:\s*"{kind}"', text))


def unpacked(data: bytes, name: str, most_packing: float = math.inf) -> bytes:
    """Past a megabyte, gzipped data may grow to `most_packing` times its size."""
    if data.startswith(b"\x1f\x8b"):
        most = int(min(MAX_BYTES, max(1 << 20, most_packing * len(data))))
        try:
            data = _read_past(gzip.GzipFile(fileobj=io.BytesIO(data)), most)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is a damaged gzip file. Fetch or pack it again.") from error
        if most < len(data) and most < MAX_BYTES:
            raise InputError(
                f"{name} unpacks to over {most_packing} times its size, so it is refused."
            )
    require_small(len(data), name)
    return data


def _read_past(stream: BinaryIO | gzip.GzipFile, most: int) -> bytes:
    """Everything, or else a little more than `most`. One read would reserve that much memory."""
    whole = io.BytesIO()
    while whole.tell() <= most and (block := stream.read(1 << 20)):
        whole.write(block)
    return whole.getvalue()


def require_small(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds more than {MAX_BYTES // 10**6} MB, which is the limit. "
            "Cut it down first."
        )


def write_files(folder: PathLike, files: Files) -> None:
    """A file with no contents is removed, since an earlier run's would be taken for this one's."""
    with locked(folder):
        _write(Path(folder), files, game=None)


def write_game_files(folder: PathLike, stem: str, game: str, files: Files) -> list[Path]:
    """Write files whose names are a stem and an ending, and return their paths.

    `game` tells apart the games that could share the stem. If another has it, a digest is added.
    """
    folder = Path(folder)
    digest = _digest(as_bytes(game))
    with locked(folder):
        record = _record(folder)
        names = [stem + ending for ending in files if (folder / (stem + ending)).exists()]
        if any(
            record.get(name, {}).get("game") != digest or _objection(folder, name, record)
            for name in names
        ):
            stem += f"-{digest[:8]}"
        _write(folder, {stem + ending: text for ending, text in files.items()}, digest)
    return [folder / (stem + ending) for ending in files]


def require_free(folder: PathLike, names: Iterable[str]) -> None:
    """Refuse if the folder cannot be written in, or any of these files is in the way."""
    record = _record(make_folder(folder))
    for name in names:
        if objection := _objection(Path(folder), name, record):
            raise InputError(
                f"{Path(folder, name)} is in the way, and is left as it is, because {objection}. "
                f"Move it, or choose another folder with {option('out')}."
            )


def _write(folder: Path, files: Files, game: str | None) -> None:
    require_free(folder, files)
    record = _record(folder)
    contents = {name: as_bytes(text) for name, text in files.items() if text}
    for name, data in contents.items():
        make_folder((folder / name).parent, inherit=True)
        # The record is replaced first, so it must also know the old file, in case of a crash.
        old = _digest((folder / name).read_bytes()) if (folder / name).exists() else None
        record[name] = {"digests": [_digest(data), old], "game": game}
    contents = {RECORD: json.dumps(record).encode()} | contents
    replace_together({folder / name: data for name, data in contents.items()})
    for name in files.keys() - contents.keys():
        (folder / name).unlink(missing_ok=True)


def _objection(folder: Path, name: str, record: dict[str, Any]) -> str | None:
    """Why a file may not be replaced, if it may not."""
    path = folder / name
    if not path.exists():
        return None
    if any(one.exists() and one.samefile(path) for one in files_read.get(set())):
        return "this run reads it"
    if name in record and path.is_file():
        is_intact = _digest(path.read_bytes()) in record[name]["digests"]
        return None if is_intact else "it has changed since this program wrote it"
    # With no record, a file must name this program, or else the main file of its kind must.
    main_files = [f"{name.split('.')[0].split('-')[0]}.html", f"{path.parent.name}/opponent.json"]
    witnesses = [one for one in main_files if one not in record]
    witnesses += [name] if path.suffix in (".html", ".json", ".js", ".py") else []
    present = filter(Path.is_file, map(folder.joinpath, witnesses))
    is_own = path.is_file() and any(SIGNATURE in one.read_bytes() for one in present)
    return None if is_own else "this program did not write it"


def _record(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def cache_folder() -> Path:
    """Where compiled kernels and the speller's models are kept."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("hangman-equilibrium"))
