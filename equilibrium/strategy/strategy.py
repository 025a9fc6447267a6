"""A guesser's strategy as data: a graph of positions, each with a probability for each guess."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from equilibrium.game.objective import UNLIMITED, lives_after
from equilibrium.game.positions import Positions, Rules, split
from equilibrium.support.arrays import Floats, Ints, offsets, spans

NO_NODE = -1  # where a strategy has no move, and the game's own plain play finishes


class Moves(NamedTuple):
    """Guesses with their chances. `owner` says whose each one is, and never falls."""

    owner: Ints
    guess: Ints
    chance: Floats

    @classmethod
    def certain(cls, guesses: Ints) -> "Moves":
        """One guess at each position, or none where it is negative."""
        owner = np.flatnonzero(guesses >= 0)
        return cls(owner, guesses[owner], np.ones(len(owner)))


class Edges(NamedTuple):
    """The node that follows a move's reply."""

    move: Ints
    reply: Ints
    child: Ints


@dataclass(frozen=True, eq=False)
class Strategy:
    """Nodes are numbered so that every edge leads to a later one. Make one with `arranged`."""

    roots: Ints  # the node for each of the game's openings
    moves: Moves
    edges: Edges  # in order of move and reply

    @classmethod
    def arranged(cls, roots: Ints, moves: Moves, edges: Edges, sizes: Ints) -> "Strategy":
        """Order any graph, given each node's number of words, and drop the nodes with no move."""
        alive = np.unique(moves.owner)
        number = np.full(len(sizes) + 1, NO_NODE)
        number[alive[np.argsort(-sizes[alive], kind="stable")]] = np.arange(len(alive))
        order = np.argsort(number[moves.owner], kind="stable")
        move, child = np.argsort(order)[edges.move], number[edges.child]
        kept = np.flatnonzero(child != NO_NODE)
        kept = kept[np.lexsort((edges.reply[kept], move[kept]))]
        return cls(
            number[roots],
            Moves(number[moves.owner][order], moves.guess[order], moves.chance[order]),
            Edges(move[kept], edges.reply[kept], child[kept]),
        )

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __repr__(self) -> str:
        return f"<Strategy of {len(self):,} positions>"

    @cached_property
    def _starts(self) -> Ints:
        return offsets(np.bincount(self.moves.owner))

    @cached_property
    def _edge_keys(self) -> Ints:
        return np.append(self.edges.move << 32 | self.edges.reply, np.iinfo(np.int64).max)

    def moves_at(self, nodes: Ints) -> tuple[Ints, Ints]:
        """All these nodes' moves, and for each the index of its node in `nodes`."""
        moves, counts = spans(self._starts, nodes)
        return moves, np.repeat(np.arange(len(nodes)), counts)

    def follow(self, moves: Ints, replies: Ints) -> Ints:
        """The node after each move's reply, or NO_NODE."""
        keys = moves << 32 | replies
        found = np.searchsorted(self._edge_keys, keys)
        children = np.append(self.edges.child, NO_NODE)
        return np.where(self._edge_keys[found] == keys, children[found], NO_NODE)


class TooLargeError(Exception):
    """A strategy has too many positions to be written out."""


# What to play in some sets of two or more words, given a tag for each: by default, its lives.
Policy = Callable[[Positions, Ints], Moves]
# The tags after some tags, guesses and replies.
Advance = Callable[[Ints, Ints, Ints], Ints]


def unfold(
    rules: Rules,
    policy: Policy,
    tag: int | Ints = UNLIMITED,
    advance: Advance | None = None,
    most_words: float = np.inf,
) -> Strategy:
    """Write a policy out as a strategy, a level at a time. Equal sets with equal tags merge.

    It gives up once it would have split more than `most_words` words in all.
    """
    nodes: dict[bytes, int] = {}
    sizes, moves, edges, made = [], [], [], 0
    positions = rules.openings
    tags: Ints = np.full(len(positions), tag, np.int64)
    roots = parents = replies = None
    while True:
        first = len(nodes)
        numbers = np.full(len(positions), NO_NODE)
        is_open = np.flatnonzero(positions.sizes > 1)
        keys = positions.select(is_open).keys(len(rules.words), tags[is_open])
        numbers[is_open] = [nodes.setdefault(key, len(nodes)) for key in keys]
        if parents is None or replies is None:
            roots = numbers
        else:
            edges.append(Edges(parents, replies, numbers))
        distinct, places = np.unique(numbers, return_index=True)
        fresh = places[distinct >= first]
        if not len(fresh):
            break
        positions, tags = positions.select(fresh), tags[fresh]
        owner, guess, chance = policy(positions, tags)
        if (most_words := most_words - positions.sizes[owner].sum()) < 0:
            raise TooLargeError
        sizes.append(positions.sizes)
        moves.append(Moves(owner + first, guess, chance))
        positions, move, replies = split(rules, positions, owner, guess)
        parents, made, tags = move + made, made + len(owner), tags[owner[move]]
        tags = (
            advance(tags, guess[move], replies)
            if advance
            else lives_after(tags, rules.is_miss(replies))
        )

    none = np.empty(0, np.int64)
    assert roots is not None
    return Strategy.arranged(
        roots,
        Moves(*map(np.concatenate, zip((none, none, np.empty(0)), *moves, strict=True))),
        Edges(*map(np.concatenate, zip((none, none, none), *edges, strict=True))),
        np.concatenate([none, *sizes]),
    )
