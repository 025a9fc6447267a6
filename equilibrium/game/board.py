"""A game in progress, as people type it: the letters shown, and the letters missed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from equilibrium.support.errors import InputError, option
from equilibrium.words.entries import is_letter
from equilibrium.words.letters import MAX_LENGTH, SEPARATORS, canonical, symbols_of
from equilibrium.words.spelling import Spelling

BLANK = "_"
_BLANKS = str.maketrans(dict.fromkeys(".?*＿□•·", BLANK) | {"…": BLANK * 3})


@dataclass(frozen=True)
class Board:
    """`cells` holds a letter, BLANK, a space or a hyphen for each place."""

    cells: tuple[str, ...]
    missed: tuple[str, ...] = ()

    @classmethod
    def parse(
        cls, text: str, missed: str | Iterable[str] = "", spelling: Spelling | None = None
    ) -> "Board":
        """Read `c_t`, `C _ T`, `c.t`, `c?t` or `c*t`, with misses such as `az` or `a, z`."""
        spelling = spelling or Spelling()
        cells = tuple(
            symbols_of(_closed_up(canonical(spelling.normalize(text)).translate(_BLANKS)))
        )
        tried = re.sub(r"[\s,;/|.\-]", "", canonical(spelling.normalize("".join(missed))))
        board = cls(cells, tuple(dict.fromkeys(symbols_of(tried))))
        if not 0 < board.length <= MAX_LENGTH:
            raise InputError(f"A board has 1 to {MAX_LENGTH} places. Type it like c_t.")
        for letter in (*sorted(board.shown), *board.missed):
            if not is_letter(letter):
                raise InputError(
                    f"{letter!r} is not a letter. Type a board like c_t, with {option('missed')} "
                    "xyz."
                )
        if both := board.shown.intersection(board.missed):
            raise InputError(
                f"{min(both)!r} is both on the board and in {option('missed')}. Take it out of one."
            )
        return board

    @classmethod
    def of(cls, word: str, guessed: Iterable[str] = ()) -> "Board":
        """The board that a secret word gives after those guesses."""
        symbols, tried = symbols_of(canonical(word)), tuple(guessed)
        cells = tuple(cell if cell in tried or cell in SEPARATORS else BLANK for cell in symbols)
        return cls(cells, tuple(letter for letter in tried if letter not in symbols))

    def __str__(self) -> str:
        return "".join(self.cells)

    @property
    def described(self) -> str:
        """`c_t without a, z`."""
        return f"{self} without {', '.join(self.missed)}" if self.missed else str(self)

    @property
    def places(self) -> tuple[str, ...]:
        """The cells that hold, or will hold, letters."""
        return tuple(cell for cell in self.cells if cell not in SEPARATORS)

    @property
    def length(self) -> int:
        return len(self.places)

    @property
    def layout(self) -> str:
        return "".join(cell if cell in SEPARATORS else BLANK for cell in self.cells)

    @property
    def shown(self) -> frozenset[str]:
        return frozenset(self.places) - {BLANK}

    @property
    def guessed(self) -> frozenset[str]:
        return self.shown.union(self.missed)

    @property
    def is_solved(self) -> bool:
        return BLANK not in self.cells

    def pattern(self, letter: str) -> str:
        """The reply that a guessed letter got."""
        return "".join(cell if cell == letter else BLANK for cell in self.places)


def _closed_up(text: str) -> str:
    """The board without spaces that are only for looks. Then a wider gap or `/` parts words."""
    text = text.strip().strip("'\"")
    if BLANK not in text and re.search(r"^-|-$|- ?-", text):
        text = text.replace("-", BLANK)  # no word has such hyphens, so they stand for blanks
    if all(len(symbols_of(token)) == 1 for token in text.split()):
        text = re.sub(r"\s", "", re.sub(r"\s{2,}", "/", text))
    return re.sub(r"[\s/]+", " ", text)
