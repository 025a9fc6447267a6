"""The work behind one row of `fair`: one length, one chooser and one guesser.

A task works in slices of time, and keeps what it has learned between them. It can be pickled, so
a slice can run on another machine.
"""

from abc import ABC, abstractmethod

import numpy as np

from equilibrium.game.greedy import greedy_misses
from equilibrium.game.interval import as_chance
from equilibrium.players.arena import Arena
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.status import Status
from equilibrium.words.letters import MAX_LETTERS


class RowTask(ABC):
    curve: WinCurve
    is_urgent = True  # else it gives way to the others when time is short
    timed_out = False

    def __init__(self, arena: Arena, chooser: Chooser, target: float) -> None:
        self.arena, self.chooser, self.target = arena, chooser, target
        # As far as it has been worked out. If it depends on K, it is the one for the fair number.
        self.choice = chooser.recall(arena) or Choice(
            arena.game.distribution(np.ones(len(arena.game.words))), Status.CUT_SHORT
        )
        self.extra: set[int] = set()  # K that are wanted for the sake of another result
        self.seconds, self.stalls = 0.0, 0  # and the slices on a cluster that brought nothing

    @property
    @abstractmethod
    def status(self) -> Status:
        """Whether the curve's bounds are proved, and for the players asked for."""

    @abstractmethod
    def wanted(self, gap: float) -> set[int]:
        """The K that need work, to settle the fair number and to come within that gap around it."""

    @abstractmethod
    def step(self, gap: float, budget: Budget) -> None:
        """Work on a K that is wanted."""

    @property
    def uncertainty(self) -> float:
        """It falls as the work goes on. A chooser that is still climbing counts by its value."""
        climbed = getattr(self.choice.source, "expected_misses", 0.0)
        return sum(self.curve.at(k).gap for k in range(1, MAX_LETTERS + 1)) - climbed

    def work(self, gap: float, budget: Budget, pause: Deadline | None = None) -> None:
        """Work until nothing is wanted or the time is up, or to the first step's end after `pause`.

        A pause changes no result, so a run repeats exactly unless a step runs out of time.
        """
        watch, pause = Stopwatch(), pause or budget.deadline
        while self.wanted(gap) and not budget.deadline.passed:
            self.step(gap, budget)
            if pause.passed:
                break
        self.seconds += watch.seconds
        self.timed_out |= budget.deadline.passed

    def conclude(self) -> None:
        """Check and save what a row is about to be made from."""
        return

    @property
    def nbytes(self) -> int:
        """The memory that `shrink` would free."""
        return 0

    def shrink(self) -> None:
        return

    def greedy_wins(self) -> dict[int, float]:
        """Greedy's win probability at each K, up to the first sure win: a quick first estimate."""
        game, chooser = self.arena.known, self.choice.distribution
        misses = np.empty(len(game.words), np.int64)
        work = game.workspace(self.arena.beliefs(chooser))
        misses[game.openings.members] = greedy_misses(work, game.openings)
        shares = np.bincount(misses[: len(chooser.words)], chooser.probabilities)
        return dict(enumerate(map(as_chance, shares.cumsum()), 1))
