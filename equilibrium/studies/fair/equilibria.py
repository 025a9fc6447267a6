"""A row of `fair` for both sides at their best, which is a different game for each K."""

from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.nash.driver import FINEST_GAP, Driver
from equilibrium.players.arena import Arena
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.studies.fair.contest import Contest
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.support.budget import Budget
from equilibrium.support.status import Status

ROUGH = 0.15  # the spread at which an equilibrium's estimate starts to mean something


class EquilibriumContest(Contest):
    def __init__(self, arena: Arena, chooser: Chooser, target: float) -> None:
        super().__init__(arena, chooser, target)
        self.drivers: dict[int, Driver] = {}
        self.opening_mix: dict[str, float] = {}
        self.curve = WinCurve(certain=len(arena.game.alphabet) + 1)
        for misses, win in self.greedy_wins().items():
            self.curve.record(misses, Interval(0.0, 1.0), win)
        self._first_guess = self.curve.fair(target) + 1  # an adversary needs about one more
        for misses in arena.saved().equilibria():
            self._driver(misses)
        self._conclude()

    @property
    def status(self) -> Status:
        return Status.PROVED

    def wanted(self, gap: float) -> set[int]:
        curve, target = self.curve, self.target
        if rough := {
            k
            for k, driver in self.drivers.items()
            if driver.solver.spread > ROUGH and curve.at(k).lower < target
        }:
            return rough
        if not self.drivers:
            return {max(1, min(self._first_guess, len(self.arena.game.words) - 1))}
        below = max((k for k in self.drivers if curve.estimates[k] < target), default=0)
        if below + 1 not in self.drivers:
            return {below + 1 if below else min(self.drivers) - 1}
        wanted = curve.doubts(target) or {k for k in curve.around(target) if curve.at(k).gap > gap}
        return {k for k in wanted if curve.at(k).gap > 2 * FINEST_GAP}

    def work(self, gap: float, budget: Budget) -> None:
        super().work(gap, budget)
        self._conclude()

    def step(self, gap: float, budget: Budget) -> None:
        """Solve one K until its gap has shrunk, or another K is the better bet."""
        misses = self._next(gap)
        driver, goal = self._driver(misses), 0.7 * self.curve.at(misses).gap
        for _ in driver.rounds(budget):
            self._draw_curve()
            if misses not in self.wanted(gap) or self.curve.at(misses).gap <= goal:
                break
            is_estimated = not driver.solver.cost.lower and driver.solver.spread <= ROUGH
            if is_estimated and self._next(gap) != misses:
                break
        self._draw_curve()

    def _driver(self, misses: int) -> Driver:
        if misses not in self.drivers:
            self.drivers[misses] = Driver(self.arena.saved(), Objective(misses))
        return self.drivers[misses]

    def _next(self, gap: float) -> int:
        """The wanted K with the widest gap, where progress is cheapest."""
        return max(sorted(self.wanted(gap)), key=lambda k: self.curve.at(k).gap)

    def _draw_curve(self) -> None:
        game = self.arena.game
        self.curve = WinCurve(certain=min(len(game.alphabet), len(game.words)))
        for misses, driver in self.drivers.items():
            _, lower, upper = driver.history[-1]
            self.curve.record(misses, Interval(lower, upper), lower + driver.solver.spread / 2)

    def _conclude(self) -> None:
        """Replay and save every strategy that the curve rests on."""
        if self.drivers:
            for driver in self.drivers.values():
                driver.save()
            self._draw_curve()
            nearest = min(self.drivers, key=lambda k: abs(k - self.curve.fair(self.target)))
            claim = self.drivers[nearest].claim()
            self.choice, self.opening_mix = Choice(claim.distribution), claim.opening_mix()
