"""The climb's kernel: try changes to one multiplier at a time, and keep those that gain.

Most openers are far worse than the best, and a small change cannot make them the best. So the climb
goes in *stretches*. Every opener is measured at the start of one, and within it an opener is tried
only once the weights have drifted far enough to close its distance.

Every thread makes the whole climb, and they meet only in the table of costs. Each works out its own
share of the coming changes and of the openers first, and then finds the others' shares there. The
table never changes a cost, so they all take the path that one thread would.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.native.jit import inner, kernel, recursive
from equilibrium.players.climb.valuation import Valuer, opener_cost, reweigh
from equilibrium.support.arrays import Bools, Floats, Ints

LEAST_GAIN = 1e-7  # in expected misses, for a change to be kept
LEAST_MULTIPLIER = 0.125  # below it a multiplier drops to 0, and from 0 it comes back to it
CLOSE = 0.02  # an opener within this share of the best one's cost is always tried
PULL = 0.5  # the misses by which each unit of changed weight is taken to bring any other nearer
MOST_DRIFT = 0.1  # the share of the weight that may change within one stretch
LONGEST_STRETCH = 256  # changes
REJECTED = -1.0  # in place of a value


class Factors(NamedTuple):
    """Which words each multiplier applies to, and which multipliers each word has."""

    words: Ints
    word_starts: Ints
    factors: Ints
    factor_starts: Ints

    def weights(self, multipliers: Floats) -> Floats:
        """Each word's: the product of its multipliers."""
        return np.multiply.reduceat(multipliers[self.factors], self.factor_starts[:-1])


class Climber(NamedTuple):
    """One thread's state."""

    valuer: Valuer
    factors: Factors
    multipliers: Floats
    openers: Ints  # [board, rank]: the latest best comes first
    distances: Floats  # [board, opener]: how far it was from CLOSE when the stretch began
    costs: Floats  # [board]: of the best opener so far
    thread: int  # which thread this is
    threads: int  # how many there are


@kernel
def take_multipliers(climber: Climber, multipliers: Floats) -> None:
    """Weigh every word by these."""
    for factor in range(len(multipliers)):
        climber.multipliers[factor] = multipliers[factor]
    for word in range(len(climber.valuer.work.words)):
        _weigh_word(climber, word)


@kernel
def measure_openers(climber: Climber) -> float:
    """Start a stretch: fill `distances`, and return the guesser's expected misses."""
    total = 0.0
    for board in range(len(climber.costs)):
        distances = climber.distances[board]
        _do_own_share(climber, board, -1.0, np.inf)
        best = np.inf
        for opener in range(len(distances)):
            distances[opener] = opener_cost(climber.valuer, board, opener)
            best = min(best, distances[opener])
        for opener in range(len(distances)):
            distances[opener] -= (1 + CLOSE) * best
        total += best
    return total / _total_weight(climber)


@kernel
def try_stretch(
    climber: Climber, first: int, halted: Bools, step: float, value: float, drift: float
) -> tuple[int, bool]:
    """Keep each change that raises the value. Return the next to try, and whether any was kept.

    Change `2 * factor` raises a multiplier, and the next lowers it. Setting `halted[0]` stops it.
    `drift` is 0; or infinity, to try every opener.
    """
    end = min(first + LONGEST_STRETCH, 2 * len(climber.multipliers))
    weight = _total_weight(climber)
    most_moved = MOST_DRIFT * weight
    moved = 0.0
    change = scouted = first
    while change < end and moved <= most_moved and not halted[0]:
        own = change + (climber.thread - change) % climber.threads
        # Try this thread's next change early, with a limit that rejects it. The other threads will
        # then find its costs in the table.
        if max(change, scouted) < own < end:
            _try_change(climber, own, step, np.inf, weight, drift + moved)
            scouted = own
        limit = value + LEAST_GAIN
        found, added = _try_change(climber, change, step, limit, weight, drift + moved)
        if found != REJECTED:
            value = found
            scouted = change
            weight = _total_weight(climber)
            moved += abs(added)
            change |= 1  # a multiplier that has just been raised is not lowered
        change += 1
    return change, moved > 0


@recursive
def _try_change(
    climber: Climber, change: int, step: float, limit: float, weight: float, drift: float
) -> tuple[float, float]:
    """Make the change if the new value is above the limit. `weight` is the total before it.

    Return that value, or else REJECTED; and the weight that the change adds.
    """
    factor = change // 2
    old = climber.multipliers[factor]
    found = REJECTED
    added = _set_multiplier(climber, factor, _proposal(old, step, change % 2))
    if added:
        # Taking away most of the weight would leave little but the subtraction's rounding.
        total = weight + added if added > -weight / 2 else _total_weight(climber)
        found = _value_above(climber, limit, total, PULL * (drift + abs(added)))
    if found == REJECTED:
        _set_multiplier(climber, factor, old)
    return found, added


@inner
def _proposal(old: float, step: float, down: int) -> float:
    if down:
        return old / step if old / step >= LEAST_MULTIPLIER else 0.0
    return old * step if old else LEAST_MULTIPLIER


@inner
def _set_multiplier(climber: Climber, factor: int, multiplier: float) -> float:
    """Reweigh the factor's words, and return the weight that this adds."""
    factors = climber.factors
    added = 0.0
    if multiplier != climber.multipliers[factor]:
        climber.multipliers[factor] = multiplier
        for index in range(factors.word_starts[factor], factors.word_starts[factor + 1]):
            added += _weigh_word(climber, factors.words[index])
    return added


@inner
def _weigh_word(climber: Climber, word: int) -> float:
    """Give a word the product of its multipliers, and return the weight that this adds."""
    factors = climber.factors
    weight = 1.0
    for index in range(factors.factor_starts[word], factors.factor_starts[word + 1]):
        weight *= climber.multipliers[factors.factors[index]]
    added: float = weight - climber.valuer.work.words[word].weight
    if added:
        reweigh(climber.valuer, word, weight)
    return added


@inner
def _total_weight(climber: Climber) -> float:
    total = 0.0
    for word in climber.valuer.work.words:
        total += word.weight
    return total


@inner
def _value_above(climber: Climber, limit: float, weight: float, reach: float) -> float:
    """The guesser's expected misses, or REJECTED as soon as some openers hold them to the limit.

    An opener whose distance is beyond `reach` is left out.
    """
    if weight == 0:
        return REJECTED
    openers = climber.openers
    costs = climber.costs
    total = 0.0
    for rank in range(openers.shape[1]):
        total = 0.0
        for board in range(len(costs)):
            if rank == 0:
                costs[board] = np.inf
            elif rank == 1:
                _do_own_share(climber, board, limit * weight, reach)
            opener = openers[board, rank]
            if climber.distances[board, opener] <= reach:
                cost = opener_cost(climber.valuer, board, opener)
                if cost < costs[board]:
                    costs[board] = cost
                    _move_to_front(openers[board], rank)
            total += costs[board]
        if total <= limit * weight:
            return REJECTED
    return total / weight


@inner
def _move_to_front(openers: Ints, rank: int) -> None:
    opener = openers[rank]
    for ahead in range(rank, 0, -1):
        openers[ahead] = openers[ahead - 1]
    openers[0] = opener


@inner
def _do_own_share(climber: Climber, board: int, limit: float, reach: float) -> None:
    """Put this thread's openers in the table, until one holds the guesser's cost to the limit."""
    if climber.threads > 1:
        for opener in climber.openers[board]:
            is_own = opener % climber.threads == climber.thread
            is_near = climber.distances[board, opener] <= reach
            if is_own and is_near and opener_cost(climber.valuer, board, opener) <= limit:
                break
