"""The climb's kernel: try changes to one multiplier at a time, until one helps the chooser.

A change touches few words, so most of greedy's tree stays as it was. A set's key covers its words
*and their weights*, and a table of greedy costs by key supplies every untouched subtree.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.workspace import (
    NO_LETTER,
    Workspace,
    gather,
    greedy_move,
    load,
    member,
    split,
)
from equilibrium.guessers.pruning import pair_cost
from equilibrium.support.arrays import Floats, Ints, Record
from equilibrium.support.jit import inner, kernel, recursive, variable

LEAST_GAIN = 1e-7
LEAST_MULTIPLIER = 0.125  # below it a multiplier drops to 0, and from 0 it comes back to it


class Knobs(NamedTuple):
    """Which words each multiplier applies to, and which multipliers each word has."""

    words: Ints
    word_starts: Ints
    knobs: Ints
    knob_starts: Ints


class Climber(NamedTuple):
    """One thread's state. Only `keys`, `memo` and the knobs are shared."""

    work: Workspace
    knobs: Knobs
    multipliers: Floats
    members: Ints  # the openings
    starts: Ints
    openers: Ints  # [opening, rank]: letters, the last best first; or NO_LETTER, for plain greedy
    costs: Floats  # [opening]: the best so far
    keys: Ints
    memo: (
        Ints  # [entry]: key, check and cost. As in the search's table, a torn entry matches nothing
    )


@inner
def proposal(old: float, step: float, down: int) -> float:
    if down:
        return old / step if old / step >= LEAST_MULTIPLIER else 0.0
    return old * step if old else LEAST_MULTIPLIER


@kernel
def try_changes(
    climber: Climber, first: int, stride: int, end: Ints, step: float, value: float,
    none: int, depth: int,
) -> tuple[int, float, float]:  # fmt: skip
    """The first change that raises the value, with its multiplier and value; or -1.

    Change `2 * knob` raises a multiplier, and the next lowers it. `end[0]` is shared: a thread
    that finds a change lowers it, to stop the others there. The multipliers are left as they were.
    """
    change = first
    while change < end[0]:
        knob, old = change >> 1, climber.multipliers[change >> 1]
        new = proposal(old, step, change & 1)
        found = -1.0
        if set_multiplier(climber, knob, new):
            found = _value_above(climber, value + LEAST_GAIN, none, depth)
        set_multiplier(climber, knob, old)
        if found >= 0:
            end[0] = min(end[0], change)
            return change, new, found
        change += stride
    return -1, 0.0, 0.0


@kernel
def set_multiplier(climber: Climber, knob: int, multiplier: float) -> bool:
    """Reweigh the knob's words, and say whether any weight changed."""
    knobs, changed = climber.knobs, False
    climber.multipliers[knob] = multiplier
    for i in range(knobs.word_starts[knob], knobs.word_starts[knob + 1]):
        number, weight = knobs.words[i], 1.0
        for j in range(knobs.knob_starts[number], knobs.knob_starts[number + 1]):
            weight *= climber.multipliers[knobs.knobs[j]]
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
def _value_above(climber: Climber, bar: float, none: int, depth: int) -> float:
    """The guesser's expected misses, or -1 as soon as some openers hold them to the bar."""
    openers, costs, layouts = climber.openers, climber.costs, len(climber.costs)
    whole, total, weight = climber.work.parts[0, 0], 0.0, 0.0
    for rank in range(openers.shape[1]):
        total = 0.0
        for layout in range(layouts):
            if rank == 0 or layouts > 1:
                load(
                    climber.work,
                    climber.members,
                    climber.starts[layout],
                    climber.starts[layout + 1],
                    True,
                )
                weight += whole.weight * (rank == 0)
            opener = openers[layout, rank]
            cost = _cost(climber, whole, opener, none, depth)
            if rank == 0 or cost < costs[layout]:
                costs[layout] = cost
                for ahead in range(rank, 0, -1):
                    openers[layout, ahead] = openers[layout, ahead - 1]
                openers[layout, 0] = opener
            total += costs[layout]
        if total <= bar * weight:
            return -1.0
    return total / weight


@recursive
def _cost(climber: Climber, whole: Record, letter: int, known: int, depth: int) -> float:
    """The weighted misses of that letter, or with NO_LETTER greedy's, and then of greedy play.

    Every sum is taken in the order of the words, so a remembered cost is the same to the last bit.
    """
    work, remembered = climber.work, letter == NO_LETTER
    entry = climber.memo[whole.key & len(climber.memo) - 1]
    cost = 0.0
    if whole.size < 2:
        return cost
    if remembered:
        letter, known, cost = greedy_move(work, whole, known)
    count = split(work, whole, letter, depth, variable(2))
    if not remembered:
        miss = work.parts[depth, 0]
        gather(work, miss)
        for i in range(miss.start, miss.start + miss.size):
            cost += work.words[member(work, i)].weight
    for index in range(count):
        part = work.parts[depth, index]
        if part.size == 2:
            cost += pair_cost(work, part)
        elif part.size > 2:
            known_cost = _recall(climber.memo, part)
            cost += (
                known_cost
                if known_cost >= 0
                else _cost(climber, part, variable(NO_LETTER), known, depth + 1)
            )
    if remembered:
        bits = np.float64(cost).view(np.int64)
        entry[0], entry[1], entry[2] = whole.key ^ bits, whole.check ^ bits, bits
    return cost


@inner
def _recall(memo: Ints, part: Record) -> float:
    entry = memo[part.key & len(memo) - 1]
    bits = entry[2]
    if entry[0] ^ bits == part.key and entry[1] ^ bits == part.check:
        return float(np.int64(bits).view(np.float64))
    return -1.0
