"""Writing out a policy, which says what to play in any set of words, as a strategy."""

from collections.abc import Callable

import numpy as np

from equilibrium.game.objective import UNLIMITED, lives_after
from equilibrium.game.positions import Positions, ReplyTable, split
from equilibrium.game.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.support.arrays import Ints


class TooLargeError(Exception):
    """A strategy has too many positions to be written out."""


# What to play in some sets of two or more words, given a tag for each: by default, its lives.
Policy = Callable[[Positions, Ints], Moves]
# The tags after some tags, guesses and replies.
Advance = Callable[[Ints, Ints, Ints], Ints]


def unfold(
    rules: ReplyTable,
    policy: Policy,
    tag: int | Ints = UNLIMITED,
    advance: Advance | None = None,
    most_words: float = np.inf,
) -> Strategy:
    """Write a policy out as a strategy, one turn of all the games at a time.

    Each position carries a *tag*: a number that holds whatever the policy needs to know beyond the
    words. Play starts with `tag`, and `advance` gives the next. By default a tag is the lives left.
    Equal sets with equal tags become one node.

    It raises TooLargeError once it would have split more than `most_words` words in all.
    """
    graph = _Graph(len(rules.words))
    positions = rules.openings
    tags: Ints = np.full(len(positions), tag, np.int64)
    roots, fresh = graph.add_nodes(positions, tags)
    while len(fresh):
        positions = positions.select(fresh)
        tags = tags[fresh]
        moves = policy(positions, tags)
        most_words -= positions.sizes[moves.owner].sum()
        if most_words < 0:
            raise TooLargeError
        first_move = graph.add_moves(moves, positions.sizes)

        positions, move, replies = split(rules, positions, moves.owner, moves.guess)
        tags = tags[moves.owner[move]]
        if advance:
            tags = advance(tags, moves.guess[move], replies)
        else:
            tags = lives_after(tags, rules.is_miss(replies))
        children, fresh = graph.add_nodes(positions, tags)
        graph.edges.append(Edges(first_move + move, replies, children))
    return graph.strategy(rules, roots)


class _Graph:
    """The nodes, moves and edges of a strategy, as they are found turn by turn."""

    def __init__(self, words: int) -> None:
        none = np.empty(0, np.int64)
        self._words = words
        self._nodes: dict[bytes, int] = {}  # by the key of the set and its tag
        self._sizes: list[Ints] = [none]
        self._moves = [Moves(none, none, np.empty(0))]
        self.edges = [Edges(none, none, none)]

    def add_nodes(self, positions: Positions, tags: Ints) -> tuple[Ints, Ints]:
        """Return each position's node, and for each new node the index of its first position.

        A position with one word needs no guess, and so gets NO_NODE.
        """
        first_new = len(self._nodes)
        nodes = np.full(len(positions), NO_NODE)
        undecided = np.flatnonzero(positions.sizes > 1)
        keys = positions.select(undecided).keys(self._words, tags[undecided])
        nodes[undecided] = [self._nodes.setdefault(key, len(self._nodes)) for key in keys]
        distinct, places = np.unique(nodes, return_index=True)
        return nodes, places[distinct >= first_new]

    def add_moves(self, moves: Moves, sizes: Ints) -> int:
        """Add the moves of the newest nodes, which have those sizes. Return the first's number."""
        first_move = sum(len(earlier.owner) for earlier in self._moves)
        first_node = len(self._nodes) - len(sizes)
        self._moves.append(moves._replace(owner=moves.owner + first_node))
        self._sizes.append(sizes)
        return first_move

    def strategy(self, rules: ReplyTable, roots: Ints) -> Strategy:
        moves = Moves(*map(np.concatenate, zip(*self._moves, strict=True)))
        edges = Edges(*map(np.concatenate, zip(*self.edges, strict=True)))
        return Strategy.arranged(rules, roots, moves, edges, np.concatenate(self._sizes))
