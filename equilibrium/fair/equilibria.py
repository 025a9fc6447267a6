"""A row of `fair` for both sides at their best, which is a different game for each K.

Until the number is proved, the win probabilities are guessed. Take a family of n words such as
bill, fill and hill. Against it the guesser wins K/n of its games. Real lists behave much the same,
with n the lives that greedy play needs for its hardest words. That straight line is the first
guess. Each K that has been worked on then gives a better one, for itself and, along the line's
slope, for its neighbours. The guesses are averaged by their precision.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.exact.nash.solve import Driver
from equilibrium.exact.nash.solver import FINEST_GAP, Aim, Solver, working_gap
from equilibrium.exact.search.search import Search
from equilibrium.fair.curve import Need, WinCurve, next_need
from equilibrium.fair.tasks import RowTask
from equilibrium.game.claim import Claim
from equilibrium.game.evaluation import TIE
from equilibrium.game.game import Game
from equilibrium.game.objective import Interval, Objective, as_chance
from equilibrium.guessers.guesser import Scenario
from equilibrium.support.limits import Budget, Deadline
from equilibrium.support.results import SMALL_GAME

ESTIMATES = "estimates"  # the name of their note in the saved work
LOOKING_AHEAD = 8  # until the number is proved, a round aims at a gap this many times smaller

HARDEST_WORDS = 10  # that give the line, or a tenth of a small list
LINE_ERROR = 0.1  # of the first guess
ERROR_A_STEP = 0.04  # for each K between a solved game and the one that is guessed from it
ERROR_A_SPREAD = 0.3  # of a solver's guess. A wide spread says less still, so its square is added
SPREAD_WON = 0.75  # the share of a solver's spread that the guesser goes on to win, in English


class Guess(NamedTuple):
    """A win probability, and about how far off it may be."""

    wins: float
    error: float

    @classmethod
    def of(cls, solver: Solver) -> "Guess":
        wins = 1 - solver.cost.upper + SPREAD_WON * solver.spread
        return cls(wins, ERROR_A_SPREAD * solver.spread + solver.spread**2)


class EquilibriumTask(RowTask):
    """It has a solver for each K that has been needed. Only the fair K's bounds are tightened."""

    def __init__(self, scenario: Scenario, chooser: Chooser, target: float) -> None:
        super().__init__(scenario, chooser, target)
        self.choice = Choice(self.choice.distribution)
        self._has_polished = False
        self._family_size = family_size(scenario.game)
        self._saved_guesses = scenario.saved.note(ESTIMATES, parse_guesses) or {}
        for misses in scenario.saved.equilibria():
            self.drivers[misses] = Driver(scenario.saved, Objective(misses))
        self.curve = self._curve_of(self._bounds())
        self.conclude()

    def needs_work(self, gap: float) -> bool:
        return bool(self._next_need() or self._loose(gap)) or self._is_unpolished(gap)

    def step(self, gap: float, budget: Budget) -> None:
        """One round for the proof; or else one to tighten the fair K's bounds; or else polish."""
        fair = self.curve.fair(self.target)
        if need := self._next_need():
            self.meet(need, budget)
        elif loose := self._loose(gap):
            with self._working_on(min(loose), budget, gap) as (driver, search):
                aim = driver.aim_for(working_gap(self.scenario.game, gap))
                driver.solver.step(search, aim, budget.deadline)
        else:
            with self._working_on(fair, budget, gap) as (driver, search):
                driver.polish(search, self._gap_that_keeps_the_proof(gap), budget.deadline)
            self._has_polished = True

    def meet(self, need: Need, budget: Budget) -> None:
        """One round towards a need."""
        above = self.drivers.get(need.misses + 1)
        is_new = need.misses not in self.drivers
        with self._working_on(need.misses, budget, None) as (driver, search):
            lower = None if need.upper is None else 1 - need.upper
            if is_new and lower and above and above.solver.cost.lower:
                # The words that are hard with one more life are often hard enough.
                driver.solver.try_chooser(search, above.solver.chooser, lower, budget.deadline)
            else:
                gap = max(FINEST_GAP, driver.solver.cost.gap / LOOKING_AHEAD)
                driver.solver.step(search, Aim(gap, lower), budget.deadline)

    def exact_work(self, misses: int) -> int:
        return self.drivers[misses].solver.exact_work if misses in self.drivers else 0

    def conclude(self) -> None:
        """Replay and save every strategy that the curve rests on."""
        if not self.drivers:
            return
        doubts = self.curve.doubts(self.target)
        for misses, driver in self.drivers.items():
            driver.save()
            if misses not in self._to_tighten() and not doubts:  # it has done its part in the proof
                driver.solver.release()
        if doubts and (guesses := self._guesses()) != self._saved_guesses:
            rows = [(misses, *guess) for misses, guess in guesses.items()]
            self.scenario.saved.keep_note(ESTIMATES, {"estimates": rows})
            self._saved_guesses = guesses
        claim = self._shown_claim()
        self.choice = Choice(claim.distribution)
        self.opening_mix = claim.opening_mix()

    def played_wins(self) -> dict[int, float]:
        if not self.drivers:
            return {}
        claim = self._shown_claim()
        wins = (claim.distribution.probabilities @ claim.strategy.misses).cumsum()
        return dict(enumerate(map(as_chance, wins), 1))

    def _shown_claim(self) -> Claim:
        fair = self.curve.fair(self.target)
        return self.drivers[min(self.drivers, key=lambda k: abs(k - fair))].claim()

    def _next_need(self) -> Need | None:
        if not self.drivers:  # even a row that is certain has a strategy to show
            return Need(self.curve.fair(self.target))
        return next_need(self.curve, self.target, self.exact_work)

    def _to_tighten(self) -> set[int]:
        """The fair K, and in a small game the one across the target too."""
        is_small = len(self.scenario.game.words) <= SMALL_GAME
        return self.curve.around(self.target) if is_small else {self.curve.fair(self.target)}

    def _loose(self, gap: float) -> set[int]:
        widest = max(working_gap(self.scenario.game, gap), 2 * FINEST_GAP)
        return {k for k in self._to_tighten() if self.curve.at(k).gap > widest}

    def _is_unpolished(self, gap: float) -> bool:
        """A gap of 1 or more asks for the number alone."""
        driver = self.drivers.get(self.curve.fair(self.target))
        has_worked = driver is not None and driver.solver.rounds > 0
        return gap < 1 and has_worked and not self._has_polished

    def _gap_that_keeps_the_proof(self, gap: float) -> float:
        """Polishing may widen the fair K's bounds to the gap, if the number stays proved."""
        fair = self.curve.fair(self.target)
        bounds = self._bounds()
        wins = bounds[fair]
        while gap > wins.gap + FINEST_GAP:
            bounds[fair] = Interval(max(0.0, wins.upper - gap), wins.upper)
            trial = self._curve_of(bounds)
            if trial.fair(self.target) == fair and not trial.doubts(self.target):
                return gap
            gap = (gap + wins.gap) / 2
        return wins.gap

    @contextmanager
    def _working_on(
        self, misses: int, budget: Budget, gap: float | None
    ) -> Iterator[tuple[Driver, Search]]:
        if misses not in self.drivers:
            self.drivers[misses] = Driver(self.scenario.saved, Objective(misses))
        driver = self.drivers[misses]
        if self.search is None or self.search.objective.misses != misses:
            self.search = Search(self.scenario.game, Objective(misses), budget)
        with driver.noting(budget, gap):
            yield driver, self.search
        self.curve = self._curve_of(self._bounds())

    def _guesses(self) -> dict[int, Guess]:
        """An earlier run's guess stands until this run has a closer one, or an exact sweep."""
        guesses = dict(self._saved_guesses)
        for misses, driver in self.drivers.items():
            guess = Guess.of(driver.solver)
            is_closer = misses not in guesses or guess.error <= guesses[misses].error
            if is_closer or driver.solver.exact_work:
                guesses[misses] = guess
        return guesses

    def _bounds(self) -> dict[int, Interval]:
        """On the win probability, as each K's own solver has them."""
        latest = {misses: driver.history[-1] for misses, driver in self.drivers.items()}
        return {misses: Interval(one.lower, one.upper) for misses, one in latest.items()}

    def _curve_of(self, bounds: dict[int, Interval]) -> WinCurve:
        game = self.scenario.game
        guesses = self._guesses()
        curve = WinCurve(certain=min(len(game.alphabet), len(game.words)))
        for misses, wins in bounds.items():
            curve.record(misses, wins)
        for misses in range(1, curve.certain):
            curve.estimates[misses] = estimate(misses, self._family_size, guesses)
            if curve.estimates[misses] >= 1 and misses >= max(bounds, default=0):
                break
        return curve


