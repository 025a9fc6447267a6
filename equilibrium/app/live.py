"""The state of a game between a person and the computer, on either side."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeAlias

from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Scenario, Turn
from equilibrium.support.arrays import equal_if_all_zero
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.support.results import Status, percentage
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import BLANK, Spelling, canonical, is_letter, is_mark, letters_of
from equilibrium.words.wordlist import WordList

_NO = ("n", "no", "none", "miss", "0", "-")

# From the secret, the board, the letter guessed and the misses allowed: the word to answer by.
Switch: TypeAlias = Callable[[str, Board, str, int], str]


@dataclass
class SecretGame:
    """The computer holds the word, and the person guesses."""

    secret: str  # the word
    misses: int
    spelling: Spelling = field(default_factory=Spelling)
    guessed: list[str] = field(default_factory=list)  # the guesses so far, in order
    switch: Switch | None = field(default=None, repr=False)
    rules: HouseRules = field(default_factory=HouseRules)

    @property
    def board(self) -> Board:
        return Board.of(self.secret, self.guessed, self.rules)

    def read(self, text: str) -> str:
        """A typed letter or whole word as it is played. One that could not be right is refused."""
        guess = self.spelling.played(text)
        board = self.board
        if guess in board.free:
            raise InputError(f"Every {guess} is shown already. That cost nothing.")
        if is_letter(guess):
            return guess
        if len(letters := letters_of(guess)) != board.length or not all(map(is_letter, letters)):
            raise InputError("Type one letter, or the whole word. That cost nothing.")
        spelled = iter(letters)  # its spaces and punctuation need not be typed
        return "".join(cell if is_mark(cell) else next(spelled) for cell in board.cells)

    def guess(self, text: str) -> bool:
        """Whether a letter hits, or a whole word is right. A wrong word costs one miss."""
        guess = self.read(text)
        before = self.board
        if guess in before.guessed:
            raise InputError(f"You have already tried {guess}. That cost nothing.")
        if self.switch:
            self.secret = self.switch(self.secret, before, guess, self.misses)
        if guess == canonical(self.secret) and not is_letter(guess):
            pairs = zip(letters_of(guess), before.places, strict=True)
            self.guessed += dict.fromkeys(letter for letter, cell in pairs if cell == BLANK)
        else:
            self.guessed.append(guess)
        return self.board.missed == before.missed


@dataclass(eq=False)
class GuessingGame:
    """The person holds the word, and the computer guesses.

    An `open_ended` game goes on by spelling where no listed word fits. Any other refuses the reply.
    """

    words: WordList  # the list
    board: Board  # the game as it stands
    misses: int
    guesser: Callable[[Board], str | None]  # a function from the board to the computer's letter
    open_ended: bool = False  # whether the word may be one that the list lacks

    def __post_init__(self) -> None:
        self.guesser = cache(self.guesser)
        self.board = self.board.under(self.words.rules)
        self._earlier: list[Board] = []
        if not (self.open_ended or self.candidates(self.board)):
            raise NoFitError(f"No word in {self.words.name} fits {self.board}.")

    @property
    def letter(self) -> str:
        """The computer's guess, or nothing if it has none left. It is the same after an undo."""
        return self.words.spelling.normalize(self.guesser(self.board) or "")

    def candidates(self, board: Board, most: int = 4) -> list[str]:
        """The likeliest few words that fit a board."""
        return listed_turn(self.words, board).candidates(most)[0]

    def reply(self, text: str) -> None:
        """Take `no`, the letter's places (`2 5`), or the board with the letter filled in."""
        board = self.board
        places = self._places(text.strip())
        cells = list(board.cells)
        letter_cells = [index for index, cell in enumerate(cells) if not is_mark(cell)]
        for place in places:
            cells[letter_cells[place]] = self.letter
        missed = board.missed if places else (*board.missed, self.letter)
        board = replace(board, cells=tuple(cells), missed=missed)
        if not (self.open_ended or self.candidates(board)):
            raise NoFitError(
                f"No word that I know fits {board.described}. "
                f"Before that reply it could have been {', '.join(self.candidates(self.board))}. "
                "Reply again, or type undo if an earlier reply was wrong."
            )
        self._earlier.append(self.board)
        self.board = board

    def undo(self) -> None:
        """Take back the last reply."""
        if not self._earlier:
            raise InputError("There is no reply to undo.")
        self.board = self._earlier.pop()

    def _places(self, text: str) -> set[int]:
        """The places, from 0, that a typed reply gives to the letter."""
        before = self.board.places
        is_whole_word = text.lower() == self.letter and len(before) == 1  # as "n" could be
        if text.lower() in _NO and not is_whole_word:
            return set()
        if re.fullmatch(r"\d{1,3}([\s,;]+\d{1,3})*", text):
            places = {int(number) - 1 for number in re.findall(r"\d+", text)}
        else:
            places = self._places_on_board(text)
        for place in sorted(places):
            if place not in range(len(before)):
                raise InputError(f"The places run from 1 to {len(before)}.")
            if before[place] != BLANK:
                raise InputError(
                    f"Place {place + 1} already holds {before[place]}. Type undo if that was wrong."
                )
        return places

    def _places_on_board(self, text: str) -> set[int]:
        """The places at which a typed board adds the letter to the present one."""
        before = self.board.places
        typed: tuple[str, ...] = ()
        if text:
            typed = Board.parse(text, "", self.words.spelling, marks=self.words.has_marks).places
        pairs = list(zip(before, typed, strict=False))
        is_same_board = all(new in (old, self.letter, BLANK) for old, new in pairs)
        if len(typed) != len(before) or not is_same_board:
            raise InputError(
                f"Type no, or the places of {self.letter} such as 1 3, "
                f"or the board with {self.letter} filled in."
            )
        return {place for place, (old, new) in enumerate(pairs) if old != new == self.letter}


def lesson(words: WordList, before: Board, guess: str, after: Board) -> str:
    """A guess's chance to hit, beside that of the best letter, and the words that it left.

    The chances are among the listed words that fitted before, by their weights. With no such word
    there is nothing to say.
    """
    earlier = listed_turn(words, before)
    if not earlier.hit_chances:
        return ""
    chance = earlier.hit_chances.get(guess, 0.0)
    if not is_letter(guess):
        fitting, weights = earlier.candidates()
        weights = equal_if_all_zero(weights)
        chance = float(weights[[canonical(one) == guess for one in fitting]].sum() / weights.sum())
    best, best_chance = next(iter(earlier.hit_chances.items()))
    likeliest = f"The likeliest letter, {words.capital(best)}, had {percentage(best_chance)}."
    if chance >= best_chance:
        likeliest = "No letter was likelier."
    count = listed_turn(words, after).count
    left = "1 word is" if count == 1 else f"{count:,} words are"
    kind = "letter" if is_letter(guess) else "word"
    own = f"The {kind} {words.capital(guess)} had a chance of {percentage(chance)} to hit."
    return f"{own} {likeliest} {left} left."


def listed_turn(words: WordList, board: Board) -> Turn:
    """A board as it looks to a guesser who goes by the list's own weights."""
    return Turn(Scenario(words, board.length), Objective(), board, words, Status.PROVED)
