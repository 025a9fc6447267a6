"""Refusing a file, and the ways to read it all the same. A remedy is named once it has worked."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from equilibrium.support.errors import InputError, option
from equilibrium.support.wording import counted

if TYPE_CHECKING:
    from equilibrium.words.wordlist import WordList

FIRST_WORDS = 4  # that a remedy shows

Remedy: TypeAlias = dict[str, Any]  # options to add


class Reading(NamedTuple):
    """Options that have been tried on a file, and what they gave."""

    options: Remedy
    words: int
    first: tuple[str, ...]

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


def tried(
    remedies: Iterable[Remedy], read: Callable[[Remedy], "WordList"], steps: int = 2
) -> list[Reading]:
    """The remedies that give words. Of several that give the same, the simplest is kept.

    A remedy can lead to another doubt, as a column does to a weight. It may take that many `steps`.
    """
    readings: dict[int, Reading] = {}

    def attempt(remedy: Remedy, steps: int) -> None:
        try:
            words = read(remedy)
        except DoubtError as doubt:
            for more in doubt.remedies if steps > 1 else ():
                would_play_the_syntax = "keep_marks" in more and "shape" in remedy
                if more.keys().isdisjoint(remedy) and not would_play_the_syntax:
                    attempt(remedy | more, steps - 1)
        except InputError:
            return
        else:
            outcome = hash((words.words, words.probabilities.tobytes()))
            reading = Reading(remedy, len(words), words.words[:FIRST_WORDS])
            if outcome not in readings or len(remedy) < len(readings[outcome].options):
                readings[outcome] = reading

    for remedy in remedies:
        attempt(remedy, steps)
    return list(readings.values())
