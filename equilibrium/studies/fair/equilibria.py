"""A row of `fair` for both sides at their best, which is a different game for each K."""

from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.nash.driver import FINEST_GAP, Driver
from equilibrium.players.arena import Arena
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.studies.fair.task import RowTask
from equilibrium.support.budget import Budget
from equilibrium.support.status import Status

ROUGH = 0.15  # the spread at which an equilibrium's estimate starts to mean something


class EquilibriumTask(RowTask):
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
        self.conclude()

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

    def step(self, gap: float, budget: Budget) -> None:
        """One round, for the wanted K that is least certain."""
        curve, doubts = self.curve, self.curve.doubts(self.target)
        # Until the fair number is proved, a K that needs only a good guesser needs no exact search.
        exact = curve.doubts_above(self.target) if doubts else self.wanted(gap)

        def uncertainty(misses: int) -> float:
            if misses not in self.drivers:
                return 1.0
            return curve.at(misses).gap if misses in exact else self.drivers[misses].solver.spread

        misses = max(sorted(self.wanted(gap)), key=uncertainty)
        self._driver(misses).round(budget, misses in exact, polish=gap < 1 and not doubts)
        self._draw_curve()

    @property
    def nbytes(self) -> int:
        return sum(driver.solver.nbytes for driver in self.drivers.values())

    def shrink(self) -> None:
        for driver in self.drivers.values():
            driver.solver.shrink()

    def _driver(self, misses: int) -> Driver:
        if misses not in self.drivers:
            self.drivers[misses] = Driver(self.arena.saved(), Objective(misses))
        return self.drivers[misses]

    def _draw_curve(self) -> None:
        game = self.arena.game
        self.curve = WinCurve(certain=min(len(game.alphabet), len(game.words)))
        for misses, driver in self.drivers.items():
            _, lower, upper = driver.history[-1]
            self.curve.record(misses, Interval(lower, upper), lower + driver.solver.spread / 2)

    def conclude(self) -> None:
        """Replay and save every strategy that the curve rests on."""
        if self.drivers:
            for driver in self.drivers.values():
                driver.save()
            self._draw_curve()
            nearest = min(self.drivers, key=lambda k: abs(k - self.curve.fair(self.target)))
            claim = self.drivers[nearest].claim()
            self.choice, self.opening_mix = Choice(claim.distribution), claim.opening_mix()
