"""Solving the compact game by alternating predictive regret matching+.

That is from Farina, Kroer and Sandholm, "Faster Game Solving via Predictive Blackwell
Approachability" (AAAI 2021). Each player adds up its regret for not having played each of its
moves, and plays in proportion to that sum plus the latest regret. The average strategies approach
an equilibrium. Nothing here has to be exact, so it works in single precision.

The loops run over all moves or all leads at once, because short loops inside each node would stall
on their branches.

Most words cost the guesser far less than the game's value, and the chooser would never play them.
Without them many nodes cost nothing, and drop out. A node with one parent and one move is no
decision at all, and becomes part of its parent's move.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.pool import Graph, Pool
from equilibrium.exact.nash.restricted import RestrictedGame
from equilibrium.game.positions import word_keys
from equilibrium.support.arrays import Floats, Ints, Structs
from equilibrium.support.jit import copy_into, inner, kernel, unsigned

# Slots that are no number in the compact game.
LEFT_OUT = -1
KEPT = -2

ZERO = np.float32(0)
LEAST_ODDS = np.float32(1e-20)  # a player with less keeps its strategy


class CompactGame(NamedTuple):
    """Words, nodes and moves have numbers of their own here. Each lead goes to a later node."""

    sources: Ints  # by move: its number in the pool,
    owners: Ints  # its node,
    base_costs: Floats  # and what it costs whichever hard word is chosen
    lead_moves: Ints  # by lead: its move,
    lead_owners: Ints  # that move's node,
    lead_nodes: Ints  # and the node that it leads to
    charge_starts: Ints  # by word: where its charges are
    charged: Ints  # by charge: its move
    entries: Floats  # by node: 1 where a game starts, and else 0


def compact(pool: Pool, game: RestrictedGame, words: Ints, prior: Floats | None) -> CompactGame:
    """The game in which the chooser has only those words.

    With a `prior`, the guesser also meets every word of the list with that small weight.
    """
    numbers = np.full(len(pool.game.words), LEFT_OUT, np.int32)
    numbers[words] = np.arange(len(words))
    spacious = CompactGame(
        sources=np.empty(len(game.moves), np.int64),
        owners=np.empty(len(game.moves), np.uint32),
        base_costs=np.zeros(len(game.moves), np.float32),
        lead_moves=np.empty(game.lead_count, np.uint32),
        lead_owners=np.empty(game.lead_count, np.uint32),
        lead_nodes=np.empty(game.lead_count, np.uint32),
        charge_starts=np.zeros(len(words) + 2, np.int64),
        charged=np.empty(game.charge_count, np.uint32),
        entries=np.empty(len(game.nodes), np.float32),
    )
    weights = np.empty(0) if prior is None else prior
    merged_into = np.empty(len(game.moves), np.int64)
    _mark_costly(pool.graph, game, numbers, weights, spacious.charge_starts)
    nodes, moves, leads = _lay_out(pool.graph, game, spacious, merged_into)
    np.cumsum(spacious.charge_starts, out=spacious.charge_starts)
    _sort_charges(pool.graph, game, numbers, weights, merged_into, spacious)
    return CompactGame(
        sources=spacious.sources[:moves],
        owners=spacious.owners[:moves],
        base_costs=spacious.base_costs[:moves],
        lead_moves=spacious.lead_moves[:leads],
        lead_owners=spacious.lead_owners[:leads],
        lead_nodes=spacious.lead_nodes[:leads],
        charge_starts=spacious.charge_starts[:-1],
        charged=spacious.charged[: spacious.charge_starts[-1]],
        entries=spacious.entries[:nodes],
    )


@kernel
def _mark_costly(
    graph: Graph, game: RestrictedGame, numbers: Ints, prior: Floats, charge_counts: Ints
) -> None:
    """Mark each node KEPT or LEFT_OUT, and count word i's charges in `charge_counts[i + 2]`."""
    for index in range(len(game.nodes) - 1, -1, -1):
        is_costly = len(prior) > 0
        for place in range(game.move_starts[index], game.move_starts[index + 1]):
            move = graph.moves[unsigned(game.moves[place])]
            for i in range(move.charge_start, move.charge_end):
                word = numbers[graph.charges[unsigned(i)]]
                charge_counts[unsigned(word + 2)] += 1  # LEFT_OUT lands in a spare cell
                is_costly |= word != LEFT_OUT
            for i in range(move.lead_start, move.lead_end):
                is_costly |= graph.nodes[graph.leads[unsigned(i)]].slot == KEPT
        graph.nodes[unsigned(game.nodes[index])].slot = KEPT if is_costly else LEFT_OUT
    charge_counts[1] = 0  # it counted the other words


