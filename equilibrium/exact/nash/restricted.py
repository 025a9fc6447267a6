"""The restricted game: the pool's active moves, and the guesser's average strategy in it.

A strategy is kept as *flows*: for each move, the chance to get to its node and play it. A word's
cost is the sum of the flows of the moves that charge it, so it is linear in the flows.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.pool import NO_MOVE, Graph, Pool
from equilibrium.game.strategy import NO_NODE
from equilibrium.support.arrays import Floats, Ints, Structs, totals
from equilibrium.support.jit import as_int64, inner, kernel, subroutine, unsigned


class RestrictedGame(NamedTuple):
    """The nodes that active moves reach, parents first, and those moves, node by node."""

    nodes: Ints
    moves: Ints
    move_starts: Ints  # where each node's moves are in `moves`
    lead_count: int
    charge_count: int

    @classmethod
    def of(cls, pool: Pool) -> "RestrictedGame":
        nodes = np.empty(len(pool.nodes), np.int64)
        nodes = nodes[_walk(pool.graph, pool.roots, nodes) :]
        moves = np.empty(len(pool.moves), np.int64)
        starts = np.empty(len(nodes) + 1, np.int64)
        leads, charges = _list_moves(pool.graph, nodes, moves, starts)
        return cls(nodes, moves[: starts[-1]], starts, leads, charges)


class Play(NamedTuple):
    """A strategy of the guesser's. The pool only grows, so it stays valid."""

    moves: Ints  # those that it may play
    flows: Floats
    costs: Floats  # for each word

    @property
    def worst(self) -> float:
        return float(self.costs.max())

    def mixed_with(self, other: "Play", share: float) -> "Play":
        """The strategy that follows the other in that share of its games."""
        both = np.concatenate([self.moves, other.moves])
        flows = totals(both, np.concatenate([(1 - share) * self.flows, share * other.flows]))
        moves = np.flatnonzero(flows)
        return Play(moves, flows[moves], (1 - share) * self.costs + share * other.costs)


def evaluate(pool: Pool, game: RestrictedGame, least_flow: float) -> Play:
    """Play the average strategy on every word, and set each node's `reach`.

    Moves with less than that flow are left out, which keeps a saved strategy small.
    """
    flows = np.empty(len(game.moves))
    costs = np.zeros(len(pool.game.words))
    _evaluate(pool.graph, game, least_flow, flows, costs)
    return Play(game.moves, flows, costs)


@kernel
def _walk(graph: Graph, roots: Ints, order: Ints) -> int:
    """Fill the end of `order` with the nodes, and return where they start."""
    start = len(order)
    graph.counts[0].visited += 1
    stamp = graph.counts[0].visited
    for root in roots:
        if root != NO_NODE:
            start = _visit(graph.nodes, graph.moves, graph.leads, root, stamp, order, start)
            graph.nodes[root].parents = 0
    return start


@subroutine
def _visit(
    nodes: Structs, moves: Structs, leads: Ints, number: int, stamp: int, order: Ints, start: int
) -> int:
    node = nodes[number]
    is_new = node.visited != stamp - 1  # so its moves' flows are out of date
    node.visited = stamp
    node.parents = 1
    next_move = as_int64(node.last_move)
    while next_move != NO_MOVE:
        move = moves[unsigned(next_move)]
        if is_new:
            move.flow = 0.0
        for i in range(move.lead_start, move.lead_end if move.is_active else 0):
            child = leads[unsigned(i)]
            if nodes[child].visited == stamp:
                nodes[child].parents += 1
            else:
                start = _visit(nodes, moves, leads, as_int64(child), stamp, order, start)
        next_move = as_int64(move.previous)
    order[start - 1] = number
    return start - 1


@kernel
def _list_moves(graph: Graph, nodes: Ints, moves: Ints, starts: Ints) -> tuple[int, int]:
    """Fill `moves` and `starts`, and count the moves' leads and charges."""
    count = leads = charges = 0
    for index in range(len(nodes)):
        starts[index] = count
        number = as_int64(graph.nodes[nodes[index]].last_move)
        while number != NO_MOVE:
            move = graph.moves[unsigned(number)]
            if move.is_active:
                moves[count] = number
                count += 1
                leads += move.lead_end - move.lead_start
                charges += move.charge_end - move.charge_start
            number = as_int64(move.previous)
        graph.nodes[nodes[index]].choices = count - starts[index]
    starts[len(nodes)] = count
    return leads, charges


@kernel
def _evaluate(
    graph: Graph, game: RestrictedGame, least_flow: float, flows: Floats, costs: Floats
) -> None:
    """Fill `flows`, add to `costs`, and make the moves' own flows agree with each other."""
    for number in game.nodes:
        node = graph.nodes[unsigned(number)]
        node.reach = 0.0 if node.parents else 1.0
    for index in range(len(game.nodes)):
        reach = graph.nodes[unsigned(game.nodes[index])].reach
        start = game.move_starts[index]
        end = game.move_starts[index + 1]
        total = _fill_odds(graph, game.moves, start, end, least_flow, flows)
        for place in range(start, end):
            move = graph.moves[unsigned(game.moves[place])]
            move.flow = flows[place] = flow = reach * flows[place] / total
            if flow > 0:
                for i in range(move.lead_start, move.lead_end):
                    graph.nodes[graph.leads[unsigned(i)]].reach += flow
                for i in range(move.charge_start, move.charge_end):
                    costs[graph.charges[unsigned(i)]] += flow


@inner
def _fill_odds(
    graph: Graph, moves: Ints, start: int, end: int, least_flow: float, odds: Floats
) -> float:
    """Fill one node's odds, and return their sum. With no flow yet, its current chances serve."""
    largest = total = 0.0
    for place in range(start, end):
        largest = max(largest, graph.moves[unsigned(moves[place])].flow)
    for place in range(start, end):
        move = graph.moves[unsigned(moves[place])]
        if largest == 0:
            odds[place] = move.chance
        else:
            odds[place] = move.flow if move.flow >= min(least_flow, largest) else 0.0
        total += odds[place]
    return total


@kernel
def prune(graph: Graph, game: RestrictedGame, least_flow: float, patience: int) -> None:
    """Send back to the pool each move that has had less than that flow for too many rounds.

    Each node keeps the move that it plays most.
    """
    for index in range(len(game.nodes)):
        start = game.move_starts[index]
        end = game.move_starts[index + 1]
        if end - start == 1:
            continue
        top = graph.moves[game.moves[start]]
        for place in range(start + 1, end):
            move = graph.moves[game.moves[place]]
            if (move.flow, move.chance) > (top.flow, top.chance):
                top = move
        top.idle = -1  # the loop below raises it to 0 at most, so the top move always stays
        chances = 0.0
        for place in range(start, end):
            move = graph.moves[game.moves[place]]
            move.idle = 0 if move.flow >= least_flow else move.idle + 1
            if move.idle > patience:
                move.is_active = False
                move.chance = move.flow = move.regret = 0.0
            chances += move.chance
        if chances == 0:
            top.chance = chances = 1.0
        for place in range(start, end):
            graph.moves[game.moves[place]].chance /= chances
