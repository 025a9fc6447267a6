"""The state of a game between a person and the computer, on either side."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from equilibrium.game import board_index
from equilibrium.game.board import BLANK, Board
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.words.entries import is_letter
from equilibrium.words.letters import SEPARATORS, canonical
from equilibrium.words.spelling import Spelling
from equilibrium.words.wordlist import WordList

_NO = ("n", "no", "none", "miss", "0", "-")

# From the secret, the board, the letter guessed and the misses allowed: the word to answer by.
Switch: TypeAlias = Callable[[str, Board, str, int], str]


@dataclass
class SecretGame:
    """The computer holds the word, and the person guesses."""

    secret: str
    misses: int
    spelling: Spelling = field(default_factory=Spelling)
    guessed: list[str] = field(default_factory=list)
    switch: Switch | None = field(default=None, repr=False)

    @property
    def board(self) -> Board:
        return Board.of(self.secret, self.guessed)

    def guess(self, text: str) -> bool:
        """Whether the letter hits. A repeated or invalid guess is refused, and costs nothing."""
        letter = canonical(self.spelling.normalize(text.strip()))
        if not is_letter(letter):
            raise InputError("Type one letter. That cost nothing.")
        if letter in self.guessed:
            raise InputError(f"You have already tried {letter}. That cost nothing.")
        if self.switch:
            self.secret = self.switch(self.secret, self.board, letter, self.misses)
        self.guessed.append(letter)
        return letter in self.board.shown


class GuessingGame:
    """The person holds the word, and the computer guesses."""

    def __init__(
        self, words: WordList, board: Board, misses: int, guesser: Callable[[Board], str | None]
    ) -> None:
        self.words, self.misses, self._guesser = words, misses, guesser
        self._boards = [board]
        self._letters: dict[Board, str | None] = {}
        if not self.candidates(board):
            raise NoFitError(f"No word in {words.name} fits {board}.")

    @property
    def board(self) -> Board:
        return self._boards[-1]

    @property
    def letter(self) -> str:
        """The computer's guess. It asks the same again after an undo."""
        if self.board not in self._letters:
            self._letters[self.board] = self._guesser(self.board)
        return str(self._letters[self.board])

    def candidates(self, board: Board, most: int = 4) -> list[str]:
        index = board_index.index_of(self.words, board.layout)
        return [index.words[number] for number in index.members(index.fitting(board), most)]

    def reply(self, text: str) -> None:
        """Take `no`, the letter's places (`2 5`), or the board with the letter filled in."""
        board = self._board_after(self._places(text.strip()))
        if not self.candidates(board):
            raise NoFitError(
                f"No word that I know fits {board.described}. "
                f"Before that reply it could have been {', '.join(self.candidates(self.board))}. "
                "Reply again, or type undo if an earlier reply was wrong."
            )
        self._boards.append(board)

    def undo(self) -> None:
        if len(self._boards) == 1:
            raise InputError("There is no reply to undo.")
        self._boards.pop()

    def _places(self, text: str) -> set[int]:
        before, letter = self.board.places, self.letter
        if text.lower() in _NO and not (text.lower() == letter and len(before) == 1):
            return set()
        if re.fullmatch(r"\d{1,3}([\s,;]+\d{1,3})*", text):
            places = {int(number) - 1 for number in re.findall(r"\d+", text)}
        else:
            typed = Board.parse(text, spelling=self.words.spelling).places if text else ()
            if len(typed) != len(before) or any(
                new not in (old, letter, BLANK) for old, new in zip(before, typed, strict=True)
            ):
                raise InputError(
                    f"Type no, or the places of {letter} such as 1 3, "
                    f"or the board with {letter} filled in."
                )
            places = {place for place, cell in enumerate(typed) if cell == letter}
        for place in sorted(places):
            if place not in range(len(before)):
                raise InputError(f"The places run from 1 to {len(before)}.")
            if before[place] != BLANK:
                raise InputError(
                    f"Place {place + 1} already holds {before[place]}. Type undo if that was wrong."
                )
        return places

    def _board_after(self, places: set[int]) -> Board:
        board, letter = self.board, self.letter
        cells = [index for index, cell in enumerate(board.cells) if cell not in SEPARATORS]
        filled = {cells[place] for place in places}
        return Board(
            tuple(letter if index in filled else cell for index, cell in enumerate(board.cells)),
            board.missed if places else (*board.missed, letter),
        )
