"""The climb's kernel: try changes to one multiplier at a time, until one helps the chooser.

A change touches few words, so most of greedy's tree stays as it was. A set's key covers its words
*and their weights*, and a table of greedy costs by key supplies every untouched subtree.

Every thread makes the whole climb, and they meet only in that table. Each works out its own share
of the coming changes and of the openers first, and then finds the others' shares there. The table
never changes a cost, so they all take the path that one thread would.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.workspace import (
    MISS,
    NO_LETTER,
    Workspace,
    gather,
    greedy_move,
    load,
    tally_parts,
    word_at,
)
from equilibrium.native.jit import inner, kernel, recursive, variable
from equilibrium.search.pruning import pair_cost
from equilibrium.support.arrays import Bools, Floats, Ints, Struct

LEAST_GAIN = 1e-7
LEAST_MULTIPLIER = 0.125  # below it a multiplier drops to 0, and from 0 it comes back to it


class Factors(NamedTuple):
    """Which words each multiplier applies to, and which multipliers each word has."""

    words: Ints
    word_starts: Ints
    factors: Ints
    factor_starts: Ints


class Climber(NamedTuple):
    """One thread's state. Only `keys`, `memo` and the factors are shared."""

    work: Workspace
    factors: Factors
    multipliers: Floats
    members: Ints  # the openings
    starts: Ints
    openers: Ints  # [opening, rank]: letters, the last best first; or NO_LETTER, for plain greedy
    costs: Floats  # [opening]: the best so far
    keys: Ints
    memo: Ints  # [entry]: key, check and cost. As in the search, a torn entry matches nothing
    thread: int  # which thread this is
    threads: int  # how many there are


@inner
def proposal(old: float, step: float, down: int) -> float:
    if down:
        return old / step if old / step >= LEAST_MULTIPLIER else 0.0
    return old * step if old else LEAST_MULTIPLIER


@kernel
def try_changes(
    climber: Climber, first: int, halted: Bools, step: float, value: float
) -> tuple[int, float]:
    """Keep each change that raises the value. Return the next change to try, and the value.

    Change `2 * factor` raises a multiplier, and the next lowers it. Setting `halted[0]` stops it.
    """
    change, scouted, end = first, first, 2 * len(climber.multipliers)
    while change < end and not halted[0]:
        own = change + (climber.thread - change) % climber.threads
        if max(change, scouted) < own < end:
            _try_change(climber, own, step, np.inf)  # only to fill the table
            scouted = own
        found = _try_change(climber, change, step, value + LEAST_GAIN)
        if found >= 0:
            value, change, scouted = found, change | 1, change
        change += 1
    return change, value


@recursive
def _try_change(climber: Climber, change: int, step: float, limit: float) -> float:
    """Make the change and return the new value if that is above the limit; or else -1."""
    factor, old, found = change >> 1, climber.multipliers[change >> 1], -1.0
    if set_multiplier(climber, factor, proposal(old, step, change & 1)):
        found = _value_above(climber, limit)
    if found < 0:
        set_multiplier(climber, factor, old)
    return found


@kernel
def set_multiplier(climber: Climber, factor: int, multiplier: float) -> bool:
    """Reweigh the factor's words, and say whether any weight changed."""
    factors, changed = climber.factors, False
    climber.multipliers[factor] = multiplier
    for i in range(factors.word_starts[factor], factors.word_starts[factor + 1]):
        number, weight = factors.words[i], 1.0
        for j in range(factors.factor_starts[number], factors.factor_starts[number + 1]):
            weight *= climber.multipliers[factors.factors[j]]
        word, bits = climber.work.words[number], np.float64(weight).view(np.int64)
        changed |= weight != word.weight
        word.weight = weight
        word.key = _scramble(climber.keys[number, 0] ^ bits)
        word.check = _scramble(climber.keys[number, 1] + bits)
    return changed


@inner
def _scramble(bits: int) -> int:
    for _ in range(2):
        bits = (bits ^ bits >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D
    return bits ^ bits >> 32 & 0xFFFFFFFF


@inner
def _value_above(climber: Climber, limit: float) -> float:
    """The guesser's expected misses, or -1 as soon as some openers hold them to the limit."""
    openers, costs, starts = climber.openers, climber.costs, climber.starts
    layouts = len(costs)
    whole, total, weight = climber.work.parts[0, 0], 0.0, 0.0
    for rank in range(openers.shape[1]):
        total = 0.0
        for layout in range(layouts):
            if rank == 0 or layouts > 1:
                load(climber.work, climber.members, starts[layout], starts[layout + 1], True)
                weight += whole.weight * (rank == 0)
            if rank == 1 and climber.threads > 1:
                _do_own_share(climber, whole, openers[layout], limit * whole.weight)
            opener = openers[layout, rank]
            cost = _opener_cost(climber, whole, opener)
            if rank == 0 or cost < costs[layout]:
                costs[layout] = cost
                for ahead in range(rank, 0, -1):
                    openers[layout, ahead] = openers[layout, ahead - 1]
                openers[layout, 0] = opener
            total += costs[layout]
        if weight == 0 or total <= limit * weight:
            return -1.0
    return total / weight


@inner
def _do_own_share(climber: Climber, whole: Struct, openers: Ints, limit: float) -> None:
    """Put this thread's openers in the table, until one holds the guesser's cost to the limit."""
    for opener in openers:
        is_own = opener % climber.threads == climber.thread
        if is_own and _opener_cost(climber, whole, opener) <= limit:
            break


@inner
def _opener_cost(climber: Climber, whole: Struct, letter: int) -> float:
    key = whole.key ^ _scramble(letter + 1)
    cost = _recall(climber.memo, key, whole.check)
    if cost < 0:
        cost = _cost(climber, whole, letter, variable(0), variable(1))
        _remember(climber.memo, key, whole.check, cost)
    return cost


@recursive
def _cost(climber: Climber, whole: Struct, letter: int, known: int, depth: int) -> float:
    """The weighted misses of that letter, or with NO_LETTER greedy's, and then of greedy play.

    Every sum is taken in the order of the words, so a remembered cost is the same to the last bit.
    """
    work, is_greedy, cost = climber.work, letter == NO_LETTER, 0.0
    if whole.size < 2:
        return cost
    if is_greedy:
        letter, known, cost = greedy_move(work, whole, known)
    count = tally_parts(work, whole, letter, depth, variable(2))
    if not is_greedy:
        miss = work.parts[depth, MISS]
        gather(work, miss)
        for i in range(miss.start, miss.start + miss.size):
            cost += work.words[word_at(work, i)].weight
    for index in range(count):
        part = work.parts[depth, index]
        if part.size == 2:
            cost += pair_cost(work, part)
        elif part.size > 2:
            rest = _recall(climber.memo, part.key, part.check)
            if rest < 0:
                rest = _cost(climber, part, variable(NO_LETTER), known, depth + 1)
                _remember(climber.memo, part.key, part.check, rest)
            cost += rest
    return cost


@inner
def _recall(memo: Ints, key: int, check: int) -> float:
    entry = memo[key & len(memo) - 1]
    bits = entry[2]
    if entry[0] ^ bits == key and entry[1] ^ bits == check:
        return float(np.int64(bits).view(np.float64))
    return -1.0


@inner
def _remember(memo: Ints, key: int, check: int, cost: float) -> None:
    entry, bits = memo[key & len(memo) - 1], np.float64(cost).view(np.int64)
    entry[0], entry[1], entry[2] = key ^ bits, check ^ bits, bits
