"""The memory that the search's kernels work in, and the splitting of a set by a guess.

Costs are whole numbers: each answer's weight times its guesses, summed over a set. Every set keeps
its words heaviest first, which all the bounds rely on. Guesses have numbers of their own here, with
those that give the most different replies first, so that a scan meets the good ones early.
"""

from typing import NamedTuple

from equilibrium.support.arrays import Ints, Struct, Structs, record
from equilibrium.support.intrinsics import prefetch
from equilibrium.support.jit import copy_into, inner, unsigned
from equilibrium.wordle.puzzle import WIN

# A cost and a guess are packed into one number, so that they sort together.
GUESS_BITS = 18
GUESS_MASK = (1 << GUESS_BITS) - 1
NEVER = (1 << 43) - 1  # the cost of a set that cannot be finished within the limit
NO_GUESS = -1
UNLIMITED = 1000  # guesses left, when there is no limit
BUCKET = 4  # entries of the table, each of two numbers, which fill one line of the cache

# What is known of a set's cost.
CAPACITY = 0  # some bound, which is at first just that few words can be found early
FLOOR = 1  # at least the bound of its best single guess, which is its `guess`
EXACT = 2  # `bound` is its cost, and `guess` achieves it

PART = record(
    key="i8",  # two independent hashes of its words, its guesses left and hard mode's demands:
    slot="i8",  # one names it in the table, and the other places it there
    weight="i8",
    bound="i8",  # on its cost, from below
    start="i8",  # in the words of its depth
    size="i8",
    guess="i8",
    known="i8",
)


class Rules(NamedTuple):
    """The game, which all threads share."""

    by_guess: Ints  # [guess, answer]: the reply
    by_answer: Ints  # the same transposed and flat, with each answer's row padded to `stride`
    stride: int
    guess_of: Ints  # by answer
    word_keys: Ints  # [answer, 2]
    fewest: Ints  # by a word's rank in its set: the fewest guesses that could find it
    likely: Ints  # the same, as a guess at how many will, in 64ths
    allowed: Ints  # a bit for each guess that may be played although it cannot be the answer
    largest_for_lanes: int  # the size of set beyond which it is better to go guess by guess
    is_symmetric: bool  # as Mastermind is, where guesses with equal ratings are mirror images
    # Hard mode. A *clue* is a letter in a place, or a number of copies of a letter. Each clue that
    # a guess shares with the answer is demanded of every later guess. Other modes have no clues.
    clues: Ints  # [guess]: its clues
    holders: Ints  # [clue]: a bit for each guess that has it
    clue_keys: Ints


class Workspace(NamedTuple):
    """One thread's memory. The first index of each two-dimensional array is the depth."""

    rules: Rules
    weights: Ints  # by answer. Shared
    table: Ints  # the transposition table, flat. Shared
    halted: Ints  # one flag, which is set to end a search early
    words: Ints
    parts: Structs
    options: Ints  # packed costs and guesses
    order: Ints  # of the parts
    legal: Ints  # a bit for each guess
    replies: Ints  # scratch: by place in a set,
    counts: Ints  # by reply, which is all 0 between uses,
    rows: Ints  # and by place in a set, for a scan
    small_weights: Ints
    totals: Ints  # a scan's, for 64 guesses


@inner
def pack(cost: int, guess: int) -> int:
    return cost << GUESS_BITS | guess


@inner
def has_clue(rules: Rules, clue: int, guess: int) -> bool:
    return bool(rules.holders[clue, guess >> 6] >> (guess & 63) & 1)


@inner
def begin_part(part: Struct, start: int) -> None:
    part.key = part.slot = part.weight = part.bound = part.size = part.guess = 0
    part.start = start
    part.known = CAPACITY


@inner
def append_word(work: Workspace, part: Struct, depth: int, word: int) -> None:
    """This also keeps the capacity bound."""
    weight = work.weights[unsigned(word)]
    work.words[depth, unsigned(part.start + part.size)] = word
    part.bound += weight * work.rules.fewest[unsigned(part.size)]
    part.weight += weight
    part.key ^= work.rules.word_keys[unsigned(word), 0]
    part.slot ^= work.rules.word_keys[unsigned(word), 1]
    part.size += 1


