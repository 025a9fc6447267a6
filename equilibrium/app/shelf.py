"""The lists that the app has been given. Each is a folder with its file and how it is read."""

from __future__ import annotations

import json
import re
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from equilibrium.app.controls import ENCODINGS, USUAL_OPTIONS, Options, Preview, described, preview
from equilibrium.report.text import why_left_out
from equilibrium.support.errors import InputError, log
from equilibrium.support.files import MOST_PACKING, unpacked, write_atomically
from equilibrium.support.results import counted
from equilibrium.words.cleaning import NEVER_ENTRIES
from equilibrium.words.letters import is_word
from equilibrium.words.loading import load_bytes, load_words
from equilibrium.words.options import EncodingError, ReadingError
from equilibrium.words.reader.entries import Entry, LeftOut
from equilibrium.words.reader.grid import TITLES
from equilibrium.words.wordlist import WordList

KEPT_READINGS = 4  # in memory. Any other is read again from its file


@dataclass(frozen=True)
class SavedList:
    """`file_name` is the name that its file came with, or None if `name` is a bundled list."""

    name: str
    file_name: str | None
    added: str  # in local time, as ISO 8601 writes it
    options: Options
    first_words: list[str]

    @property
    def date(self) -> str:
        added = datetime.fromisoformat(self.added)
        return f"{added.day} {added:%B %Y, %H:%M}"


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._cached = lru_cache(KEPT_READINGS)(self._read)
        self.by_key = load_records(folder, "list.json", SavedList)

    def latest_first(self) -> list[tuple[str, SavedList]]:
        return sorted(self.by_key.items(), key=lambda item: item[1].added, reverse=True)

    def add(self, name: str, file_name: str | None = None, data: bytes = b"") -> str:
        """Return the new list's key."""
        key = secrets.token_hex(8)
        if file_name:
            write_atomically(self._file(key, file_name), data)
        self.by_key[key] = SavedList(name, file_name, datetime.now().isoformat(), {}, [])
        self.set_options(key, USUAL_OPTIONS)
        return key

    def set_options(self, key: str, options: Options) -> None:
        options = {name: value for name, value in options.items() if value is not None}
        first_words = self.read(key, options).first_words
        saved = replace(self.by_key[key], options=options, first_words=first_words)
        save_record(saved, self._folder / key / "list.json")
        self.by_key[key] = saved

    def read(self, key: str, options: Options | None = None) -> Outcome:
        """By default, as the list is read now."""
        chosen = self.by_key[key].options if options is None else options
        return self._cached(key, frozenset(chosen.items()))

    def source(self, key: str) -> str:
        """What `--words` would take."""
        saved = self.by_key[key]
        return str(self._file(key, saved.file_name)) if saved.file_name else saved.name

    def forget(self, key: str) -> None:
        del self.by_key[key]
        shutil.rmtree(self._folder / key, ignore_errors=True)

    def _read(self, key: str, options: frozenset[tuple[str, Any]]) -> Outcome:
        saved = self.by_key[key]
        if not saved.file_name:
            return read_bundled(saved.name, dict(options))
        file = self._file(key, saved.file_name)
        return read_upload(file.read_bytes(), saved.file_name, saved.name, dict(options))

    def _file(self, key: str, file_name: str) -> Path:
        """Only the ending of the user's name is kept, which hints at the file's shape."""
        ending = re.search(r"(\.[A-Za-z0-9]{1,5}){0,2}\Z", file_name)
        return self._folder / key / f"words{ending[0] if ending else ''}"


FIRST_WORDS = 5  # by which a list is recognized
SAMPLE_WORDS = 4  # that show what an encoding makes of a file
NO_ENTRIES = (TITLES, *NEVER_ENTRIES)  # reasons to leave out cells that were not meant as words
NOT_UNICODE = "This file is not saved as Unicode, or not in the encoding that is chosen below."


class Remedy(NamedTuple):
    """A way to read a file that was refused, with the words that it gives."""

    options: Options
    label: str
    sample: str


