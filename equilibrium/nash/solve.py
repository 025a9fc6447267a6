"""The Nash equilibrium of one length: both players' mixed strategies, with proved bounds."""

from collections.abc import Iterator
from typing import Unpack

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork, check_equilibrium
from equilibrium.nash.driver import Driver, Solution
from equilibrium.strategy.claim import Claim
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.errors import ContradictionError, InputError, require_amount
from equilibrium.support.files import PathLike


def solve(
    game: Game,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Solve for expected misses, or with `misses` for the guesser's win probability.

    It stops once `upper - lower <= gap`, or when time runs out. It resumes from `start`, or else
    from any work in the folder `out`, and saves its work there as it goes.
    """
    require_amount("gap", gap)
    budget = Budget.of(limits)
    return _driver(SavedWork(out, game), Objective(misses), start).solve(budget, gap)


def iterate(
    game: Game,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Solution]:
    """`solve` as a generator: a valid solution after every round, each at least as tight."""
    require_amount("gap", gap)
    budget = Budget.of(limits)
    driver = _driver(SavedWork(None, game), Objective(misses), start)
    yield driver.solution(gap)
    for _ in driver.rounds(budget, gap):
        yield driver.solution(gap)


def _driver(saved: SavedWork, objective: Objective, start: Claim | None) -> Driver:
    if start is not None:
        if not start.is_equilibrium_of(saved.game, objective):
            raise InputError("The work to resume is for other words or another objective.")
        try:
            check_equilibrium(start)
        except ContradictionError as error:
            raise InputError(f"The work to resume is damaged. {error}") from error
    return Driver(saved, objective, start)
