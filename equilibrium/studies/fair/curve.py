"""The guesser's win probability against K, and the fair number that its bounds imply.

The fair number is the K whose win probability is nearest the target, and the smaller K on a tie.
Win probability never falls as K grows, so a bound at one K also bounds its neighbours.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

TIE = 1e-6
CLEAR_LEAD = 0.1  # a guesser this far above the target at K = 1 is the clear favourite


@dataclass
class WinCurve:
    """`certain` is a K at which the guesser is known to win always."""

    certain: int
    known: dict[int, tuple[float, float]] = field(default_factory=dict)
    estimates: dict[int, float] = field(default_factory=dict)

    @classmethod
    def mixture(cls, parts: Iterable[tuple[float, "WinCurve"]]) -> "WinCurve":
        """The curve when each of some games is played with its probability."""
        listed = list(parts)
        mixed = cls(max(curve.certain for _, curve in listed))
        for misses in range(1, mixed.certain):
            mixed.record(
                misses,
                sum(share * curve.lower(misses) for share, curve in listed),
                sum(share * curve.upper(misses) for share, curve in listed),
                sum(share * curve.estimate(misses) for share, curve in listed),
            )
        return mixed

    def record(
        self, misses: int, lower: float, upper: float, estimate: float | None = None
    ) -> None:
        """Narrow the bounds at one K. The estimate is by default the lower bound."""
        old_lower, old_upper = self.known.get(misses, (0.0, 1.0))
        lower, upper = min(1.0, max(lower, old_lower)), min(upper, old_upper)
        self.known[misses] = lower, max(lower, upper)
        self.estimates[misses] = lower if estimate is None else estimate

    def lower(self, misses: int) -> float:
        below = (lower for other, (lower, _) in self.known.items() if other <= misses)
        return 1.0 if misses >= self.certain else max(below, default=0.0)

    def upper(self, misses: int) -> float:
        above = (upper for other, (_, upper) in self.known.items() if other >= misses)
        return max(self.lower(misses), min(above, default=1.0))

    def gap(self, misses: int) -> float:
        return self.upper(misses) - self.lower(misses)

    def estimate(self, misses: int) -> float:
        return min(self.upper(misses), max(self.lower(misses), self.estimates.get(misses, 0.0)))

    def bounds(self) -> dict[int, tuple[float, float]]:
        """The bounds at each K that has been looked at, up to the first sure win."""
        shown = sorted(self.known) or [self.certain]
        last = next((misses for misses in shown if self.lower(misses) >= 1 - 1e-12), shown[-1])
        return {
            misses: (self.lower(misses), self.upper(misses)) for misses in shown if misses <= last
        }

    def fair(self, target: float) -> int:
        """The best estimate of the fair number."""
        distances = {k: abs(self.estimate(k) - target) for k in (*self.estimates, self.certain)}
        return min(
            k for k, distance in distances.items() if distance <= min(distances.values()) + TIE
        )

    def doubts(self, target: float) -> set[int]:
        """The K whose bounds leave another fair number possible: none, once it is proved."""
        fair, doubts = self.fair(target), set()
        # A smaller K must be further away: so strictly lower, and their midpoint below the target.
        if fair > 1:
            rival = self.upper(fair - 1)
            if rival + self.upper(fair) >= 2 * target - TIE or rival >= self.lower(fair) - TIE:
                doubts |= {fair - 1, fair}
        # A larger K must be no nearer: so their midpoint at or above the target, or the two equal.
        for larger in count(fair + 1):
            if self.lower(fair) + self.lower(larger) >= 2 * target - TIE:
                break
            if self.upper(larger) > self.lower(fair) + TIE:
                doubts |= {fair, larger}
                break
        return doubts

    def around(self, target: float) -> set[int]:
        """The two K whose win probabilities lie on either side of the target."""
        fair = self.fair(target)
        return {fair, max(1, fair - 1) if self.estimate(fair) >= target else fair + 1}

    def is_too_easy(self, target: float) -> bool:
        return self.lower(1) > target + CLEAR_LEAD
