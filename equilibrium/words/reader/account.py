"""The account of a reading: what became of each of a file's cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.words.options import ReadOptions
from equilibrium.words.reader.grid import GAP, Cells, Roles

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


@dataclass
class Attempt:
    """One reading of one file, with the account of what it has left out so far."""

    name: str
    options: ReadOptions
    left_out: list[tuple[str, str, Ints]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    roles: list[Roles] = field(default_factory=list)  # one for each grid, to show the user
    sheets: list[str] = field(default_factory=list)  # all that a workbook shows
    is_only_source: bool = True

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
    """One entry of a file. `word` is what is played, or None if it was dropped for the `reason`."""

    text: str
    category: str | None
    word: str | None
    reason: str | None = None


class LeftOut(NamedTuple):
    """A cell of a file that gave no word, weight or category. Its line counts from 1."""

    text: str
    line: int
    reason: str


@dataclass(frozen=True)
class Origins:
    """Where a list's words came from. It is a few strings and arrays, as there can be millions."""

    texts: str  # of the entries, with GAP between them
    lines: Ints
    categories: list[str] | None
    numbers: Ints  # of each entry's word, or -1 if it was dropped
    reasons: Ints  # for each entry, a place in `reason_names`
    reason_names: list[str | None]
    other_cells: list[tuple[str, str, Ints]]  # each a reason, with its texts and their lines

    @property
    def category_names(self) -> tuple[str, ...]:
        kept = compress(self.categories or (), (self.numbers >= 0).tolist())
        return tuple(filter(None, dict.fromkeys(kept)))

    def entries(self, words: tuple[str, ...]) -> list[Entry]:
        texts = self.texts.split(GAP)
        categories = [name or None for name in self.categories or [""] * len(texts)]
        played = np.array([*words, None], object)[self.numbers]  # -1 picks the None
        reasons = np.array(self.reason_names, object)[self.reasons]
        return list(map(Entry._make, zip(texts, categories, played, reasons, strict=True)))

    def left_out(self) -> list[LeftOut]:
        texts = self.texts.split(GAP)
        cells = [
            LeftOut(
                texts[place], int(self.lines[place]), self.reason_names[self.reasons[place]] or ""
            )
            for place in np.flatnonzero(self.numbers < 0)
        ]
        for reason, joined, lines in self.other_cells:
            pairs = zip(joined.split(GAP), lines.tolist(), strict=True)
            cells += (LeftOut(text, line, reason) for text, line in pairs)
        return sorted(cells, key=lambda cell: cell.line)
