"""Where a list's words came from: each entry as its file spells it, and its category."""

from typing import NamedTuple

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.words.entries import Entries


class Entry(NamedTuple):
    """One entry of a file. `word` is what is played, or None if it was dropped for the `reason`."""

    text: str
    category: str | None
    word: str | None
    reason: str | None = None


class Origins:
    """Kept as one string and a few arrays, since a list can have millions of entries."""

    def __init__(
        self, entries: Entries, places: Ints, stands_for: Ints, reasons: dict[str, Ints]
    ) -> None:
        self._text, self._categories = "\0".join(entries.texts), entries.categories
        if self._text.count("\0") >= len(entries.texts):
            self._text = "\0".join(text.replace("\0", "\ufffd") for text in entries.texts)
        numbers = np.full(len(stands_for), -1)
        numbers[places] = np.arange(len(places))
        self._numbers, self._stands_for, self._reasons = numbers[stands_for], stands_for, reasons

    @property
    def categories(self) -> tuple[str, ...]:
        pairs = zip(self._categories or (), self._numbers, strict=False)
        return tuple(dict.fromkeys(name for name, number in pairs if name and number >= 0))

    def entries(self, words: tuple[str, ...]) -> list[Entry]:
        texts = self._text.split("\0")
        why = {place: reason for reason, lost in self._reasons.items() for place in lost.tolist()}
        columns = (
            self._categories or [""] * len(texts),
            self._numbers.tolist(),
            self._stands_for.tolist(),
        )
        return [
            Entry(text, category or None, words[number] if number >= 0 else None, why.get(first))
            for text, category, number, first in zip(texts, *columns, strict=True)
        ]
