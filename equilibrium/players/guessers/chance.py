"""Guessers that draw their letters at random: `proportional` and `random`.

Neither is ever given a letter that could not split the candidates. If they all hold it the guess
would change nothing, and if none does its chance is 0 anyway.
"""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.positions import Positions
from equilibrium.strategy.strategy import Moves, Policy
from equilibrium.support.arrays import Floats, Ints


def letter_chances(game: Game, weights: Floats, positions: Positions, proportional: bool) -> Floats:
    """`result[set, letter]`: in proportion to the weight that holds the letter, or else equal.

    Once no weighted word is left, the candidates count equally.
    """
    starts, replies = positions.starts[:-1], game.replies.T[positions.members]
    splits = np.minimum.reduceat(replies, starts) != np.maximum.reduceat(replies, starts)
    shares = weights[positions.members] + (positions.totals(weights) == 0).repeat(positions.sizes)
    held = np.add.reduceat((replies != 0) * shares[:, None], starts) if proportional else 1.0
    odds = np.asarray(splits * held, float)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def mixed_policy(game: Game, weights: Floats, proportional: bool) -> Policy:
    """Every letter with its chance."""

    def policy(positions: Positions, _: Ints) -> Moves:
        chances = letter_chances(game, weights, positions, proportional)
        owner, letter = np.nonzero(chances)
        return Moves(owner, letter, chances[owner, letter])

    return policy


def drawn_policy(
    game: Game, weights: Floats, proportional: bool, random: np.random.Generator
) -> Policy:
    """One letter drawn at each position, so that the strategy is a sample of the guesser's play."""

    def policy(positions: Positions, _: Ints) -> Moves:
        chances = letter_chances(game, weights, positions, proportional)
        return Moves.certain(random.multinomial(1, chances).argmax(axis=1))

    return policy
