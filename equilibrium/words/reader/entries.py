"""What a file holds, before any spelling is looked at, and what became of each of its cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from equilibrium.support.arrays import Floats, Ints
from equilibrium.words.reader.grid import GAP
from equilibrium.words.reader.numbers import UNWEIGHTED
from equilibrium.words.refusal import DoubtError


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
        categories = [
            own or name
            for name, part in filled
            for own in part.categories or [""] * len(part.texts)
        ]
        return cls(
            shape,
            [text for _, part in filled for text in part.texts],
            np.concatenate([np.zeros(0, int), *(part.lines for _, part in filled)]),
            np.concatenate(weights) if weights else None,
            categories,
        )

    def chosen(self, places: Ints) -> "Entries":
        return Entries(
            self.shape,
            [self.texts[place] for place in places],
            self.lines[places],
            None if self.weights is None else self.weights[places],
            self.categories and [self.categories[place] for place in places],
        )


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
