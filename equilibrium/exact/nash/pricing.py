"""The best response within the pool: each node's least cost against one chooser."""

import numpy as np

from equilibrium.exact.nash.pool import NO_MOVE, Graph, Pool
from equilibrium.game.strategy import NO_NODE
from equilibrium.support.arrays import Floats, Ints, Structs
from equilibrium.support.jit import as_int64, inner, kernel, recursive, unsigned


def price(pool: Pool, weights: Floats) -> None:
    """Face a new chooser. Every node's value is then out of date until `least_cost` needs it."""
    pool.graph.weights[:] = weights
    _price_moves(pool.graph)


def node_costs(pool: Pool, nodes: Ints) -> Floats:
    """The least cost of some nodes with the pool's moves. NO_NODE costs nothing."""
    costs = np.zeros(len(nodes))
    _fill_costs(pool.graph, nodes, costs)
    return costs


@kernel
def _price_moves(graph: Graph) -> None:
    counts = graph.counts[0]
    counts.priced += 1
    for number in range(counts.moves):
        move = graph.moves[number]
        total = 0.0
        for i in range(move.charge_start, move.charge_end):
            total += graph.weights[graph.charges[unsigned(i)]]
        move.price = total


@kernel
def _fill_costs(graph: Graph, nodes: Ints, costs: Floats) -> None:
    for index in range(len(nodes)):
        if nodes[index] != NO_NODE:
            costs[index] = least_cost(graph, nodes[index])


@inner
def least_cost(graph: Graph, node: int) -> float:
    """A node's value. It also sets `best_move`, here and at every node below."""
    stamp = graph.counts[0].priced
    if graph.nodes[node].priced != stamp:
        _price_node(graph.nodes, graph.moves, graph.leads, node, stamp)
    return graph.nodes[node].value  # type: ignore[no-any-return]


@inner
def price_again(graph: Graph, node: int) -> float:
    """`least_cost`, for a node whose moves or children may have improved."""
    graph.nodes[node].priced = -1
    return least_cost(graph, node)


@recursive
def _price_node(nodes: Structs, moves: Structs, leads: Ints, node: int, stamp: int) -> int:
    """An active move wins a tie, so that no move joins the restricted game without need."""
    least = np.inf
    best = NO_MOVE
    number = as_int64(nodes[node].last_move)
    while number != NO_MOVE:
        move = moves[unsigned(number)]
        cost = move.price
        for i in range(move.lead_start, move.lead_end):
            if cost > least:
                break
            child = leads[unsigned(i)]
            if nodes[child].priced != stamp:
                _price_node(nodes, moves, leads, as_int64(child), stamp)
            cost += nodes[child].value
        if cost < least or (cost == least and move.is_active):
            least = cost
            best = number
        number = as_int64(move.previous)
    nodes[node].value = least
    nodes[node].best_move = best
    nodes[node].priced = stamp
    return best
