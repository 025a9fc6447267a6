"""Kernels that value a chooser for the climb: what each opener costs, with greedy play after it.

A change to the weights touches few words, so most of greedy's tree stays as it was. A set's key
covers its words *and their weights*, and a table of greedy costs by key supplies every untouched
subtree. An opener splits the words in the same way whatever they weigh, so its parts are listed
once, and their keys are kept up to date word by word.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.positions import word_keys
from equilibrium.game.workspace import MISS, Workspace, greedy_move, load, tally_parts
from equilibrium.native.jit import as_int64, inner, recursive, unsigned
from equilibrium.search.pruning import pair_cost
from equilibrium.support.arrays import Bools, Ints, Struct, Structs, offsets, stable_order

MEMO_ENTRY = 4  # numbers: a key, its check, a cost, and padding
MISS_SALT = 0x9E3779B97F4A7C1  # sets a part's cost with its miss apart from its cost without

PART_STATE = np.dtype(
    [
        ("key", "i8"),  # with `check`, the part's 128-bit key under the weights of the moment
        ("check", "i8"),
        ("costed_key", "i8"),  # the key under which `cost` was found
        ("costed_check", "i8"),
        ("cost", "f8"),
    ]
)


class Splits(NamedTuple):
    """The parts into which each opener splits each starting board's words."""

    members: Ints  # every part's words,
    starts: Ints  # and where each part's begin
    is_miss: Bools  # for each part
    first_parts: Ints  # where the parts of each board and opener begin: [board * openers + opener]
    part_of: Ints  # [word, opener]

    @classmethod
    def of(cls, game: Game, *, against_greedy: bool) -> "Splits":
        """The greedy guesser has no opener to choose, so it gets one that hits all words alike."""
        replies = np.full((1, len(game.words)), MISS + 1) if against_greedy else game.replies
        openers = len(replies)
        reply_count = max(game.reply_count, MISS + 2)
        boards = np.empty(len(game.words), np.int64)
        boards[game.openings.members] = np.arange(len(game.openings)).repeat(game.openings.sizes)
        splits = boards[:, None] * openers + np.arange(openers)
        codes = (splits * reply_count + replies.T).ravel()
        parts, sizes = np.unique(codes, return_counts=True)
        part_of = np.searchsorted(parts, codes)
        return cls(
            members=stable_order(part_of) // openers,
            starts=offsets(sizes),
            is_miss=parts % reply_count == MISS,
            first_parts=offsets(np.bincount(parts // reply_count)),
            part_of=part_of.reshape(-1, openers).astype(np.uint32),
        )


class Valuer(NamedTuple):
    """One thread's weights, and what they are known to cost. `work` and `parts` are its own."""

    work: Workspace
    parts: Structs  # a PART_STATE for each part of `splits`
    splits: Splits
    keys: Ints  # [word]: two random numbers
    memo: Ints  # [entry]. As in the search, an entry that two threads tore matches nothing

    @classmethod
    def weightless(cls, game: Game, splits: Splits, memo: Ints) -> "Valuer":
        work = game.workspace(np.zeros(len(game.words)))
        work.words["key"] = work.words["check"] = 0
        parts = np.zeros(len(splits.is_miss), PART_STATE)
        return cls(work, parts, splits, word_keys(len(game.words)), memo)


@inner
def reweigh(valuer: Valuer, number: int, weight: float) -> None:
    """Give a word that weight. A word with none is in no set, so its key is 0."""
    word = valuer.work.words[number]
    key = 0
    check = 0
    if weight:
        bits = np.float64(weight).view(np.int64)
        key = _scramble(valuer.keys[number, 0] ^ bits)
        check = _scramble(valuer.keys[number, 1] + bits)
    key_change = key ^ word.key
    check_change = check ^ word.check
    for opener in range(valuer.splits.part_of.shape[1]):
        part = valuer.parts[valuer.splits.part_of[unsigned(number), unsigned(opener)]]
        part.key ^= key_change
        part.check ^= check_change
    word.weight = weight
    word.key = key
    word.check = check


@inner
def _scramble(bits: int) -> int:
    for _ in range(2):
        bits = (bits ^ ((bits >> 32) & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    return bits ^ ((bits >> 32) & 0xFFFFFFFF)


@recursive
def opener_cost(valuer: Valuer, board: int, opener: int) -> float:
    """The weighted misses of that opener on that starting board, and then of greedy play."""
    first_parts = valuer.splits.first_parts
    split = board * valuer.splits.part_of.shape[1] + opener
    cost = 0.0
    for number in range(first_parts[split], first_parts[split + 1]):
        part = valuer.parts[unsigned(number)]
        if part.key != part.costed_key or part.check != part.costed_check:
            part.cost = _part_cost(valuer, number)
            part.costed_key = part.key
            part.costed_check = part.check
        cost += part.cost
    return cost


@inner
def _part_cost(valuer: Valuer, number: int) -> float:
    splits = valuer.splits
    part = valuer.parts[number]
    key = part.key ^ MISS_SALT if splits.is_miss[number] else part.key
    cost = _recall(valuer.memo, key, part.check)
    if cost < 0:
        start = splits.starts[number]
        end = splits.starts[number + 1]
        words = load(valuer.work, splits.members, start, end, True)
        cost = words.weight if splits.is_miss[number] else 0.0
        cost += _greedy_cost(valuer, words, as_int64(0), as_int64(1))
        _remember(valuer.memo, key, part.check, cost)
    return cost


@recursive
def _greedy_cost(valuer: Valuer, whole: Struct, known: int, depth: int) -> float:
    """The weighted misses of greedy play.

    Every sum is taken in the order of the words, so a remembered cost is the same to the last bit.
    """
    work = valuer.work
    if whole.size < 2:
        return 0.0
    if whole.size == 2:
        return pair_cost(work, whole)
    letter, known, cost = greedy_move(work, whole, known)
    for index in range(tally_parts(work, whole, letter, depth, as_int64(2))):
        part = work.parts[depth, index]
        if part.size == 2:
            cost += pair_cost(work, part)
        elif part.size > 2:
            rest = _recall(valuer.memo, part.key, part.check)
            if rest < 0:
                rest = _greedy_cost(valuer, part, known, depth + 1)
                _remember(valuer.memo, part.key, part.check, rest)
            cost += rest
    return cost


@inner
def _recall(memo: Ints, key: int, check: int) -> float:
    """The cost under that key, or -1."""
    entry = memo[key & (len(memo) - 1)]
    bits = entry[2]
    if entry[0] ^ bits == key and entry[1] ^ bits == check:
        return float(np.int64(bits).view(np.float64))
    return -1.0


@inner
def _remember(memo: Ints, key: int, check: int, cost: float) -> None:
    entry = memo[key & (len(memo) - 1)]
    bits = np.float64(cost).view(np.int64)
    entry[0] = key ^ bits
    entry[1] = check ^ bits
    entry[2] = bits
