"""The restricted game as a linear program, for the precision that learning is slow to reach."""

import numpy as np

from equilibrium.nash.graph import FlatGraph
from equilibrium.support.arrays import Floats


def solve_exactly(flat: FlatGraph, words: int, seconds: float) -> tuple[Floats, Floats] | None:
    """The guesser's flows and the chooser's probabilities at equilibrium; None if HiGHS fails.

    The flows out of each node equal the flows into it, and the costliest word is made as cheap as
    it can be. The chooser's strategy is the dual solution.
    """
    from scipy import sparse
    from scipy.optimize import linprog

    nodes, moves = len(flat.move_starts) - 1, len(flat.nodes)
    out = sparse.csr_array((np.ones(moves), np.arange(moves), flat.move_starts))
    leads = np.ones(len(flat.children)), (flat.children, flat.leading)
    into = sparse.csr_array(leads, (nodes, moves))
    charges = sparse.csr_array(
        (flat.costs.astype(float), flat.charged, flat.charge_starts), (words, moves)
    )
    result = linprog(
        np.append(np.zeros(moves), 1),
        A_ub=sparse.hstack([charges, -np.ones((words, 1))]),
        b_ub=np.zeros(words),
        A_eq=sparse.hstack([out - into, np.zeros((nodes, 1))]),
        b_eq=np.bincount(flat.roots, minlength=nodes),
        method="highs-ipm",  # ties leave the simplex method many times slower
        options={"time_limit": min(seconds, 1e9)},
    )
    if result.status != 0:
        return None
    chooser = np.maximum(-result.ineqlin.marginals, 0) if result.fun > 0 else np.ones(words)
    return np.maximum(result.x[:-1], 0), chooser / chooser.sum()
