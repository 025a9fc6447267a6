"""The work behind one row of `fair`: one length, one chooser and one guesser.

A task works in slices of time, and keeps what it has learned between them. It can be pickled, so a
slice can run on another machine.
"""

import math
from abc import ABC, abstractmethod

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.fair.curve import WinCurve
from equilibrium.game.interval import as_chance
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status
from equilibrium.words.letters import MAX_LETTERS

ANY_GAP = math.inf  # the gap that asks only for the fair number to be proved


class RowTask(ABC):
    """`curve` holds what is known so far of the guesser's chance to win at each K."""

    curve: WinCurve
    is_urgent = True  # else it gives way to the others when time is short

    def __init__(self, scenario: Scenario, chooser: Chooser, target: float) -> None:
        self.scenario = scenario
        self.chooser = chooser
        self.target = target
        # As far as it has been worked out. If it depends on K, it is the one for the fair number.
        self.choice = chooser.recall(scenario) or Choice(
            scenario.game.distribution(np.ones(len(scenario.game.words))), Status.CUT_SHORT
        )
        self.also_wanted: set[int] = set()  # K that another result needs
        self.seconds = 0.0
        self.timed_out = False
        self.stalls = 0  # the slices on a cluster that brought nothing

    @property
    @abstractmethod
    def status(self) -> Status:
        """Whether the curve's bounds are proved, and for the players asked for."""

    @abstractmethod
    def needs_work(self, gap: float) -> bool:
        """Whether the fair number is in doubt, or the bounds at it are wider than the gap."""

    @abstractmethod
    def step(self, gap: float, budget: Budget) -> None:
        """Do some of the work that is needed."""

    def work(self, gap: float, budget: Budget, pause: Deadline | None = None) -> None:
        """Work until none is needed or the time is up, or to the first step's end after `pause`.

        A pause changes no result, so a run repeats exactly unless a step runs out of time.
        """
        watch = Stopwatch()
        while self.needs_work(gap) and not budget.deadline.passed:
            self.step(gap, budget)
            if pause and pause.passed:
                break
        self.seconds += watch.seconds
        self.timed_out |= budget.deadline.passed

    def conclude(self) -> None:
        """Check and save what a row is about to be made from."""
        return

    @property
    def uncertainty(self) -> float:
        """It falls as the work goes on. A chooser that is still climbing counts by its value."""
        climbed = getattr(self.choice.source, "expected_misses", 0.0)
        return sum(self.curve.at(k).gap for k in range(1, MAX_LETTERS + 1)) - climbed

    @property
    def nbytes(self) -> int:
        """The memory that `release` would free."""
        return 0

    def release(self) -> None:
        """Free the memory that only makes further work quicker."""
        return

    def greedy_wins(self) -> dict[int, float]:
        """Greedy's win probability at each K, up to the first sure win: a quick first estimate."""
        chooser = self.choice.distribution
        misses = self.scenario.known_game.greedy_play(self.scenario.beliefs(chooser))
        shares = np.bincount(misses[: len(chooser.words)], chooser.probabilities)
        return dict(enumerate(map(as_chance, shares.cumsum()), 1))
