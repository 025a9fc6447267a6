"""The options that override the reader's decisions, and the refusals that suggest them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from equilibrium.support import errors
from equilibrium.support.errors import InputError, option, refusal, switch
from equilibrium.support.files import PathLike
from equilibrium.support.results import counted
from equilibrium.words.house_rules import Reveal
from equilibrium.words.letters import Spelling, is_marked_entry, is_word, is_word_or_phrase

SHAPES = ("lines", "words", "table", "json", "yaml", "code", "hunspell", "xlsx")
SEPARATOR_NAMES = {
    "\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", ":": "colon", "=": "equals",
    " - ": "dash", " ": "space",
}  # fmt: skip


Remedy: TypeAlias = dict[str, Any]  # options to add
UNWEIGHTED = {"weight_column": "none"}


@dataclass(frozen=True)
class ReadOptions:
    """The flags that `equilibrium words --help` describes. None leaves one to the reader."""

    encoding: str | None = None
    shape: str | None = None
    separator: str | None = None
    header: bool | None = None
    skip_lines: int | None = None
    word_column: str | int | None = None
    weight_column: str | int | None = None
    decimal: str | None = None
    language: str | None = None
    fold_accents: bool = False
    min_weight: float | None = None
    top: int | None = None
    exclude: PathLike | None = None
    drop_capitalized: bool = False
    keep_phrases: bool = False
    keep_strays: bool = False
    split_syllables: bool = False
    category: str | None = None
    category_column: str | int | None = None
    sheet: str | None = None
    keep_marks: bool = False
    reveal: Reveal = None
    reveal_repeats: bool = False
    free: str | None = None
    keep_accents: bool = False
    letters: str | None = None

    def __post_init__(self) -> None:
        errors.require_count("top", self.top)
        errors.require_choice("shape", self.shape or SHAPES[0], SHAPES)
        if self.spelling.code not in (None, "en"):
            from langcodes import tag_is_valid

            if not tag_is_valid(self.spelling.code):
                raise refusal("language", "a language's code, such as es", self.language)
        if self.fold_accents and self.keep_accents:
            raise InputError(
                f"Give {switch('fold_accents')} or {switch('keep_accents')}, not both."
            )
        if self.decimal not in (None, ".", ","):
            raise InputError(f"{option('decimal')} takes . or , and not {self.decimal!r}.")
        if self.delimiter not in (None, *SEPARATOR_NAMES) and len(str(self.delimiter)) != 1:
            raise refusal("separator", "one character, or a name such as tab", self.separator)
        errors.require_amount("skip_lines", self.skip_lines or 0)
        if self.min_weight is not None and not math.isfinite(self.min_weight):
            raise refusal("min_weight", "a number", self.min_weight)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.language, self.fold_accents, self.split_syllables, self.letters)

    @property
    def asks_for_columns(self) -> bool:
        return self.shape == "table" or self.word_column is not None or self.chooses_other_columns

    @property
    def chooses_other_columns(self) -> bool:
        return names_a_column(self.weight_column) or names_a_column(self.category_column)

    def keeps(self, text: str) -> bool:
        """Whether an entry is made of what these options let a player guess."""
        text = " ".join(self.spelling.normalize(text).split())
        if self.keep_marks:
            return is_marked_entry(text)
        return is_word_or_phrase(text) if self.keep_phrases else is_word(text)

    @property
    def delimiter(self) -> str | None:
        """The separator as a character."""
        marks = {name: mark for mark, name in SEPARATOR_NAMES.items()} | {"\\t": "\t"}
        return None if self.separator is None else marks.get(self.separator, self.separator)


def names_a_column(choice: str | int | None) -> bool:
    """Whether an option was given, and is not "none"."""
    return choice is not None and str(choice).lower() != "none"


class Reading(NamedTuple):
    """Options that have been tried on a file, and what they gave."""

    options: Remedy  # as `load_words` takes them
    words: int  # how many they gave
    first: tuple[str, ...]  # the first few

    def __str__(self) -> str:
        typed = " ".join(option(name, value) for name, value in self.options.items())
        first = ", ".join(word[:40] for word in self.first)
        return f"{typed} ({counted(self.words, 'word')}: {first})"


class ReadingError(InputError):
    """A file that cannot be read as it stands. `readings` holds the options that would do."""

    def __init__(self, cause: str, readings: Iterable[Reading] = ()) -> None:
        self.cause = cause
        self.readings = tuple(readings)
        choices = "; or ".join(map(str, self.readings))
        super().__init__(f"{cause} To read it, add {choices}." if choices else cause)


class EncodingError(ReadingError):
    """A file whose bytes are not text in the encoding that was named, or in Unicode."""


class DoubtError(InputError):
    """A rule's refusal, with remedies that have yet to be tried."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        super().__init__(cause)
        self.remedies = remedies
