"""The restricted game on the hard words alone, laid out in flat arrays for learning.

Most words cost the guesser far less than the game's value, and the chooser would never play them.
Without them many nodes cost nothing, and drop out. A node with one parent and one move is no
decision at all, and becomes part of its parent's move.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.pool import Graph, Pool
from equilibrium.exact.nash.restricted import RestrictedGame
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import kernel, unsigned

# Slots that are no number in the compact game.
LEFT_OUT = -1
KEPT = -2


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
