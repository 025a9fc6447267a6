"""Simulating a guesser whose strategy is too large to write out.

Games are played in independent batches, whose spread gives the confidence intervals. Each batch has
its own seed, so the result does not depend on the number of jobs.

First every word gets the same number of games. The words that then look hardest may only have been
unlucky, so they get more.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from equilibrium.game.evaluation import Evaluation, Sample, words_in_doubt
from equilibrium.guessers.guesser import Match
from equilibrium.support.arrays import Floats, Ints, widened
from equilibrium.support.limits import Budget, Deadline, Stopwatch
from equilibrium.support.results import Status

# How many games are played by default.
GAMES_A_LENGTH = 2_000_000  # over all its words
FEWEST_GAMES = 300  # for each word
MOST_GAMES = 2000  # for each word
LEADERS = 40  # the words that look hardest,
LEADERS_FACTOR = 10  # which get this many times the games again
SETTLING_ROUNDS = 6  # at most, of further games for the words whose order is in doubt
SMALLEST_ROUND = 50_000  # games in such a round. Otherwise it has a quarter of the first games
SETTLING_FACTOR = 20  # but no word gets more in a round than this many times its first games

# How they are batched.
FEWEST_BATCHES = 2  # even with no time, since one would have no spread
LARGEST_BATCH = 200_000  # games over all words, so that a batch is soon over
TRIAL_GAMES = 500  # over all words, to see how long a batch would take
SMALLEST_FOR_THREADS = 1000  # games in a batch

EVERY_WORD_SHARE = 0.7  # the first games, if the hardest words are to get more
LONGEST_BATCH = 0.25

# From some words' numbers, a number of games for each, and a seed: each one's chance of m misses.
Batch: TypeAlias = Callable[[Ints, int, list[int]], Floats]


def simulate(
    match: Match, batch: Batch, *, slowness: int = 1, usual_games: int | None = None
) -> Evaluation:
    """Play the scenario's number of games on each word, or fewer if time runs out.

    By default that is `usual_games`, or else a number that suits the list's size. A guesser that is
    `slowness` times slower than a compiled one gets that much fewer, and no extra games.
    """
    scenario, chooser, objective, budget = match
    every_word = np.arange(len(chooser.words))
    affordable = max(FEWEST_GAMES, GAMES_A_LENGTH // len(every_word)) // slowness
    games = scenario.games or min(MOST_GAMES, usual_games or max(scenario.batches, affordable))
    replays_hardest = scenario.replays_hardest and slowness == 1

    tally = _Tally(match, batch, LARGEST_BATCH // slowness)
    time = budget.share(EVERY_WORD_SHARE) if replays_hardest else budget
    batches = tally.play(every_word, games, time)
    if replays_hardest and not budget.deadline.passed:
        leaders = tally.evaluation(batches).ranking(objective.misses)[:LEADERS]
        tally.play(leaders, LEADERS_FACTOR * games, budget)
        round_size = max(SMALLEST_ROUND, games * len(every_word) // 4)
        for _ in range(SETTLING_ROUNDS if scenario.places_to_settle else 0):
            so_far = tally.evaluation(batches)
            doubtful = words_in_doubt(so_far, scenario.places_to_settle, objective.misses)
            if not len(doubtful) or budget.deadline.passed:
                break
            games_each = min(math.ceil(round_size / len(doubtful)), SETTLING_FACTOR * games)
            tally.play(doubtful, games_each, budget)
    return tally.evaluation(batches)


class _Tally:
    """The games played so far."""

    def __init__(self, match: Match, batch: Batch, largest_batch: int) -> None:
        self._scenario = match.scenario
        self._chooser = match.chooser
        self._batch = batch
        self._largest_batch = largest_batch
        self._games = np.zeros(len(match.chooser.words), np.int64)
        self._counts: Floats = np.zeros((len(self._games), 1))  # [word, misses]
        self._rounds = 0  # the calls to `play`, which go into the seeds

    def evaluation(self, batches: Floats) -> Evaluation:
        """The figures so far, given what `play` returned for every word."""
        chances = self._counts / self._games[:, None]
        return Evaluation(self._chooser, chances, Sample(self._games, batches), Status.SIMULATED)

    def play(self, words: Ints, games: int, budget: Budget) -> Floats:
        """Play that many games on each of the words.

        Return, for each batch, those words' part of the chooser's chance of each number of misses.
        """
        size = self._batch_size(words, games, budget.deadline)
        planned = max(FEWEST_BATCHES, math.ceil(games / size))
        jobs = budget.jobs if size * len(words) >= SMALLEST_FOR_THREADS else 1

        def play_batch(number: int, time: Budget) -> Floats | None:
            if number >= FEWEST_BATCHES and time.deadline.passed:
                return None
            return self._batch(words, size, [abs(self._scenario.seed), self._rounds, number])

        means = []
        for chances in replace(budget, threads=jobs).side_by_side(play_batch, range(planned)):
            if chances is None:
                break
            self._counts = widened(self._counts, chances.shape[1])
            self._counts[words, : chances.shape[1]] += np.rint(chances * size)
            self._games[words] += size
            means.append(self._chooser.probabilities[words] @ chances)
            task = f"Length {self._scenario.length}: simulating"
            budget.report(task, f"{len(means) * size:,} games a word", len(means) / planned)
        self._rounds += 1
        return np.array([widened(mean, self._counts.shape[1]) for mean in means])

    def _batch_size(self, words: Ints, games: int, deadline: Deadline) -> int:
        """Games for each word. It is less only where a trial shows that time will run out."""
        if deadline.passed:
            return 1
        size = min(max(1, games // self._scenario.batches), self._largest_batch // len(words) + 1)
        trial = TRIAL_GAMES // len(words) + 1
        if size <= 2 * trial or deadline.remaining == math.inf:
            return size
        watch = Stopwatch()
        self._batch(words, trial, [0])
        affordable = trial * LONGEST_BATCH * deadline.remaining / (watch.seconds + 1e-9)
        return max(1, int(min(size, affordable)))
