"""Stepping the solver: its time, its history, its saved work, and the replay of its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork, check_guesser
from equilibrium.nash.solver import Solver, own_distribution
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.strategy.replay import replay
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Stopwatch
from equilibrium.support.status import Status

FINEST_GAP = 1e-8  # rounding would keep the solver from ever reaching less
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
        self.saved, self.solver = saved, Solver(saved.game, objective)
        if start := start or saved.equilibrium(objective):
            self.solver.resume(start)
        self._replayed = start.strategy if start else None
        self._kept = self.solver.cost if start else None
        self.history: list[Bounds] = []
        self._note(watch.seconds)
        saved.savers.append(self.save)

    def rounds(self, budget: Budget, gap: float) -> Iterator[None]:
        """Yield after each round, until the bounds are within the gap or the time is up."""
        solver, end, gap = self.solver, budget.deadline, max(FINEST_GAP, gap)
        early = end.share(1 - KEPT_FOR_PROOF)
        with Search(solver.game, solver.objective, budget) as search:
            while solver.cost.gap > gap and not end.passed:
                with self._noted(budget, gap):
                    if solver.cost.lower or not early.passed:
                        solver.improve(search, gap, end if solver.cost.lower else early)
                    else:
                        solver.prove_in_a_hurry(search, end)
                        early = end
                    solver.settle(gap)
                yield

    def round(self, budget: Budget, exact: bool, polish: bool) -> None:
        """One round that aims a little ahead of where it is. See `Solver.improve`."""
        solver = self.solver
        with self._noted(budget, None), Search(solver.game, solver.objective, budget) as search:
            solver.improve(
                search, max(FINEST_GAP, solver.cost.gap / 8), budget.deadline, exact, polish
            )

    @contextmanager
    def _noted(self, budget: Budget, gap: float | None) -> Iterator[None]:
        watch = Stopwatch()
        yield
        _, lower, upper = self._note(watch.seconds)
        budget.report(
            f"Length {self.solver.game.length}: solving for {self.solver.objective}",
            f"{lower:.4f} to {upper:.4f}, gap {upper - lower:.4f}",
            gap and gap / max(gap, upper - lower),
        )
        self.saved.save_if_due()

    def solve(self, budget: Budget, gap: float) -> Solution:
        for _ in self.rounds(budget, gap):
            pass
        self.save()
        self.saved.savers.remove(self.save)
        return self.solution(gap)

    def claim(self) -> Claim:
        """The result so far. The guesser's bound has been confirmed by a replay of every word."""
        claim = self.solver.claim()
        if claim.strategy is not self._replayed:
            watch = Stopwatch()
            check_guesser(claim)
            self._replayed, last = claim.strategy, self.history[-1]
            self.history[-1] = last._replace(seconds=last.seconds + watch.seconds)
        return claim

    def solution(self, gap: float) -> Solution:
        claim, converged = self.claim(), self.solver.cost.gap <= max(FINEST_GAP, gap)
        seconds, history = self.history[-1].seconds, tuple(self.history)
        return Solution(**vars(claim), converged=converged, seconds=seconds, history=history)

    def save(self) -> None:
        if self._kept != self.solver.cost:
            self.saved.keep_equilibrium(self.claim())
            self._kept = self.solver.cost

    def _note(self, seconds: float) -> Bounds:
        solver, before = self.solver, self.history[-1].seconds if self.history else 0.0
        bounds = solver.objective.bounds(solver.cost.lower, solver.cost.upper)
        self.history.append(Bounds(before + seconds, *bounds))
        return self.history[-1]