@kernel
def _lay_out(
    graph: Graph, game: RestrictedGame, out: CompactGame, merged_into: Ints
) -> tuple[int, int, int]:
    """Fill the arrays by node, move and lead, and return how many there are of each.

    `merged_into` gets the compact move that each active move is, or is a part of.
    """
    nodes = moves = leads = 0
    for index in range(len(game.nodes)):
        node = graph.nodes[unsigned(game.nodes[index])]
        is_merged = node.slot >= 0  # its parent has put a move's number there
        for place in range(game.move_starts[index], game.move_starts[index + 1]):
            merged_into[place] = own = node.slot if node.slot != KEPT else moves
            if node.slot == LEFT_OUT:
                continue
            if not is_merged:
                out.sources[own] = game.moves[place]
                out.owners[own] = nodes
                moves += 1
            move = graph.moves[unsigned(game.moves[place])]
            for i in range(move.lead_start, move.lead_end):
                child = graph.nodes[graph.leads[unsigned(i)]]
                if child.slot == LEFT_OUT:
                    continue
                if child.parents == 1 and child.choices == 1:
                    child.slot = own
                else:
                    out.lead_moves[leads] = own
                    out.lead_owners[leads] = out.owners[own]
                    out.lead_nodes[leads] = graph.leads[unsigned(i)]
                    leads += 1
        if node.slot == KEPT:
            node.slot = nodes
            out.entries[nodes] = 0.0 if node.parents else 1.0
            nodes += 1
    for lead in range(leads):
        out.lead_nodes[lead] = graph.nodes[out.lead_nodes[lead]].slot
    return nodes, moves, leads


@kernel
def _sort_charges(
    graph: Graph, game: RestrictedGame, numbers: Ints, prior: Floats,
    merged_into: Ints, out: CompactGame,
) -> None:  # fmt: skip
    """A counting sort by word, in which `out.charge_starts[i + 1]` is word i's cursor."""
    for place in range(len(game.moves)):
        own = merged_into[place]
        if own == LEFT_OUT:
            continue
        move = graph.moves[unsigned(game.moves[place])]
        for i in range(move.charge_start, move.charge_end):
            word = numbers[graph.charges[unsigned(i)]]
            if word != LEFT_OUT:
                cursor = unsigned(word + 1)
                out.charged[unsigned(out.charge_starts[cursor])] = own
                out.charge_starts[cursor] += 1
        if len(prior):
            for i in range(move.charge_start, move.charge_end):
                out.base_costs[own] += prior[graph.charges[unsigned(i)]]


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
def _cost_moves(game: CompactGame, guesser: Learner, chooser: Floats, values: Floats) -> None:
    """Fill each move's cost and each node's value, for the guesser's current strategy."""
    costs = guesser.costs
    chances = guesser.chances
    copy_into(costs, game.base_costs)
    for word in range(len(chooser)):
        weight = chooser[word]
        if weight > 0:
            for i in range(game.charge_starts[word], game.charge_starts[word + 1]):
                costs[game.charged[unsigned(i)]] += weight
    values[:] = ZERO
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
    copy_into(reach, game.entries)
    for lead in range(len(game.lead_moves)):
        arriving = reach[game.lead_owners[lead]] * chances[game.lead_moves[lead]]
        reach[game.lead_nodes[lead]] += arriving
    for move in range(len(flows)):
        flows[move] = reach[game.owners[move]] * chances[move]


@inner
def _cost_words(game: CompactGame, flows: Floats, costs: Floats) -> None:
    for word in range(len(costs)):
        cost = ZERO
        for i in range(game.charge_starts[word], game.charge_starts[word + 1]):
            cost += flows[game.charged[unsigned(i)]]
        costs[word] = cost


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
    totals[:] = ZERO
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
    for word in range(len(chances)):
        value += chances[word] * chooser.costs[word]
    for word in range(len(chances)):
        chooser.odds[word] = chooser.costs[word] - value
    _add_regrets(chooser)
    total = np.float32(sum(chooser.odds))
    if total > LEAST_ODDS:
        for word in range(len(chances)):
            chances[word] = chooser.odds[word] / total


@inner
def _blend(mean: Floats, latest: Floats, share: float) -> None:
    for i in range(len(mean)):
        mean[i] += share * (latest[i] - mean[i])


def without_rarest(chooser: Floats, share: float) -> Floats:
    """The distribution less its least likely words, up to that share of it."""
    played = np.flatnonzero(chooser)
    at_random = word_keys(len(chooser))[played, 0]
    order = played[np.lexsort((at_random, chooser[played]))]
    kept = chooser.copy()
    kept[order[np.cumsum(chooser[order]) < share]] = 0
    return np.asarray(kept / kept.sum())
