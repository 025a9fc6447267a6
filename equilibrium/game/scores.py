"""How well a guess splits a set of words, for any reply table: hangman's or Wordle's."""

from typing import NamedTuple

import numpy as np

from equilibrium.game.positions import Positions, ReplyTable
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import kernel

DIGITS = 9  # scores are rounded to this, so that equal scores tie


class Scores(NamedTuple):
    """One entry for each guess."""

    bits: Floats  # the information in the reply
    pool: Floats  # the expected number of candidates left
    parts: Ints  # how many replies there can be


def score_guesses(rules: ReplyTable, members: Ints, weights: Floats, guesses: Ints) -> Scores:
    """Score each guess on a set. Words with no weight at all among them count equally."""
    return score_rows(rules.replies, rules.reply_count, members, weights, guesses)


def score_rows(
    replies: Ints, reply_count: int, members: Ints, weights: Floats, guesses: Ints
) -> Scores:
    """The same, from any rows of a reply table."""
    scores = score_sets(replies, reply_count, Positions.of(members), weights, guesses)
    return Scores(*(column[0] for column in scores))


def score_sets(
    replies: Ints, reply_count: int, sets: Positions, weights: Floats, guesses: Ints
) -> Scores:
    """The same for several sets, with a row for each."""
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
