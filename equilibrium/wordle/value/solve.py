"""Both players' mixed strategies, with proved bounds on the game's value."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.saved import Notes
from equilibrium.game.objective import ROUNDING, Interval
from equilibrium.game.strategy import Strategy
from equilibrium.support.arrays import Floats
from equilibrium.support.cluster import Cluster, connected
from equilibrium.support.errors import require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits, Stopwatch
from equilibrium.support.parameters import WORDLE_GAP, documented
from equilibrium.support.results import Status
from equilibrium.wordle.claim import Solved, WordleClaim, mean_guesses, opening_mix
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.exact.search import Search, whole_weights
from equilibrium.wordle.optimum import NARROW_SHARE, BestResponse
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import as_wordle
from equilibrium.wordle.value.graph import Graph
from equilibrium.wordle.value.oracle import TUNING
from equilibrium.wordle.value.proof import Proof
from equilibrium.wordle.value.solver import Solver
from equilibrium.words.loading import Words

LIKELIEST_ANSWERS = 20
LEARNING_SHARE = 0.6  # of the time. The rest is for the proof
MOST_ATTEMPTS = 200  # at a proof, after which the bounds are as close as they will come


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Solved):
    """The game's value, in mean guesses, lies between `lower` and `upper`. Both are proved.

    The guesser's `strategy` takes at most `upper` on every answer. No guesser takes less than
    `lower` against the `chooser`. It is `proved` once they are within the gap that was asked for.
    """

    lower: float
    upper: float
    opening_mix: dict[str, float]
    likeliest_answers: dict[str, float]

    @property
    def chooser(self) -> dict[str, float]:
        """Each answer's probability."""
        return _shares(self.claim)


@documented
def solve(
    game: Wordle | Words,
    *,
    gap: float = WORDLE_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    **limits: Unpack[Limits],
) -> Solution:
    """Find the mean number of guesses when the answer is chosen against the guesser.

    The answers' own weights play no part, since the chooser picks its own.

    Parameters
    ----------
    gap : float
        How close to bring the bounds. A smaller gap takes much longer to prove.

    Examples
    --------
    >>> solution = eq.wordle.solve(["bill", "fill", "hill"], gap=1e-6)
    >>> round(solution.lower, 4), round(solution.upper, 4)
    (2.0, 2.0)
    """
    watch = Stopwatch()
    budget = Budget.of(limits)
    game = as_wordle(game)
    require_amount("gap", gap)
    with connected(scheduler, budget.deadline) as cluster:
        claim = equilibrium_of(game, gap, Notes(out, game), budget, cluster)
    bounds = Interval.between(claim.lower, claim.upper)
    return Solution(
        lower=bounds.lower,
        upper=bounds.upper,
        status=Status.of_search(finished=bounds.gap <= gap + 2 * ROUNDING),
        opening_mix=opening_mix(game, claim.strategy),
        likeliest_answers=dict(list(_shares(claim).items())[:LIKELIEST_ANSWERS]),
        seconds=watch.seconds,
        claim=claim,
    )


