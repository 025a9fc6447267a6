"""What a search's threads share: the transposition table, and the marks that keep them apart.

Threads share the table without locks. An entry stores its 128-bit key XORed with its data, so an
entry that two threads wrote at once matches no key, and is merely lost.

An *option* is a letter worth trying, and options are numbered likeliest first. A thread marks the
option that it is searching. Another thread that comes to a marked option postpones it, and by the
time that it returns the answer is usually in the transposition table.
The method is ABDADA (Weill, 1996).
"""

import numpy as np

from equilibrium.support.arrays import Ints, Struct, aligned_zeros, record
from equilibrium.support.intrinsics import lowest_bit, prefetch
from equilibrium.support.jit import inner, kernel

# An entry's four numbers: the key's two halves, the cost with its letter, and the positions that
# the search visited to find them.
KEY, CHECK, DATA, EFFORT = range(4)
ENTRY = 4  # numbers in an entry
BUCKET = 2 * ENTRY  # two entries fill one cache line
BUCKET_BYTES = 8 * BUCKET
LETTER_BITS = 7  # the low bits of DATA hold the letter plus 1, and 0 for a mere bound
LETTER_MASK = (1 << LETTER_BITS) - 1

NO_OPTION = -1
MARKS = 1 << 14  # slots in the table of marks
SMALLEST_SHARED = 24  # threads do not divide the work on smaller sets

AGENDA = record(
    waiting="i8",  # a bit for each option
    postponed="i8",  # the same
    shared="?",  # whether the set is large enough for its options to be marked
    may_postpone="?",  # each option is postponed at most once
)


def new_table(size: int) -> Ints:
    """An empty table of about `size` bytes."""
    return aligned_zeros(size // BUCKET_BYTES * BUCKET, np.int64)


@inner
def _bucket(table: Ints, key: int) -> int:
    """Where the key's bucket starts: its low 31 bits, scaled to the table's size."""
    return ((key & 0x7FFFFFFF) * (len(table) // BUCKET) >> 31) * BUCKET


@inner
def prefetch_entry(table: Ints, key: int) -> None:
    """Start to fetch the key's bucket from main memory."""
    prefetch(table, _bucket(table, key))


@inner
def recall(table: Ints, key: int, check: int) -> tuple[float, int]:
    """The cost and its letter; or a lower bound, which may be 0, and -1."""
    bucket = _bucket(table, key)
    for entry in range(bucket, bucket + BUCKET, ENTRY):
        data = table[entry + DATA]
        if table[entry + KEY] ^ data == key and table[entry + CHECK] ^ data == check:
            return float(data >> LETTER_BITS), (data & LETTER_MASK) - 1
    return 0.0, -1


@inner
def remember(table: Ints, key: int, check: int, cost: float, letter: int, effort: int) -> None:
    """Store a cost, which is a whole number, with the number of positions that it took to find."""
    _place(table, key, check, (int(cost) << LETTER_BITS) | (letter + 1), effort)


@inner
def _place(table: Ints, key: int, check: int, data: int, effort: int) -> None:
    """Replace the key's own entry, or else the one that was cheapest to find."""
    bucket = _bucket(table, key)
    second = bucket + ENTRY
    target = second if table[second + EFFORT] < table[bucket + EFFORT] else bucket
    for entry in range(bucket, bucket + BUCKET, ENTRY):
        if table[entry + KEY] ^ table[entry + DATA] == key:
            target = entry
            effort = effort + table[entry + EFFORT]
    table[target + KEY] = key ^ data
    table[target + CHECK] = check ^ data
    table[target + DATA] = data
    table[target + EFFORT] = effort


@kernel
def copy_entries(old: Ints, new: Ints) -> None:
    """Fill a larger table from a smaller one."""
    for entry in range(0, len(old), ENTRY):
        data = old[entry + DATA]
        effort = old[entry + EFFORT]
        if effort:
            _place(new, old[entry + KEY] ^ data, old[entry + CHECK] ^ data, data, effort)


@inner
def start_agenda(agenda: Struct, options: int, words: int) -> None:
    half = options >> 1  # one shift by 64 would wrap around
    agenda.waiting = ~(-1 << half << (options - half))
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