@dataclass(frozen=True)
class Outcome:
    """One reading. It has either `words`, or an `error` with any `remedies`."""

    words: WordList | None
    preview: Preview = field(default_factory=Preview)
    left_out: list[LeftOut] = field(default_factory=list)
    error: str = ""
    remedies: list[Remedy] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        """Those that are played, as they were typed."""
        return [entry for entry in self.words.entries if entry.word] if self.words else []

    @property
    def first_words(self) -> list[str]:
        spellings = {entry.word: entry.text for entry in self.entries[: 10 * FIRST_WORDS]}
        return list(spellings.values())[:FIRST_WORDS]

    @cached_property
    def losses(self) -> list[tuple[int, str, str]]:
        """The line, text and reason of every cell that is left out, with the entries first."""
        cells = sorted(self.left_out, key=lambda cell: cell.reason in NO_ENTRIES)
        return [(line, text, why_left_out(text, reason)) for text, line, reason in cells]

    @property
    def lost_entries(self) -> int:
        return sum(cell.reason not in NO_ENTRIES for cell in self.left_out)


def read_bundled(name: str, options: Options) -> Outcome:
    words = _folded(load_words(name, **_unfolded(options)), options)
    return Outcome(words, left_out=words.left_out)


def read_upload(data: bytes, file_name: str, title: str, options: Options) -> Outcome:
    """The file's name may hint at its shape. The list is called by its title."""
    unfolded = _unfolded(options)
    try:
        data = unpacked(data, file_name, MOST_PACKING)
    except InputError as error:
        return Outcome(None, error=str(error))
    try:
        words = load_bytes(data, file_name, **unfolded)
    except EncodingError:
        return Outcome(None, error=NOT_UNICODE, remedies=_encodings(data))
    except InputError as error:
        return _refused(error, preview(data, file_name, unfolded, None))
    left_out = words.left_out
    shown = preview(data, file_name, unfolded, left_out)
    return Outcome(replace(_folded(words, options), name=title), shown, left_out)


def _unfolded(options: Options) -> Options:
    return options | {"fold_accents": False}


def _folded(words: WordList, options: Options) -> WordList:
    """Accents are folded as the play page folds them, so that the figures are for its game."""
    return words.for_people() if options.get("fold_accents") else replace(words, keeps_accents=True)


def _refused(error: InputError, shown: Preview) -> Outcome:
    if not isinstance(error, ReadingError):
        return Outcome(None, shown, error=str(error))
    remedies = [
        Remedy(
            reading.options,
            described(reading.options, shown),
            f"{counted(reading.words, 'word')}: {', '.join(reading.first)}",
        )
        for reading in error.readings
    ]
    return Outcome(None, shown, error=error.cause, remedies=remedies)


def _encodings(data: bytes) -> list[Remedy]:
    """A sample in each encoding that makes letters of the file. Only its owner can tell which."""
    remedies: dict[str, Remedy] = {}
    for code, name in [(None, "Unicode"), *ENCODINGS.items()]:
        with suppress(UnicodeError):
            pieces = re.findall(
                r"[A-Za-z]*[^\x00-\x7f][^\x00-@]*", data.decode(code or "utf-8-sig")[:100_000]
            )
            sample = list(dict.fromkeys(piece[:30] for piece in pieces))[:SAMPLE_WORDS]
            if any(map(is_word, sample)):
                text = ", ".join(sample)
                remedies.setdefault(text, Remedy({"encoding": code}, f"{name}:", text))
    return list(remedies.values())


FORMAT = 1

Record = TypeVar("Record")


def save_record(record: Any, file: Path) -> None:
    """`record` is a dataclass."""
    write_atomically(file, json.dumps({"format": FORMAT, **asdict(record)}, indent=1) + "\n")


def load_records(folder: Path, name: str, make: Callable[..., Record]) -> dict[str, Record]:
    """The record in each folder that has a file of that name, by the folder's name.

    One that is damaged, or from a later version, is passed over and left as it is.
    """
    records = {}
    for file in sorted(folder.glob(f"*/{name}")):
        try:
            fields = dict(json.loads(file.read_bytes()))
            if fields.pop("format", None) != FORMAT:
                raise ValueError("it is in another format")
            records[file.parent.name] = make(**fields)
        except (OSError, ValueError, TypeError) as error:
            log.warning("The app cannot show %s: %s.", file, error)
    return records
