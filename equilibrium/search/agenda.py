"""The order in which a thread takes a position's options, and how threads keep apart.

Options are numbered likeliest first. A thread marks the move that it is inside. Another that comes
to the same move puts it off, and by the time that it returns the answer is usually in the table.
"""

import numpy as np

from equilibrium.native.intrinsics import lowest_bit
from equilibrium.native.jit import inner
from equilibrium.support.arrays import Ints, Struct

NO_OPTION = -1
MARKS = 1 << 14
SMALLEST_SHARED = 24  # threads do not divide the work on smaller sets

AGENDA = np.dtype(
    [
        ("waiting", "i8"),  # a bit for each option
        ("postponed", "i8"),
        ("shared", "?"),  # moves are marked
        ("polite", "?"),  # a marked move is put off; each only once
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
    agenda.shared = agenda.polite = words >= SMALLEST_SHARED


@inner
def next_option(agenda: Struct) -> int:
    if not agenda.waiting:
        agenda.waiting = agenda.postponed
        agenda.postponed = 0
        agenda.polite = False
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
    if agenda.polite and option > 0 and marks[move & MARKS - 1] == move:
        agenda.postponed |= 1 << option
        return False
    if agenda.shared:
        marks[move & MARKS - 1] = move
    return True


@inner
def leave(agenda: Struct, marks: Ints, key: int, option: int) -> None:
    if agenda.shared:
        marks[key + option & MARKS - 1] = 0
