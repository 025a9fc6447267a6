"""A game in progress, as people type it: the letters shown, and the letters missed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from equilibrium.support.errors import InputError, option, switch
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import (
    BLANK,
    MAX_LENGTH,
    SEPARATORS,
    canonical,
    is_letter,
    is_mark,
    symbols_of,
)
from equilibrium.words.spelling import Spelling

_BLANKS = str.maketrans(dict.fromkeys(".?*＿□•·", BLANK) | {"…": BLANK * 3})


@dataclass(frozen=True)
class Board:
    """What the guesser sees. Make one with `parse` from text, or with `of` from a secret word.

    `cells` holds a letter, `_` or a mark such as a space for each place. `missed` holds the wrong
    guesses, which may be whole words.
    """

    cells: tuple[str, ...]
    missed: tuple[str, ...] = ()
    given: frozenset[int] = frozenset()  # the cells whose letters house rules showed at the start
    free: frozenset[str] = frozenset()  # the letters that they showed everywhere

    @classmethod
    def parse(
        cls,
        text: str,
        missed: str | Iterable[str] = "",
        spelling: Spelling | None = None,
        rules: HouseRules | None = None,
        marks: bool = False,
    ) -> "Board":
        """Read `c_t`, `C _ T`, `c.t`, `c?t` or `c*t`, with misses such as `az` or `a, z`.

        With `marks` it may hold digits and punctuation, and beside `_` nothing else is a blank.
        """
        spelling = spelling or Spelling()
        text = canonical(spelling.normalize(text))
        if marks and BLANK in text:
            text = re.sub(r"\s+", " ", _closed_up(text))
        else:
            text = re.sub(r"[\s/]+", " ", _closed_up(_with_plain_blanks(text)))
        cells = tuple(symbols_of(text))
        tried = re.sub(r"[\s,;/|.\-]", "", canonical(spelling.normalize("".join(missed))))
        board = cls(cells, tuple(dict.fromkeys(symbols_of(tried))))
        if not 0 < board.length <= MAX_LENGTH:
            raise InputError(f"A board has 1 to {MAX_LENGTH} places. Type it like c_t.")
        if not marks:
            _require_letters(sorted(set(cells) - {BLANK, *SEPARATORS}))
        _require_letters(board.missed)
        board = board.under(rules or HouseRules())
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
        start = rules.start(word) if rules else [one if is_mark(one) else BLANK for one in symbols]
        pairs = list(zip(symbols, start, strict=True))
        hidden = {symbol for symbol, cell in pairs if cell == BLANK}
        cells = tuple(symbol if symbol in tried else cell for symbol, cell in pairs)
        board = cls(cells, tuple(letter for letter in tried if letter not in hidden))
        return board.under(rules) if rules else board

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
        return len(self.places)

    @property
    def open_places(self) -> tuple[str, ...]:
        """The places, with an empty string for each that was shown at the start."""
        cells = enumerate(self.cells)
        return tuple(
            "" if index in self.given else cell for index, cell in cells if not is_mark(cell)
        )

    @property
    def layout(self) -> str:
        """The board as it was before the first guess."""
        cells = enumerate(self.cells)
        return "".join(
            cell if index in self.given or is_mark(cell) else BLANK for index, cell in cells
        )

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
        return BLANK not in self.cells

    def pattern(self, letter: str) -> str:
        """The reply that a guessed letter got."""
        return "".join(cell if cell == letter else BLANK for cell in self.open_places)


def _with_plain_blanks(text: str) -> str:
    """The board without quotes round it, and with BLANK for each way of typing a blank."""
    text = text.translate(_BLANKS).strip().strip("'\"")
    if BLANK not in text and re.search(r"^-|-$|- ?-", text):
        return text.replace("-", BLANK)  # no word has such hyphens, so they stand for blanks
    return text


def _closed_up(text: str) -> str:
    """`c _ t` as `c_t`. Where every cell is spaced out, a wider gap or a `/` parts two words."""
    if not all(len(symbols_of(token)) == 1 for token in text.split()):
        return text.strip()
    words = re.split(r"\s{2,}|\s/\s", text.strip())
    return " ".join("".join(word.split()) for word in words)


def _require_letters(symbols: Iterable[str]) -> None:
    for symbol in symbols:
        if not is_letter(symbol):
            raise InputError(
                f"{symbol!r} is not a letter. Type a board like c_t, with "
                f"{option('missed', 'xyz')}. Digits and punctuation need a list read with "
                f"{switch('keep_marks')}."
            )
