"""The best-response oracle: searches that add better moves to the pool.

A *sweep* searches from some nodes, children first, each time for a strategy that costs the chooser
less than the pool's best. Where there is one, its letter becomes a move and the sweep follows it
down, which costs little, since the search's table then holds the answers. Last, the best moves from
those nodes become active.
"""

import numpy as np

from equilibrium.exact.nash.pool import NO_MOVE, Graph, Pool, has_room, move_for
from equilibrium.exact.search.branch_and_bound import Searcher, solve_set
from equilibrium.exact.search.search import Search
from equilibrium.game.strategy import NO_NODE
from equilibrium.game.workspace import NO_LETTER, Workspace, likeliest, load, weigh_letters
from equilibrium.support.arrays import Floats, Ints, Struct, Structs
from equilibrium.support.intrinsics import lowest_bit
from equilibrium.support.jit import as_int64, inner, kernel, spliced, subroutine, unsigned
from equilibrium.support.limits import Deadline
from equilibrium.words.letters import MAX_LETTERS

FINISHED, OUT_OF_ROOM, HALTED = range(3)  # why the sweep's kernel returns


def sweep(
    pool: Pool, search: Search, starts: Ints, width: int, deadline: Deadline, enough: float = np.inf
) -> None:
    """Search from `starts`, which come parents first, at that width.

    The pool must be priced with the search's weights. No strategy that costs more than `enough`
    is looked for.
    """
    most = float(np.ceil(enough * search.scale))
    # The kernel's stack: nodes to search from, and as ~node, those to price again afterwards.
    stack = np.empty(1 + len(starts) + len(pool.game.words) + MAX_LETTERS, np.int64)
    stack[0] = len(starts)
    stack[1 : 1 + len(starts)] = starts
    pool.graph.counts["searched"] += 1
    while not deadline.passed:
        outcome = search.lend(width, lambda one: _search(pool.graph, pool.work, one, stack, most))
        if outcome == FINISHED:
            break
        waiting = stack[stack[0] : 0 : -1]
        if outcome == OUT_OF_ROOM:
            pool.make_room(int(pool.nodes["size"][waiting[0]]))
        else:
            _search_at_length(pool, search, waiting, width, most, deadline)
    _activate(pool.graph, starts)


def _search_at_length(
    pool: Pool, search: Search, waiting: Ints, width: int, most: float, deadline: Deadline
) -> None:
    """Put the next node's answer in the table, by a search that has threads and can be halted.

    With several threads it pays to ask about all the waiting nodes at once.
    """
    nodes = waiting[waiting >= 0] if search.jobs > 1 else waiting[:1]
    nodes = nodes[~pool.nodes["is_forced"][nodes]]
    limits = np.minimum(node_costs(pool, nodes), most) / search.scale
    search.ask(pool.sets(nodes), pool.nodes["lives"][nodes], limits, width, deadline)


@kernel
def _search(graph: Graph, work: Workspace, searcher: Searcher, stack: Ints, most: float) -> int:
    """Work through the stack, whose height is `stack[0]`. It can go on from where it returns."""
    stamp = graph.counts[0].searched
    while stack[0]:
        number = stack[stack[0]]
        if number < 0 or graph.nodes[number].searched == stamp:
            price_again(graph, ~number if number < 0 else number)
            stack[0] -= 1
            continue
        node = graph.nodes[number]
        if not has_room(graph, node.size):
            return OUT_OF_ROOM
        letter, is_halted = _better_letter(graph, work, searcher, number, most)
        if is_halted:
            return HALTED
        node.searched = stamp
        stack[stack[0]] = ~number
        if letter != NO_LETTER:
            move = graph.moves[move_for(graph, work, number, letter)]
            for i in range(move.lead_start, move.lead_end):
                stack[0] += 1
                stack[stack[0]] = graph.leads[i]
    return FINISHED


@spliced
def _better_letter(
    graph: Graph, work: Workspace, searcher: Searcher, number: int, most: float
) -> tuple[int, bool]:
    """The letter of a strategy that beats the pool's, or NO_LETTER; and whether it was halted."""
    node = graph.nodes[number]
    limit = min(most, price_again(graph, number))
    if limit == 0:
        return NO_LETTER, False
    if node.is_forced:
        return as_int64(graph.moves[node.last_move].letter), False
    cost, letter, is_halted = solve_set(
        searcher, graph.members, node.start, node.start + node.size, as_int64(node.lives), limit
    )
    if is_halted or cost >= limit:
        return NO_LETTER, is_halted
    if letter == NO_LETTER:
        letter = _safe_letter(graph, work, searcher.work, node)
    return letter, False


@inner
def _safe_letter(graph: Graph, work: Workspace, weighed: Workspace, node: Struct) -> int:
    """Where the chooser has too few words to cost anything, its likeliest letter keeps it so.

    The words with no weight break ties, so that the letter also suits them.
    """
    letters = -1
    for own in (weighed, work):
        whole = load(own, graph.members, node.start, node.start + node.size, False)
        weigh_letters(own, whole)
        letters = likeliest(own, letters & whole.present & ~whole.shared)
    return int(lowest_bit(letters))


@kernel
def _activate(graph: Graph, starts: Ints) -> None:
    counts = graph.counts[0]
    counts.searched += 1
    for index in range(len(starts) - 1, -1, -1):
        least_cost(graph, starts[index])
        _activate_below(graph.nodes, graph.moves, graph.leads, starts[index], counts.searched)


@subroutine
def _activate_below(nodes: Structs, moves: Structs, leads: Ints, node: int, stamp: int) -> int:
    """Make a priced node's best strategy active."""
    nodes[node].searched = stamp
    move = moves[nodes[node].best_move]
    move.is_active = True
    move.idle = 0
    for i in range(move.lead_start, move.lead_end):
        child = leads[unsigned(i)]
        if nodes[child].searched != stamp:
            _activate_below(nodes, moves, leads, as_int64(child), stamp)
    return node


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


@subroutine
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
