"""What a file holds: its entries, their weights, and what became of each of its cells."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from equilibrium.support.arrays import Floats, Ints
from equilibrium.words.options import DoubtError
from equilibrium.words.reader.grid import GAP, spread

UNWEIGHTED = {"weight_column": "none"}
_GROUPING = "'’_ \u00a0\u202f"


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{grouping}{_GROUPING}]\d{{2,3}}(?=\D))*[{grouping}{_GROUPING}]\d{{3}}"
    )
    return re.compile(
        rf"[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?\s?%?"
    )


_SHOWS_COMMA = re.compile(r",(\d{1,2}|\d{4,})%?$|^0,|\..*[.,]")
_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", _GROUPING + ",%"),
    ",": str.maketrans(",", ".", _GROUPING + ".%"),
}


def parse_weights(
    cells: list[str], decimal: str | None, where: Callable[[int], str], *, has_points: bool
) -> Floats:
    """The cells as weights. `where` names a cell's place, for messages.

    A format that `has_points` is taken to use them, unless a cell shows that the mark is a comma.
    """
    if all(cells) and "".join(cells).isdecimal():
        return checked(np.fromiter(map(float, cells), float, len(cells)), where)
    if has_points and not decimal and not any(map(_SHOWS_COMMA.search, spread(cells))):
        decimal = "."
    marks = [decimal] if decimal else [".", ","]
    misfits = {mark: _first_misfit(cells, mark) for mark in marks}
    fitting = [mark for mark in marks if misfits[mark] == len(cells)]
    if not fitting:
        index = max(misfits.values())
        fault = f"the weight {cells[index][:40]!r}, which is not a number like the others"
        raise DoubtError(
            f"{where(index)} has {fault if cells[index] else 'no weight'}. Correct it.",
            *([{"decimal": "," if decimal == "." else "."}] if decimal else []),
            *([{"header": True}] if index == 0 and not cells[0] else []),
            UNWEIGHTED,
        )
    weights = _convert(cells, fitting[0])
    if len(fitting) == 2:
        _require_agreement(cells, weights, where)
    return checked(weights, where)


def checked(weights: Floats, where: Callable[[int], str]) -> Floats:
    wrong = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    if len(wrong):
        raise DoubtError(
            f"{where(wrong[0])} has the weight {weights[wrong[0]]:g}. Weights must be finite and "
            "not negative: correct it.",
            UNWEIGHTED,
        )
    return weights


def _first_misfit(cells: list[str], decimal: str) -> int:
    fits = _GRAMMARS[decimal].fullmatch
    if all(cell.replace(decimal, "", 1).isdecimal() for cell in cells):
        return len(cells)
    return next((index for index, cell in enumerate(cells) if not fits(cell)), len(cells))


def _convert(cells: list[str], decimal: str) -> Floats:
    text = "\n".join(cells)
    weights = np.fromiter(
        map(float, text.translate(_PLAIN[decimal]).split("\n")), float, len(cells)
    )
    return (
        weights / np.where([cell.endswith("%") for cell in cells], 100, 1)
        if "%" in text
        else weights
    )


def _require_agreement(cells: list[str], weights: Floats, where: Callable[[int], str]) -> None:
    """Refuse a column such as 1,200 and 500, whose shares depend on what the mark means."""
    marked = next((i for i, cell in enumerate(cells) if "," in cell or "." in cell), None)
    if marked is None:
        return
    other = _convert(cells, ",")
    if not np.allclose(weights * other.sum(), other * weights.sum(), atol=0):
        raise DoubtError(
            f"{where(marked)} has the weight {cells[marked]}, whose mark could be a decimal mark "
            "or could group thousands.",
            {"decimal": "."},
            {"decimal": ","},
        )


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
