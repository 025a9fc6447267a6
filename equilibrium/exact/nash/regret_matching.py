"""Learning in the compact game by alternating predictive regret matching+.

The method is from Farina, Kroer and Sandholm, "Faster Game Solving via Predictive Blackwell
Approachability" (AAAI 2021). Each player adds up its regret for not having played each of its
moves, and plays in proportion to that sum plus the latest regret. The average strategies approach
an equilibrium. Nothing here has to be exact, so it works in single precision.

The loops run over all moves or all leads at once, because short loops inside each node would stall
on their branches.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.compact import CompactGame
from equilibrium.support.arrays import Floats, Ints, Structs
from equilibrium.support.jit import inner, kernel, unsigned

ZERO = np.float32(0)
LEAST_ODDS = np.float32(1e-20)  # a player with less keeps its strategy


class Learner(NamedTuple):
    """One player's state, with an entry for each move or for each word."""

    regrets: Floats
    chances: Floats  # in the current strategy
    average: Floats  # of the guesser's flows, or of the chooser's chances
    costs: Floats  # to the guesser, against the other's current strategy
    odds: Floats  # what the next strategy is in proportion to

    @classmethod
    def blank(cls, size: int) -> "Learner":
        return cls(*np.zeros((len(cls._fields), size), np.float32))


def learn(game: CompactGame, moves: Structs, chooser: Learner, shares: Floats) -> None:
    """Play one iteration for each of `shares`, which is its weight in the running averages.

    The guesser's state is in the pool's `moves`. Both players' states are updated in place.
    """
    guesser = Learner.blank(len(game.sources))
    by_node = np.empty((2, len(game.entries)), np.float32)
    _learn(game, moves, guesser, chooser, by_node[0], by_node[1], shares.astype(np.float32))


@kernel
def _learn(
    game: CompactGame, moves: Structs, guesser: Learner, chooser: Learner,
    values: Floats, totals: Floats, shares: Floats,
) -> None:  # fmt: skip
    for own in range(len(game.sources)):
        move = moves[game.sources[own]]
        guesser.regrets[own] = move.regret
        guesser.chances[own] = move.chance
        guesser.average[own] = move.flow
    for share in shares:
        _cost_moves(game, guesser, chooser.chances, values)
        _teach_guesser(game.owners, guesser, values, totals)
        flows = guesser.costs  # those costs have been used
        _fill_flows(game, guesser.chances, values, flows)
        _cost_words(game, flows, chooser.costs)
        _blend(guesser.average, flows, share)
        _blend(chooser.average, chooser.chances, share)
        _teach_chooser(chooser)
    for own in range(len(game.sources)):
        move = moves[game.sources[own]]
        move.regret = guesser.regrets[own]
        move.chance = guesser.chances[own]
        move.flow = guesser.average[own]


@inner
def _copy(source: Floats, target: Floats) -> None:
    for i in range(len(target)):
        target[i] = source[i]


@inner
def _clear(array: Floats) -> None:
    for i in range(len(array)):
        array[i] = ZERO


@inner
def _cost_moves(game: CompactGame, guesser: Learner, chooser: Floats, values: Floats) -> None:
    """Fill each move's cost and each node's value, for the guesser's current strategy."""
    costs = guesser.costs
    chances = guesser.chances
    _copy(game.base_costs, costs)
    for word in range(len(chooser)):
        weight = chooser[word]
        if weight > 0:
            for i in range(game.charge_starts[word], game.charge_starts[word + 1]):
                costs[game.charged[unsigned(i)]] += weight
    _clear(values)
    for move in range(len(costs)):
        values[game.owners[move]] += chances[move] * costs[move]
    for step in range(len(game.lead_moves)):
        lead = unsigned(len(game.lead_moves) - 1 - step)
        move = game.lead_moves[lead]
        value = values[game.lead_nodes[lead]]
        costs[move] += value
        values[game.lead_owners[lead]] += chances[move] * value


@inner
def _fill_flows(game: CompactGame, chances: Floats, reach: Floats, flows: Floats) -> None:
    _copy(game.entries, reach)
    for lead in range(len(game.lead_moves)):
        arriving = reach[game.lead_owners[lead]] * chances[game.lead_moves[lead]]
        reach[game.lead_nodes[lead]] += arriving
    for move in range(len(flows)):
        flows[move] = reach[game.owners[move]] * chances[move]


@inner
def _cost_words(game: CompactGame, flows: Floats, costs: Floats) -> None:
    """Each word has four running sums, so that no addition waits for the one before."""
    charged = game.charged
    for word in range(len(costs)):
        start = game.charge_starts[word]
        end = game.charge_starts[word + 1]
        first = second = third = fourth = ZERO
        while start + 4 <= end:
            first += flows[charged[unsigned(start)]]
            second += flows[charged[unsigned(start + 1)]]
            third += flows[charged[unsigned(start + 2)]]
            fourth += flows[charged[unsigned(start + 3)]]
            start += 4
        for i in range(start, end):
            first += flows[charged[unsigned(i)]]
        costs[word] = (first + second) + (third + fourth)


@inner
def _add_regrets(learner: Learner) -> None:
    """`odds` holds the latest regrets, and then the odds, which predict that they come again."""
    for i in range(len(learner.odds)):
        latest = learner.odds[i]
        total = learner.regrets[i] + latest
        learner.regrets[i] = total = total if total > 0 else ZERO
        learner.odds[i] = total + latest if total + latest > 0 else ZERO


@inner
def _teach_guesser(owners: Ints, guesser: Learner, values: Floats, totals: Floats) -> None:
    odds = guesser.odds
    chances = guesser.chances
    sums = guesser.costs
    for move in range(len(owners)):
        odds[move] = values[owners[move]] - guesser.costs[move]
    _add_regrets(guesser)
    _clear(totals)
    for move in range(len(owners)):
        totals[owners[move]] += odds[move]
    for move in range(len(owners)):  # on its own, so that the divisions are vectorized
        sums[move] = totals[owners[move]]
    for move in range(len(owners)):
        chance = odds[move] / sums[move]
        old = chances[move]
        chances[move] = chance if sums[move] > LEAST_ODDS else old


@inner
def _teach_chooser(chooser: Learner) -> None:
    chances = chooser.chances
    value = ZERO
    total = ZERO
    for word in range(len(chances)):
        value += chances[word] * chooser.costs[word]
    for word in range(len(chances)):
        chooser.odds[word] = chooser.costs[word] - value
    _add_regrets(chooser)
    for word in range(len(chances)):
        total += chooser.odds[word]
    if total > LEAST_ODDS:
        for word in range(len(chances)):
            chances[word] = chooser.odds[word] / total


@inner
def _blend(mean: Floats, latest: Floats, share: float) -> None:
    for i in range(len(mean)):
        mean[i] += share * (latest[i] - mean[i])
