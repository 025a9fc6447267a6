"""A game in progress as people type it, and the index that finds the words that fit it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from equilibrium.support.arrays import Bools, Floats, Ints, packed
from equilibrium.support.errors import InputError, option, switch
from equilibrium.words import letters
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import BLANK, Spelling, canonical, encode, is_mark, symbols_of
from equilibrium.words.wordlist import WordList

NO_RULES = HouseRules()
_BLANKS = str.maketrans(dict.fromkeys(".?*＿□•·", BLANK) | {"…": BLANK * 3})

_indexes: WeakKeyDictionary[WordList, dict[str, "Index"]] = WeakKeyDictionary()
_Length = tuple[tuple[str, ...], Floats, dict[str, list[int]]]  # words, weights and layouts
_lengths: WeakKeyDictionary[WordList, dict[int, _Length]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Board:
    """What the guesser sees. Make one with `parse` from text, or with `of` from a secret word."""

    cells: tuple[str, ...]  # a letter, `_` or a mark such as a space, for each place
    missed: tuple[str, ...] = ()  # the wrong guesses, which may be whole words
    given: frozenset[int] = frozenset()  # the cells whose letters house rules showed at the start
    free: frozenset[str] = frozenset()  # the letters that they showed everywhere

    @classmethod
    def parse(
        cls,
        text: str,
        missed: str | Iterable[str] = "",
        spelling: Spelling | None = None,
        rules: HouseRules | None = None,
        *,
        marks: bool = False,
    ) -> "Board":
        """Read `c_t`, `C _ T`, `c.t`, `c?t` or `c*t`, with misses such as `az` or `a, z`.

        With `marks` it may hold digits and punctuation, and beside `_` nothing else is a blank.
        """
        spelling = spelling or Spelling()
        text = spelling.played(text)
        if marks and BLANK in text:
            text = re.sub(r"\s+", " ", _closed_up(text))
        else:
            text = re.sub(r"[\s/]+", " ", _closed_up(_with_plain_blanks(text)))
        cells = tuple(symbols_of(text))
        typed = missed if isinstance(missed, str) else ",".join(missed)
        tried = re.sub(r"[\s,;/|.\-]", "", spelling.played(typed))
        board = cls(cells, tuple(dict.fromkeys(symbols_of(tried))))
        if not 0 < board.length <= letters.MAX_LENGTH:
            raise InputError(f"A board has 1 to {letters.MAX_LENGTH} places. Type it like c_t.")
        if not marks:
            _require_letters(sorted(set(cells) - {BLANK, *letters.SEPARATORS}))
        _require_letters(board.missed)
        board = board.under(rules or NO_RULES)
        if both := board.shown.intersection(board.missed):
            raise InputError(
                f"{min(both)!r} is both on the board and in {option('missed')}. Take it out of one."
            )
        return board

    @classmethod
    def of(cls, word: str, guessed: Iterable[str] = (), rules: HouseRules | None = None) -> "Board":
        """The board that a secret word gives after those guesses."""
        symbols = symbols_of(canonical(word))
        tried = tuple(guessed)
        rules = rules or NO_RULES
        pairs = list(zip(symbols, rules.start(word), strict=True))
        hidden = {symbol for symbol, cell in pairs if cell == BLANK}
        cells = tuple(symbol if symbol in tried else cell for symbol, cell in pairs)
        board = cls(cells, tuple(letter for letter in tried if letter not in hidden))
        return board.under(rules)

    def under(self, rules: HouseRules) -> "Board":
        """The same cells in a game with those rules. A free letter is never a miss."""
        if not rules:
            return self
        revealed = rules.revealed(self.cells)
        free = rules.shown_everywhere(self.cells)
        if any(self.cells[index] == BLANK for index in revealed):
            raise InputError(f"The game starts with {rules}, so fill that in on the board {self}.")
        given = {*revealed, *(index for index, cell in enumerate(self.cells) if cell in free)}
        missed = tuple(letter for letter in self.missed if letter not in free)
        return replace(self, missed=missed, given=frozenset(given), free=frozenset(free))

    def __str__(self) -> str:
        return "".join(self.cells)

    @property
    def described(self) -> str:
        """`c_t without a, z`."""
        return f"{self} without {', '.join(self.missed)}" if self.missed else str(self)

    @property
    def places(self) -> tuple[str, ...]:
        """The cells that hold, or will hold, letters."""
        return tuple(cell for cell in self.cells if not is_mark(cell))

    @property
    def length(self) -> int:
        """How many letters the word has."""
        return len(self.places)

    @property
    def open_places(self) -> tuple[str, ...]:
        """The places, with an empty string for each that was shown at the start."""
        cells = enumerate(self.cells)
        return tuple("" if n in self.given else cell for n, cell in cells if not is_mark(cell))

    @property
    def layout(self) -> str:
        """The board as it was before the first guess."""
        cells = enumerate(self.cells)
        return "".join(cell if n in self.given or is_mark(cell) else BLANK for n, cell in cells)

    @property
    def shown(self) -> frozenset[str]:
        """The letters that guesses have shown."""
        return frozenset(self.open_places) - {BLANK, ""}

    @property
    def guessed(self) -> frozenset[str]:
        """The letters that can no longer be played."""
        return self.shown.union(self.missed, self.free)

    @property
    def is_solved(self) -> bool:
        """Whether no blank is left."""
        return BLANK not in self.cells


def _with_plain_blanks(text: str) -> str:
    """The board without quotes round it, and with BLANK for each way of typing a blank."""
    text = text.translate(_BLANKS).strip().strip("'\"")
    if BLANK not in text and re.search(r"^-|-$|- ?-", text):
        return text.replace("-", BLANK)  # no word has such hyphens, so they are blanks
    return text


def _closed_up(text: str) -> str:
    """`c _ t` as `c_t`. Where every cell is spaced out, a wider gap or a `/` parts two words."""
    if not all(len(symbols_of(token)) == 1 for token in text.split()):
        return text.strip()
    words = re.split(r"\s{2,}|\s/\s", text.strip())
    return " ".join("".join(word.split()) for word in words)


def _require_letters(symbols: Iterable[str]) -> None:
    for symbol in symbols:
        if not letters.is_letter(symbol):
            raise InputError(
                f"{symbol!r} is not a letter. Type a board like c_t, with "
                f"{option('missed', 'xyz')}. Digits and punctuation need a list read with "
                f"{switch('keep_marks')}."
            )


def index_of(words: WordList, layout: str) -> "Index":
    """The index of the words with that layout. It is made once, and lives as long as the list."""
    made = _indexes.setdefault(words, {})
    if layout not in made:
        made[layout] = Index(*words_behind(words, layout), hidden_places(layout))
    return made[layout]


def words_behind(words: WordList, layout: str) -> tuple[list[str], Floats]:
    """The words with that layout, and their weights."""
    length = len(letters.letters_of(layout))
    lengths = _lengths.setdefault(words, {})
    if length not in lengths:
        own, weights = words.of_length(length) if length in words.counts else ((), np.empty(0))
        lengths[length] = own, weights, words.rules.layouts(own, length)
    own, weights, layouts = lengths[length]
    numbers = layouts.get(layout, [])
    return [own[number] for number in numbers], weights[numbers]


def hidden_places(layout: str) -> Bools:
    """For each letter of a starting board, such as `c__ ___`, whether it has to be guessed."""
    return np.array([cell == BLANK for cell in symbols_of(layout) if not is_mark(cell)])


class Index:
    """The words of one layout, likeliest first. A set of them is a row of bits, one for each."""

    def __init__(self, words: list[str], weights: Floats, hidden: Bools) -> None:
        self.order = np.argsort(-weights, kind="stable")  # where each was among the words given
        self.words = words = [words[place] for place in self.order.tolist()]
        self.weights = weights = weights[self.order]
        self.alphabet: tuple[str, ...] = ()
        spelled: Ints = np.empty((0, len(hidden)), int)
        if words:
            self.alphabet, spelled = encode(words)
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet)}

        found = np.arange(len(self.alphabet))[:, None, None] == spelled.T  # [letter, place, word]
        found &= hidden[:, None]
        holds = found.any(axis=1)  # [letter, word]
        self.at = packed(found)  # [letter, place]: the words that have it there
        self.holding = packed(holds)  # [letter]: the words that have it anywhere
        self.everyone = packed(np.ones(len(words), bool))
        # Unequal weights cannot be summed by counting bits.
        self._holds = holds.T.copy() if words and weights[0] != weights[-1] else None

    def fitting(self, board: Board) -> Ints:
        """The words that fit, as bits."""
        fits = self.spelled_like(board.open_places, board.shown)
        for letter in board.missed:
            if letter in self._numbers:
                fits &= ~self.holding[self._numbers[letter]]
            elif len(symbols_of(letter)) > 1:  # a whole word
                fits &= ~packed(np.array([canonical(word) == letter for word in self.words], bool))
        return fits

    def spelled_like(self, cells: tuple[str, ...], guessed: frozenset[str]) -> Ints:
        """The words with those letters in those places, and no guessed letter in a blank."""
        barred = self.at[[self._numbers[one] for one in guessed if one in self._numbers]]
        taken = np.bitwise_or.reduce(barred)[[cell == BLANK for cell in cells]]
        fits: Ints = self.everyone & ~np.bitwise_or.reduce(taken)
        for place, cell in enumerate(cells):
            if cell in self._numbers:
                fits &= self.at[self._numbers[cell], place]
            elif cell not in (BLANK, ""):
                return np.zeros_like(fits)
        return fits

    def blank_chances(self, fits: Ints, cells: tuple[str, ...]) -> Floats:
        """The share of a set's words that have each letter in some blank."""
        blocks = np.flatnonzero(fits)
        blanks = self.at[:, [cell == BLANK for cell in cells]][:, :, blocks]
        holding = np.bitwise_or.reduce(blanks, axis=1) & fits[blocks]
        return np.asarray(np.bitwise_count(holding).sum(axis=1) / count_of(fits))

    def members(self, fits: Ints, most: int | None = None) -> Ints:
        """The numbers of the words in a set, or of its likeliest few."""
        blocks = np.flatnonzero(fits)[:most]
        flags = np.unpackbits(fits[blocks].view(np.uint8), bitorder="little")
        bits = np.flatnonzero(flags.view(bool))[:most]
        return np.asarray(64 * blocks[bits // 64] + bits % 64)

    def hit_chances(self, fits: Ints) -> Floats:
        """Each letter's share of the set's weight. Words with no weight at all count equally."""
        if self._holds is not None and (weights := self.weights[self.members(fits)]).any():
            hits = weights @ self._holds[self.members(fits)]
            return np.asarray(np.minimum(1, hits / weights.sum()))
        return np.asarray(np.bitwise_count(self.holding & fits).sum(axis=1) / count_of(fits))


def count_of(fits: Ints) -> int:
    """How many words a set has."""
    return int(np.bitwise_count(fits).sum())
