"""Which words fit a board. Sets of words are rows of bits, so a query takes microseconds."""

from weakref import WeakKeyDictionary

import numpy as np

from equilibrium.game.board import BLANK, Board
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.words.letters import SEPARATORS, encode, layout_of
from equilibrium.words.wordlist import WordList

_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(float)
_indexes: WeakKeyDictionary[WordList, dict[str, "Index"]] = WeakKeyDictionary()


def index_of(words: WordList, layout: str) -> "Index":
    """The index of the words with that layout. It is made once, and lives as long as the list."""
    made = _indexes.setdefault(words, {})
    if layout not in made:
        length = layout.count(BLANK)
        listed, weights = words.of_length(length) if length in words.counts else ((), np.empty(0))
        order = np.argsort(-weights, kind="stable")
        if any(separator in layout + "".join(listed) for separator in SEPARATORS):
            order = order[np.array([layout_of(listed[i]) == layout for i in order.tolist()], bool)]
        made[layout] = Index([listed[i] for i in order.tolist()], weights[order], length)
    return made[layout]


def _packed(flags: Bools) -> Ints:
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    return np.ascontiguousarray(np.packbits(np.pad(flags, padding), axis=-1)).view(np.uint64)


class Index:
    """The words of one layout, likeliest first."""

    def __init__(self, words: list[str], weights: Floats, length: int) -> None:
        self.words, self.weights = words, weights
        self.alphabet: tuple[str, ...]
        self.alphabet, spelled = encode(words) if words else ((), np.empty((0, length), int))
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        found = np.arange(len(self.alphabet))[:, None, None] == spelled.T  # [letter, place, word]
        self._at, self._holding = _packed(found), _packed(found.any(axis=1))
        self._all = _packed(np.ones(len(words), bool))
        self._letter_bytes = (
            np.packbits(found.any(axis=1), axis=0)
            if len(set(weights[:1]) | set(weights[-1:])) > 1
            else None
        )

    def fitting(self, board: Board) -> Ints:
        """The words that fit, as bits."""
        fits, places = self._all.copy(), board.places
        for letter in board.missed:
            if letter in self._numbers:
                fits &= ~self._holding[self._numbers[letter]]
        for letter in board.shown:
            if letter not in self._numbers:
                return np.zeros_like(fits)
            for row, cell in zip(self._at[self._numbers[letter]], places, strict=True):
                if cell in (letter, BLANK):
                    fits &= row if cell == letter else ~row
        return fits

    def members(self, fits: Ints, most: int | None = None) -> Ints:
        """The numbers of the words in a set, or of its likeliest few."""
        blocks = np.flatnonzero(fits)[:most]
        bits = np.flatnonzero(np.unpackbits(fits[blocks].view(np.uint8)).view(bool))[:most]
        return np.asarray(blocks[bits >> 6] << 6 | bits & 63)

    def hit_chances(self, fits: Ints) -> Floats:
        """Each letter's share of the set's weight. Words with no weight at all count equally."""
        if self._letter_bytes is not None:
            members = self.members(fits)
            weights = self.weights[members]
            if weights.any():
                by_byte = [np.bincount(row[members], weights, 256) for row in self._letter_bytes]
                hits = (np.array(by_byte) @ _BITS_OF_BYTES).ravel()[: len(self.alphabet)]
                return np.asarray(np.minimum(1, hits / weights.sum()))
        return np.asarray(np.bitwise_count(self._holding & fits).sum(axis=1) / count(fits))


def count(fits: Ints) -> int:
    return int(np.bitwise_count(fits).sum())
