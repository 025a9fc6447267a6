"""Refusing a file, and the ways to read it all the same."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from equilibrium.support.errors import InputError, option

Remedy: TypeAlias = dict[str, Any]  # options to add


class Reading(NamedTuple):
    """Options that have been tried on a file, and what they gave."""

    options: Remedy
    words: int
    first: tuple[str, ...]

    def __str__(self) -> str:
        typed = " ".join(option(name, value) for name, value in self.options.items())
        return f"{typed} ({self.words:,} word{'s' * (self.words != 1)}: {', '.join(self.first)})"


class ReadingError(InputError):
    """A file that cannot be read as it stands. `readings` holds the options that would do."""

    def __init__(self, cause: str, readings: Iterable[Reading] = ()) -> None:
        self.cause, self.readings = cause, tuple(readings)
        choices = "; or ".join(map(str, self.readings))
        super().__init__(f"{cause} To read it, add {choices}." if choices else cause)


class DoubtError(InputError):
    """A reader's refusal, with remedies that have yet to be tried."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        super().__init__(cause)
        self.remedies = remedies


class RivalsError(DoubtError):
    """Several shapes look good. The doubt ends if only the first of them gives any words."""
