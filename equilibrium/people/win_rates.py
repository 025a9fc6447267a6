"""A guesser's win rate at each K, how far off it may be, and the number of misses to recommend."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from equilibrium.game.evaluation import NORMAL_95
from equilibrium.game.fair_number import fair_number
from equilibrium.support.arrays import Floats
from equilibrium.support.results import Result
from equilibrium.support.status import Status

# When the stock model of ordinary players was fitted without one category and tried on it, the
# log-odds of real people's wins differed from its own by about these. See docs/methods.md.
WORST_SHIFT = -1.25
BEST_SHIFT = 0.65

UNSEEN_LOSSES = 3  # n games without a loss leave room for a loss rate of about 3/n
LEVEL_NAMES = {0.8: "Gentle", 0.6: "Standard", 0.0: "Tough"}  # by the least target that earns each


@dataclass(frozen=True, repr=False)
class Level(Result):
    """The numbers of misses for one target. The last miss loses.

    At `misses` the win rate is `win_probability`, which is the nearest to the target. Real players
    may do worse than a model of them, so `recommended_misses` brings the cautious end of the win
    rate's range nearest to the target instead. At that number the range is from `win_lower` to
    `win_upper`. For a guesser that is no model, the two numbers are the same.
    """

    category: str
    target: float
    misses: int
    win_probability: float
    name: str = ""  # Gentle, Standard or Tough
    recommended_misses: int = 0
    win_lower: float = 0.0
    win_upper: float = 1.0


class WinRates(NamedTuple):
    """How a guesser fared on some words."""

    losses: Floats  # the chance to lose at K = 1, 2 and so on
    noise: float  # 1/n if the figures are as noisy as n simulated games, and 0 if they are exact
    status: Status
    shifts: tuple[float, float] = (WORST_SHIFT, BEST_SHIFT)  # if the guesser is a model

    @classmethod
    def pooled(cls, parts: Iterable[tuple[float, "WinRates"]]) -> "WinRates":
        """The rates on several sets of words together, each with its weight."""
        weights, rates = zip(*parts, strict=True)
        total = sum(weights)
        shares = [weight / total if total else 1 / len(weights) for weight in weights]
        losses = np.zeros(max(len(one.losses) for one in rates))
        noise = 0.0
        for share, one in zip(shares, rates, strict=True):
            losses[: len(one.losses)] += share * one.losses
            noise += share**2 * one.noise
        return cls(losses, noise, Status.of_all(one.status for one in rates), rates[0].shifts)

    @property
    def wins(self) -> tuple[float, ...]:
        """At K = 1, 2 and so on, up to the first sure win."""
        return (*(1 - self.losses[self.losses > 0]).tolist(), 1.0)

    @property
    def ranges(self) -> tuple[tuple[float, float], ...]:
        """For each of the `wins`: a 95% confidence interval, widened by a model's own error."""
        lower, upper = self.range_of(np.array(self.wins), self.noise)
        return tuple(zip(lower.tolist(), upper.tolist(), strict=True))

    def range_of(self, wins: Floats, noise: float | Floats) -> tuple[Floats, Floats]:
        """The lower and upper ends for any of this guesser's win rates, which are that noisy."""
        wins = np.clip(wins, 0, 1)
        margins = NORMAL_95 * np.sqrt(wins * (1 - wins) * noise) + UNSEEN_LOSSES * noise
        lower = np.maximum(wins - margins, 0)
        upper = np.minimum(wins + margins, 1)
        if self.status.modelled:
            worst, best = self.shifts
            return shifted(lower, worst), shifted(upper, best)
        return lower, upper

    def level(self, category: str, target: float) -> Level:
        wins = dict(enumerate(self.wins, 1))
        ranges = dict(enumerate(self.ranges, 1))
        misses = fair_number(wins, target)
        recommended = misses
        if self.status.modelled:
            recommended = fair_number({k: lower for k, (lower, _) in ranges.items()}, target)
        lower, upper = ranges[recommended]
        return Level(
            category=category,
            target=target,
            misses=misses,
            win_probability=wins[misses],
            name=next(name for least, name in LEVEL_NAMES.items() if target >= least),
            recommended_misses=recommended,
            win_lower=lower,
            win_upper=upper,
        )


def shifted(chances: Floats, log_odds: float) -> Floats:
    """The chances, with that much added to their log-odds."""
    raised = chances * np.exp(log_odds)
    return np.asarray(raised / (raised + 1 - chances))