def equilibrium_of(
    game: Wordle, gap: float, notes: Notes[Wordle], budget: Budget, cluster: Cluster | None = None
) -> WordleClaim:
    if len(game.words) == 1:
        only = Chooser(np.ones(1, np.int64))
        return WordleClaim(
            Strategy.plain(game), 1.0, 1.0, is_equilibrium=True, game=game, chooser=only
        )
    with Search(game, replace(budget, memory=budget.memory * 3 // 4)) as search:
        if isinstance(game, AllCodes):
            return solve_by_symmetry(search, gap, notes, budget, cluster)
        solver = Solver(search, gap, notes)
        proof = Proof(search, notes, cluster)
        _learn_and_prove(solver, proof, budget)
    assert proof.best
    return solver.claim(proof.lower, proof.best.chooser)


def guesser_of(game: Wordle, notes: Notes[Wordle], budget: Budget) -> tuple[WordleClaim, bool]:
    """The equilibrium's guesser, with no proof of the chooser; and whether it `is_learnt`.

    A saved one is taken as it stands.
    """
    if len(game.words) == 1 or isinstance(game, AllCodes):
        return equilibrium_of(game, WORDLE_GAP, notes, budget), not budget.deadline.passed
    with Search(game, budget) as search:
        solver = Solver(search, WORDLE_GAP, notes)
        if not solver.is_learnt:
            solver.learn(budget)
    return solver.claim(1.0, Chooser(solver.whole(solver.chooser))), solver.is_learnt


def _learn_and_prove(solver: Solver, proof: Proof, budget: Budget) -> None:
    """Learn a chooser, and try to prove it. Saved work may have begun that already.

    If some opener refutes the chooser, the guesser is shown it, and both learn again. The last
    attempt proves whatever its chooser is worth.
    """
    learning = budget.share(LEARNING_SHARE)
    for attempt in range(1, MOST_ATTEMPTS + 1):
        if proof.best and solver.upper - proof.lower <= solver.gap + ROUNDING:
            return
        may_go_on = solver.is_learnt and proof.could_reach(solver.target)
        is_last = attempt == MOST_ATTEMPTS
        if not may_go_on:
            solver.learn(learning)
            refuting, rivals = solver.sweep(learning)
            is_last |= learning.deadline.passed  # there is no time to learn another chooser
            if len(refuting) and not is_last:
                solver.add_openers(refuting, solver.whole(solver.chooser), learning.deadline)
                continue
            proof.begin(_to_prove(solver), rivals)

        proof.advance(solver.target, budget, is_last=is_last)
        refuting = proof.refuting(solver.target)
        if is_last or budget.deadline.passed or not len(refuting):
            return
        assert proof.bounds
        solver.add_openers(refuting, proof.bounds.chooser.weights, learning.deadline)


def _to_prove(solver: Solver) -> Chooser:
    """The chooser less its rarest answers, which would only slow the search.

    In `candidates` mode they must all stay, since a word that is left out could not be guessed.
    """
    weights = solver.whole(solver.chooser)
    if solver.game.mode != "candidates":
        weights[without_rarest(solver.chooser, TUNING.dropped_share * min(solver.gap, 1)) == 0] = 0
    return Chooser(weights)


def _shares(claim: WordleClaim) -> dict[str, float]:
    """Likeliest first."""
    game = claim.game
    shares = claim.chooser.weights / claim.chooser.total
    return {
        game.spelled(game.words[n]): float(shares[n]) for n in np.argsort(-shares, kind="stable")
    }


CAUTION = 0.95  # of the best chooser so far in the next. One that is far from it teaches little
BOLDER = 0.35  # taken off that each time that a chooser brings no new tree


def solve_by_symmetry(
    search: Search, gap: float, notes: Notes[Wordle], budget: Budget, cluster: Cluster | None
) -> WordleClaim:
    """Mastermind's equilibrium, whose value Wiener (1995) found to be 5600/1290.

    Let the guesser rename the colours and shuffle the places at random, and then follow a tree.
    Codes that are alike then all cost the same, so the chooser has only a few kinds to pick from:
    five in the usual game. That is small enough for a double oracle on whole trees.
    """
    game = search.game
    assert isinstance(game, AllCodes)
    sizes = np.bincount(game.kinds)
    trees: list[Strategy] = []
    costs: list[Floats] = []  # of each tree, by kind
    shares = best_shares = sizes / sizes.sum()  # the chooser's, by kind
    lower = 0.0
    caution = CAUTION
    while True:
        chooser = Chooser(whole_weights((shares / sizes)[game.kinds]))
        response = BestResponse(search, chooser, game.openers, notes)
        response.search_narrowly(budget.share(NARROW_SHARE))
        response.prove(1, budget, cluster)
        assert response.strategy is not None
        if (proved := response.bounds.least / chooser.total) >= lower:
            lower = proved
            best_chooser = chooser
            best_shares = shares

        own = game.averaged(mean_guesses(response.strategy))[game.openers]
        is_new = not any(np.allclose(own, other, rtol=0, atol=1e-12) for other in costs)
        trees.append(response.strategy)
        costs.append(own)
        mix, reply, upper = _solve_matrix(np.array(costs))
        budget.report("Mastermind's value", f"{lower:.5f} to {upper:.5f}")
        if upper - lower <= gap + ROUNDING or budget.deadline.passed or not (is_new or caution):
            break
        caution = CAUTION if is_new else max(0.0, caution - BOLDER)
        shares = caution * best_shares + (1 - caution) * reply

    strategy = _mixed(game, trees, mix)
    upper = float(game.averaged(mean_guesses(strategy)).max())
    return WordleClaim(strategy, lower, upper, is_equilibrium=True, game=game, chooser=best_chooser)


def _solve_matrix(costs: Floats) -> tuple[Floats, Floats, float]:
    """The guesser's mix of rows, the chooser's of columns, and the value."""
    from scipy.optimize import linprog

    trees, kinds = costs.shape
    result = linprog(
        np.append(np.zeros(trees), 1),
        A_ub=np.column_stack([costs.T, -np.ones(kinds)]),
        b_ub=np.zeros(kinds),
        A_eq=[np.append(np.ones(trees), 0)],
        b_eq=[1],
    )
    if not result.success:
        raise ArithmeticError(f"HiGHS did not solve the matrix game: {result.message}")
    return result.x[:-1].clip(0), (-result.ineqlin.marginals).clip(0), float(result.x[-1])


def _mixed(game: Wordle, trees: list[Strategy], mix: Floats) -> Strategy:
    if len(game.words) == 1:
        return trees[0]
    graph = Graph(game)
    for tree, share in zip(trees, mix.tolist(), strict=True):
        if share:
            graph.absorb(tree, share)
    return graph.strategy(0)
