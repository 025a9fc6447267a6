"""The kernel that simulates `proportional` and `random`.

Many games go down the tree together. At each position they are dealt among the letters by
systematic sampling, which gives each game its true chances, and one split serves every secret word.
"""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.workspace import (
    MISS,
    Workspace,
    gather,
    load,
    splits,
    tally_parts,
    weigh_letters,
    word_at,
)
from equilibrium.support.arrays import Bools, Floats, Ints, Struct
from equilibrium.support.jit import as_int64, inner, kernel, recursive
from equilibrium.support.random import new_state, uniform

_FAINT = 1e-200  # stands in for no weight, so that such words count equally when alone


def deal_games(
    game: Game, beliefs: Floats, played: Ints, games: int, seed: list[int], *, proportional: bool
) -> Floats:
    """`result[word, m]`: the share of a played word's games that took `m` misses."""
    work = game.workspace(beliefs / beliefs.max() + _FAINT)
    wanted = np.zeros(len(beliefs), bool)
    wanted[played] = True
    state = new_state(seed)
    odds = np.empty((len(work.parts), len(game.alphabet)))
    counts = np.zeros((len(beliefs), len(game.alphabet) + 1), np.int64)
    members = game.openings.members
    starts = game.openings.starts
    _play(work, members, starts, wanted, proportional, state, odds, counts, games)
    return counts[played] / games


@kernel
def _play(
    work: Workspace, members: Ints, starts: Ints, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int,
) -> None:  # fmt: skip
    """Add each wanted word's games to `counts[word, misses]`."""
    for index in range(len(starts) - 1):
        whole = load(work, members, starts[index], starts[index + 1], False)
        _deal(
            work, whole, wanted, proportional, state, odds, counts, games, as_int64(0), as_int64(1)
        )


@recursive
def _deal(
    work: Workspace, whole: Struct, wanted: Bools, proportional: bool,
    state: Ints, odds: Floats, counts: Ints, games: int, missed: int, depth: int,
) -> None:  # fmt: skip
    """Share out that many games among the letters, and play on in each letter's parts."""
    gather(work, whole)
    if not _any_wanted(work, whole, wanted):
        return
    if whole.size == 1:
        counts[word_at(work, whole.start), missed] += games
        return
    total = _fill_odds(work, whole, proportional, odds[depth])
    offset = uniform(state)
    reached = 0.0
    dealt = 0
    for letter in range(odds.shape[1]):
        reached += odds[depth, letter]
        share = min(games, int(reached / total * games + offset)) - dealt
        if share > 0:
            dealt += share
            for index in range(tally_parts(work, whole, letter, depth, as_int64(1))):
                part = work.parts[depth, index]
                after = missed + 1 if index == MISS else missed
                _deal(
                    work, part, wanted, proportional, state, odds, counts, share, after, depth + 1
                )


@inner
def _any_wanted(work: Workspace, part: Struct, wanted: Bools) -> bool:
    i = part.start
    end = part.start + part.size
    while i < end and not wanted[word_at(work, i)]:
        i += 1
    return bool(i < end)


@inner
def _fill_odds(work: Workspace, part: Struct, proportional: bool, odds: Floats) -> float:
    """Give odds to each letter that splits the set, and return their sum."""
    weigh_letters(work, part)
    total = 0.0
    for letter in range(len(odds)):
        odds[letter] = 0.0
        if work.hits[letter] > 0 and splits(work, part, letter):
            odds[letter] = work.hits[letter] if proportional else 1.0
        total += odds[letter]
    return total
