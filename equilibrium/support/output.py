"""Writing a command's files: all of them or none, and never over a file that is someone else's.

The folder keeps a record of the files that were written there, with their digests. A file may be
replaced only if it is still as it was written, and this run has not read it.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike, as_bytes, locked, make_folder, replace_together
from equilibrium.support.reading import was_read

RECORD = ".written.json"
SIGNATURE = b"hangman-equilibrium"

Files = Mapping[str, str | bytes]  # contents, by their paths within the folder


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
    """Refuse if any of these files is in the way."""
    record = _record(Path(folder))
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
    if was_read(path):
        return "this run reads it"
    if name in record and path.is_file():
        is_intact = _digest(path.read_bytes()) in record[name]["digests"]
        return None if is_intact else "it has changed since this program wrote it"
    # With no record, a file must name this program, or else the main file of its kind must.
    main_files = [f"{name.split('.')[0].split('-')[0]}.html", f"{path.parent.name}/opponent.json"]
    witnesses = [one for one in main_files if one not in record]
    witnesses += [name] if path.suffix in (".html", ".json", ".js", ".py") else []
    is_own = path.is_file() and any(_is_signed(folder / one) for one in witnesses)
    return None if is_own else "this program did not write it"


def _is_signed(path: Path) -> bool:
    return path.is_file() and SIGNATURE in path.read_bytes()


def _record(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
