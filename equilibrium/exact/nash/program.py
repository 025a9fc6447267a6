"""Solving a small game exactly, as a linear program for HiGHS."""

import numpy as np

from equilibrium.exact.nash.learning import CompactGame
from equilibrium.support.arrays import Floats, Ints, totals

LEAST_SECONDS = 0.05  # HiGHS takes a limit that has passed before it starts as no limit at all

Cells = tuple[Floats | float, Ints, Ints]  # of a matrix: their numbers, rows and columns


def solve_exactly(game: CompactGame, seconds: float) -> tuple[Floats, Floats] | None:
    """The guesser's flows and the chooser's probabilities at equilibrium; None if HiGHS fails."""
    words = len(game.charge_starts) - 1
    charges = 1, np.arange(words).repeat(np.diff(game.charge_starts)), game.charged
    leaving = 1, words + game.owners, np.arange(len(game.owners))
    arriving = -1, words + game.lead_nodes, game.lead_moves
    return least_worst(game.base_costs, words, game.entries, [charges, leaving, arriving], seconds)


def least_worst(
    costs: Floats, words: int, sums: Floats, matrix: list[Cells], seconds: float = np.inf
) -> tuple[Floats, Floats] | None:
    """The flows that make the costliest word cheapest, with their own `costs` added.

    The matrix has a column for each flow. Its first rows give each word's cost, and the others must
    come to the `sums`. The chooser's strategy is the dual solution.
    """
    if seconds < LEAST_SECONDS:
        return None
    from highspy import Highs, HighsModelStatus

    width = len(costs) + 1  # the last column is the worst word's cost
    parts = [*matrix, (-1, np.arange(words), np.full(words, len(costs)))]
    numbers, rows, columns = np.hstack([np.broadcast_arrays(*part) for part in parts])
    cells, which = np.unique((rows * width + columns).astype(int), return_inverse=True)
    starts = np.searchsorted(cells, width * np.arange(words + len(sums)))
    least, most = (np.append(np.full(words, end), sums) for end in (-np.inf, 0))

    highs = Highs()
    highs.silent()
    highs.setOptionValue("solver", "ipm")  # ties leave the simplex method many times slower
    highs.setOptionValue("time_limit", seconds)
    highs.addVars(width, np.zeros(width), np.full(width, np.inf))
    highs.changeColsCost(width, np.arange(width), np.append(costs, 1))
    highs.addRows(len(most), least, most, len(cells), starts, cells % width, totals(which, numbers))
    highs.run()
    if highs.getModelStatus() != HighsModelStatus.kOptimal:
        return None
    *flows, worst = highs.getSolution().col_value
    chooser = -np.minimum(highs.getSolution().row_dual[:words], 0) if worst > 0 else np.ones(words)
    return np.maximum(flows, 0), chooser / chooser.sum()
