"""A user's own guesser: a plain function from the board and the candidates to a letter."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.game import MISS, Game
from equilibrium.game.positions import Positions
from equilibrium.strategy.replay import replay
from equilibrium.strategy.strategy import Moves, unfold
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.errors import InputError
from equilibrium.words.entries import is_letter
from equilibrium.words.letters import canonical

GuessFunction: TypeAlias = Callable[[Board, list[str]], str]


class _WithAbsentLetter:
    """A game with one more guess, which stands for every letter that no word holds."""

    def __init__(self, game: Game) -> None:
        self.words, self.reply_count, self.openings = game.words, game.reply_count, game.openings
        self.replies: Ints = np.pad(game.replies, ((0, 1), (0, 0)), constant_values=MISS)
        self.is_miss: Callable[[Ints], Bools] = game.is_miss
        self.finish: Callable[[Positions], Ints] = game.finish


def replay_function(game: Game, function: GuessFunction) -> Floats:
    """Each word's misses against the function, which is asked once for each board that it meets."""
    rules = _WithAbsentLetter(game)
    numbers = {letter: number for number, letter in enumerate(game.alphabet)}
    histories: list[tuple[str, ...]] = [()] * len(game.openings)  # by tag
    played: dict[int, str] = {}

    def policy(positions: Positions, tags: Ints) -> Moves:
        for index, tag in enumerate(tags.tolist()):
            candidates = [game.words[word] for word in positions[index]]
            played[tag] = _ask(function, Board.of(candidates[0], histories[tag]), candidates, game)
        return Moves.certain(
            np.array([numbers.get(played[tag], len(numbers)) for tag in tags.tolist()])
        )

    def advance(tags: Ints, _guesses: Ints, _replies: Ints) -> Ints:
        histories.extend([(*histories[tag], played[tag]) for tag in tags.tolist()])
        return np.arange(len(histories) - len(tags), len(histories))

    return replay(rules, unfold(rules, policy, np.arange(len(histories)), advance))


def _ask(function: GuessFunction, board: Board, candidates: list[str], game: Game) -> str:
    guess = function(board, candidates)
    letter = canonical(game.spelling.normalize(guess)) if isinstance(guess, str) else ""
    if not is_letter(letter) or letter in board.guessed:
        raise InputError(
            f"On the board {board} the guesser returned {guess!r}. "
            "It must return one letter that is not in board.guessed."
        )
    return letter
