"""Keeping trained models in the user's cache. Whatever goes wrong with that costs only time."""

import hashlib
import io
from contextlib import suppress
from pathlib import Path

import numpy as np

from equilibrium.people import ngrams as model
from equilibrium.people.ngrams import Automaton
from equilibrium.support.cache import cache_folder, is_intact, record_digest
from equilibrium.support.errors import InputError
from equilibrium.support.files import write_atomically

MOST_MODELS = 4  # vocabularies whose files are kept
FILES_A_MODEL = 4  # two automata, each of two arrays


def files_for(text: str) -> list[Path]:
    """The files for the model of a text, named for it and for the code that trains it."""
    folder = cache_folder()
    if folder is None:
        return []
    name = hashlib.sha256(text.encode() + Path(model.__file__).read_bytes()).hexdigest()[:16]
    return [folder / "spellers" / f"{name}-{part}.npy" for part in range(FILES_A_MODEL)]


def load(files: list[Path]) -> tuple[Automaton, Automaton] | None:
    """The forward and the backward automaton, if their files are all there and intact."""
    if files and all(map(is_intact, files)):
        with suppress(OSError):
            arrays = [np.asarray(np.load(file, mmap_mode="r")) for file in files]
            return Automaton(*arrays[:2]), Automaton(*arrays[2:])
    return None


def save(files: list[Path], forwards: Automaton, backwards: Automaton) -> None:
    if not files:
        return
    with suppress(OSError, InputError):
        for file, array in zip(files, (*forwards, *backwards), strict=True):
            stream = io.BytesIO()
            np.save(stream, array)
            record_digest(write_atomically(file, stream.getvalue()))
        _remove_oldest(files[0].parent)


def _remove_oldest(folder: Path) -> None:
    newest_first = sorted(folder.glob("*.npy"), key=lambda file: -file.stat().st_mtime)
    for old in newest_first[MOST_MODELS * FILES_A_MODEL :]:
        for file in list(folder.glob(f"{old.name}*")):  # with its digest
            file.unlink()
