"""Writing out the strategy of a guesser who goes by the board, and may play any letter."""

from collections.abc import Callable

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.positions import Positions
from equilibrium.game.workspace import MISS, Workspace
from equilibrium.strategy.strategy import Moves, Strategy
from equilibrium.strategy.unfolding import unfold, until
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline

Ask = Callable[[Board, list[str]], dict[str, float]]


class _OpenGame(Game):
    """A game in which any letter can be played, with each opening there `copies` times."""

    def __init__(self, game: Game, copies: int) -> None:
        vars(self).update(vars(game))
        self.openings = game.openings.select(np.tile(np.arange(len(game.openings)), copies))
        self._closed = game

    def workspace(self, weights: Floats | None = None, spare_depth: int = 0) -> Workspace:
        return self._closed.workspace(weights, spare_depth)

    def number(self, letter: str) -> int:
        if letter not in self.alphabet:
            self.alphabet = (*self.alphabet, letter)
            self.places = [*self.places, self.places[0][:1]]
            self.replies = np.pad(self.replies, ((0, 1), (0, 0)), constant_values=MISS)
        return self.alphabet.index(letter)


def unfold_boards(closed: Game, ask: Ask, cutoff: Deadline, copies: int = 1) -> Strategy:
    """A position's tag numbers its copy of the game and its letters so far."""
    game = _OpenGame(closed, copies)
    pasts: list[tuple[int, frozenset[str], tuple[str, ...]]]  # the copy, the hits and the misses
    pasts = [(copy, frozenset(), ()) for copy in range(len(game.openings))]
    numbers = {past: tag for tag, past in enumerate(pasts)}

    def policy(positions: Positions, tags: Ints) -> Moves:
        moves: list[tuple[int, int, float]] = []
        for index, tag in enumerate(tags.tolist()):
            if moves and cutoff.passed:
                break
            candidates = [game.words[w] for w in positions[index].tolist()]
            _, hits, misses = pasts[tag]
            chances = ask(Board.of(candidates[0], (*hits, *misses), game.rules), candidates)
            moves += [(index, game.number(letter), chance) for letter, chance in chances.items()]
        return Moves(*map(np.array, zip(*moves, strict=True)))

    def after(tag: int, guess: int, reply: int) -> int:
        copy, hits, misses = pasts[tag]
        letter = game.alphabet[guess]
        past = (copy, hits, (*misses, letter)) if reply == MISS else (copy, hits | {letter}, misses)
        if past not in numbers:
            numbers[past] = len(pasts)
            pasts.append(past)
        return numbers[past]

    def advance(tags: Ints, guesses: Ints, replies: Ints) -> Ints:
        return np.fromiter(map(after, tags.tolist(), guesses.tolist(), replies.tolist()), np.int64)

    return unfold(game, until(cutoff, policy), np.arange(len(pasts)), advance)