Task = TypeVar("Task", bound=RowTask)


def hardest(tasks: Sequence[Task], misses: int) -> Task:
    """The length that the chooser seems to do best with at that K; on a tie, the shortest."""
    return min(tasks, key=lambda one: (round(one.curve.estimate(misses), 6), one.scenario.length))


def settle(tasks: Sequence[RowTask], gap: float, budget: Budget) -> None:
    """Prove the number, and then that no length is harder at it by more than the gap.

    Only equilibria need work for that: any other row's curve is whole once the row is done.
    """
    solved = [task for task in tasks if isinstance(task, EquilibriumTask)]
    for task, needs in groupby(_work(solved, gap, budget.deadline), lambda pair: pair[0]):
        with task.working(budget):
            for _, need in needs:
                task.meet(need, budget)


def _work(
    tasks: Sequence[EquilibriumTask], gap: float, deadline: Deadline
) -> Iterator[tuple[EquilibriumTask, Need]]:
    """The hardest length must lower its upper bound, or the least sure must raise its lower one.

    The first is called `chosen` here, and the second `rival`.
    """
    while tasks and not deadline.passed:
        curve = WinCurve.joined([task.curve for task in tasks], min)
        need = next_need(curve, tasks[0].target, lambda k: hardest(tasks, k).exact_work(k))
        misses = need.misses if need else curve.fair(tasks[0].target)
        chosen = hardest(tasks, misses)
        rival = min(tasks, key=lambda task: task.curve.at(misses).lower)
        wins = chosen.curve.at(misses)
        least = rival.curve.at(misses).lower
        if need:  # the lowest curve's gap is the chosen length's, plus the rival's shortfall
            is_rival_due = need.upper is None or wins.lower - least > wins.gap
        elif wins.upper - least > max(gap, 2 * TIE):
            need = Need(misses, upper=wins.lower + gap)
            is_rival_due = rival is not chosen and wins.gap <= max(gap, 2 * TIE)
        else:
            return
        yield (rival, Need(misses)) if is_rival_due else (chosen, need)


def family_size(game: Game) -> float:
    """The n for which the guesser wins about K/n of its games."""
    misses = np.sort(game.finish(game.openings))
    return float(misses[-min(HARDEST_WORDS, len(misses) // 10 + 1) :].mean()) + 1


def estimate(misses: int, size: float, guesses: Mapping[int, Guess]) -> float:
    """The win probability at one K, from the `family_size` and the guesses at some K."""
    if misses in guesses and not guesses[misses].error:
        return guesses[misses].wins
    carried = [Guess(misses / size, LINE_ERROR)]
    for other, guess in guesses.items():
        steps = misses - other
        carried.append(Guess(guess.wins + steps / size, guess.error + ERROR_A_STEP * abs(steps)))
    precision = sum(guess.error**-2 for guess in carried)
    return sum(guess.wins * guess.error**-2 for guess in carried) / precision


def parse_guesses(note: dict[str, Any]) -> dict[int, Guess]:
    """From saved work."""
    return {
        int(misses): Guess(as_chance(wins), as_chance(min(1.0, error)))
        for misses, wins, error in note["estimates"]
    }
