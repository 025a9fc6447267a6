"""The lists that the app has been given. Each is a folder with its file and how it is read."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import msgspec

from equilibrium.app.controls import ENCODINGS, Options, described
from equilibrium.app.preview import Preview, preview
from equilibrium.report.text import why_left_out
from equilibrium.support.errors import InputError, log
from equilibrium.support.files import MOST_PACKING, unpacked, write_atomically
from equilibrium.support.results import counted
from equilibrium.words.letters import is_word, symbols_of
from equilibrium.words.loading import load_bytes, load_words
from equilibrium.words.options import EncodingError, ReadingError
from equilibrium.words.reader.account import NEVER_ENTRIES, TITLES, Entry, LeftOut
from equilibrium.words.wordlist import WordList

FORMAT = 1
PASTED = "My list"  # in place of a file's name
KEPT_READINGS = 4  # in memory. Any other is read again from its file
FIRST_WORDS = 5  # by which a list is recognized
SAMPLE_WORDS = 4  # that show what an encoding makes of a file
NO_ENTRIES = (TITLES, *NEVER_ENTRIES)  # reasons to leave out cells that were not meant as words
NOT_UNICODE = "This file is not saved as Unicode, or not in the encoding that is chosen below."


@dataclass
class Record:
    """Something that outlasts a restart. Its other fields go into a JSON file in its `folder`."""

    json_name: ClassVar[str]
    folder: Path

    @classmethod
    def all_in(cls, parent: Path) -> dict[str, Self]:
        """By key. One that is damaged, or of a later version, is passed over and left as it is."""
        records = {}
        for file in sorted(parent.glob(f"*/{cls.json_name}")):
            try:
                fields = dict(json.loads(file.read_bytes()), folder=file.parent)
                if fields.get("format") != FORMAT:
                    raise ValueError("it is in another format")
                records[file.parent.name] = msgspec.convert(fields, cls)
            except (OSError, ValueError, TypeError) as error:
                log.warning("The app cannot show %s: %s.", file, error)
        return records

    @property
    def key(self) -> str:
        return self.folder.name

    def save(self) -> None:
        fields = {"format": FORMAT, **asdict(self)}
        del fields["folder"]
        write_atomically(self.folder / self.json_name, json.dumps(fields, indent=1) + "\n")


@dataclass
class SavedList(Record):
    """`file_name` is the name that its file came with, or None if `name` is a bundled list."""

    json_name = "list.json"

    name: str
    file_name: str | None
    added: str  # in local time, as ISO 8601 writes it
    options: Options
    first_words: list[str]
    edits: int = 0

    @property
    def pasted(self) -> str | None:
        """Its text, if that was pasted and so can be edited."""
        return Path(self.source).read_text("utf-8") if self.file_name == PASTED else None

    def edit(self, text: str) -> None:
        write_atomically(self.source, text)
        _read.cache_clear()
        self.edits += 1
        self.set_options(self.options)

    @property
    def date(self) -> str:
        added = datetime.fromisoformat(self.added)
        return f"{added.day} {added:%B %Y, %H:%M}"

    @property
    def source(self) -> str:
        """What `--words` would take. A file keeps only its ending, which hints at its shape."""
        if not self.file_name:
            return self.name
        ending = re.search(r"(\.[A-Za-z0-9]{1,5}){0,2}\Z", self.file_name)
        return str(self.folder / f"words{ending[0] if ending else ''}")

    def read(self, options: Options | None = None) -> Outcome:
        """By default, as the list is read now."""
        chosen = self.options if options is None else options
        return _read(self.source, self.file_name, self.name, **dict(sorted(chosen.items())))

    def set_options(self, options: Options) -> None:
        options = {name: value for name, value in options.items() if value is not None}
        self.first_words = self.read(options).first_words
        self.options = options
        self.save()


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

    def played_as(self, word: str) -> str:
        """Where a sequence can be one letter, the letters are set apart."""
        return " ".join(symbols_of(word)) if self.words and self.words.spelling.sequences else word

    @cached_property
    def losses(self) -> list[tuple[int, str, str]]:
        """The line, text and reason of every cell that is left out, with the entries first."""
        cells = sorted(self.left_out, key=lambda cell: cell.reason in NO_ENTRIES)
        return [(line, text, why_left_out(text, reason)) for text, line, reason in cells]

    @property
    def lost_entries(self) -> int:
        return sum(cell.reason not in NO_ENTRIES for cell in self.left_out)


@lru_cache(KEPT_READINGS)
def _read(source: str, file_name: str | None, title: str, **options: Any) -> Outcome:
    """The file's name may hint at its shape. The list is called by its title."""
    unfolded = options | {"fold_accents": False}

    def folded(words: WordList) -> WordList:
        """As the play page folds accents, so that the figures are for its game."""
        words = replace(words, name=title, sources=(source,))
        return replace(words, keeps_accents=not options.get("fold_accents")).for_people()

    if not file_name:
        words = load_words(source, **unfolded)
        return Outcome(folded(words), left_out=words.left_out)
    try:
        data = unpacked(Path(source).read_bytes(), file_name, MOST_PACKING)
    except InputError as error:
        return Outcome(None, error=str(error))
    try:
        words = load_bytes(data, file_name, **unfolded)
    except EncodingError:
        return Outcome(None, error=NOT_UNICODE, remedies=_encodings(data))
    except ReadingError as error:
        shown = preview(data, file_name, unfolded, None)
        remedies = []
        for more, count, first in error.readings:
            sample = f"{counted(count, 'word')}: {', '.join(first)}"
            remedies.append(Remedy(more, described(more, shown), sample))
        return Outcome(None, shown, error=error.cause, remedies=remedies)
    except InputError as error:
        return Outcome(None, preview(data, file_name, unfolded, None), error=str(error))
    left_out = words.left_out
    return Outcome(folded(words), preview(data, file_name, unfolded, left_out), left_out)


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
