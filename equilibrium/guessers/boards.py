"""Writing out the strategy of a guesser who goes by the board, and may play any letter."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.positions import Positions
from equilibrium.game.strategy import Moves, Strategy, unfold
from equilibrium.game.workspace import MISS, Workspace
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Deadline

# From a board and the words that fit it: each letter's chance to be played.
Ask = Callable[[Board, list[str]], dict[str, float]]


class _OpenGame(Game):
    """A game in which any letter can be played, even one that no word holds.

    Each opening is there `copies` times, so that a guesser who draws its letters can play as many
    separate games on every word.
    """

    def __init__(self, game: Game, copies: int) -> None:
        vars(self).update(vars(game))
        self.openings = game.openings.select(np.tile(np.arange(len(game.openings)), copies))
        self._closed = game

    def workspace(self, weights: Floats | None = None, spare_depth: int = 0) -> Workspace:
        return self._closed.workspace(weights, spare_depth)

    def number(self, letter: str) -> int:
        """The letter's number. A new letter joins the alphabet, and misses on every word."""
        if letter not in self.alphabet:
            self.alphabet = (*self.alphabet, letter)
            self.places = [*self.places, self.places[0][:1]]
            self.replies = np.pad(self.replies, ((0, 1), (0, 0)), constant_values=MISS)
        return self.alphabet.index(letter)


class _History(NamedTuple):
    """The guesses of one copy of the game so far."""

    copy: int
    hits: frozenset[str] = frozenset()
    misses: tuple[str, ...] = ()

    def after(self, letter: str, reply: int) -> "_History":
        if reply == MISS:
            return self._replace(misses=(*self.misses, letter))
        return self._replace(hits=self.hits | {letter})


def unfold_boards(closed: Game, ask: Ask, cutoff: Deadline, copies: int = 1) -> Strategy:
    """Write out the strategy of a guesser who is asked about one board at a time.

    The same words can be left after different guesses, and such a guesser may then play
    differently. So a position's tag is the number of its history.
    """
    game = _OpenGame(closed, copies)
    histories = [_History(copy) for copy in range(len(game.openings))]
    tags_by_history = {history: tag for tag, history in enumerate(histories)}

    def policy(positions: Positions, tags: Ints) -> Moves:
        if cutoff.passed:  # and so greedy play takes over
            return Moves.certain(np.empty(0, np.int64))
        moves: list[tuple[int, int, float]] = []
        for index, tag in enumerate(tags.tolist()):
            if moves and cutoff.passed:
                break
            candidates = [game.words[word] for word in positions[index].tolist()]
            guessed = (*histories[tag].hits, *histories[tag].misses)
            chances = ask(Board.of(candidates[0], guessed, game.rules), candidates)
            moves += [(index, game.number(letter), chance) for letter, chance in chances.items()]
        return Moves(*map(np.array, zip(*moves, strict=True)))

    def tag_after(tag: int, guess: int, reply: int) -> int:
        history = histories[tag].after(game.alphabet[guess], reply)
        if history not in tags_by_history:
            tags_by_history[history] = len(histories)
            histories.append(history)
        return tags_by_history[history]

    def advance(tags: Ints, guesses: Ints, replies: Ints) -> Ints:
        after = map(tag_after, tags.tolist(), guesses.tolist(), replies.tolist())
        return np.fromiter(after, np.int64)

    return unfold(game, policy, np.arange(len(histories)), advance)
