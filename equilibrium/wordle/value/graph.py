"""The restricted game: the positions and moves that the guesser has been shown so far.

A node is a set of two or more answers, with its tag. A move is a guess there, and it has a *lead*
to the node of each part of two or more that it leaves. Strategies that meet the same set share its
node, so a better move that is found for one opener serves all the others.
"""

from functools import cached_property
from itertools import count

import numpy as np

from equilibrium.exact.nash.learning import CompactGame
from equilibrium.game.positions import Positions, split
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.support.arrays import Bools, Floats, Ints, numbered, offsets, spans, totals
from equilibrium.support.jit import kernel
from equilibrium.wordle.exact.search import opening_tag, tags_after
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.puzzle import WIN, Wordle

ROOT = 0
NO_WORD = -1

MOVE = np.dtype(
    [
        ("node", "i8"),
        ("guess", "i8"),
        ("hit", "i8"),  # the answer that it finds at once, or NO_WORD
        ("signature", "i8"),  # a hash of its parts. Guesses that leave the same are one move
        ("leads", "i8"),  # how many
        ("idle", "i8"),  # the rounds for which it has been neither played nor best
        ("flow", "f8"),  # the average strategy's chance to get to its node and play it
        ("chance", "f4"),  # in the current strategy
        ("regret", "f4"),
    ]
)


