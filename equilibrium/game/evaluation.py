"""How a guesser fares against a chooser. Every statistic comes from the words' misses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective, as_chance
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero, widened
from equilibrium.support.errors import InputError, require_amount
from equilibrium.support.results import Fields, Finding, Result, Status

NORMAL_95 = 1.96  # standard errors in half a 95% confidence interval
DIGITS = 12  # costs that agree to this many decimals tie

# The standard errors by which one word must lead another. That is more than the usual 1.96,
# because many pairs are compared, and again after each round of games.
CERTAIN_LEAD = 3.0

TIE = 1e-6  # two K are equally near the target if their distances differ by no more than this


class Sample(NamedTuple):
    """What stands behind a simulated evaluation."""

    games: Ints  # for each word, or 0 for one that was replayed exactly
    batches: Floats  # [batch, m]: the chance of `m` misses against the chooser, in each batch


class WordResult(Result):
    """One word's figures."""

    word: str  # as it is played
    expected_misses: float
    win_probability: float | None = None
    expected_misses_margin: float = 0.0
    win_probability_margin: float = 0.0
    games: int | None = None  # how many were simulated, if any


class Evaluation(Finding, eq=False):
    """How a guesser fares against a chooser. `status` covers both players and the play."""

    chooser: Distribution  # the words that were played, with their probabilities
    misses: Floats  # [word, m]: the chance of exactly `m` misses. Every other figure comes from it
    sample: Sample | None = None  # the simulated games, if there were any
    status: Status = Status.PROVED

    @classmethod
    def certain(
        cls, chooser: Distribution, misses: Ints, status: Status = Status.PROVED
    ) -> "Evaluation":
        """For a guesser who never mixes, and so takes one number of misses on each word."""
        return cls(chooser, np.eye(misses.max() + 1)[misses], status=status)

    @classmethod
    def joined(cls, parts: Sequence[tuple[float, "Evaluation"]]) -> "Evaluation":
        """The play on several sets of words, each with its weight. Only its words have margins."""
        shares = equal_if_all_zero(np.array([weight for weight, _ in parts]))
        own = [part for _, part in parts]
        words = tuple(word for part in own for word in part.chooser.words)
        chances = [shares[n] * part.chooser.probabilities for n, part in enumerate(own)]
        width = max(part.misses.shape[1] for part in own)
        return cls(
            Distribution(words, np.concatenate(chances) / shares.sum()),
            np.concatenate([widened(part.misses, width) for part in own]),
            Sample(np.concatenate([part.games for part in own]), np.empty(0)),
            Status.of_all(part.status for part in own),
        )

    def with_more(self, words: Ints, misses: Floats, games: int) -> "Evaluation":
        """With that many more simulated games on each of some words, which gave those `misses`."""
        pooled = self.misses.copy()
        played = self.games.copy()
        played[words] += games
        pooled[words] += (misses - pooled[words]) * (games / played[words])[:, None]
        return replace(self, misses=pooled, sample=Sample(played, np.empty(0)))

    @property
    def games(self) -> Ints:
        """How many were simulated on each word."""
        return self.sample.games if self.sample else np.zeros(len(self.misses), np.int64)

    @property
    def noise(self) -> Floats:
        """For each word, 1/n for n simulated games, and 0 for exact figures."""
        return np.divide(1, self.games, out=np.zeros(len(self.misses)), where=self.games > 0)

    def __repr__(self) -> str:
        return f"<Evaluation: {self.expected_misses:.4f} expected misses ({self.status})>"

    def rows(self) -> list[Fields]:
        """Each word, hardest first."""
        return [row for word in self.hardest(len(self.misses)) for row in word.rows()]

    def resting_on(self, status: Status) -> "Evaluation":
        """The same figures, trusted no further than something else that they depend on."""
        return replace(self, status=self.status | status)

    @property
    def expected_misses(self) -> float:
        return self.value(Objective())

    def win_probability(self, misses: int) -> float:
        """The guesser's chance to win when that miss loses."""
        return self.value(Objective(misses))

    def value(self, objective: Objective) -> float:
        """The expected misses or the win probability, whichever the objective asks for."""
        return objective.value(self.cost(objective))

    def cost(self, objective: Objective) -> float:
        """The same as a cost: the expected misses, or the chance to lose."""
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

    def word_margins(self, misses: int | None = None) -> Floats:
        """Half the 95% confidence interval of each word's expected misses, or win probability."""
        if self.sample is None:
            return np.zeros(len(self.misses))
        games = self.sample.games
        if misses:
            # Agresti and Coull's interval, which is not empty when every game was won or lost.
            wins = self.misses[:, :misses].sum(axis=1)
            adjusted = (wins * games + 2) / (games + 4)
            return np.asarray(NORMAL_95 * np.sqrt(adjusted * (1 - adjusted) / (games + 4)))
        deviations = np.arange(self.misses.shape[1]) - self.costs(Objective())[:, None]
        variances = (self.misses * deviations**2).sum(axis=1)
        return np.asarray(NORMAL_95 * np.sqrt(variances * self.noise))

    def ranking(self, misses: int | None = None) -> Ints:
        """The words' numbers, hardest first: by the chance to lose, and then by expected misses."""
        first = self.costs(Objective(misses)).round(DIGITS)
        second = self.costs(Objective()).round(DIGITS)
        return np.lexsort((-second, -first))

    def hardest(self, count: int = 10, misses: int | None = None) -> list[WordResult]:
        """The figures of the hardest words. With `misses` they have win probabilities too."""
        require_amount("count", count)
        return self._results(self.ranking(misses)[:count], misses)

    def word(self, word: str | int, misses: int | None = None) -> WordResult:
        """The figures of one word, which is given as it is spelled or by its number."""
        if isinstance(word, str) and word not in self.chooser.words:
            raise InputError(f"{word!r} is not among the words that were played.")
        number = self.chooser.words.index(word) if isinstance(word, str) else word
        return self._results(np.array([number]), misses)[0]

    def _results(self, numbers: Ints, misses: int | None) -> list[WordResult]:
        sample = self.sample and self.sample._replace(games=self.sample.games[numbers])
        some = replace(self, misses=self.misses[numbers], sample=sample)
        nothing = [None] * len(numbers)
        wins = map(as_chance, some.misses[:, :misses].sum(axis=1).tolist())
        columns: list[Iterable[Any]] = [  # in the order of WordResult's fields
            [self.chooser.words[number] for number in numbers.tolist()],
            some.costs(Objective()).tolist(),
            wins if misses else nothing,
            some.word_margins().tolist(),
            some.word_margins(misses).tolist() if misses else [0.0] * len(numbers),
            sample.games.tolist() if sample else nothing,
        ]
        return list(map(WordResult, *columns))


