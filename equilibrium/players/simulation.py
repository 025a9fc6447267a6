"""Simulating a guesser whose strategy is too large to write out.

Games are played in independent batches, whose spread gives the confidence intervals. Each batch has
its own seed, so the result does not depend on the number of jobs.
"""

import math
import threading
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.native.threads import run_with_joblib
from equilibrium.players.scenario import Scenario
from equilibrium.strategy.evaluation import Evaluation, Sample
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.status import Status

GAMES_A_LENGTH, FEWEST_GAMES, MOST_GAMES = 2_000_000, 300, 2000  # the last two are for each word
LEADERS, EXTRA_GAMES = 40, 10  # the hardest words get that many times the games
BATCHES = 40
FEWEST_BATCHES = 2
LARGEST_BATCH = 200_000  # games over all words, so that a batch is soon over
LONGEST_BATCH = 0.25  # of the time left
TRIAL_GAMES = 500  # over all words, to see how long a batch would take
SMALLEST_FOR_THREADS = 1000  # games in a batch

# From some words' numbers, a number of games for each, and a seed: each one's chance of m misses.
Batch: TypeAlias = Callable[[Ints, int, list[int]], Floats]


def simulate(
    scenario: Scenario, chooser: Distribution, objective: Objective, batch: Batch, budget: Budget,
    slowness: int = 1, usual: int | None = None,
) -> Evaluation:  # fmt: skip
    """Play the scenario's games, or fewer if time runs out. A slow guesser gets fewer by default."""
    every = np.arange(len(chooser.words))
    usual = usual or max(
        BATCHES, FEWEST_GAMES // slowness, GAMES_A_LENGTH // slowness // len(every)
    )
    games = scenario.games or min(MOST_GAMES, usual)
    extra = scenario.ranks_words and slowness == 1
    tally = _Tally(scenario, chooser, batch, LARGEST_BATCH // slowness)
    means = tally.play(every, games, 0, budget.share(0.7 if extra else 1))
    if extra and not budget.deadline.whole.passed:
        leaders = Evaluation(chooser, tally.chances).ranking(objective.misses)[:LEADERS]
        tally.play(leaders, games * EXTRA_GAMES, 1, budget)
    return Evaluation(chooser, tally.chances, Sample(tally.games, means), Status.SIMULATED)


class _Tally:
    """The games played so far."""

    def __init__(
        self, scenario: Scenario, chooser: Distribution, batch: Batch, largest: int
    ) -> None:
        self.scenario = scenario
        self.chooser = chooser
        self.batch = batch
        self.largest = largest
        self.games = np.zeros(len(chooser.words), np.int64)
        self._counts: Floats = np.zeros((len(chooser.words), 1))  # [word, misses]

    @property
    def chances(self) -> Floats:
        return self._counts / self.games[:, None]

    def play(self, words: Ints, games: int, stage: int, budget: Budget) -> Floats:
        """Return those words' part of the chooser's chance of each number of misses, by batch."""
        size = self._batch_size(words, games, budget.deadline)
        planned = max(FEWEST_BATCHES, -(-games // size))
        means: dict[int, Floats] = {}
        lock = threading.Lock()
        stopped = threading.Event()

        jobs = budget.jobs if size * len(words) >= SMALLEST_FOR_THREADS else 1

        def work(thread: int) -> None:
            for number in range(thread, planned, jobs):
                if number >= FEWEST_BATCHES and (stopped.is_set() or budget.deadline.passed):
                    break
                chances = self.batch(words, size, [abs(self.scenario.seed), stage, number])
                with lock:
                    self._counts = _widened(self._counts, chances.shape[1])
                    self._counts[words, : chances.shape[1]] += np.rint(chances * size)
                    self.games[words] += size
                    means[number] = self.chooser.probabilities[words] @ chances
                task = f"Length {self.scenario.length}"
                status = f"{len(means) * size:,} games a word"
                budget.report(f"{task}: simulating", status, len(means) / planned)

        if jobs == 1:
            work(0)
        else:
            run_with_joblib(work, jobs, budget.deadline, stopped.set)
        return np.array([_widened(means[n], self._counts.shape[1]) for n in sorted(means)])

    def _batch_size(self, words: Ints, games: int, deadline: Deadline) -> int:
        """Games for each word. It is less only where a trial shows that time will run out."""
        size = min(max(1, games // BATCHES), self.largest // len(words) + 1)
        if deadline.passed:
            return 1
        trial = TRIAL_GAMES // len(words) + 1
        if size <= 2 * trial or deadline.remaining == math.inf:
            return size
        watch = Stopwatch()
        self.batch(words, trial, [0])
        affordable = trial * LONGEST_BATCH * deadline.remaining / (watch.seconds + 1e-9)
        return max(1, int(min(size, affordable)))


def _widened(by_misses: Floats, width: int) -> Floats:
    if by_misses.shape[-1] >= width:
        return by_misses
    return np.pad(by_misses, [(0, 0)] * (by_misses.ndim - 1) + [(0, width - by_misses.shape[-1])])