class Graph:
    def __init__(self, game: Wordle) -> None:
        self.game = game
        self.sets = game.openings
        self.tags = np.array([opening_tag()])
        self.moves = np.zeros(0, MOVE)
        self.leads: Ints = np.zeros(0, np.int64)  # each move's nodes, end to end

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def nbytes(self) -> int:
        """With its indexes, and the copies that learning and replay make."""
        return 600 * len(self.moves) + 60 * int(self.sets.sizes[self.moves["node"]].sum())

    @property
    def openers(self) -> Ints:
        return np.asarray(self.moves["guess"][self.moves["node"] == ROOT])

    def leads_of(self, moves: Ints) -> tuple[Ints, Ints]:
        """For each lead of some moves: its node, and its move's index in `moves`."""
        places, counts = spans(offsets(self.moves["leads"]), moves)
        return self.leads[places], np.arange(len(moves)).repeat(counts)

    def first_words(self, nodes: Ints) -> Ints:
        return np.asarray(self.sets.members[self.sets.starts[nodes]])

    def add(self, nodes: Ints, guesses: Ints) -> Ints:
        """Each node's move for its guess, which is made if need be, with the nodes that follow."""
        parts, owner, reply = split(self.game, self.sets, nodes, guesses)
        tags = tags_after(self.game, self.tags[nodes][owner], guesses[owner])
        keys = parts.key_array(len(self.game.words), tags)[:, 0]
        new = np.zeros(len(nodes), MOVE)
        new["node"] = nodes
        new["guess"] = guesses
        new["hit"] = NO_WORD
        new["hit"][owner[reply == WIN]] = parts.members[parts.starts[:-1][reply == WIN]]
        # A word that is found must not hash as one that is merely left alone.
        np.add.at(new["signature"], owner, np.where(reply == WIN, 3 * keys, keys))
        new["signature"] += self.tags[nodes] << 32

        moves, is_new = numbered(new["signature"].tolist(), self._move_numbers)
        is_lead = is_new[owner] & (parts.sizes > 1)
        new["leads"] = np.bincount(owner[is_lead], minlength=len(new))
        self.leads = np.append(self.leads, self._nodes_for(parts.select(is_lead), tags[is_lead]))
        self.moves = np.append(self.moves, new[is_new])
        self.moves["idle"][moves] = 0
        return moves

    def complete(self) -> None:
        """Give each pair both its moves, and any other node that has none a plain one."""
        while True:
            is_pair = self.sets.sizes == 2
            lacks = np.bincount(self.moves["node"], minlength=len(self)) < 1 + is_pair
            if not lacks.any():
                return
            nodes = np.flatnonzero(lacks)
            pairs = np.flatnonzero(lacks & is_pair)
            seconds = self.sets.members[self.sets.starts[pairs] + 1]
            words = np.append(self.first_words(nodes), seconds)
            self.add(np.append(nodes, pairs), self.game.guess_of[words])

    def absorb(self, strategy: Strategy, share: float = 1.0) -> None:
        """Add a strategy's moves, and that share of its flows."""
        nodes = np.array([ROOT])
        theirs = strategy.roots
        reach = np.array([share])
        while len(nodes):
            played, owner = strategy.moves_at(theirs)
            guesses = strategy.moves.guess[played]
            moves = self.add(nodes[owner], guesses)
            flows = reach[owner] * strategy.moves.chance[played]
            np.add.at(self.moves["flow"], moves, flows)

            children, move = self.leads_of(moves)
            replies = self.game.replies[guesses[move], self.first_words(children)]
            following = strategy.follow(played[move], replies.astype(np.int64))
            goes_on = following != NO_NODE
            pairs, which = np.unique((children << 32 | following)[goes_on], return_inverse=True)
            nodes, theirs = np.divmod(pairs, 1 << 32)
            reach = totals(which, flows[move][goes_on], len(pairs))
        self.complete()

    def price(self, weights: Ints) -> tuple[Ints, Ints]:
        """Against one chooser: each node's least cost within the graph, and each move's."""
        node_weights = np.add.reduceat(weights[self.sets.members], self.sets.starts[:-1])
        nodes = np.ascontiguousarray(self.moves["node"])
        costs = 2 * node_weights[nodes] - np.append(weights, 0)[self.moves["hit"]]
        values = np.full(len(self), NEVER)
        order = _stable_order(self.sets.sizes[nodes])
        _price(order, nodes, offsets(self.moves["leads"]), self.leads, node_weights, costs, values)
        return values, costs

    def keep(self, wanted: Bools) -> "Graph":
        """The graph of those moves that can be reached by such moves, with larger sets first."""
        is_reached = np.zeros(len(self), bool)
        is_reached[ROOT] = True
        reached = 0
        while reached < (reached := int(is_reached.sum())):
            kept = np.flatnonzero(wanted & is_reached[self.moves["node"]])
            is_reached[self.leads_of(kept)[0]] = True
        nodes = np.flatnonzero(is_reached)
        nodes = nodes[np.argsort(-self.sets.sizes[nodes], kind="stable")]
        numbers = np.zeros(len(self), np.int64)
        numbers[nodes] = np.arange(len(nodes))
        kept = kept[np.argsort(numbers[self.moves["node"][kept]], kind="stable")]

        graph = Graph(self.game)
        graph.sets = self.sets.select(nodes)
        graph.tags = self.tags[nodes]
        graph.moves = self.moves[kept]
        graph.moves["node"] = numbers[graph.moves["node"]]
        graph.leads = numbers[self.leads_of(kept)[0]]
        return graph

    def shares(self, name: str) -> Floats:
        """Each move's share of that field at its node. Where it is all 0, they share evenly."""
        nodes = self.moves["node"]
        amounts = self.moves[name].astype(float)
        amounts[totals(nodes, amounts)[nodes] == 0] = 1
        return np.asarray(amounts / totals(nodes, amounts)[nodes])

    def strategy(self, least_flow: float) -> Strategy:
        """The average strategy, less the moves that hardly ever come up."""
        shares = self.shares("flow")
        highest = np.zeros(len(self))
        np.maximum.at(highest, self.moves["node"], shares)
        is_likeliest = shares == highest[self.moves["node"]]
        played = self.keep((self.moves["flow"] > least_flow) | is_likeliest)
        moves = Moves(played.moves["node"], played.moves["guess"], played.shares("flow"))
        children, move = played.leads_of(np.arange(len(played.moves)))
        replies = self.game.replies[moves.guess[move], played.first_words(children)]
        edges = Edges(move, replies.astype(np.int64), children)
        return Strategy.arranged(self.game, np.array([ROOT]), moves, edges, played.sets.sizes)

    def compact(self) -> CompactGame:
        """For learning, once `keep` has ordered it. A move charges every word but its hit."""
        nodes = self.moves["node"]
        sets = self.sets.select(nodes)
        moves = np.arange(len(nodes), dtype=np.uint32).repeat(sets.sizes)
        is_miss = sets.members != self.moves["hit"][moves]
        words = sets.members[is_miss]
        children, lead_moves = self.leads_of(np.arange(len(nodes)))
        return CompactGame(
            sources=np.arange(len(nodes)),
            owners=nodes.astype(np.uint32),
            base_costs=np.zeros(len(nodes), np.float32),
            lead_moves=lead_moves.astype(np.uint32),
            lead_owners=nodes[lead_moves].astype(np.uint32),
            lead_nodes=children.astype(np.uint32),
            charge_starts=offsets(np.bincount(words, minlength=len(self.game.words))),
            charged=moves[is_miss][_stable_order(words)],
            entries=(np.arange(len(self)) == ROOT).astype(np.float32),
        )

    @cached_property
    def _node_numbers(self) -> dict[bytes, int]:
        return dict(zip(self.sets.keys(len(self.game.words), self.tags), count()))

    @cached_property
    def _move_numbers(self) -> dict[int, int]:
        return dict(zip(self.moves["signature"].tolist(), count()))

    def _nodes_for(self, sets: Positions, tags: Ints) -> Ints:
        nodes, is_new = numbered(sets.keys(len(self.game.words), tags), self._node_numbers)
        self.sets += sets.select(is_new)
        self.tags = np.append(self.tags, tags[is_new])
        return nodes


def _stable_order(numbers: Ints) -> Ints:
    """`argsort` for numbers from 0 up. NumPy sorts narrow ones by radix, which is far faster."""
    return np.argsort(numbers.astype(np.min_scalar_type(numbers.max(initial=0))), kind="stable")


@kernel
def _price(
    order: Ints, nodes: Ints, lead_starts: Ints, leads: Ints,
    weights: Ints, costs: Ints, values: Ints,
) -> None:  # fmt: skip
    """`costs` start as if every word but the hit took two guesses. Small sets come first."""
    for move in order:
        for lead in range(lead_starts[move], lead_starts[move + 1]):
            costs[move] += values[leads[lead]] - weights[leads[lead]]
        values[nodes[move]] = min(values[nodes[move]], costs[move])
