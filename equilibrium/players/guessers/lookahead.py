"""The lookahead guesser: the opener that does best when greedy play follows, and then greedy."""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters, greedy_misses
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions, split
from equilibrium.game.scores import DIGITS
from equilibrium.game.workspace import NO_LETTER
from equilibrium.players.guessers.rule import RuleGuesser
from equilibrium.strategy.strategy import Moves
from equilibrium.strategy.unfolding import Policy
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline


class Lookahead(RuleGuesser):
    depends_on_misses = True

    def policy(self, game: Game, weights: Floats, objective: Objective, cutoff: Deadline) -> Policy:
        work = game.workspace(weights)
        size_at_start = np.empty(len(game.words), np.int64)  # of the set that each word starts in
        size_at_start[game.openings.members] = game.openings.sizes.repeat(game.openings.sizes)

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)
            first_words = positions.members[positions.starts[:-1]]
            is_opening = (positions.sizes == size_at_start[first_words]) & (letters != NO_LETTER)
            if is_opening.any():
                openings = positions.select(is_opening)
                costs = opener_costs(game, weights, objective, openings, cutoff, useless=np.inf)
                best = costs.round(DIGITS).argmin(axis=1)
                was_tried = costs.min(axis=1) < np.inf
                letters[is_opening] = np.where(was_tried, best, letters[is_opening])
            return Moves.certain(letters)

        return policy


def openers(game: Game, weights: Floats, cutoff: Deadline) -> dict[str, float]:
    """The expected misses of each opening letter tried, when greedy play follows it, best first."""
    costs = opener_costs(game, weights, Objective(), game.openings, cutoff).sum(axis=0)
    ranked = sorted(zip(game.alphabet, costs.tolist(), strict=True), key=lambda pair: pair[1])
    return {letter: cost for letter, cost in ranked if cost < np.inf}


def opener_costs(
    game: Game,
    weights: Floats,
    objective: Objective,
    positions: Positions,
    cutoff: Deadline,
    *,
    useless: float | None = None,
) -> Floats:
    """`result[set, letter]`: the weighted cost of that letter followed by greedy play.

    The likeliest letter is always tried, and one that there is no time for costs infinity. If
    `useless` is given, it stands for the cost of a letter that does not split its set.
    """
    work = game.workspace(weights)
    every = np.arange(len(positions))
    costs = np.full((len(positions), len(game.alphabet)), np.inf)
    hit_weights = weights @ game.holds(np.arange(len(weights)))
    for letter in np.argsort(-hit_weights):
        parts, owner, reply = split(game, positions, every, np.full(len(every), letter))
        is_miss = game.is_miss(reply) & (positions.sizes[owner] > 1)  # a lone word needs no guess
        misses = greedy_misses(work, parts) + is_miss.repeat(parts.sizes)
        costs[:, letter] = np.bincount(
            owner.repeat(parts.sizes), weights[parts.members] * objective.cost(misses)
        )
        if useless is not None:
            costs[np.bincount(owner) == 1, letter] = useless
        if cutoff.passed:
            break
    return costs
