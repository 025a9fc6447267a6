"""The guesser's win probability against K, and the fair number that its bounds imply.

The fair number is the K whose win probability is nearest the target, and the smaller K on a tie.
For a target of 1 it is the least K at which every word is won. A proof must clear each
comparison by more than rounding could, so a target at the very edge of a tie is never proved.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from equilibrium.exact.nash.solver import FINEST_GAP
from equilibrium.game.evaluation import TIE, fair_number
from equilibrium.game.objective import ROUNDING, Interval, as_chance

CLEAR_LEAD = 0.1  # a guesser this far above the target at every K is the clear favourite
UNKNOWN = Interval(0.0, 1.0)
SURE = Interval(1.0, 1.0)


@dataclass
class WinCurve:
    """What is known of the guesser's chance to win at each K. From K = `certain` on, it is 1.

    A `rising` curve never falls as K grows, so a bound at one K also bounds its neighbours. That
    holds for an optimal guesser and for one fixed strategy, but not for all players who adapt to K.
    """

    certain: int
    rising: bool = True
    known: dict[int, Interval] = field(default_factory=dict)  # the bounds that were recorded
    estimates: dict[int, float] = field(default_factory=dict)  # best guesses, not proved
    highest_with_loss: int = 0  # the highest K at which it is known that some word is lost

    @classmethod
    def joined(
        cls, curves: Sequence["WinCurve"], join: Callable[[list[float]], float]
    ) -> "WinCurve":
        """The curve of some games together, whose chances `join` makes into one.

        That is `min` if the chooser picks the game, knowing K. A sure win is one in all of them.
        """
        whole = cls(
            certain=max(curve.certain for curve in curves),
            rising=all(curve.rising for curve in curves),
            highest_with_loss=max(curve.highest_with_loss for curve in curves),
        )
        for misses in range(1, whole.certain):
            bounds = [curve.at(misses) for curve in curves]
            lower = as_chance(join([wins.lower for wins in bounds]))
            upper = as_chance(join([wins.upper for wins in bounds]))
            estimate = join([curve.estimate(misses) for curve in curves])
            whole.record(misses, Interval(lower, upper), estimate)
        return whole

    def record(self, misses: int, wins: Interval, estimate: float | None = None) -> None:
        """Narrow the bounds at one K, which must agree with all the others."""
        self.known[misses] = self.at(misses) & wins
        self.estimates[misses] = self.known[misses].lower if estimate is None else estimate

    def at(self, misses: int) -> Interval:
        """The bounds at one K, with all that its neighbours imply."""
        if misses >= self.certain:
            return SURE
        if not self.rising:
            return self.known.get(misses, UNKNOWN)
        lower = max((one.lower for k, one in self.known.items() if k <= misses), default=0.0)
        upper = min((one.upper for k, one in self.known.items() if k >= misses), default=1.0)
        return Interval.between(lower, upper)

    def estimate(self, misses: int) -> float:
        """The point within the bounds that is nearest to the last guess at that K, or below it."""
        wins = self.at(misses)
        guessed = max((k for k in self.estimates if k <= misses), default=None)
        guess = 0.0 if guessed is None else self.estimates[guessed]
        return min(wins.upper, max(wins.lower, guess))

    def bounds(self) -> dict[int, tuple[float, float]]:
        """The bounds at each K that has been looked at, up to where every game is won."""
        shown = {misses: self.at(misses) for misses in sorted(self.known) or [self.certain]}
        open_up_to = max((k for k, wins in shown.items() if wins.lower < 1 - 1e-12), default=0)
        last = min((k for k in shown if k > open_up_to), default=open_up_to)
        return {k: (wins.lower, wins.upper) for k, wins in shown.items() if k <= last}

    def fair(self, target: float) -> int:
        """The best estimate of the fair number."""
        if target == 1:
            return self.certain
        return fair_number({k: self.estimate(k) for k in (*self.estimates, self.certain)}, target)

    def doubts(self, target: float) -> set[int]:
        """The K whose bounds leave another verdict possible: none, once it is proved."""
        if target == 1:
            return set(range(self.highest_with_loss + 1, self.certain))
        if not self.rising:  # any K could be the nearest
            return {k for k in range(1, self.certain) if self.at(k).gap > TIE / 2}
        return self.needing_upper_bounds(target) | self.needing_lower_bounds(target)

    def needing_upper_bounds(self, target: float) -> set[int]:
        """Those that need lower upper bounds, which only exact searches can give.

        A smaller K must be further away: so strictly lower, and their midpoint below the target.
        """
        fair = self.fair(target)
        wins = self.at(fair)
        if fair == 1:
            return {1} if wins.lower <= target + CLEAR_LEAD + TIE < wins.upper else set()
        rival = self.at(fair - 1).upper
        is_as_near = rival + wins.upper >= 2 * target - TIE - ROUNDING
        is_as_high = rival >= wins.lower - TIE - ROUNDING
        return {fair - 1, fair} if is_as_near or is_as_high else set()

    def needing_lower_bounds(self, target: float) -> set[int]:
        """Those that need higher lower bounds, which good strategies give.

        A larger K must be no nearer: so their midpoint at or above the target, or both equal.
        """
        fair = self.fair(target)
        wins = self.at(fair)
        larger = fair + 1
        while wins.lower + self.at(larger).lower < 2 * target - TIE + ROUNDING:
            if self.at(larger).upper > wins.lower + TIE - ROUNDING:
                return {fair, larger}
            larger += 1
        return set()

    def around(self, target: float) -> set[int]:
        """The two K whose win probabilities lie on either side of the target."""
        fair = self.fair(target)
        return {fair, max(1, fair - 1) if self.estimate(fair) >= target else fair + 1}

    def is_too_easy(self, target: float) -> bool:
        """Whether no K is fair, because the guesser is the clear favourite at all of them."""
        least = min(self.at(misses).lower for misses in range(1, self.certain + 1))
        return least > target + CLEAR_LEAD + TIE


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

    Say that 7 misses look fair at 50%. Then 8 must be no nearer, so the guesser must be shown to
    win enough: p(7) + p(8) >= 1. Narrow searches show that. And 6 must be further off, so it must
    be shown not to win too much: p(6) + p(7) < 1. Only exact searches show that, and each is asked
    for no more than the proof lacks. `exact_work` says how much exact search a K has had.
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
