"""Bounds that cannot be nonsense."""

from dataclasses import dataclass

from equilibrium.support.errors import ContradictionError

ROUNDING = 1e-7  # the most that rounding can move a bound: see docs/methods.md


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
