"""Which K to work on next, and how far, so as to prove a fair number with the least work.

Say the target is 50%, and 7 misses look fair. Then the proof has two halves:

- 8 must be no nearer, so the guesser must be shown to win enough: p(7) + p(8) >= 1. Good strategies
  show that, and narrow searches find them.
- 6 must be further off, so the guesser must be shown not to win too much: p(6) + p(7) < 1. Only
  exact searches show that, and each is asked for no more than the proof lacks.
"""

from collections.abc import Callable
from typing import NamedTuple

from equilibrium.exact.nash.solver import FINEST_GAP
from equilibrium.fair.curve import CLEAR_LEAD, WinCurve
from equilibrium.game.fair_number import TIE

ROUGH = 0.11  # an estimate that is further than this above its lower bound says little
CLEAR = 0.03  # an estimate that is this far from the target can settle its half alone
BLIND_SPOT = 0.07  # about how far a first exact search lands above the estimate
AS_LOW_AS_POSSIBLE = 0.0  # no bound would be enough, so the search finds the exact value
MARGIN = 10 * TIE  # by which a bound is asked to clear what the proof needs


class Need(NamedTuple):
    """A K to work on."""

    misses: int
    upper: float | None = None  # a bound on the win probability that would be enough, if any is due


def next_need(curve: WinCurve, target: float, exact_work: Callable[[int], int]) -> Need | None:
    """None once the number is proved, or no work could prove it.

    `exact_work` says how much exact search a K has had.
    """
    doubts = {k for k in curve.doubts(target) if curve.at(k).gap > 2 * FINEST_GAP}
    if not doubts:
        return None
    fair = curve.fair(target)
    if _unproved(curve, fair) > ROUGH and curve.at(fair).lower < target:
        return Need(fair)
    if below := doubts & curve.needing_lower_bounds(target):
        need = _for_the_guesser(curve, target, below)
    else:
        need = _for_the_chooser(curve, target, exact_work)
    return need if need.misses in doubts else Need(min(doubts), upper=AS_LOW_AS_POSSIBLE)


def _unproved(curve: WinCurve, misses: int) -> float:
    """How much more the guesser seems able to win than has been shown."""
    return curve.estimate(misses) - curve.at(misses).lower


def _for_the_guesser(curve: WinCurve, target: float, doubts: set[int]) -> Need:
    fair = curve.fair(target)
    if curve.estimate(fair) > target + CLEAR:
        return Need(fair)
    misses = max(sorted(doubts), key=lambda k: _unproved(curve, k))
    if _unproved(curve, misses) > TIE:
        return Need(misses)
    # The estimates have been reached and do not suffice, so only exact searches can say more.
    return Need(max(sorted(doubts), key=lambda k: curve.at(k).gap), upper=AS_LOW_AS_POSSIBLE)


def _for_the_chooser(curve: WinCurve, target: float, exact_work: Callable[[int], int]) -> Need:
    """Choose between lowering the upper bound at the fair K, and at the K below it.

    The smaller K goes first, because its searches are far cheaper. After that the turn goes to the
    one whose bounds are much the wider. These choices affect only the speed, and never a bound.
    """
    fair = curve.fair(target)
    if fair == 1:
        lead = target + CLEAR_LEAD
        return Need(1) if curve.estimate(1) > lead + CLEAR else Need(1, lead - MARGIN)

    wins = curve.at(fair)
    smaller = curve.at(fair - 1)
    enough = max(target, 2 * target - smaller.upper) - MARGIN
    cap_fair = Need(fair, enough)
    cap_smaller = Need(fair - 1, min(2 * target - wins.upper, wins.lower) - MARGIN)
    if wins.upper <= enough:  # it remains only to show that the two K differ
        return Need(fair) if wins.gap > 2 * smaller.gap and exact_work(fair - 1) else cap_smaller
    if curve.estimate(fair) < target - CLEAR and not exact_work(fair):
        return cap_fair  # the fair K may settle the sum alone
    if not exact_work(fair - 1):
        return cap_smaller
    if not exact_work(fair):
        is_hopeful = curve.estimate(fair) + BLIND_SPOT < enough
        return cap_fair if is_hopeful or smaller.gap < BLIND_SPOT else cap_smaller
    is_smaller_due = 2 * smaller.gap > wins.gap and exact_work(fair - 1) < exact_work(fair)
    return cap_smaller if is_smaller_due or smaller.gap > 4 * wins.gap else cap_fair
