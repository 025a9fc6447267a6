"""What a guess teaches: how likely it was to hit, beside the best, and what it leaves."""

from dataclasses import dataclass

from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.arrays import equal_if_all_zero
from equilibrium.support.results import Result
from equilibrium.support.status import Status
from equilibrium.words.letters import canonical, symbols_of
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True, repr=False)
class Lesson(Result):
    """A guess's chance to hit, beside that of the `best` letter, and the words that it left.

    The chances are among the listed words that fitted before the guess, by their weights.
    """

    guess: str
    chance: float
    best: str
    best_chance: float
    words_left: int

    def __str__(self) -> str:
        likeliest = (
            "No letter was likelier."
            if self.chance >= self.best_chance
            else f"The likeliest letter, {self.best.upper()}, had {_percent(self.best_chance)}."
        )
        left = "1 word is" if self.words_left == 1 else f"{self.words_left:,} words are"
        return f"{self.guess.upper()} had {_percent(self.chance)} to hit. {likeliest} {left} left."


def lesson(words: WordList, before: Board, guess: str, after: Board) -> Lesson | None:
    """None if no listed word fitted even before the guess."""
    earlier, later = (listed_turn(words, board) for board in (before, after))
    if not earlier.hit_chances:
        return None
    chance = earlier.hit_chances.get(guess, 0.0)
    if len(symbols_of(guess)) > 1:
        fitting, weights = earlier.candidates()
        weights = equal_if_all_zero(weights)
        chance = float(weights[[canonical(one) == guess for one in fitting]].sum() / weights.sum())
    best, best_chance = next(iter(earlier.hit_chances.items()))
    return Lesson(guess, chance, best, best_chance, words_left=later.count)


def listed_turn(words: WordList, board: Board) -> Turn:
    """A board as it looks to a guesser who goes by the list's own weights."""
    return Turn(Scenario(words, board.length), Objective(), board, words, Status.PROVED)


def _percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "under a 1% chance" if chance < 0.01 else "over a 99% chance"
    percent = round(100 * chance)
    starts_with_vowel = percent in (8, 11, 18) or 80 <= percent <= 89
    return f"{'an' if starts_with_vowel else 'a'} {percent}% chance"