def certain_places(evaluation: Evaluation, count: int, misses: int | None) -> int:
    """How many of the first `count` places are certain: each word leads all that follow it."""
    if evaluation.sample and len(doubtful := words_in_doubt(evaluation, count, misses)):
        return list(evaluation.ranking(misses)).index(doubtful[0])
    return min(count, len(evaluation.misses))


def words_in_doubt(evaluation: Evaluation, count: int, misses: int | None) -> Ints:
    """The words that more games could move within or into the first `count` places, in order."""
    ranking = evaluation.ranking(misses)
    costs = evaluation.costs(Objective(misses))[ranking]
    errors = evaluation.word_margins(misses)[ranking] / NORMAL_95
    in_doubt = np.zeros(len(ranking), bool)
    for place in range(min(count, len(ranking))):
        later = slice(place + 1, None)
        leads = costs[place] - costs[later]
        could_be_harder = leads < CERTAIN_LEAD * np.hypot(errors[place], errors[later])
        in_doubt[place] |= could_be_harder.any()
        in_doubt[later] |= could_be_harder
    return ranking[in_doubt]


def fair_number(wins: Mapping[int, float], target: float) -> int:
    """The K whose win probability is nearest to the target, and the smaller K on a tie.

    For a target of 1 there are no near ties, so it is the least K at which every game is won.
    A change here needs the same in `WinCurve.doubts`, in proof/writing.py and in the checker.
    """
    numbers = sorted(wins)
    return numbers[int(nearest_place(np.array([wins[misses] for misses in numbers]), target))]


def nearest_place(wins: Floats, target: float) -> Ints:
    """The same rule, for win probabilities in order of K along the last axis. It counts from 0."""
    distances = np.abs(wins - target)
    near_enough = distances.min(axis=-1, keepdims=True) + (0 if target == 1 else TIE)
    return np.asarray(np.argmax(distances <= near_enough, axis=-1))
