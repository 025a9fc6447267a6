"""The Nash equilibrium of one length: both players' mixed strategies, with proved bounds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Unpack

from equilibrium.exact.checkpoints import SavedWork, check_equilibrium
from equilibrium.exact.nash.driver import Driver, Solution
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game, as_game
from equilibrium.game.objective import Objective
from equilibrium.support.arguments import refusal, require_amount
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import ContradictionError, InputError
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.words.loading import Words


@documented
def solve(
    game: Game | Words,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Find the Nash equilibrium of one length: both players' mixed strategies, with proved bounds.

    Parameters
    ----------
    game, misses
    gap : float
        It stops once the bounds on the game's value are this close, or when time runs out.
    start : Claim, optional
        An earlier solution to go on from, in place of any work in `out`.
    out, **limits

    Returns
    -------
    Solution
        Its `lower` and `upper` bound the expected misses, or with `misses` the guesser's win
        probability. `distribution` is the chooser's strategy, and `strategy` the guesser's.

    Examples
    --------
    With three words that differ in one letter, two tries win two games in three.

    >>> solution = eq.solve(["bill", "fill", "hill"], misses=2)
    >>> round(solution.value, 2), solution.converged
    (0.67, True)
    """
    require_amount("gap", gap)
    budget = Budget.of(limits)
    driver = _driver(SavedWork(out, as_game(game)), Objective(misses), start)
    return driver.solve(budget, gap)


@documented
def iterate(
    game: Game | Words,
    misses: int | None = None,
    gap: float = SOLVE_GAP,
    start: Claim | None = None,
    **limits: Unpack[Limits],
) -> Iterator[Solution]:
    """Run `solve` one round at a time, so that the caller decides when to stop.

    Parameters
    ----------
    game, misses
    gap : float
        The rounds end once the bounds are this close.
    start : Claim, optional
        An earlier solution to go on from.
    **limits

    Yields
    ------
    Solution
        One with valid bounds before the first round, and one after each.

    Examples
    --------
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
