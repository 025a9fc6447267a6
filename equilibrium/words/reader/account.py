"""The account of a reading: what became of each of a file's cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.support.errors import InputError
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.grid import GAP, Cells, Grid

MAX_ENTRIES = 10_000_000
# How a text was read, if not as a table.
ONE_A_LINE = "one word a line"
RUNNING_TEXT = "several words a line"
# Why a cell is left out.
TITLES = "titles or headers"
COMMENTS = "comments"
SKIPPED = "skipped lines"
OTHER_COLUMNS = "in other columns"
FIELD_NAMES = "field names"
TRUTH_VALUES = "true or false"
NEVER_ENTRIES = (COMMENTS, SKIPPED, OTHER_COLUMNS, FIELD_NAMES, TRUTH_VALUES)


@dataclass
class Attempt:
    """One reading of one file, with the account of what it has left out so far."""

    name: str
    options: ReadOptions
    left_out: list[tuple[str, str, Ints]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)  # to show the user
    sheets: list[str] = field(default_factory=list)  # all that a workbook shows
    is_only_source: bool = True

    def overriding(self, **options: Any) -> "Attempt":
        """With other options, and the same account."""
        return replace(self, options=replace(self.options, **options))

    def at(self, line: int) -> str:
        return f"Line {line} of {self.name}"

    def require_few(self, entries: int) -> None:
        if entries > MAX_ENTRIES:
            raise InputError(
                f"{self.name} has more than {MAX_ENTRIES:,} entries, which is the limit. "
                "Cut it down first."
            )

    def leave_out(self, reason: str, texts: Iterable[str], lines: Sequence[int] | Ints) -> None:
        """The texts are kept as one string, since a column can have millions."""
        if len(lines):
            self.left_out.append((reason, GAP.join(texts), np.asarray(lines)))

    def take_lines(self, lines: list[str], numbers: Iterable[int], reason: str) -> None:
        """Leave those lines out. They become blank, so that the others keep their numbers."""
        filled = [number for number in numbers if lines[number - 1].strip(" \t,;|")]
        self.leave_out(reason, (lines[number - 1].strip(" \t,;") for number in filled), filled)
        for number in filled:
            lines[number - 1] = ""

    def without(self, cells: Cells, unwanted: Any, reason: str) -> Cells:
        """The other cells, once those that are marked as unwanted have been left out."""
        if not unwanted.any():
            return cells
        self.leave_out(reason, cells.texts[unwanted], cells.lines[unwanted])
        return cells[~unwanted]


class Entry(NamedTuple):
    """One entry of a file."""

    text: str  # as the file spells it
    category: str | None
    word: str | None  # what is played, or None if it was dropped
    reason: str | None = None  # why it was


class LeftOut(NamedTuple):
    """A cell of a file that gave no word, weight or category."""

    text: str  # what it holds
    line: int  # from 1
    reason: str  # why it was left out


@dataclass(frozen=True)
class Origins:
    """Where a list's words came from. It is a few strings and arrays, as there can be millions."""

    texts: str  # of the entries, with GAP between them
    lines: Ints
    categories: list[str] | None
    # The number of each entry's word, or if it was dropped -n, for the list's nth reason.
    fates: Ints
    other_cells: list[tuple[str, str, Ints]]  # each a reason, with its texts and their lines


def each_cell(left_out: list[tuple[str, str, Ints]]) -> Iterator[LeftOut]:
    for reason, joined, lines in left_out:
        yield from map(LeftOut, joined.split(GAP), lines.tolist(), repeat(reason))
