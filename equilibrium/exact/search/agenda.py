"""The order in which a thread takes a position's options, and how threads keep apart.

An *option* is a letter worth trying, and options are numbered likeliest first. A thread marks the
option that it is searching. Another thread that comes to a marked option postpones it, and by the
time that it returns the answer is usually in the transposition table.
The method is ABDADA (Weill, 1996).
"""

import numpy as np

from equilibrium.support.arrays import Ints, Struct
from equilibrium.support.intrinsics import lowest_bit
from equilibrium.support.jit import inner

NO_OPTION = -1
MARKS = 1 << 14  # slots in the table of marks
SMALLEST_SHARED = 24  # threads do not divide the work on smaller sets

AGENDA = np.dtype(
    [
        ("waiting", "i8"),  # a bit for each option
        ("postponed", "i8"),  # the same
        ("shared", "?"),  # whether the set is large enough for its options to be marked
        ("may_postpone", "?"),  # each option is postponed at most once
    ],
    align=True,
)


@inner
def lowest_bits(count: int) -> int:
    """A mask of the lowest 0 to 64 bits. One shift by 64 would wrap around."""
    return ~(-1 << (count >> 1) << (count - (count >> 1)))


@inner
def start_agenda(agenda: Struct, options: int, words: int) -> None:
    agenda.waiting = lowest_bits(options)
    agenda.postponed = 0
    agenda.shared = agenda.may_postpone = words >= SMALLEST_SHARED


@inner
def next_option(agenda: Struct) -> int:
    """Take the likeliest option that is waiting. Once none is, the postponed ones follow."""
    if not agenda.waiting:
        agenda.waiting = agenda.postponed
        agenda.postponed = 0
        agenda.may_postpone = False
    option: int = lowest_bit(agenda.waiting)
    agenda.waiting ^= 1 << option
    return option


@inner
def drop_rarer_options(agenda: Struct) -> None:
    agenda.waiting = 0


@inner
def enter_or_postpone(agenda: Struct, marks: Ints, key: int, option: int) -> bool:
    """Whether to go in now. Every thread takes option 0, whose cost the others need as a limit."""
    move = key + option
    if agenda.may_postpone and option > 0 and marks[move & (MARKS - 1)] == move:
        agenda.postponed |= 1 << option
        return False
    if agenda.shared:
        marks[move & (MARKS - 1)] = move
    return True


@inner
def leave(agenda: Struct, marks: Ints, key: int, option: int) -> None:
    if agenda.shared:
        marks[(key + option) & (MARKS - 1)] = 0
