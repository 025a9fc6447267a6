"""A reading: a file's grid of cells, its entries, and the account of what became of each cell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from equilibrium.support.arrays import Floats, Ints, Objects
from equilibrium.support.errors import InputError
from equilibrium.words.options import UNWEIGHTED, DoubtError, ReadOptions

SAMPLE = 500  # the rows that a rule looks at, where it need not see them all
GAP = "\0"  # no text holds it, so it can part cells
TOP_ROWS = 30  # the titles and the header are among these

Item = TypeVar("Item")


@dataclass(frozen=True)
class Cells:
    """Non-empty cells in reading order. Rows count from 1, and columns from 0.

    In text and in a workbook, a cell's row is its line. In JSON it is its record.
    """

    texts: Objects
    lines: Ints
    rows: Ints
    columns: Ints

    @classmethod
    def of_lines(cls, lines: list[str], mark: str = GAP) -> "Cells":
        """From lines in which the mark, and nothing else, parts the cells."""
        widths = np.fromiter(map(str.count, lines, repeat(mark)), np.int32, len(lines)) + 1
        pieces = mark.join(lines).split(mark) if widths.max() > 1 else lines
        texts = np.fromiter(map(str.strip, pieces), object, len(pieces))
        rows = np.repeat(np.arange(1, len(lines) + 1, dtype=np.int32), widths)
        starts = np.repeat(np.cumsum(widths, dtype=np.int32) - widths, widths)
        columns = np.arange(len(texts), dtype=np.int32) - starts
        return cls(texts, rows, rows, columns)[texts.astype(bool)]

    @classmethod
    def of_places(cls, cells: Iterable[tuple[str, int, int, int]]) -> "Cells":
        """From each cell's text, line, row and column."""
        table = np.array([cell for cell in cells if cell[0]], object).reshape(-1, 4)
        return cls(table[:, 0], *table[:, 1:].T.astype(int))

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, chosen: Any) -> "Cells":
        return Cells(*(array[chosen] for array in vars(self).values()))

    def row_numbers(self) -> Ints:
        return self.rows[np.flatnonzero(np.diff(self.rows, prepend=-1))]

    def row(self, number: int) -> dict[int, str]:
        """A row's texts, by column."""
        cells = self[slice(*np.searchsorted(self.rows, [number, number + 1]))]
        return dict(zip(cells.columns.tolist(), cells.texts, strict=True))

    def beside(self, others: "Cells") -> list[str]:
        """For each of the others, the text that this one column has in its row, or ''."""
        if np.array_equal(self.rows, others.rows):
            return list(self.texts.tolist())
        texts = np.full(len(others), "", object)
        is_shared = np.isin(others.rows, self.rows)
        texts[is_shared] = self.texts[np.searchsorted(self.rows, others.rows[is_shared])]
        return list(texts.tolist())


class Heading(NamedTuple):
    """A line that names the category of the entries below it."""

    name: str
    text: str
    is_comment: bool = False


@dataclass
class Grid:
    """A table, with the roles that the rules have given its columns so far. Those count from 1."""

    cells: Cells
    kind: str  # for the user, such as "comma-separated table"
    is_all_words: bool = False  # as in running text, where columns mean nothing
    headings: dict[int, Heading] = field(default_factory=dict)  # by line
    header: dict[int, str] | None = None  # found by the rules, or given by a format such as JSON
    separator: str | None = None  # between the cells of a text
    is_records: bool = False  # from JSON, YAML or source code
    word: int | None = None
    weight: int | None = None
    category: int | None = None


@dataclass
class Entries:
    shape: str  # how the source was understood, in words
    texts: list[str]
    lines: Ints
    weights: Floats | None = None
    categories: list[str] | None = None  # for each text; empty where it has none

    @classmethod
    def listed(cls, shape: str, texts: list[str], weights: Floats | None = None) -> "Entries":
        """Entries that stand one to a line."""
        return cls(shape, texts, np.arange(1, len(texts) + 1), weights)

    @classmethod
    def joined(cls, shape: str, parts: Iterable[tuple[str, "Entries"]]) -> "Entries":
        """Named lists as one. A name is the category of the entries that have none of their own."""
        filled = [(name, part) for name, part in parts if part.texts]
        weights = [part.weights for _, part in filled if part.weights is not None]
        if 0 < len(weights) < len(filled):
            raise DoubtError("Some of the lists have weights, and others have none.", UNWEIGHTED)
        lines = np.concatenate([np.zeros(0, int), *(part.lines for _, part in filled)])
        texts: list[str] = []
        categories: list[str] = []
        for name, part in filled:
            texts += part.texts
            categories += (own or name for own in part.categories or [""] * len(part.texts))
        return cls(shape, texts, lines, np.concatenate(weights) if weights else None, categories)

    def chosen(self, places: Ints) -> "Entries":
        return Entries(
            self.shape,
            [self.texts[place] for place in places],
            self.lines[places],
            None if self.weights is None else self.weights[places],
            self.categories and [self.categories[place] for place in places],
        )


def spread(items: Sequence[Item] | Objects | Ints) -> list[Item]:
    """A sample from the whole of something, in order. Its steps are uneven, so no period hides."""
    if len(items) <= SAMPLE:
        return list(items)
    places = np.arange(SAMPLE) * 0.6180339887498949 % 1 * len(items)
    return [items[place] for place in np.unique(places.astype(int)).tolist()]


def mostly(test: Any, items: Sequence[Any] | Objects) -> bool:
    """Whether more than half of the items pass the test, by a sample of them."""
    sample = spread(items)
    return 2 * sum(bool(test(item)) for item in sample) > len(sample)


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
