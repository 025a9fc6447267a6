"""What to guess next on a live board. The default, greedy, needs no compiled code."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from equilibrium.game import board_index
from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.players.registry import Chooser, fixed_weights, is_adversary
from equilibrium.support.budget import Limits
from equilibrium.support.errors import InputError, NoFitError
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words, as_word_list

if TYPE_CHECKING:
    from equilibrium.players.match import Guesser

SHOWN_WORDS = 20


@dataclass(frozen=True)
class Hint:
    letter: str | None  # None once the board is full
    candidates: int
    words: tuple[str, ...]  # the likeliest
    letters: dict[str, float]  # each open letter's chance of a hit, best first
    note: str = ""  # what the guesser knows of its advice


def hint(
    words: Words,
    board: str | Board,
    missed: str = "",
    guesser: "Guesser" = "greedy",
    chooser: Chooser = "listed",
    misses: int | None = None,
    seed: int = 0,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Hint:
    """The next letter for a board such as `c_t`. Raises NoFitError if no word fits.

    `misses` is the whole game's allowance, which the missed letters have already eaten into.
    """
    listed = as_word_list(words)
    if isinstance(board, str):
        board = Board.parse(board, missed, listed.spelling)
    if len(board.missed) >= (Objective(misses).misses or len(board.missed) + 1):
        raise InputError(
            f"With --misses {misses}, {len(board.missed)} missed letters have lost the game."
        )

    adviser = None
    if guesser != "greedy" or is_adversary(chooser):
        from equilibrium.play.advice import Adviser

        adviser = Adviser(listed, board, guesser, chooser, misses, seed, out, **limits)
    index = board_index.index_of(
        adviser.words if adviser else fixed_weights(listed, chooser), board.layout
    )
    fits = index.fitting(board)
    candidates = board_index.count(fits)
    if not candidates:
        raise NoFitError(f"No word in {listed.name} fits {board.described}.")

    guessed = board.guessed
    chances = zip(index.alphabet, index.hit_chances(fits).round(12).tolist(), strict=True)
    ranked = sorted(chances, key=lambda pair: -pair[1])
    letters = {letter: chance for letter, chance in ranked if chance and letter not in guessed}
    letter, note = next(iter(letters), None), ""
    if adviser and candidates > 1:
        members = index.members(fits)
        letter, note = adviser.advise([index.words[i] for i in members], index.weights[members])
    likeliest = tuple(index.words[i] for i in index.members(fits, SHOWN_WORDS).tolist())
    return Hint(letter, candidates, likeliest, letters, note)
