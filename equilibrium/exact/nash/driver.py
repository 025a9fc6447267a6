"""Stepping the solver: its time, its history, its saved work, and the replay of its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from equilibrium.exact.checkpoints import SavedWork, check_guesser
from equilibrium.exact.nash.polish import own_distribution
from equilibrium.exact.nash.solver import FINEST_GAP, Aim, Solver, working_gap
from equilibrium.exact.nash.tuning import TUNING
from equilibrium.exact.saved import SAVE_SECONDS
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.game.replay import replay
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status

KEPT_FOR_PROOF = 0.2  # the share of a time limit that is kept for a lower bound, until there is one


class Bounds(NamedTuple):
    """An equilibrium's bounds after so many seconds of solving."""

    seconds: float
    lower: float
    upper: float


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Claim):
    """The game's value lies between `lower` and `upper`, whether or not the solver converged."""

    converged: bool
    seconds: float
    history: tuple[Bounds, ...]

    @property
    def value(self) -> float:
        """The middle of the bounds, so within half the `gap` of the game's value."""
        return (self.lower + self.upper) / 2

    @property
    def gap(self) -> float:
        """The distance between the bounds."""
        return self.upper - self.lower

    @property
    def guarantee(self) -> float:
        """What the guesser's strategy achieves on its worst word."""
        return self.objective.value(self.cost.upper)

    @cached_property
    def average(self) -> float:
        """What it achieves against the list's own distribution."""
        return Evaluation(own_distribution(self.game), replay(self.strategy)).value(self.objective)

    @property
    def status(self) -> Status:
        """Whether the two strategies can be trusted as the equilibrium's."""
        return Status.of_search(self.converged)

    @property
    def nash_conv(self) -> float:
        """At least what the two players could gain in all by changing strategy."""
        return self.gap

    @property
    def exploitability(self) -> float:
        """Half of `nash_conv`."""
        return self.gap / 2


class Driver:
    """One equilibrium on its way. It starts from `start`, or else from any saved work."""

    def __init__(self, saved: SavedWork, objective: Objective, start: Claim | None = None) -> None:
        watch = Stopwatch()
        start = start or saved.equilibrium(objective)
        self.saved = saved
        self.solver = Solver(saved.game, objective, start)
        self.history: list[Bounds] = []
        self._checked = start  # the latest claim whose guesser has been replayed
        self._checked_cost = self._saved_cost = self.solver.cost if start else None
        self._unpolished: float | None = None  # the bound that polishing may have loosened
        self._saved_at = self._note(watch.seconds).seconds

    def solve(self, budget: Budget, gap: float) -> Solution:
        for _ in self.rounds(budget, gap):
            pass
        had_no_time = budget.deadline.passed and len(self.history) == 1
        if not had_no_time:
            self.save()
        return self.solution(gap)

    def rounds(self, budget: Budget, gap: float, *, polish: bool = True) -> Iterator[None]:
        """Yield after each round, until the bounds are within the gap or the time is up."""
        solver = self.solver
        end = budget.deadline
        aimed = working_gap(solver.game, gap)
        last_call = end.share(1 - KEPT_FOR_PROOF)  # for a first lower bound
        with Search(solver.game, solver.objective, budget) as search:
            while solver.cost.gap > aimed and not end.passed:
                with self.noting(budget, gap):
                    if solver.cost.lower:
                        solver.step(search, self.aim_for(aimed), end)
                    elif not last_call.passed:
                        solver.step(search, self.aim_for(aimed), last_call)
                    else:
                        solver.prove_in_a_hurry(search, end)
                        last_call = end
                    if polish and solver.cost.gap <= aimed:
                        self.polish(search, gap, end)
                yield

    def aim_for(self, gap: float) -> Aim:
        return Aim(gap, lower=self.solver.cost.upper - gap + FINEST_GAP / 2)

    def polish(self, search: Search, gap: float, deadline: Deadline) -> None:
        """Spend what the gap leaves on ordinary words. A very fine gap leaves nothing."""
        if gap > TUNING.fine_gap and not deadline.passed:
            self._unpolished = self.solver.cost.upper
            self.solver.polish(search, gap, deadline)
            self._checked = self._saved_cost = None

    @contextmanager
    def noting(self, budget: Budget, gap: float | None) -> Iterator[None]:
        """Put the work inside into the history, report its progress, and save it if that is due."""
        watch = Stopwatch()
        yield
        seconds, lower, upper = self._note(watch.seconds)
        budget.report(
            f"Length {self.solver.game.length}: solving for {self.solver.objective}",
            f"{lower:.4f} to {upper:.4f}, gap {upper - lower:.4f}",
            gap and gap / max(gap, upper - lower),
        )
        if seconds > self._saved_at + SAVE_SECONDS:
            self.save()

    def claim(self) -> Claim:
        """The result so far. The guesser's bound has been confirmed by a replay of every word."""
        watch = Stopwatch()
        cost = self.solver.cost
        if self._checked and self._checked_cost and self._checked_cost.upper == cost.upper:
            self._checked = self.solver.claim(self._checked.strategy)
        else:
            claim = self.solver.claim(self.solver.strategy())
            check_guesser(claim)
            self._checked = claim
        self._checked_cost = cost
        last = self.history[-1]
        self.history[-1] = last._replace(seconds=last.seconds + watch.seconds)
        return self._checked

    def solution(self, gap: float) -> Solution:
        return Solution(
            **vars(self.claim()),
            converged=self.solver.cost.gap <= max(FINEST_GAP, gap),
            seconds=self.history[-1].seconds,
            history=tuple(self.history),
        )

    def save(self) -> None:
        if self._saved_cost != self.solver.cost:
            self.saved.keep_equilibrium(self.claim(), self._unpolished)
            self._saved_cost = self.solver.cost
        self._saved_at = self.history[-1].seconds

    def release(self) -> None:
        """Free the solver's memory."""
        self.solver.release(self.claim().strategy)

    def _note(self, seconds: float) -> Bounds:
        solver = self.solver
        before = self.history[-1].seconds if self.history else 0.0
        bounds = solver.objective.bounds(solver.cost.lower, solver.cost.upper)
        self.history.append(Bounds(before + seconds, *bounds))
        return self.history[-1]
