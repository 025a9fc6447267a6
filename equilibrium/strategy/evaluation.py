"""How a guesser fares against a chooser. Every statistic comes from the words' misses."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.interval import as_chance
from equilibrium.game.objective import Objective
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status

NORMAL_95 = 1.96


class Sample(NamedTuple):
    """What stands behind a simulated evaluation."""

    games: Ints  # for each word
    batches: Floats  # [batch, m]: the chance of `m` misses against the chooser, in each batch


@dataclass(frozen=True, repr=False)
class WordResult(Result):
    """One word's figures. A margin is half a 95% confidence interval, and 0 for an exact value."""

    word: str
    expected_misses: float
    win_probability: float | None = None
    expected_misses_margin: float = 0.0
    win_probability_margin: float = 0.0
    games: int | None = None  # simulated


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    """How a guesser fares against a chooser. `status` covers both players and the play."""

    chooser: Distribution
    misses: Floats  # [word, m]: the chance that the word takes exactly `m` misses
    sample: Sample | None = None
    status: Status = Status.PROVED

    def __repr__(self) -> str:
        return f"<Evaluation: {self.expected_misses:.4f} expected misses ({self.status})>"

    def rows(self) -> list[Fields]:
        """Each word, hardest first."""
        return [row for word in self.hardest(len(self.misses)) for row in word.rows()]

    def resting_on(self, status: Status) -> "Evaluation":
        return replace(self, status=self.status | status)

    @property
    def exact(self) -> bool:
        return self.sample is None

    @property
    def expected_misses(self) -> float:
        return self.value(Objective())

    def win_probability(self, misses: int) -> float:
        """The guesser's chance to win when that miss loses."""
        return self.value(Objective(misses))

    def value(self, objective: Objective) -> float:
        return objective.value(self.cost(objective))

    def cost(self, objective: Objective) -> float:
        return float(self.chooser.probabilities @ self.costs(objective))

    def costs(self, objective: Objective) -> Floats:
        """What each word costs the guesser."""
        return self.misses @ objective.cost(np.arange(self.misses.shape[1]))

    def margin(self, objective: Objective) -> float:
        """Half the 95% confidence interval of `value`, from the spread of independent batches."""
        if self.sample is None:
            return 0.0
        from scipy.special import stdtrit

        costs = self.sample.batches @ objective.cost(np.arange(self.sample.batches.shape[1]))
        return float(stdtrit(len(costs) - 1, 0.975) * costs.std(ddof=1) / np.sqrt(len(costs)))

    def word_margins(self) -> Floats:
        """Half the 95% confidence interval of each word's expected misses."""
        if self.sample is None:
            return np.zeros(len(self.misses))
        deviations = np.arange(self.misses.shape[1]) - self.costs(Objective())[:, None]
        variances = (self.misses * deviations**2).sum(axis=1)
        return np.asarray(NORMAL_95 * np.sqrt(variances / self.sample.games))

    def ranking(self, misses: int | None = None) -> Ints:
        """The words' numbers, hardest first: by the chance to lose, and then by expected misses."""
        costs = [self.costs(objective).round(12) for objective in (Objective(), Objective(misses))]
        return np.lexsort((-costs[0], -costs[1]))

    def hardest(self, count: int = 10, misses: int | None = None) -> list[WordResult]:
        return [self.word(int(number), misses) for number in self.ranking(misses)[:count]]

    def word(self, word: str | int, misses: int | None = None) -> WordResult:
        number = self.chooser.words.index(word) if isinstance(word, str) else word
        chances = self.misses[number]
        counts = np.arange(self.misses.shape[1])
        mean = float(chances @ counts)
        win = as_chance(chances[:misses].sum())
        if self.sample is None:
            return WordResult(self.chooser.words[number], mean, win if misses else None)
        games = int(self.sample.games[number])
        adjusted = (win * games + 2) / (games + 4)  # Agresti and Coull: no zero margin at 0 or 1
        return WordResult(
            self.chooser.words[number],
            mean,
            win if misses else None,
            NORMAL_95 * float(np.sqrt(chances @ (counts - mean) ** 2 / games)),
            NORMAL_95 * float(np.sqrt(adjusted * (1 - adjusted) / (games + 4))) if misses else 0.0,
            games,
        )
