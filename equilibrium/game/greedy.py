"""Greedy play, compiled: its next letter, and its misses to the end of the game.

It lives here because greedy play is part of every strategy: it finishes wherever one has no move.
"""

import numpy as np

from equilibrium.game.positions import Positions
from equilibrium.game.workspace import (
    MISS,
    NO_LETTER,
    Workspace,
    gather,
    greedy_move,
    load,
    tally_parts,
    word_at,
)
from equilibrium.support.arrays import Ints, Struct
from equilibrium.support.jit import as_int64, kernel, recursive

# The depth of the workspace at which to split. At 0 there is no splitting, and so no play.
FIRST_LETTER = 0
WHOLE_GAME = 1


def greedy_letters(work: Workspace, positions: Positions) -> Ints:
    """Greedy's letter in each set; NO_LETTER where it has one word, or no weight."""
    return _greedy(work, positions, depth=FIRST_LETTER)[0]


def greedy_misses(work: Workspace, positions: Positions) -> Ints:
    """Each member's misses. Words that have no weight play no part."""
    return _greedy(work, positions, depth=WHOLE_GAME)[1]


def _greedy(work: Workspace, positions: Positions, depth: int) -> tuple[Ints, Ints]:
    letters = np.empty(len(positions), np.int64)
    misses = np.empty(len(positions.members), np.int64)
    by_word = np.zeros(len(work.words), np.int64)
    _play(work, positions.members, positions.starts, letters, misses, by_word, depth)
    return letters, misses


@kernel
def _play(
    work: Workspace, members: Ints, starts: Ints,
    letters: Ints, misses: Ints, by_word: Ints, depth: int,
) -> None:  # fmt: skip
    """Fill `letters`, and if `depth` is WHOLE_GAME, `misses`."""
    for index in range(len(letters)):
        whole = load(work, members, starts[index], starts[index + 1], depth > 0)
        letter = play_out(work, whole, as_int64(0), as_int64(0), depth, by_word)
        letters[index] = letter if whole.weight > 0 else NO_LETTER
        for i in range(starts[index], starts[index + 1]):
            misses[i] = by_word[members[i]]


@recursive
def play_out(work: Workspace, whole: Struct, known: int, missed: int, depth: int, out: Ints) -> int:
    """Return the first letter and, unless that is all, write each word's misses into `out`."""
    if whole.size < 2:
        if whole.size == 1:
            gather(work, whole)
            out[word_at(work, whole.start)] = missed
        return NO_LETTER
    letter, known, _ = greedy_move(work, whole, known)
    if depth == FIRST_LETTER:
        return letter
    for index in range(tally_parts(work, whole, letter, depth, as_int64(1))):
        after = missed + 1 if index == MISS else missed
        play_out(work, work.parts[depth, index], known, after, depth + 1, out)
    return letter
