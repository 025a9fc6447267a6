"""The equilibrium of Mastermind, by its symmetry.

Let the guesser rename the colours and shuffle the places at random, and then follow a tree. Codes
that are alike then all cost the same, so the chooser has only a few kinds of code to pick from:
five in the usual game. That is small enough for a double oracle on whole trees. Wiener (1995) found
its value, 5600/1290.
"""

import numpy as np

from equilibrium.exact.saved import Notes
from equilibrium.game.interval import ROUNDING
from equilibrium.game.strategy import Strategy
from equilibrium.support.arrays import Floats
from equilibrium.support.cluster import Cluster
from equilibrium.support.limits import Budget
from equilibrium.wordle.claim import WordleClaim, mean_guesses
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.exact.search import Search, whole_weights
from equilibrium.wordle.optimum import NARROW_SHARE, BestResponse
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.value.graph import Graph

CAUTION = 0.95  # of the best chooser so far in the next. One that is far from it teaches little
BOLDER = 0.35  # taken off that each time that a chooser brings no new tree


def solve_by_symmetry(
    search: Search, gap: float, notes: Notes[Wordle], budget: Budget, cluster: Cluster | None
) -> WordleClaim:
    """Each chooser's best response is saved, so a later run passes quickly over them."""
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
    return WordleClaim(game, strategy, best_chooser, lower, upper, is_equilibrium=True)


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
