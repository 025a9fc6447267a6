"""The lookahead guesser: the opener that does best when greedy play follows, and then greedy."""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters, greedy_misses
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions, split
from equilibrium.game.scores import DIGITS
from equilibrium.players.guessers.rule import RuleGuesser
from equilibrium.strategy.strategy import Moves
from equilibrium.strategy.unfolding import Policy
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline


class Lookahead(RuleGuesser):
    depends_on_misses = True

    def policy(self, game: Game, weights: Floats, objective: Objective, cutoff: Deadline) -> Policy:
        work = game.workspace(weights)
        at_start = np.empty(len(game.words), np.int64)
        at_start[game.openings.members] = game.openings.sizes.repeat(game.openings.sizes)

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)
            firsts = positions.members[positions.starts[:-1]]
            if (opens := (positions.sizes == at_start[firsts]) & (letters >= 0)).any():
                costs = opener_costs(
                    game, weights, objective, positions.select(opens), cutoff, np.inf
                )
                best = costs.round(DIGITS).argmin(axis=1)
                letters[opens] = np.where(costs.min(axis=1) < np.inf, best, letters[opens])
            return Moves.certain(letters)

        return policy


def openers(game: Game, weights: Floats, cutoff: Deadline) -> dict[str, float]:
    """The expected misses of each opening letter tried, when greedy play follows it, best first."""
    costs = opener_costs(game, weights, Objective(), game.openings, cutoff).sum(axis=0)
    ranked = sorted(zip(game.alphabet, costs.tolist(), strict=True), key=lambda pair: pair[1])
    return {letter: cost for letter, cost in ranked if cost < np.inf}


def opener_costs(
    game: Game, weights: Floats, objective: Objective, positions: Positions, cutoff: Deadline,
    useless: float | None = None,
) -> Floats:  # fmt: skip
    """`result[set, letter]`: the weighted cost of that letter followed by greedy play.

    The likeliest letter is always tried, and one that there is no time for costs infinity. If
    `useless` is given, it stands for the cost of a letter that does not split its set.
    """
    work = game.workspace(weights)
    every = np.arange(len(positions))
    costs = np.full((len(positions), len(game.alphabet)), np.inf)
    for letter in np.argsort(-(weights @ game.holds(np.arange(len(weights))))):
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
