"""The restricted game: a growing graph of positions, each with some of its letters.

A node is a set of words with its lives left. A move *charges* some words a cost, and *leads* to
other nodes, so its value is linear in the chooser's probabilities and its children's values. The
special move TAIL finishes by plain greedy play, and charges each word all that it then costs. Tails
keep the graph small: it only grows where a search can beat them.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters, greedy_misses
from equilibrium.game.objective import Objective, lives_after
from equilibrium.game.positions import Positions, split
from equilibrium.nash.node_index import NodeIndex
from equilibrium.strategy.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.support.arrays import Bools, Floats, Ints, Structs, offsets, spans, totals

TAIL = -1

MOVE = np.dtype(
    [
        ("node", "i8"),
        ("letter", "i8"),
        ("regret", "f8"),
        ("chance", "f8"),  # in the current strategy
        ("average", "f8"),  # the chance of getting here and playing it, averaged over time
        ("idle", "i8"),  # rounds since it was last of use
    ]
)


_RAW = np.dtype((np.void, MOVE.itemsize))  # NumPy copies this much faster than it does fields


class FlatGraph(NamedTuple):
    """The graph as flat arrays for the kernels. Every lead goes to a later node."""

    move_starts: Ints  # by node
    nodes: Ints  # by move
    charge_starts: Ints  # by word
    charged: Ints  # by charge: its move,
    costs: Floats  # and its cost
    leading: Ints  # by lead: its move, which never falls,
    children: Ints  # and its node
    roots: Ints


class _Rows:
    """Lists of (item, value) pairs, one for each move."""

    def __init__(self, value_type: type) -> None:
        self.starts: Ints = np.zeros(1, np.int64)
        self.items = np.empty(0, np.uint32)
        self.values: Structs = np.empty(0, value_type)

    def append(self, count: int, row: Ints, items: Ints, values: Ints | Floats) -> None:
        """Add `count` rows. `row` says which each pair is in, and never falls."""
        ends = offsets(np.bincount(row, minlength=count))[1:] + len(self.items)
        self.starts = np.concatenate([self.starts, ends])
        self.items = np.concatenate([self.items, items.astype(np.uint32)])
        self.values = np.concatenate([self.values, values.astype(self.values.dtype)])

    def owners(self) -> Ints:
        """The row of each pair."""
        return np.arange(len(self.starts) - 1, dtype=np.uint32).repeat(np.diff(self.starts))

    def keep(self, rows: Ints) -> None:
        pairs, sizes = spans(self.starts, rows)
        self.starts, self.items, self.values = offsets(sizes), self.items[pairs], self.values[pairs]


class Graph:
    def __init__(self, game: Game, objective: Objective) -> None:
        self.game, self.objective = game, objective
        self.sets = Positions.of()
        self.lives = np.empty(0, np.int64)
        self.moves: Structs = np.empty(0, MOVE)
        self._charges, self._leads = _Rows(np.float32), _Rows(np.int64)  # costs; replies
        self._numbers = NodeIndex()
        self._work = game.workspace()
        self.roots = self._nodes_for(game.openings, np.full(len(game.openings), objective.lives))
        self.tidy()

    def __len__(self) -> int:
        return len(self.lives)

    @property
    def nbytes(self) -> int:
        """Roughly, with its flat copy."""
        pairs = len(self._charges.items) + len(self._leads.items)
        return self.sets.members.nbytes + 100 * (len(self.moves) + len(self)) + 20 * pairs

    def add(self, nodes: Ints, letters: Ints) -> tuple[Ints, Edges]:
        """Give each node its letter, unless it has it. Returns those moves, and their leads.

        A new child starts with a tail. Call `tidy` before the next `flatten`.
        """
        is_asked = np.zeros(len(self), bool)
        is_asked[nodes] = True
        near = np.flatnonzero(is_asked[self.moves["node"]])
        codes = self.moves["node"][near] << 8 | self.moves["letter"][near] & 255
        order, wanted = np.argsort(codes), nodes << 8 | letters
        found = order[np.searchsorted(codes, wanted, sorter=order) % max(1, len(codes))]
        moves, is_new = near[found], codes[found] != wanted
        moves[is_new] = self._add_letters(nodes[is_new], letters[is_new])
        self.moves["idle"][moves] = 0
        pairs, sizes = spans(self._leads.starts, moves)
        children = self._leads.items[pairs].astype(np.int64)
        return moves, Edges(
            np.arange(len(moves)).repeat(sizes), self._leads.values[pairs], children
        )

    def tail_costs(self, first: int, weights: Floats) -> Floats:
        """What the tail costs at each node from `first` on. They must be new since `tidy`."""
        tails = np.flatnonzero((self.moves["letter"] == TAIL) & (self.moves["node"] >= first))
        pairs, sizes = spans(self._charges.starts, tails)
        costs = weights[self._charges.items[pairs]] * self._charges.values[pairs]
        return totals(np.arange(len(tails)).repeat(sizes), costs, len(tails))

    def tidy(self, unwanted: Bools | None = None) -> None:
        """Drop some moves, and the nodes that only they led to. Put the rest in order."""
        moves = np.arange(len(self.moves)) if unwanted is None else np.flatnonzero(~unwanted)
        moves = moves[np.argsort(self.moves["node"][moves], kind="stable")]
        nodes = np.flatnonzero(self._reached(moves))
        nodes = nodes[np.argsort(-self.sets.sizes[nodes], kind="stable")]
        number = np.full(len(self), NO_NODE)
        number[nodes] = np.arange(len(nodes))
        moves = moves[number[self.moves["node"][moves]] != NO_NODE]
        moves = moves[np.argsort(number[self.moves["node"][moves]], kind="stable")]

        self._numbers.renumber(number)
        self.sets, self.lives, self.roots = (
            self.sets.select(nodes),
            self.lives[nodes],
            number[self.roots],
        )
        self.moves = self.moves.take(moves)
        self.moves["node"] = number[self.moves["node"]]
        self._charges.keep(moves)
        self._leads.keep(moves)
        self._leads.items = number[self._leads.items].astype(np.uint32)

    def flatten(self) -> FlatGraph:
        charges, leads, nodes = self._charges, self._leads, self.moves["node"]
        words = len(self.game.words)
        # NumPy sorts short integers by radix, which is much the fastest way.
        by_word = np.argsort(charges.items.astype(np.min_scalar_type(words)), kind="stable")
        return FlatGraph(
            offsets(np.bincount(nodes)),
            nodes.astype(np.uint32),
            offsets(np.bincount(charges.items, minlength=words)),
            charges.owners()[by_word],
            charges.values[by_word],
            leads.owners(),
            leads.items,
            self.roots,
        )

    def strategy(self, chances: Floats) -> Strategy:
        """The strategy that plays the moves with those chances, less what it never reaches."""
        played = np.flatnonzero(chances > 0)
        played = played[self._reached(played)[self.moves["node"][played]]]
        nodes, letters = self.moves["node"][played], self.moves["letter"][played]
        # A node with only its tail needs no move. Elsewhere a tail is its first letter, and
        # leads nowhere.
        needed = (letters != TAIL) | (np.bincount(nodes, minlength=len(self))[nodes] > 1)
        played, nodes, letters = played[needed], nodes[needed], letters[needed]
        tails = letters == TAIL
        letters[tails] = greedy_letters(self._work, self.sets.select(nodes[tails]))
        pairs, sizes = spans(self._leads.starts, played)
        edges = Edges(
            np.arange(len(played)).repeat(sizes),
            self._leads.values[pairs],
            self._leads.items[pairs],
        )
        return Strategy.arranged(
            self.game, self.roots, Moves(nodes, letters, chances[played]), edges, self.sets.sizes
        )

    def _reached(self, moves: Ints) -> Bools:
        """The nodes that these moves, which are in order of node, reach from the roots."""
        starts = offsets(np.bincount(self.moves["node"][moves], minlength=len(self)))
        reached, frontier = np.zeros(len(self), bool), self.roots
        while len(frontier):
            reached[frontier] = True
            leads = spans(self._leads.starts, moves[spans(starts, frontier)[0]])[0]
            met = np.zeros(len(self), bool)
            met[self._leads.items[leads]] = True
            frontier = np.flatnonzero(met & ~reached)
        return reached

    def _add_letters(self, nodes: Ints, letters: Ints) -> Ints:
        parts, move, reply = split(self.game, self.sets, nodes, letters)
        missed = self.game.is_miss(reply)
        lives = lives_after(self.lives[nodes[move]], missed)
        charged = missed & ((lives == 0) | self.objective.every_miss_costs)
        at_stake = (lives > 0) & (parts.sizes > (1 if self.objective.every_miss_costs else lives))
        children = np.full(len(parts), NO_NODE)
        children[at_stake] = self._nodes_for(
            parts.select(at_stake), lives[at_stake], skip_free=True
        )

        losers, leads = parts.select(charged), children != NO_NODE
        first = self._append(nodes, letters)
        self._charges.append(
            len(nodes),
            move[charged].repeat(losers.sizes),
            losers.members,
            np.ones(len(losers.members)),
        )
        self._leads.append(len(nodes), move[leads], children[leads], reply[leads])
        return np.arange(first, len(self.moves))

    def _nodes_for(self, sets: Positions, lives: Ints, skip_free: bool = False) -> Ints:
        """Find or make the nodes. With `skip_free`, a set whose tail costs nothing gets none."""
        slots, fresh = self._numbers.find(sets.key_array(len(self.game.words), lives))
        sets, lives = sets.select(fresh), lives[fresh]
        owner = np.arange(len(sets)).repeat(sets.sizes)
        costs = self.objective.cost(greedy_misses(self._work, sets), lives[owner])
        owner, words, costs = owner[costs > 0], sets.members[costs > 0], costs[costs > 0]
        kept = np.bincount(owner, minlength=len(sets)) >= skip_free

        nodes = np.arange(len(self), len(self) + kept.sum())
        self._numbers.nodes[slots[fresh[kept]]] = nodes
        self.sets, self.lives = self.sets + sets.select(kept), np.append(self.lives, lives[kept])
        self._append(nodes, np.full(len(nodes), TAIL))
        self._charges.append(len(nodes), (np.cumsum(kept) - 1)[owner], words, costs)
        self._leads.append(len(nodes), nodes[:0], nodes[:0], nodes[:0])
        return self._numbers.nodes[slots]

    def _append(self, nodes: Ints, letters: Ints) -> int:
        first, moves = len(self.moves), np.zeros(len(nodes), MOVE)
        moves["node"], moves["letter"], moves["chance"] = nodes, letters, letters == TAIL
        self.moves = np.concatenate([self.moves.view(_RAW), moves.view(_RAW)]).view(MOVE)
        return first
