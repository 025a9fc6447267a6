"""Hangman's steps for kernels that recurse: survey a set's letters, and split it by one.

Nothing here allocates. A set is a `PART` record that points into a stack of word numbers, and each
depth of recursion owns one stretch of that stack and one row of records. A set of letters is a bit
mask. `known` is always a mask of letters known not to split the set.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.positions import word_keys
from equilibrium.support.arrays import Floats, Ints, Record, Records
from equilibrium.support.intrinsics import (
    LANES,
    add_where,
    bits_above,
    lanes_of,
    lowest_bit,
    store_lanes,
)
from equilibrium.support.jit import inner
from equilibrium.words.letters import MAX_LETTERS

NO_LETTER = -1
TIE = 1e-12  # weights this close, relatively, are equal: 0.1 + 0.2 ties with 0.3

WORD = np.dtype([("letters", "i8"), ("weight", "f8"), ("key", "i8"), ("check", "i8")])
PART = np.dtype(
    [
        ("key", "i8"),  # with `check`, the XOR of the words' 128-bit keys
        ("check", "i8"),
        ("weight", "f8"),
        ("start", "i8"),
        ("size", "i8"),
        ("bound", "f8"),  # for the search: the least that the part can cost
        ("exact", "?"),  # for the search: the bound is the cost
        ("reply", "u4"),
        ("cursor", "u8"),
    ],
    align=True,
)


class Workspace(NamedTuple):
    """One thread's memory."""

    words: Records
    replies: Ints
    stack: Ints
    parts: Records  # [depth, part]
    slots: Ints  # for each reply, its part's number during a split, and otherwise 0
    hits: Floats  # for each letter, the weight that holds it, after `weigh_letters`

    @classmethod
    def create(cls, replies: Ints, letters: Ints, reply_count: int, depth: int) -> "Workspace":
        """Room for `depth` nested splits of equally weighted words that hold those letters."""
        words = np.empty(len(letters), WORD)
        words["letters"], words["weight"] = letters, 1.0
        words["key"], words["check"] = word_keys(len(words)).T
        return cls(
            words,
            replies,
            stack=np.empty((depth + 3) * len(words), np.uint32),
            parts=np.empty((depth + 2, reply_count), PART),
            slots=np.zeros(reply_count, np.uint32),
            hits=np.zeros(MAX_LETTERS),
        )


@inner
def member(work: Workspace, index: int) -> int:
    """The word at that place on the stack. (An unsigned index needs no check for wrapping.)"""
    return work.stack[np.uint64(index)]  # type: ignore[no-any-return]


@inner
def _clear(part: Record) -> None:
    part.key = part.check = part.size = 0
    part.weight = 0.0


@inner
def _count_in(part: Record, word: Record) -> None:
    part.key ^= word.key
    part.check ^= word.check
    part.weight += word.weight
    part.size += 1


@inner
def load(work: Workspace, members: Ints, start: int, end: int, weighted_only: bool) -> Record:
    """Put `members[start:end]` at depth 0."""
    whole = work.parts[0, 0]
    _clear(whole)
    whole.start = 0
    for i in range(start, end):
        word = work.words[members[i]]
        if word.weight > 0 or not weighted_only:
            work.stack[whole.size] = members[i]
            _count_in(whole, word)
    return whole


@inner
def split(work: Workspace, whole: Record, letter: int, depth: int) -> int:
    """Fill `work.parts[depth]` with the parts, and return their number.

    Part 0 is the miss, and may be empty. Most words usually miss, so they are moved without a
    branch, and their totals come by subtraction.
    """
    parts, replies = work.parts[depth], work.replies[letter]
    base, spare = depth * len(work.words), len(work.stack) - len(work.words)
    missed = hit = 0
    for i in range(whole.start, whole.start + whole.size):
        word = member(work, i)
        holds = work.words[word].letters >> letter & 1
        work.stack[np.uint64(base + missed)] = work.stack[np.uint64(spare + hit)] = word
        missed, hit = missed + 1 - holds, hit + holds

    count = 1
    for i in range(spare, spare + hit):
        word = member(work, i)
        if work.slots[replies[word]] == 0:
            work.slots[replies[word]] = count
            _clear(parts[count])
            parts[count].reply = replies[word]
            count += 1
        _count_in(parts[work.slots[replies[word]]], work.words[word])

    miss, start = parts[0], base + missed
    miss.key, miss.check, miss.weight = whole.key, whole.check, whole.weight
    miss.start, miss.size = base, missed
    for index in range(1, count):
        part = parts[index]
        miss.key ^= part.key
        miss.check ^= part.check
        miss.weight -= part.weight
        part.start = part.cursor = start
        start += part.size
    for i in range(spare, spare + hit):
        word = member(work, i)
        part = parts[work.slots[replies[word]]]
        work.stack[part.cursor] = word
        part.cursor += np.uint64(1)
    for index in range(1, count):
        work.slots[parts[index].reply] = 0
    return count


@inner
def survey(work: Workspace, part: Record, known: int) -> tuple[int, int, int]:
    """A free letter or NO_LETTER; the letters known not to split; and those that some words lack.

    A letter is free if every word holds it, but not all in the same places.
    """
    shared, present = -1, 0
    for i in range(part.start, part.start + part.size):
        letters = work.words[member(work, i)].letters
        shared &= letters
        present |= letters
    while shared & ~known:
        letter = lowest_bit(shared & ~known)
        first = work.replies[letter, member(work, part.start)]
        for i in range(part.start + 1, part.start + part.size):
            if work.replies[letter, member(work, i)] != first:
                return letter, known, present & ~shared
        known |= 1 << letter
    return NO_LETTER, known, present & ~shared


@inner
def weigh_letters(work: Workspace, part: Record) -> float:
    """Fill `work.hits`, and return the set's weight."""
    total = 0.0
    for block in range(0, len(work.replies), LANES):
        hits, total = lanes_of(0.0), 0.0
        for i in range(part.start, part.start + part.size):
            word = work.words[member(work, i)]
            hits = add_where(hits, word.letters >> block, word.weight)
            total += word.weight
        store_lanes(hits, work.hits, block)
    return total


@inner
def letters_above(work: Workspace, weight: float) -> int:
    """The letters whose entry in `work.hits` exceeds that weight."""
    letters: int = bits_above(work.hits, 0, weight)
    if len(work.replies) > LANES:
        letters |= bits_above(work.hits, LANES, weight) << LANES
    return letters


@inner
def greedy_move(work: Workspace, part: Record, known: int) -> tuple[int, int, float]:
    """The greedy letter for two or more words, the letters then known, and the weight missed."""
    letter, known, risky = survey(work, part, known)
    if letter != NO_LETTER:
        return letter, known | 1 << letter, 0.0
    total = weigh_letters(work, part)
    most, rest = 0.0, risky
    while rest:
        most = max(most, work.hits[lowest_bit(rest)])
        rest ^= 1 << lowest_bit(rest)
    letter = lowest_bit(risky & letters_above(work, most * (1 - TIE) if most else -1.0))
    return letter, known | 1 << letter, total - work.hits[letter]
