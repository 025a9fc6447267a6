"""The one primitive: splitting sets of candidates by their replies to a guess.

Guessing A splits {bill, ball, fill, fall} into {bill, fill}, which miss, and {ball, fall}, which
reply `_a__`. A *position* is such a set of words that the guesser still has to tell apart.

It works on a batch of sets at a time and on any reply table, so it serves hangman and Wordle.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from equilibrium.support.arrays import Bools, Floats, Ints, offsets, spans
from equilibrium.support.jit import kernel

DIGITS = 9  # scores are rounded to this, so that equal scores tie


@lru_cache(maxsize=32)
def word_keys(count: int) -> Ints:
    """128 random bits for each word. A set's key is the XOR of its words' keys."""
    return np.random.default_rng(0).bit_generator.random_raw((count, 2)).view(np.int64)


@dataclass(frozen=True, eq=False)
class Positions:
    """Sets of words, none empty, end to end: set `i` is `members[starts[i] : starts[i + 1]]`."""

    members: Ints
    starts: Ints

    @classmethod
    def of(cls, *sets: Ints) -> "Positions":
        """From each set's word numbers."""
        members = np.concatenate([np.empty(0, np.int64), *sets]).astype(np.uint32)
        return cls(members, offsets(np.array([len(words) for words in sets], np.int64)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int | np.integer[Any]) -> Ints:
        return self.members[self.starts[index] : self.starts[index + 1]]

    def __add__(self, other: "Positions") -> "Positions":
        starts = np.concatenate([self.starts, other.starts[1:] + len(self.members)])
        return Positions(np.concatenate([self.members, other.members]), starts)

    @cached_property
    def sizes(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def select(self, which: Ints | Bools) -> "Positions":
        """Some of the sets, by their numbers or by a flag for each."""
        rows = np.flatnonzero(which) if which.dtype == bool else np.asarray(which, np.int64)
        places, sizes = spans(self.starts, rows)
        return Positions(self.members[places], offsets(sizes))

    def totals(self, weights: Floats) -> Floats:
        """Each set's weight."""
        return np.add.reduceat(weights[self.members], self.starts[:-1])

    def keys(self, words: int, tags: Ints) -> list[bytes]:
        """A dictionary key for each set with its tag, in a game of that many words."""
        listed: list[bytes] = self.key_array(words, tags).view("V16").ravel().tolist()
        return listed

    def key_array(self, words: int, tags: Ints) -> Ints:
        """The same, as two numbers for each set."""
        keys = np.bitwise_xor.reduceat(word_keys(words).take(self.members, 0), self.starts[:-1])
        keys[:, 0] ^= tags
        return keys


class ReplyTable(Protocol):
    """What strategies, their replay and saved work need to know of a game."""

    words: tuple[str, ...]
    length: int

    @property
    def fingerprint(self) -> str: ...

    @property
    def guesses(self) -> tuple[str, ...]: ...

    @property
    def replies(self) -> Ints:
        """`replies[guess, word]` numbers the reply."""

    @property
    def reply_count(self) -> int:
        """More than the highest reply number."""

    @property
    def openings(self) -> Positions:
        """The sets that a game can start from."""

    def reply_name(self, guess: int, reply: int) -> str:
        """A reply as people and files write it."""

    def reply_number(self, guess: int, name: str) -> int | None:
        """The reverse, if some word gives that reply."""

    def is_miss(self, replies: Ints) -> Bools: ...

    def finish(self, positions: Positions) -> Ints:
        """The further misses of each member when plain play goes on, with no strategy."""

    def plain_guesses(self, positions: Positions) -> Ints:
        """Plain play's next guess in each set of two or more words."""


def split(
    rules: ReplyTable, positions: Positions, which: Ints, guesses: Ints
) -> tuple[Positions, Ints, Ints]:
    """Split each set `which[i]` by `guesses[i]`, keeping the words' order.

    Return the parts, and for each its `i` and its reply.
    """
    room = int(positions.sizes[which].sum())
    members = np.empty(room, np.uint32)
    starts, move, reply = np.empty((3, room + 1), np.int64)
    count = _split(
        rules.replies, positions.members, positions.starts,
        np.ascontiguousarray(which, np.int64), np.ascontiguousarray(guesses, np.int64),
        np.zeros(rules.reply_count, np.int64), members, starts, move, reply,
    )  # fmt: skip
    parts = Positions(members, starts[: count + 1].copy())
    return parts, move[:count].copy(), reply[:count].copy()


@kernel
def _split(
    replies: Ints, members: Ints, starts: Ints, which: Ints, guesses: Ints,
    cursor: Ints, part_members: Ints, part_starts: Ints, part_move: Ints, part_reply: Ints,
) -> int:  # fmt: skip
    """A counting sort of each set. Fills the `part_` arrays and returns the number of parts."""
    count = filled = 0
    for move in range(len(which)):
        row = replies[guesses[move]]
        first = count
        start = starts[which[move]]
        end = starts[which[move] + 1]
        for i in range(start, end):
            reply = row[members[i]]
            if cursor[reply] == 0:
                part_move[count] = move
                part_reply[count] = reply
                count += 1
            cursor[reply] += 1
        for part in range(first, count):
            size = cursor[part_reply[part]]
            cursor[part_reply[part]] = part_starts[part] = filled
            filled += size
        for i in range(start, end):
            reply = row[members[i]]
            part_members[cursor[reply]] = members[i]
            cursor[reply] += 1
        for part in range(first, count):
            cursor[part_reply[part]] = 0
    part_starts[count] = filled
    return count


class Scores(NamedTuple):
    """One entry for each guess."""

    bits: Floats  # the information in the reply
    pool: Floats  # the expected number of candidates left
    parts: Ints  # how many replies there can be


def score_sets(
    replies: Ints, reply_count: int, sets: Positions, weights: Floats, guesses: Ints
) -> Scores:
    """Score each guess, with a row for each set. A set with no weight counts its words equally."""
    is_weightless = (sets.totals(weights) == 0).repeat(sets.sizes)
    shares = np.where(is_weightless, 1.0, weights[sets.members])
    shares /= np.add.reduceat(shares, sets.starts[:-1]).repeat(sets.sizes)
    bits, pool = np.empty((2, len(sets), len(guesses)))
    parts = np.empty(bits.shape, int)
    _score(
        replies, sets.members, sets.starts, shares, np.ascontiguousarray(guesses, np.int64),
        np.zeros(reply_count), np.zeros(reply_count, np.int64),
        np.empty(len(shares) + 1, np.int64), bits, pool, parts,
    )  # fmt: skip
    return Scores(bits.round(DIGITS), pool.round(DIGITS), parts)


@kernel
def _score(
    replies: Ints, members: Ints, starts: Ints, shares: Floats, guesses: Ints,
    mass: Floats, size: Ints, met: Ints, bits: Floats, pool: Floats, parts: Ints,
) -> None:  # fmt: skip
    """Fill `bits`, `pool` and `parts`. `mass` and `size` are zero before and after."""
    for which in range(len(bits)):
        words = members[starts[which] : starts[which + 1]]
        weights = shares[starts[which] : starts[which + 1]]
        for index in range(len(guesses)):
            row = replies[guesses[index]]
            count = 0
            for i in range(len(words)):
                reply = row[words[i]]
                met[count] = reply
                count += size[reply] == 0  # with no branch: the next overwrites a known reply
                size[reply] += 1
                mass[reply] += weights[i]
            information = left = 0.0
            for part in range(count):
                reply = met[part]
                if mass[reply] > 0:
                    information -= mass[reply] * np.log2(mass[reply])
                left += mass[reply] * size[reply]
                mass[reply] = size[reply] = 0
            bits[which, index] = information
            pool[which, index] = left
            parts[which, index] = count
