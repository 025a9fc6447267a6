"""The Nash equilibrium of one length: both players' mixed strategies, with proved bounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Unpack

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solver import Solver
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Stopwatch
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike

DEFAULT_GAP = 0.001
FINEST_GAP = 1e-8  # rounding would keep the solver from ever reaching less
KEPT_FOR_PROOF = 0.2  # the share of a time limit that is kept for a lower bound, until there is one


class Bounds(NamedTuple):
    seconds: float
    lower: float
    upper: float


@dataclass(frozen=True, eq=False)
class Solution(Claim):
    """The game's value lies between `lower` and `upper`, whether or not the solver converged."""

    converged: bool
    seconds: float
    history: tuple[Bounds, ...]

    @property
    def nash_conv(self) -> float:
        """At least what the two players could gain in all by changing strategy."""
        return self.upper - self.lower

    @property
    def exploitability(self) -> float:
        return self.nash_conv / 2


def solve(
    game: Game,
    misses: int | None = None,
    gap: float = DEFAULT_GAP,
    start: Claim | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Solve for expected misses, or with `misses` for the guesser's win probability.

    It stops once `upper - lower <= gap`, or when time runs out. It resumes from `start`, or else
    from any work in the folder `out`, and saves its work there as it goes.
    """
    store = SavedWork(out, game)
    for solution in iterate(game, misses, gap, start or store.load(Objective(misses)), **limits):
        if store.is_due():
            store.save(solution)
    if len(solution.history) > 1:
        store.save(solution)
    return solution


def iterate(
    game: Game,
    misses: int | None = None,
    gap: float = DEFAULT_GAP,
    start: Claim | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Solution]:
    """`solve` as a generator: a valid solution after every round, each at least as tight."""
    require_gap(gap)
    watch, budget, objective = Stopwatch(), Budget(**limits), Objective(misses)
    solver, aim = Solver(game, objective), max(gap, FINEST_GAP)
    if start is not None:
        if not start.is_equilibrium_of(game, objective):
            raise InputError("The work to resume is for other words or another objective.")
        solver.resume(start)
    history: list[Bounds] = []

    def solution() -> Solution:
        claim = solver.claim()
        history.append(Bounds(watch.seconds, claim.lower, claim.upper))
        status = f"{claim.lower:.4f} to {claim.upper:.4f}, gap {solver.gap:.4f}"
        budget.report(f"Length {game.length}: solving", status, aim / max(aim, solver.gap))
        return Solution(
            **vars(claim),
            converged=solver.gap <= aim,
            seconds=watch.seconds,
            history=tuple(history),
        )

    deadline, early = budget.deadline, budget.deadline.share(1 - KEPT_FOR_PROOF)
    yield solution()
    with Search(game, objective, budget) as search:
        while solver.gap > aim and not deadline.passed:
            if solver.least or not early.passed:
                solver.improve(search, aim, deadline if solver.least else early)
            else:
                solver.prove_in_a_hurry(search, deadline)
                early = deadline
            yield solution()


def require_gap(gap: float) -> None:
    if not gap >= 0:
        raise InputError(f"--gap must be a number from 0 up, not {gap:g}.")