@inner
def finish_part(work: Workspace, part: Struct, depth: int, last_guess: int, left: int) -> None:
    """Settle a set that needs no search, or else name it for the table."""
    rules = work.rules
    heaviest = rules.guess_of[work.words[depth, part.start]]
    if part.size <= 2 or left < 2:
        part.known = EXACT
        part.guess = heaviest
        if left < min(part.size, 2):
            part.bound = NEVER
        return
    extra = left * 0x2545F4914F6CDD1D
    if last_guess != NO_GUESS:
        for clue in rules.clues[last_guess]:
            if has_clue(rules, clue, heaviest):
                extra ^= rules.clue_keys[clue]
    part.key ^= extra
    part.slot ^= extra
    prefetch(work.table, _bucket(work, part))


@inner
def split_by(work: Workspace, whole: Struct, depth: int, guess: int, left: int) -> int:
    """Put the parts that a guess leaves at the next depth, and return how many there are."""
    row = work.rules.by_guess[guess]
    words = work.words[depth]
    parts = work.parts[depth + 1]
    counts = work.counts
    for i in range(whole.size):
        reply = row[words[unsigned(whole.start + i)]]
        work.replies[i] = reply
        counts[reply] += 1
    # A count becomes its part's number, negated, once the part has its place.
    count = filled = 0
    for i in range(whole.size):
        reply = work.replies[i]
        if reply == WIN:
            continue
        if counts[reply] > 0:
            begin_part(parts[count], filled)
            filled += counts[reply]
            counts[reply] = -count
            count += 1
        append_word(work, parts[unsigned(-counts[reply])], depth + 1, words[whole.start + i])
    for i in range(whole.size):
        counts[work.replies[i]] = 0
    for index in range(count):
        finish_part(work, parts[index], depth + 1, guess, left)
    return count


@inner
def find_legal(work: Workspace, part: Struct, depth: int, last_guess: int) -> None:
    """Fill in which guesses may be played in a set."""
    rules = work.rules
    legal = work.legal[depth]
    copy_into(legal, rules.allowed)
    if last_guess != NO_GUESS:
        example = rules.guess_of[work.words[depth, part.start]]
        for clue in rules.clues[last_guess]:
            if has_clue(rules, clue, example):
                for block in range(len(legal)):
                    legal[block] &= rules.holders[clue, block]


@inner
def _bucket(work: Workspace, part: Struct) -> int:
    return part.slot & (len(work.table) - 2 * BUCKET)  # type: ignore[no-any-return]


@inner
def recall(work: Workspace, part: Struct) -> None:
    """Take over what the table knows of a set, if that is more.

    Threads write without a lock. An entry holds its data, and its data XOR its key, so one that is
    half written matches no key.
    """
    if part.known == EXACT:
        return
    first = _bucket(work, part)
    for entry in range(first, first + 2 * BUCKET, 2):
        data = work.table[unsigned(entry)]
        if data ^ work.table[unsigned(entry + 1)] == part.key:
            if data >> (GUESS_BITS + 2) >= part.bound:
                part.known = data & 3
                part.guess = data >> 2 & GUESS_MASK
                part.bound = data >> (GUESS_BITS + 2)
            return


@inner
def remember(work: Workspace, part: Struct) -> None:
    """It replaces its own entry, or else the one with the least cost, which took the least work."""
    first = _bucket(work, part)
    victim = first
    for entry in range(first, first + 2 * BUCKET, 2):
        data = work.table[unsigned(entry)]
        if data ^ work.table[unsigned(entry + 1)] == part.key:
            victim = entry
            break
        if data < work.table[unsigned(victim)]:
            victim = entry
    data = pack(part.bound, part.guess) << 2 | part.known
    work.table[unsigned(victim)] = data
    work.table[unsigned(victim + 1)] = data ^ part.key
