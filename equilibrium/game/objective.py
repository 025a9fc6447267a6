"""What the guesser plays for, and bounds on it.

Inside the solvers every objective is a *cost*, which the guesser keeps low and the chooser high.
"""

from dataclasses import dataclass

import numpy as np

from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import ContradictionError, InputError, option, require_count
from equilibrium.words.letters import MAX_LETTERS

ROUNDING = 1e-7  # the most that rounding can move a bound: see docs/methods.md

UNLIMITED = 100  # the lives of a guesser who cannot lose; a miss leaves them as they are


@dataclass(frozen=True)
class Interval:
    """A quantity is at least `lower` and at most `upper`. Neither is ever NaN."""

    lower: float
    upper: float

    def __post_init__(self) -> None:
        if not self.lower <= self.upper:
            raise ContradictionError(
                f"A lower bound of {self.lower:.8g} contradicts an upper bound of {self.upper:.8g}."
            )

    @classmethod
    def between(cls, lower: float, upper: float) -> "Interval":
        """From bounds that were worked out apart, and so may cross by rounding, but no further."""
        return cls(upper if 0 < lower - upper <= ROUNDING else lower, upper)

    def __and__(self, other: "Interval") -> "Interval":
        """What both say."""
        return Interval.between(max(self.lower, other.lower), min(self.upper, other.upper))

    @property
    def gap(self) -> float:
        return self.upper - self.lower


def as_chance(number: float) -> float:
    """A probability, less any rounding that took it past 0 or 1."""
    if not -ROUNDING <= number <= 1 + ROUNDING:
        raise ContradictionError(f"A probability of {number:.8g} is impossible.")
    return min(1.0, max(0.0, float(number)))


@dataclass(frozen=True)
class Objective:
    """What the guesser plays for. `Objective()` is the fewest expected misses."""

    misses: int | None = None  # if it is given: the best chance to win, when this miss loses
    cap: int | None = None  # if it is given: each word's misses count only up to this many

    def __post_init__(self) -> None:
        require_count("misses", self.misses)
        require_count("cap", self.cap)
        if self.misses and self.cap:
            raise InputError(
                f"{option('cap')} clips expected misses, so it cannot go with {option('misses')}."
            )

    def __str__(self) -> str:
        if self.misses:
            return f"win probability at K = {self.misses}"
        return f"expected misses capped at {self.cap}" if self.cap else "expected misses"

    @property
    def slug(self) -> str:
        """A word for file names."""
        if self.misses:
            return f"k{self.misses}"
        return f"cap{self.cap}" if self.cap else "expected"

    @property
    def lives(self) -> int:
        """How many misses there are before further ones stop mattering."""
        limit = self.misses or self.cap
        return min(limit, MAX_LETTERS) if limit else UNLIMITED

    @property
    def every_miss_costs(self) -> bool:
        return self.misses is None

    def cost(self, misses: Ints) -> Floats:
        """What each number of misses costs the guesser."""
        cost = np.minimum(misses, self.lives) if self.every_miss_costs else misses >= self.lives
        return np.asarray(cost, float)

    def value(self, cost: float) -> float:
        """A cost in the user's terms: expected misses, or the guesser's win probability."""
        return float(cost if self.every_miss_costs else as_chance(1 - cost))

    def bounds(self, least_cost: float, most_cost: float) -> tuple[float, float]:
        """Bounds on the cost as lower and upper bounds in the user's terms."""
        cost = Interval.between(least_cost, most_cost)
        lower, upper = sorted((self.value(cost.lower), self.value(cost.upper)))
        return lower, upper

    def cost_bounds(self, lower: float, upper: float) -> tuple[float, float]:
        """The inverse of `bounds`."""
        return (lower, upper) if self.every_miss_costs else (1 - upper, 1 - lower)
