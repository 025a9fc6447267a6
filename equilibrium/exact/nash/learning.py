"""Solving the restricted game: the chooser's side of it, and the choice of its hard words."""

import numpy as np

from equilibrium.exact.nash import oracle as pricing, regret_matching
from equilibrium.exact.nash.pool import Pool
from equilibrium.exact.nash.regret_matching import CompactGame, compact
from equilibrium.exact.nash.restricted import RestrictedGame
from equilibrium.exact.nash.tuning import TUNING
from equilibrium.game.positions import word_keys
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Deadline

LEAST_SECONDS = 0.05  # HiGHS takes a limit that has passed before it starts as no limit at all


class Learning:
    """The chooser's regrets and strategies. The guesser's are in the pool's moves."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        words = len(pool.game.words)
        self._regrets: Floats = np.zeros(words)
        self._chances: Floats = np.full(words, 1 / words)
        self.chooser: Floats = self._chances.copy()  # the average strategy
        self._samples = 0.0  # the weight of the past in the averages, in iterations
        self._ever_hard: Ints = np.empty(0, np.int64)  # in any round that was solved exactly

    def learn(
        self,
        game: RestrictedGame,
        costs: Floats,
        deadline: Deadline,
        prior: Floats | None = None,
        *,
        exactly: bool,
    ) -> None:
        """Improve both average strategies. `costs` are the words' against the guesser's."""
        words = self._hard_words(costs)
        if exactly:  # an exact solution is careless with every word that it is not shown
            words = self._ever_hard = np.union1d(self._ever_hard, words)
        small = compact(self._pool, game, words, prior)
        is_small = len(small.sources) < TUNING.largest_program
        if not (exactly and is_small and self._solve_exactly(small, words, deadline)):
            self._match_regrets(small, words)

    def resume(self, game: RestrictedGame, chooser: Floats) -> None:
        """Start from saved strategies, with regrets that keep both players near them at first."""
        moves = self._pool.moves
        pricing.price(self._pool, chooser)
        stakes = pricing.node_costs(self._pool, moves["node"][game.moves].astype(np.int64))
        moves["regret"][game.moves] = TUNING.guesser_inertia * moves["chance"][game.moves] * stakes
        self._regrets = TUNING.chooser_inertia * chooser
        self._chances = chooser.copy()
        self.chooser = chooser.copy()
        self._samples = TUNING.iterations

    def _hard_words(self, costs: Floats) -> Ints:
        """The words that the chooser plays, and the costliest of those that it might."""
        is_played = np.zeros(len(costs), bool)
        if self._samples:
            is_played = (self._regrets + self._chances > 0) | (self.chooser > TUNING.least_share)
        level = float(self.chooser @ costs)
        rivals = np.flatnonzero(~is_played & (costs > level - TUNING.hard_margin))
        if len(rivals) > TUNING.most_hard_words:
            at_random = word_keys(len(costs))[rivals, 0]  # or ties would go to words in a and b
            rivals = rivals[np.lexsort((at_random, -costs[rivals]))[: TUNING.most_hard_words]]
        is_played[rivals] = True
        return np.flatnonzero(is_played)

    def _match_regrets(self, game: CompactGame, words: Ints) -> None:
        chooser = regret_matching.Learner.blank(len(words))
        chooser.regrets[:] = self._regrets[words]
        chooser.chances[:] = self._chances[words] / self._chances[words].sum()
        chooser.average[:] = self.chooser[words]
        self._samples *= TUNING.retention
        shares = 1 / (self._samples + np.arange(1, TUNING.iterations + 1))
        regret_matching.learn(game, self._pool.graph.moves, chooser, shares)
        self._samples += TUNING.iterations
        self._regrets[words] = chooser.regrets
        self._chances = self._spread_over_all(words, chooser.chances)
        self.chooser = self._spread_over_all(words, chooser.average)

    def _solve_exactly(self, game: CompactGame, words: Ints, deadline: Deadline) -> bool:
        solved = solve_exactly(game, deadline.remaining)
        if solved is None:
            return False
        flows, chooser = solved
        self._pool.moves["flow"][game.sources] = flows
        self.chooser = self._spread_over_all(words, chooser)
        return True

    def _spread_over_all(self, words: Ints, weights: Floats) -> Floats:
        every = np.zeros(len(self._regrets))
        every[words] = weights
        return every / float(every.sum())


def without_rarest(chooser: Floats, share: float) -> Floats:
    """The distribution less its least likely words, up to that share of it."""
    played = np.flatnonzero(chooser)
    at_random = word_keys(len(chooser))[played, 0]
    order = played[np.lexsort((at_random, chooser[played]))]
    kept = chooser.copy()
    kept[order[np.cumsum(chooser[order]) < share]] = 0
    return np.asarray(kept / kept.sum())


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
