"""The compact game as a linear program, for the precision that learning is slow to reach."""

import numpy as np

from equilibrium.exact.nash.compact import CompactGame
from equilibrium.support.arrays import Floats

LEAST_SECONDS = 0.05  # HiGHS takes a limit that has passed before it starts as no limit at all


def solve_exactly(game: CompactGame, seconds: float) -> tuple[Floats, Floats] | None:
    """The guesser's flows and the chooser's probabilities at equilibrium; None if HiGHS fails.

    The flows out of each node equal the flows into it, and the costliest word is made as cheap as
    it can be, with any prior's cost added. The chooser's strategy is the dual solution.
    """
    if seconds < LEAST_SECONDS:
        return None
    from scipy import sparse
    from scipy.optimize import linprog

    nodes = len(game.entries)
    moves = len(game.owners)
    words = len(game.charge_starts) - 1
    shape = nodes, moves + 1  # the last variable is the worst word's cost
    out = sparse.csr_array((np.ones(moves), (game.owners, np.arange(moves))), shape)
    into = sparse.csr_array(
        (np.ones(len(game.lead_nodes)), (game.lead_nodes, game.lead_moves)), shape
    )
    charged_words = np.arange(words).repeat(np.diff(game.charge_starts))
    charges = sparse.csr_array(
        (np.ones(len(game.charged)), (charged_words, game.charged)), (words, moves)
    )
    result = linprog(
        np.append(game.base_costs, 1),
        A_ub=sparse.hstack([charges, -np.ones((words, 1))]),
        b_ub=np.zeros(words),
        A_eq=out - into,
        b_eq=game.entries,
        method="highs-ipm",  # ties leave the simplex method many times slower
        options={"time_limit": min(seconds, 1e9)},
    )
    if result.status != 0:
        return None
    chooser = np.maximum(-result.ineqlin.marginals, 0) if result.x[-1] > 0 else np.ones(words)
    return np.maximum(result.x[:-1], 0), chooser / chooser.sum()
