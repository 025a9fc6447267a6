"""Guessers that follow a rule of thumb: greedy, lookahead, entropy and pool.

Each makes a policy from a game, the weights that it believes, and the objective. Where no weighted
word is left a policy has no move, so greedy play finishes with all candidates equally likely.
"""

from collections.abc import Callable

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters, greedy_misses
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions, split
from equilibrium.game.scores import DIGITS, Scores, score_guesses
from equilibrium.strategy.strategy import Moves, Policy
from equilibrium.support.arrays import Floats, Ints


def greedy(game: Game, weights: Floats, objective: Objective) -> Policy:
    """The letter held by the most weight. Ties go to the earliest."""
    work = game.workspace(weights)
    return lambda positions, _: Moves.certain(greedy_letters(work, positions))


def lookahead(game: Game, weights: Floats, objective: Objective) -> Policy:
    """The opener that does best when greedy play follows it, and then greedy play."""
    work, opened = game.workspace(weights), False

    def policy(positions: Positions, _: Ints) -> Moves:
        nonlocal opened
        letters = greedy_letters(work, positions)
        if not opened:
            best = opener_costs(game, weights, objective, positions, useless=np.inf).round(DIGITS)
            letters, opened = np.where(letters < 0, letters, best.argmin(axis=1)), True
        return Moves.certain(letters)

    return policy


def openers(game: Game, weights: Floats) -> dict[str, float]:
    """Each opening letter's expected misses when greedy play follows it, best first."""
    costs = opener_costs(game, weights, Objective(), game.openings).sum(axis=0)
    return dict(sorted(zip(game.alphabet, costs.tolist(), strict=True), key=lambda pair: pair[1]))


def opener_costs(
    game: Game,
    weights: Floats,
    objective: Objective,
    positions: Positions,
    useless: float | None = None,
) -> Floats:
    """`result[set, letter]`: the weighted cost of that letter followed by greedy play.

    If `useless` is given, it stands for the cost of a letter that does not split its set.
    """
    work, every = game.workspace(weights), np.arange(len(positions))
    costs = np.empty((len(positions), len(game.alphabet)))
    for letter in range(len(game.alphabet)):
        parts, owner, reply = split(game, positions, every, np.full(len(every), letter))
        misses = greedy_misses(work, parts) + game.is_miss(reply).repeat(parts.sizes)
        costs[:, letter] = np.bincount(
            owner.repeat(parts.sizes), weights[parts.members] * objective.cost(misses)
        )
        if useless is not None:
            costs[np.bincount(owner) == 1, letter] = useless
    return costs


def entropy(game: Game, weights: Floats, objective: Objective) -> Policy:
    """The letter whose reply gives the most information."""
    return _best_split(game, weights, lambda scores: -scores.bits)


def pool(game: Game, weights: Floats, objective: Objective) -> Policy:
    """The letter that leaves the smallest expected pool of candidates."""
    return _best_split(game, weights, lambda scores: scores.pool)


def _best_split(game: Game, weights: Floats, badness: Callable[[Scores], Floats]) -> Policy:
    work, alphabet = game.workspace(weights), np.arange(len(game.alphabet))

    def policy(positions: Positions, _: Ints) -> Moves:
        letters = greedy_letters(work, positions)  # stands where one word has all the weight
        for index in np.flatnonzero(positions.totals(np.sign(weights)) > 1):
            scores = score_guesses(game, positions[index], weights, alphabet)
            letters[index] = np.where(scores.parts > 1, badness(scores), np.inf).argmin()
        return Moves.certain(letters)

    return policy
