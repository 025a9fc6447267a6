"""The work behind one row of `fair`: one length, one chooser and one guesser.

A contest works in slices of time, and keeps what it has learned between them. It can be pickled, so
a slice can run on another machine.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solve import FINEST_GAP, Bounds
from equilibrium.nash.solver import Solver
from equilibrium.players.climb.climb import restored
from equilibrium.players.match import Guesser, Match
from equilibrium.players.registry import CLIMBS
from equilibrium.search.best_response import best_response
from equilibrium.search.search import Search
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.studies.fair.curve import WinCurve
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Stopwatch

ROUGH = 0.15  # the spread at which an equilibrium's estimate starts to mean something


class Contest(ABC):
    """`distribution` is the chooser's, as far as it has been worked out."""

    def __init__(
        self, match: Match, chooser: str, distribution: Distribution | None, target: float
    ) -> None:
        self.match, self.chooser, self.target = match, chooser, target
        self.distribution = distribution or match.game.distribution([1.0] * len(match.game.words))
        self.chooser_is_final = distribution is not None
        self.extra: set[int] = set()  # K that are wanted for the sake of another result
        self.opening_mix: dict[str, float] = {}
        self.seconds, self.simulated = 0.0, False
        self.curve = self._first_curve()

    @property
    def is_sound(self) -> bool:
        """Whether the curve's bounds are proved, and for the players asked for."""
        return self.chooser_is_final and not (self.simulated or self.match.cut_short)

    @abstractmethod
    def wanted(self, gap: float) -> set[int]:
        """The K that need work, to settle the fair number and to come within that gap around it."""

    def work(
        self, gap: float, budget: Budget, checkpoint: Callable[[], None] = lambda: None
    ) -> None:
        """Work until nothing is wanted or the time is up."""
        watch = Stopwatch()
        while self.wanted(gap) and not budget.deadline.passed:
            self._step(gap, budget, checkpoint)
            checkpoint()
        self.seconds += watch.seconds

    def load(self, store: SavedWork) -> None:
        """Take up any saved work."""
        if self.chooser in CLIMBS:
            with suppress(KeyError, TypeError, ValueError):
                note = store.read_note(self.chooser.replace(":", "-"))
                saved = restored(
                    self.match.game, note["multipliers"], note["history"], note["place"]
                )
                self.match.climbs[self.chooser] = saved
                self._take_chooser(saved.distribution, saved.finished)

    def save(self, store: SavedWork) -> None:
        if climb := self.match.climbs.get(self.chooser):
            store.write_note(
                self.chooser.replace(":", "-"),
                multipliers=climb.multipliers,
                history=climb.history,
                place=climb.place,
            )

    @abstractmethod
    def _step(self, gap: float, budget: Budget, checkpoint: Callable[[], None]) -> None: ...

    def _find_chooser(self, budget: Budget) -> None:
        distribution = self.match.adversary(self.chooser, **budget.share())
        self._take_chooser(distribution, self.chooser not in self.match.cut_short)

    def _take_chooser(self, distribution: Distribution, is_final: bool) -> None:
        self.distribution, self.chooser_is_final = distribution, is_final
        self.curve = self._first_curve()

    def _first_curve(self) -> WinCurve:
        """No bounds, and greedy's results as the estimates."""
        return self._curve_of(self._greedy(), lambda win: (0.0, 1.0))

    def _greedy(self) -> Evaluation:
        return self.match.evaluate("greedy", self.distribution)

    def _curve_of(
        self, evaluation: Evaluation, bounds: Callable[[float], tuple[float, float]]
    ) -> WinCurve:
        curve = WinCurve(certain=len(self.match.known.alphabet) + 1)
        for misses in range(1, evaluation.misses.shape[1] + 1):
            win = evaluation.win_probability(misses)
            curve.record(misses, *bounds(win), win)
        return curve


class FixedContest(Contest):
    """A guesser with one strategy for every K. One evaluation gives the whole curve."""

    def __init__(
        self,
        match: Match,
        chooser: str,
        distribution: Distribution | None,
        target: float,
        guesser: Guesser,
    ) -> None:
        self.guesser, self.played = guesser, False
        super().__init__(match, chooser, distribution, target)

    def wanted(self, gap: float) -> set[int]:
        return set() if self.played and self.chooser_is_final else {1}

    def _step(self, gap: float, budget: Budget, checkpoint: Callable[[], None]) -> None:
        if not self.chooser_is_final:
            self._find_chooser(Budget(**budget.share(0.8)))
        evaluation = self.match.evaluate(self.guesser, self.distribution, **budget.share())
        self.curve = WinCurve(certain=evaluation.misses.shape[1])
        for misses in range(1, self.curve.certain + 1):
            win, margin = evaluation.win_probability(misses), evaluation.margin(Objective(misses))
            self.curve.record(misses, max(0.0, win - margin), win + margin, win)
        self.played, self.simulated = True, not evaluation.exact


