"""Which words fit a board. Sets of words are rows of bits, so a query takes microseconds."""

from weakref import WeakKeyDictionary

import numpy as np

from equilibrium.game.board import Board
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.words.letters import BLANK, canonical, encode, is_mark, symbols_of
from equilibrium.words.wordlist import WordList

_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(float)
_indexes: WeakKeyDictionary[WordList, dict[str, "Index"]] = WeakKeyDictionary()
_layouts: WeakKeyDictionary[WordList, dict[int, dict[str, list[int]]]] = WeakKeyDictionary()


def index_of(words: WordList, layout: str) -> "Index":
    """The index of the words with that layout. It is made once, and lives as long as the list."""
    made = _indexes.setdefault(words, {})
    if layout not in made:
        made[layout] = Index(*_words_of(words, layout), hidden_places(layout))
    return made[layout]


def hidden_places(layout: str) -> Bools:
    """For each letter of a starting board, such as `c__ ___`, whether it has to be guessed."""
    return np.array([cell == BLANK for cell in symbols_of(layout) if not is_mark(cell)])


def _words_of(words: WordList, layout: str) -> tuple[list[str], Floats]:
    """The words with that layout, likeliest first, and their weights."""
    length = sum(not is_mark(cell) for cell in symbols_of(layout))
    own = words.only(length)
    groups = _layouts.setdefault(words, {})
    if length not in groups:
        groups[length] = words.rules.layouts(own.words, length)
    numbers = np.array(groups[length].get(layout, []), np.int64)
    weights = np.ones(len(own)) if own.weights is None else own.weights
    order = numbers[np.argsort(-weights[numbers], kind="stable")]
    return [own.words[i] for i in order.tolist()], weights[order]


def _packed(flags: Bools) -> Ints:
    """Flags along the last axis as bits, 64 to a block."""
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    packed = np.packbits(np.pad(flags, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(packed).view(np.uint64)


class Index:
    """The words of one layout, likeliest first. A set of them is a row of bits, one for each."""

    def __init__(self, words: list[str], weights: Floats, hidden: Bools) -> None:
        self.words = words
        self.weights = weights
        self.alphabet: tuple[str, ...] = ()
        spelled: Ints = np.empty((0, len(hidden)), int)
        if words:
            self.alphabet, spelled = encode(words)
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}

        found = np.arange(len(self.alphabet))[:, None, None] == spelled.T  # [letter, place, word]
        found &= hidden[:, None]
        holds = found.any(axis=1)  # [letter, word]
        self.at = _packed(found)  # [letter, place]: the words that have it there
        self.holding = _packed(holds)  # [letter]: the words that have it anywhere
        self.everyone = _packed(np.ones(len(words), bool))
        # Unequal weights cannot be summed by counting bits. They are summed by eights of letters.
        is_weighted = bool(words) and weights[0] != weights[-1]
        self._letter_bytes = np.packbits(holds, axis=0) if is_weighted else None

    def fitting(self, board: Board) -> Ints:
        """The words that fit, as bits."""
        fits = self.everyone.copy()
        places = board.open_places
        for letter in board.missed:
            if letter in self._numbers:
                fits &= ~self.holding[self._numbers[letter]]
            elif len(symbols_of(letter)) > 1:  # a whole word
                fits &= ~_packed(np.array([canonical(word) == letter for word in self.words], bool))
        for letter in board.shown:
            if letter not in self._numbers:
                return np.zeros_like(fits)
            for row, cell in zip(self.at[self._numbers[letter]], places, strict=True):
                if cell in (letter, BLANK):
                    fits &= row if cell == letter else ~row
        return fits

    def spelled_like(self, cells: tuple[str, ...], guessed: frozenset[str]) -> Ints:
        """The words with those letters in those places, and no guessed letter in a blank."""
        fits = self.everyone.copy()
        barred = [self._numbers[one] for one in guessed if one in self._numbers]
        for place, cell in enumerate(cells):
            if cell == BLANK:
                fits &= ~np.bitwise_or.reduce(self.at[barred, place], axis=0)
            elif cell in self._numbers:
                fits &= self.at[self._numbers[cell], place]
            else:
                return np.zeros_like(fits)
        return fits

    def blank_chances(self, fits: Ints, cells: tuple[str, ...]) -> Floats:
        """The share of a set's words that have each letter in some blank."""
        blocks = np.flatnonzero(fits)
        blanks = self.at[:, [cell == BLANK for cell in cells]][:, :, blocks]
        holding = np.bitwise_or.reduce(blanks, axis=1) & fits[blocks]
        return np.asarray(np.bitwise_count(holding).sum(axis=1) / count(fits))

    def members(self, fits: Ints, most: int | None = None) -> Ints:
        """The numbers of the words in a set, or of its likeliest few."""
        blocks = np.flatnonzero(fits)[:most]
        flags = np.unpackbits(fits[blocks].view(np.uint8), bitorder="little")
        bits = np.flatnonzero(flags.view(bool))[:most]
        return np.asarray(64 * blocks[bits // 64] + bits % 64)

    def hit_chances(self, fits: Ints) -> Floats:
        """Each letter's share of the set's weight. Words with no weight at all count equally."""
        if self._letter_bytes is not None:
            members = self.members(fits)
            weights = self.weights[members]
            if weights.any():
                by_byte = [np.bincount(row[members], weights, 256) for row in self._letter_bytes]
                hits = (np.array(by_byte) @ _BITS_OF_BYTES).ravel()[: len(self.alphabet)]
                return np.asarray(np.minimum(1, hits / weights.sum()))
        return np.asarray(np.bitwise_count(self.holding & fits).sum(axis=1) / count(fits))


def count(fits: Ints) -> int:
    """How many words a set has."""
    return int(np.bitwise_count(fits).sum())
