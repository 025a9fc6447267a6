"""The Nash equilibrium of one length: both players' mixed strategies, with proved bounds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple, Unpack

from equilibrium.exact.nash import tuning
from equilibrium.exact.nash.solver import FINEST_GAP, Aim, Solver, working_gap
from equilibrium.exact.nash.subgame import own_distribution
from equilibrium.exact.saved import SAVE_SECONDS, SavedWork, check_equilibrium
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game, as_game
from equilibrium.game.objective import Objective
from equilibrium.support.errors import ContradictionError, InputError, refusal, require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Deadline, Limits, Stopwatch
from equilibrium.support.results import SOLVE_GAP, Finding, Status, documented
from equilibrium.words.loading import Words

KEPT_FOR_PROOF = 0.2  # the share of a time limit that is kept for a lower bound, until there is one


class Bounds(NamedTuple):
    """An equilibrium's bounds after so many seconds of solving."""

    seconds: float
    lower: float
    upper: float


class Solution(Claim, Finding, eq=False):
    """Both sides of an equilibrium. It is `proved` once its bounds are within the gap asked for."""

    status: Status
    seconds: float
    history: tuple[Bounds, ...]  # the bounds after each round

    derived = ("value", "gap", "guarantee")

    @property
    def value(self) -> float:
        """The middle of the bounds, so within half the `gap` of the game's value."""
        return (self.lower + self.upper) / 2

    @property
    def guarantee(self) -> float:
        """What the guesser's strategy achieves on its worst word."""
        return self.objective.value(self.cost.upper)

    @cached_property
    def average(self) -> float:
        """What it achieves against the list's own distribution."""
        return Evaluation(own_distribution(self.game), self.strategy.misses).value(self.objective)


class Driver:
    """One equilibrium on its way. It starts from `start`, or else from any saved work."""

    def __init__(self, saved: SavedWork, objective: Objective, start: Claim | None = None) -> None:
        watch = Stopwatch()
        start = start or saved.equilibrium(objective)
        self.saved = saved
        self.solver = Solver(saved.game, objective, start)
        self.history: list[Bounds] = []
        self._saved_cost = self.solver.cost if start else None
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
        search = Search(solver.game, solver.objective, budget)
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
        if gap > tuning.FINE_GAP and not deadline.passed:
            self._unpolished = self.solver.cost.upper
            self.solver.polish(search, gap, deadline)
            self._saved_cost = None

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
        """The result so far. The time to write it out goes into the history."""
        watch = Stopwatch()
        claim = self.solver.claim()
        last = self.history[-1]
        self.history[-1] = last._replace(seconds=last.seconds + watch.seconds)
        return claim

    def solution(self, gap: float) -> Solution:
        return Solution(
            **vars(self.claim()),
            status=Status.of_search(finished=self.solver.cost.gap <= max(FINEST_GAP, gap)),
            seconds=self.history[-1].seconds,
            history=tuple(self.history),
        )

    def save(self) -> None:
        if self._saved_cost != self.solver.cost:
            self.saved.keep_equilibrium(self.claim(), self._unpolished)
            self._saved_cost = self.solver.cost
        self._saved_at = self.history[-1].seconds

    def _note(self, seconds: float) -> Bounds:
        before = self.history[-1].seconds if self.history else 0.0
        bounds = self.solver.objective.bounds(self.solver.cost.lower, self.solver.cost.upper)
        self.history.append(Bounds(before + seconds, *bounds))
        return self.history[-1]


@documented
def solve(
    game: Game | Words,
    *,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Find the Nash equilibrium of one length: both players' mixed strategies, with proved bounds.

    They bound the expected misses, or with `misses` the guesser's win probability. The solution's
    `distribution` is the chooser's strategy, and its `strategy` is the guesser's.

    With three words that differ in one letter, two tries win two games in three.

    >>> solution = eq.solve(["bill", "fill", "hill"], misses=2)
    >>> round(solution.value, 2), solution.proved
    (0.67, True)
    """
    require_amount("gap", gap)
    budget = Budget.of(limits)
    driver = _driver(SavedWork(out, as_game(game)), Objective(misses), start)
    return driver.solve(budget, gap)


@documented
def iterate(
    game: Game | Words,
    *,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Solution]:
    """Run `solve` one round at a time, so that the caller decides when to stop.

    It yields a `Solution` with valid bounds before the first round, and another after each.

    >>> steps = list(eq.iterate(["bill", "fill", "hill"], misses=2))
    >>> all(step.lower - 1e-9 <= 2 / 3 <= step.upper + 1e-9 for step in steps)
    True
    """
    require_amount("gap", gap)
    budget = Budget.of(limits)
    driver = _driver(SavedWork(None, as_game(game)), Objective(misses), start)
    yield driver.solution(gap)
    for _ in driver.rounds(budget, gap):
        yield driver.solution(gap)


def _driver(saved: SavedWork, objective: Objective, start: Claim | None) -> Driver:
    if start is not None:
        if not isinstance(start, Claim):
            raise refusal("start", "a Solution, or a file read with load_claim", start)
        if not start.is_equilibrium_of(saved.game, objective):
            raise InputError("The work to resume is for other words or another objective.")
        try:
            check_equilibrium(start)
        except ContradictionError as error:
            raise InputError(f"The work to resume is damaged. {error}") from error
    return Driver(saved, objective, start)