class ResponseContest(Contest):
    """The optimal guesser against one distribution. Only the K in doubt get an exact search."""

    def wanted(self, gap: float) -> set[int]:
        wanted = self.curve.doubts(self.target) | self.extra
        wanted |= {k for k in self.curve.around(self.target) if self.curve.gap(k) > gap}
        return (
            {k for k in wanted if self.curve.gap(k) > FINEST_GAP} if self.chooser_is_final else {1}
        )

    def load(self, store: SavedWork) -> None:
        super().load(store)
        with suppress(KeyError, TypeError, ValueError):
            for misses, lower, upper in store.read_note(self._note_name)["bounds"]:
                self.curve.record(int(misses), float(lower), float(upper))

    def save(self, store: SavedWork) -> None:
        super().save(store)
        if self.chooser_is_final:
            store.write_note(
                self._note_name, bounds=[(k, *pair) for k, pair in self.curve.known.items()]
            )

    @property
    def _note_name(self) -> str:
        return (
            f"response-{hashlib.sha256(self.distribution.probabilities.tobytes()).hexdigest()[:32]}"
        )

    def _first_curve(self) -> WinCurve:
        return self._curve_of(self._greedy(), lambda win: (win, 1.0))

    def _step(self, gap: float, budget: Budget, checkpoint: Callable[[], None]) -> None:
        if not self.chooser_is_final:
            self._find_chooser(budget)
            return
        wanted = self.wanted(gap)
        misses = min(wanted, key=lambda k: (self.curve.upper(k) < 1, k))
        share = 1.0 if len(wanted) == 1 else 0.7
        response = best_response(self.match.game, self.distribution, misses, **budget.share(share))
        for other in self.curve.known:
            self.curve.record(other, response.evaluation.win_probability(other), 1.0)
        self.curve.record(misses, response.lower, response.upper)


class EquilibriumContest(Contest):
    """Both sides at their best, which is a different game for each K."""

    def __init__(self, match: Match, target: float) -> None:
        self.solvers: dict[int, Solver] = {}
        self.histories: dict[int, list[Bounds]] = {}
        self._saved: dict[int, float] = {}  # each solver's gap when it was last saved
        super().__init__(match, "equilibrium", None, target)
        self.chooser_is_final = True
        self._first_guess = self.curve.fair(target) + 1  # an adversary needs about one more

    def wanted(self, gap: float) -> set[int]:
        curve, estimates = self.curve, self.curve.estimates
        if rough := {
            k
            for k, solver in self.solvers.items()
            if solver.spread > ROUGH and curve.lower(k) < self.target
        }:
            return rough
        if not self.solvers:
            return {max(1, min(self._first_guess, len(self.match.game.words) - 1))}
        below = max((k for k in self.solvers if estimates[k] < self.target), default=0)
        if below + 1 not in self.solvers:
            return {below + 1 if below else min(self.solvers) - 1}
        wanted = curve.doubts(self.target) or {
            k for k in curve.around(self.target) if curve.gap(k) > gap
        }
        return {k for k in wanted if curve.gap(k) > 2 * FINEST_GAP}

    def load(self, store: SavedWork) -> None:
        for objective in store.objectives():
            if claim := store.load(objective):
                solver = self._solver(objective.lives)
                solver.resume(claim)
                self._saved[objective.lives] = solver.gap
        self._update()

    def save(self, store: SavedWork) -> None:
        for misses, solver in self.solvers.items():
            if self._saved.get(misses) != solver.gap:
                store.save(solver.claim())
                self._saved[misses] = solver.gap

    def _solver(self, misses: int) -> Solver:
        if misses not in self.solvers:
            self.solvers[misses] = Solver(self.match.game, Objective(misses))
        return self.solvers[misses]

    def _next(self, gap: float) -> int | None:
        """The wanted K with the widest gap, where progress is cheapest."""
        wanted = self.wanted(gap)
        return max(sorted(wanted), key=self.curve.gap) if wanted else None

    def _step(self, gap: float, budget: Budget, checkpoint: Callable[[], None]) -> None:
        misses = self._next(gap)
        assert misses is not None
        solver, watch = self._solver(misses), Stopwatch()
        history = self.histories.setdefault(misses, [])
        start, goal = history[-1].seconds if history else 0.0, 0.7 * self.curve.gap(misses)
        with Search(solver.game, solver.objective, budget) as search:
            while True:
                solver.improve(search, max(FINEST_GAP, solver.gap / 8), budget.deadline)
                self._update()
                lower, upper = self.curve.lower(misses), self.curve.upper(misses)
                history.append(Bounds(start + watch.seconds, lower, upper))
                budget.report(
                    f"Length {solver.game.length}: solving K = {misses}",
                    f"{lower:.4f} to {upper:.4f}",
                )
                if (
                    budget.deadline.passed
                    or misses not in self.wanted(gap)
                    or upper - lower <= goal
                ):
                    return
                if not solver.least and solver.spread <= ROUGH and self._next(gap) != misses:
                    return
                checkpoint()

    def _update(self) -> None:
        if not self.solvers:
            return
        game = self.match.game
        self.curve = WinCurve(certain=min(len(game.alphabet), len(game.words)))
        for misses, solver in self.solvers.items():
            estimate = 1 - solver.most + solver.spread / 2
            self.curve.record(misses, *solver.objective.bounds(solver.least, solver.most), estimate)
        nearest = min(self.solvers, key=lambda k: abs(k - self.curve.fair(self.target)))
        claim = self.solvers[nearest].claim()
        self.distribution, self.opening_mix = claim.distribution, claim.opening_mix()
