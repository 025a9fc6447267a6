"""The lists that the app has been given. Each is a folder with its file and how it is read."""

import re
import secrets
import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from equilibrium.app.controls import USUAL_OPTIONS, Options
from equilibrium.app.reading import Outcome, read_bundled, read_upload
from equilibrium.app.records import load_records, save_record
from equilibrium.support.files import write_atomically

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
