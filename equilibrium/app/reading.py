"""Reading a list for the app: its words or the ways to get some, and all that is shown of it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from equilibrium.app.controls import ENCODINGS, Options, described
from equilibrium.app.preview import Preview, preview
from equilibrium.report.reasons import why_left_out
from equilibrium.support.errors import InputError
from equilibrium.support.reading import unpacked
from equilibrium.support.wording import counted
from equilibrium.words.cleaning import NEVER_ENTRIES
from equilibrium.words.letters import is_word
from equilibrium.words.loading import MOST_PACKING, load_bytes, load_words
from equilibrium.words.reader.entries import Entry, LeftOut
from equilibrium.words.reader.grid import TITLES
from equilibrium.words.refusal import EncodingError, ReadingError
from equilibrium.words.wordlist import WordList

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
