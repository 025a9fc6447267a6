"""How well a guess splits a set of words, for any reply table: hangman's or Wordle's."""

from typing import NamedTuple

import numpy as np

from equilibrium.game.positions import ReplyTable
from equilibrium.native.jit import kernel
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero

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
    shares = equal_if_all_zero(weights[members])
    bits = np.empty(len(guesses))
    pool = np.empty(len(guesses))
    parts = np.empty(len(guesses), int)
    _score(
        replies, members, shares / shares.sum(), np.ascontiguousarray(guesses, np.int64),
        np.zeros(reply_count), np.zeros(reply_count, np.int64),
        np.empty(len(members) + 1, np.int64), bits, pool, parts,
    )  # fmt: skip
    return Scores(bits.round(DIGITS), pool.round(DIGITS), parts)


@kernel
def _score(
    replies: Ints, members: Ints, shares: Floats, guesses: Ints,
    mass: Floats, size: Ints, met: Ints, bits: Floats, pool: Floats, parts: Ints,
) -> None:  # fmt: skip
    """Fill `bits`, `pool` and `parts`. `mass` and `size` are zero before and after."""
    for index in range(len(guesses)):
        row = replies[guesses[index]]
        count = 0
        for i in range(len(members)):
            reply = row[members[i]]
            met[count] = reply
            count += size[reply] == 0  # with no branch: a known reply is overwritten by the next
            size[reply] += 1
            mass[reply] += shares[i]
        information = left = 0.0
        for part in range(count):
            reply = met[part]
            if mass[reply] > 0:
                information -= mass[reply] * np.log2(mass[reply])
            left += mass[reply] * size[reply]
            mass[reply] = size[reply] = 0
        bits[index] = information
        pool[index] = left
        parts[index] = count
