"""From flows in the pool to a `Strategy` that stands alone, and back."""

import numpy as np

from equilibrium.exact.nash.pool import TAIL, Pool
from equilibrium.exact.nash.restricted import Play
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.support.arrays import Bools, Ints


def strategy_of(pool: Pool, play: Play) -> Strategy:
    """Nodes from which the play is all greedy are left out, since a strategy finishes so anyway."""
    moves = play.moves[play.flows > 0]
    flows = play.flows[play.flows > 0]
    needed = _departs_from_greedy(pool, moves)[pool.moves["node"][moves]]
    moves = moves[needed]
    flows = flows[needed]
    nodes = pool.moves["node"][moves].astype(np.int64)
    letters = pool.moves["letter"][moves].astype(np.int64)
    # Among other moves, a tail is its first letter, and leads nowhere.
    tails = letters == TAIL
    letters[tails] = greedy_letters(pool.work, pool.sets(nodes[tails]))
    chances = flows / np.bincount(nodes, flows)[nodes] if len(nodes) else flows
    return Strategy.arranged(
        pool.game,
        pool.roots,
        Moves(nodes, letters, chances),
        Edges(*pool.leads(moves)),
        pool.nodes["size"].astype(np.int64),
    )


def _departs_from_greedy(pool: Pool, moves: Ints) -> Bools:
    """For each node of the pool, whether these moves depart from greedy play, there or below."""
    nodes = pool.moves["node"][moves]
    is_forced = pool.nodes["is_forced"][nodes]
    departs = np.zeros(len(pool.nodes), bool)
    departs[nodes[~is_forced & (pool.moves["letter"][moves] != TAIL)]] = True
    owners, _, children = pool.leads(moves[is_forced])
    parents = nodes[is_forced][owners]
    while (newly := departs[children] & ~departs[parents]).any():
        departs[parents[newly]] = True
    return departs


def add_strategy(pool: Pool, strategy: Strategy) -> None:
    """Make a strategy's moves active in a new pool, with its chances as the current ones."""
    has_node = (strategy.roots != NO_NODE) & (pool.roots != NO_NODE)
    ours = pool.roots[has_node]
    theirs = strategy.roots[has_node]
    done = np.empty(0, np.int64)
    while len(ours):
        played, owners = strategy.moves_at(theirs)
        moves = pool.add(ours[owners], strategy.moves.guess[played])
        # The pool has no move for a letter that is played while another is free.
        usable = (moves >= 0) & (strategy.moves.chance[played] > 0)
        played = played[usable]
        moves = moves[usable]
        _play_only(pool, moves, strategy, played)

        owners, replies, children = pool.leads(moves)
        following = strategy.follow(played[owners], replies)
        done = np.append(done, ours)
        onward = (following != NO_NODE) & ~np.isin(children, done)
        ours, first = np.unique(children[onward], return_index=True)
        theirs = following[onward][first]


def _play_only(pool: Pool, moves: Ints, strategy: Strategy, played: Ints) -> None:
    """Give the moves' nodes the chances of the strategy's moves `played`, which they stand for."""
    table = pool.moves
    tails = np.flatnonzero((table["letter"] == TAIL) & np.isin(table["node"], table["node"][moves]))
    table["chance"][tails] = 0
    table["chance"][moves] = 0
    np.add.at(table["chance"], moves, strategy.moves.chance[played])
    table["is_active"][moves] = True
