"""Hangman's steps for kernels that recurse: survey a set's letters, and split it by one.

Nothing here allocates. A set of words is a `PART` record. `tally_parts` splits a set, but it only
adds up each part's size, weight and key, because a search never enters most parts. `gather` copies
the words of a part that is entered to the stretch of the stack that its depth owns.
So nothing is ever freed, and a part's words stay in place while the search is below it.

A set of letters is a bit mask. `known` is always the letters that are known not to split the set.

Greedy play is here too, because it finishes any strategy, wherever that has no move.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.positions import Positions, word_keys
from equilibrium.support import intrinsics
from equilibrium.support.arrays import Floats, Ints, Struct, Structs, record
from equilibrium.support.jit import as_int64, inner, kernel, subroutine, unsigned
from equilibrium.words.letters import MAX_LETTERS

NO_LETTER = -1
MISS = 0  # the number of the reply, and of the part, for the words that lack a letter
TIE = 1e-12  # weights this close, relatively, are equal: 0.1 + 0.2 ties with 0.3
TINY = 1e-300  # and so are those this close absolutely, so that some letter is always the best

WORD = record(letters="i8", weight="f8", key="i8", check="i8")
TALLY = record(size="i4", first="u4", key="i8", check="i8", weight="f8")
PART = record(
    key="i8",  # with `check`, the XOR of the words' 128-bit keys
    check="i8",
    weight="f8",
    size="i4",
    first="u4",  # until it is gathered: where its first word is on the stack
    start="i8",  # once it is gathered: where its words are,
    shared="i8",  # the letters that all of them hold,
    present="i8",  # and those that any holds
    bound="f8",  # for the search: the least that the part can cost
    exact="?",  # for the search: the bound is the cost
    lives="i1",  # for the search: those that are left there
    probed="?",  # for the search: it has been asked for its share of a limit
    lacks="i1",  # for a miss, its letter; else LINKED
    gathered="?",
)
LINKED = -1

# The depth of the workspace at which to split. At 0 there is no splitting, and so no play.
FIRST_LETTER = 0
WHOLE_GAME = 1


class Workspace(NamedTuple):
    """One thread's memory. The rows of `stack` are WORDS, LETTERS and LINKS."""

    words: Structs
    replies: Ints
    stack: Ints
    parts: Structs  # [depth, part]
    tallies: Structs  # for each reply: empty, except during a split
    hits: Floats  # for each letter, the weight that holds it, after `weigh_letters`

    @classmethod
    def create(cls, replies: Ints, letters: Ints, reply_count: int, depth: int) -> "Workspace":
        """Room for `depth` nested splits of equally weighted words that hold those letters."""
        words = np.empty(len(letters), WORD)
        words["letters"] = letters
        words["weight"] = 1.0
        words["key"], words["check"] = word_keys(len(words)).T
        return cls(
            words,
            replies,
            stack=np.empty((3, (depth + 2) * (len(words) + 1) + intrinsics.LANES), np.int64),
            parts=np.empty((depth + 2, reply_count + 1), PART),
            tallies=np.zeros(reply_count, TALLY),
            hits=np.zeros(MAX_LETTERS),
        )


WORDS, LETTERS, LINKS = range(3)  # a word's number; its letters; where its part's next word is


@inner
def word_at(work: Workspace, index: int) -> int:
    """The word at that place on the stack."""
    return unsigned(work.stack[WORDS, unsigned(index)])


@inner
def _clear(part: Struct) -> None:
    part.key = part.check = part.size = 0
    part.weight = 0.0


@inner
def _count_in(part: Struct, word: Struct) -> None:
    part.key ^= word.key
    part.check ^= word.check
    part.weight += word.weight
    part.size += 1


@inner
def _put(work: Workspace, index: int, word: int, letters: int) -> None:
    work.stack[WORDS, unsigned(index)] = word
    work.stack[LETTERS, unsigned(index)] = letters


@inner
def load(work: Workspace, members: Ints, start: int, end: int, weighted_only: bool) -> Struct:
    """Put `members[start:end]` at depth 0."""
    whole = work.parts[0, 0]
    _clear(whole)
    whole.start = 0
    whole.shared = -1
    whole.present = 0
    whole.gathered = True
    for i in range(start, end):
        word = work.words[members[i]]
        if word.weight > 0 or not weighted_only:
            _put(work, whole.size, members[i], word.letters)
            _count_in(whole, word)
            whole.shared &= word.letters
            whole.present |= word.letters
    return whole


