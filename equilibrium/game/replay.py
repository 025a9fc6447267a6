"""Measuring a strategy: each word's exact distribution of misses. No search is involved."""

import numpy as np

from equilibrium.game.positions import Positions, ReplyTable, split
from equilibrium.game.strategy import NO_NODE, Strategy
from equilibrium.support.arrays import Floats, Ints, totals
from equilibrium.support.jit import kernel


def replay(strategy: Strategy) -> Floats:
    """`result[word, m]` is the chance that the word takes exactly `m` misses.

    All games go forward together. A state is a set of words at a node, and `flows[state, m]` is the
    chance that one of its words gets there with `m` misses.
    """
    rules = strategy.game
    result: Floats = np.zeros((len(rules.words), 1))
    positions = rules.openings
    nodes = strategy.roots
    flows: Floats = np.ones((len(positions), 1))
    while len(positions):
        positions, nodes, flows = _merge(len(rules.words), positions, nodes, flows)
        over = (nodes == NO_NODE) | (positions.sizes == 1)
        result = _finish(rules, positions.select(over), flows[over], result)

        going = np.flatnonzero(~over)
        moves, owner = strategy.moves_at(nodes[going])
        positions, move, reply = split(rules, positions, going[owner], strategy.moves.guess[moves])
        nodes = strategy.follow(moves[move], reply)
        parents = going[owner[move]]  # the state that each part came from
        flows = flows[parents] * strategy.moves.chance[moves[move], None]
        flows = np.pad(flows, ((0, 0), (0, 1)))  # room for one more miss
        missed = rules.is_miss(reply)
        flows[missed] = np.roll(flows[missed], 1, axis=1)
        if not flows[:, -1].any():
            flows = flows[:, :-1]
    return result[:, : np.flatnonzero(result.any(axis=0))[-1] + 1]


def _merge(
    words: int, positions: Positions, nodes: Ints, flows: Floats
) -> tuple[Positions, Ints, Floats]:
    """Add up the states that are the same, so that a graph is not walked as a tree."""
    keys = positions.key_array(words, nodes)
    order = np.lexsort(keys.T)
    is_first = np.append(True, (keys[order[1:]] != keys[order[:-1]]).any(axis=1))
    first = order[is_first]
    state = np.empty(len(order), np.int64)
    state[order] = np.cumsum(is_first) - 1
    merged = np.column_stack([totals(state, column) for column in flows.T])
    return positions.select(first), nodes[first], merged


def _finish(rules: ReplyTable, positions: Positions, flows: Floats, result: Floats) -> Floats:
    """Play these states to the end, and add them to the result, which may need to widen."""
    if not len(positions):
        return result
    further = rules.finish(positions)
    width = max(result.shape[1], flows.shape[1] + int(further.max()))
    result = np.pad(result, ((0, 0), (0, width - result.shape[1])))
    _add_outcomes(positions.members, positions.starts, np.ascontiguousarray(flows), further, result)
    return result


@kernel
def _add_outcomes(members: Ints, starts: Ints, flows: Floats, further: Ints, out: Floats) -> None:
    """Add each state's flows to its words' rows, moved along by each word's further misses."""
    for state in range(len(flows)):
        for missed in range(flows.shape[1]):
            if flows[state, missed] > 0:
                for i in range(starts[state], starts[state + 1]):
                    out[members[i], missed + further[i]] += flows[state, missed]
