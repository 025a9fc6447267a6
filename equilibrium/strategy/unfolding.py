"""Writing out a policy, which says what to play in any set of words, as a strategy."""

from collections.abc import Callable

import numpy as np

from equilibrium.game.objective import UNLIMITED, lives_after
from equilibrium.game.positions import Positions, Rules, split
from equilibrium.strategy.strategy import NO_NODE, Edges, Moves, Strategy
from equilibrium.support.arrays import Ints
from equilibrium.support.clock import Deadline


class TooLargeError(Exception):
    """A strategy has too many positions to be written out."""


# What to play in some sets of two or more words, given a tag for each: by default, its lives.
Policy = Callable[[Positions, Ints], Moves]
# The tags after some tags, guesses and replies.
Advance = Callable[[Ints, Ints, Ints], Ints]


def until(deadline: Deadline, policy: Policy) -> Policy:
    """The policy, but with no more moves once the time is up."""
    no_moves = Moves.certain(np.empty(0, np.int64))
    return lambda positions, tags: no_moves if deadline.passed else policy(positions, tags)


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
    sizes = []
    moves = []
    edges = []
    made = 0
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
        positions = positions.select(fresh)
        tags = tags[fresh]
        owner, guess, chance = policy(positions, tags)
        if (most_words := most_words - positions.sizes[owner].sum()) < 0:
            raise TooLargeError
        sizes.append(positions.sizes)
        moves.append(Moves(owner + first, guess, chance))
        positions, move, replies = split(rules, positions, owner, guess)
        parents = move + made
        made = made + len(owner)
        tags = tags[owner[move]]
        tags = (
            advance(tags, guess[move], replies)
            if advance
            else lives_after(tags, rules.is_miss(replies))
        )

    none = np.empty(0, np.int64)
    assert roots is not None
    return Strategy.arranged(
        rules,
        roots,
        Moves(*map(np.concatenate, zip((none, none, np.empty(0)), *moves, strict=True))),
        Edges(*map(np.concatenate, zip((none, none, none), *edges, strict=True))),
        np.concatenate([none, *sizes]),
    )