@inner
def tally_parts(work: Workspace, whole: Struct, letter: int, depth: int, smallest: int) -> int:
    """Fill `work.parts[depth]` with the parts of a gathered set, and return their number.

    Part MISS may be empty. Other parts are left out if they have fewer than
    `smallest` words. Only the words that hit are touched: the miss's totals come by subtraction.
    """
    parts = work.parts[unsigned(depth)]
    replies = work.replies[unsigned(letter)]
    met = 1
    last_block = whole.start + ((whole.size - 1) & -intrinsics.LANES)
    for block in range(last_block, whole.start - 1, -intrinsics.LANES):
        inside = (1 << min(intrinsics.LANES, whole.start + whole.size - block)) - 1
        holders = intrinsics.bits_with(work.stack[LETTERS], block, 1 << letter) & inside
        while holders:  # backwards, so that the links run forwards
            index = block + intrinsics.highest_bit(holders)
            holders ^= 1 << (index - block)
            word = word_at(work, index)
            tally = work.tallies[replies[word]]
            # For now the parts only list the replies that are met. A branch would be slow here, so
            # the next slot is always written, and `met` moves on only if the reply is new.
            parts[unsigned(met)].first = replies[word]
            met += tally.size == 0
            work.stack[LINKS, unsigned(index)] = tally.first
            tally.first = index
            _count_in(tally, work.words[word])

    miss = parts[MISS]
    count = 1
    start = depth * (len(work.words) + 1)
    key = whole.key
    check = whole.check
    weight = whole.weight
    size = whole.size
    for index in range(1, met):
        tally = work.tallies[parts[index].first]
        part = parts[unsigned(count)]
        part.key = tally.key
        part.check = tally.check
        part.weight = tally.weight
        part.size = tally.size
        part.first = tally.first
        part.start = start
        part.lacks = LINKED
        part.gathered = False
        key = key ^ tally.key
        check = check ^ tally.check
        weight = weight - tally.weight
        size = size - tally.size
        count += tally.size >= smallest  # a smaller part is overwritten by the next
        _clear(tally)
    miss.key = key
    miss.check = check
    miss.weight = weight
    miss.size = size
    miss.first = whole.start
    miss.start = start
    miss.lacks = letter
    miss.gathered = False
    return count


@inner
def gather(work: Workspace, part: Struct) -> None:
    """List a part's words in order, in place of those of any other part of its split."""
    if part.gathered:
        return
    source = as_int64(part.first)
    target = part.start
    end = part.start + part.size
    shared = -1
    present = 0
    lacks = as_int64(part.lacks)
    if lacks == LINKED:
        for index in range(target, end):
            letters = work.stack[LETTERS, unsigned(source)]
            _put(work, index, word_at(work, source), letters)
            shared = shared & letters
            present = present | letters
            source = work.stack[LINKS, unsigned(source)]
    else:
        while target < end:  # with no branch: a word that hits is put down, and then overwritten
            letters = work.stack[LETTERS, unsigned(source)]
            _put(work, target, word_at(work, source), letters)
            hit = (letters >> lacks) & 1
            if_hit = -hit  # all ones for a word that hits, and otherwise 0
            shared &= letters | if_hit
            present |= letters & ~if_hit
            source = source + 1
            target = target + 1 - hit
    part.shared = shared
    part.present = present
    part.gathered = True


@inner
def splits(work: Workspace, part: Struct, letter: int) -> bool:
    """Whether a gathered set's words differ in their replies to the letter."""
    replies = work.replies[unsigned(letter)]
    index = part.start + 1
    end = part.start + part.size
    while index < end and replies[word_at(work, index)] == replies[word_at(work, part.start)]:
        index += 1
    return bool(index < end)


@inner
def survey(work: Workspace, part: Struct, known: int) -> tuple[int, int, int]:
    """Gather a set. Return a free letter or NO_LETTER, `known`, and the letters that some lack.

    A letter is free if every word holds it, but not all in the same places.
    """
    gather(work, part)
    risky = part.present & ~part.shared
    while part.shared & ~known:
        letter = intrinsics.lowest_bit(part.shared & ~known)
        if splits(work, part, letter):
            return letter, known, risky
        known |= 1 << letter
    return NO_LETTER, known, risky


@inner
def weigh_letters(work: Workspace, part: Struct) -> float:
    """Fill `work.hits`, and return the set's weight."""
    total = 0.0
    for block in range(0, len(work.replies), intrinsics.LANES):
        hits = intrinsics.lanes_of(0.0)
        total = 0.0
        for i in range(part.start, part.start + part.size):
            word = work.words[word_at(work, i)]
            hits = intrinsics.add_where(hits, word.letters >> block, word.weight)
            total += word.weight
        intrinsics.store_lanes(hits, work.hits, block)
    return total


@inner
def letters_above(work: Workspace, weight: float) -> int:
    """The letters whose entry in `work.hits` exceeds that weight."""
    letters: int = intrinsics.bits_above(work.hits, 0, weight)
    if len(work.replies) > intrinsics.LANES:
        letters |= intrinsics.bits_above(work.hits, intrinsics.LANES, weight) << intrinsics.LANES
    return letters


@inner
def likeliest(work: Workspace, letters: int) -> int:
    """Those of the letters that have the most in `work.hits`."""
    most = 0.0
    rest = letters
    while rest:
        most = max(most, work.hits[intrinsics.lowest_bit(rest)])
        rest ^= 1 << intrinsics.lowest_bit(rest)
    return letters & letters_above(work, most * (1 - TIE) - TINY)


@inner
def greedy_move(work: Workspace, part: Struct, known: int) -> tuple[int, int, float]:
    """The greedy letter for two or more words, the letters then known, and the weight missed."""
    letter, known, risky = survey(work, part, known)
    if letter != NO_LETTER:
        return letter, known | 1 << letter, 0.0
    total = weigh_letters(work, part)
    letter = intrinsics.lowest_bit(likeliest(work, risky))
    return letter, known | 1 << letter, total - work.hits[letter]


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


@subroutine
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
    if whole.size == 2:  # which is half of all sets, and needs no split
        for word in work.stack[WORDS, whole.start : whole.start + 2]:
            out[word] = missed + 1 - (work.words[word].letters >> letter & 1)
        return letter
    for index in range(tally_parts(work, whole, letter, depth, as_int64(1))):
        after = missed + 1 if index == MISS else missed
        play_out(work, work.parts[depth, index], known, after, depth + 1, out)
    return letter
