"""The ledger: every bound that the search for claims has shown, in a hash table.

The solver's transposition table may forget a position. The ledger never does, because a proof must
hold every claim that another rests on.
"""

import numpy as np

from equilibrium.support.arrays import Struct, Structs
from equilibrium.support.jit import inner, kernel
from equilibrium.support.random import HASH_MULTIPLIER

ENTRY = np.dtype(
    [
        ("key", "i8"),  # with `check`, the set's 128-bit key
        ("check", "i8"),
        ("letters", "i8"),  # guesses that leave just this set
        ("bound", "f8"),  # the most that the set has been shown to cost
        ("claimed", "f8"),  # as much of that as the proof needs
        ("word", "i4"),  # one of its words
        ("size", "i4"),
        ("lives", "i4"),  # 0 in a free slot
        ("exact", "?"),  # the bound is the cost
    ],
    align=True,
)


def new_ledger(slots: int) -> Structs:
    """`slots` must be a power of two."""
    return np.zeros(slots, ENTRY)


@inner
def entry_of(ledger: Structs, words: Struct, lives: int) -> Struct:
    """The entry for a set with those lives, or else the free slot for it, whose bound is 0."""
    slot = (words.key + lives * HASH_MULTIPLIER) & (len(ledger) - 1)
    while True:
        entry = ledger[slot]
        is_same = entry.key == words.key and entry.check == words.check and entry.lives == lives
        if is_same or entry.lives == 0:
            return entry
        slot = (slot + 1) & (len(ledger) - 1)


@kernel
def copy_ledger(old: Structs, new: Structs) -> None:
    for entry in old:
        if entry.lives:
            copy = entry_of(new, entry, entry.lives)
            copy.key = entry.key
            copy.check = entry.check
            copy.lives = entry.lives
            copy.letters = entry.letters
            copy.word = entry.word
            copy.size = entry.size
            copy.bound = entry.bound
            copy.exact = entry.exact
