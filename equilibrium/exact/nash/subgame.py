"""The restricted game as the solver works on it: solve it, and grow it by a best response."""

import numpy as np

from equilibrium.exact.nash import conversion, oracle, pricing
from equilibrium.exact.nash.learning import Learning
from equilibrium.exact.nash.pool import Pool
from equilibrium.exact.nash.restricted import RestrictedGame, evaluate, often_reached, prune
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.support.arrays import Floats
from equilibrium.support.clock import Deadline


class Subgame:
    """It starts from greedy play against an even chooser, or from the strategies of `start`."""

    def __init__(self, game: Game, objective: Objective, start: Claim | None) -> None:
        self.pool = Pool(game, objective)
        self.learning = Learning(self.pool)
        if start:
            conversion.add_strategy(self.pool, start.strategy)
        self.restricted = RestrictedGame.of(self.pool)
        self.play = evaluate(self.pool, self.restricted, 0.0)  # the guesser's average strategy
        if start:
            self.learning.resume(self.restricted, start.distribution.probabilities)
        self._has_changed = False

    def solve(
        self, least_flow: float, deadline: Deadline, prior: Floats | None = None, *, exactly: bool
    ) -> None:
        """Improve both average strategies, and play the guesser's on every word."""
        if self._has_changed:
            self.restricted = RestrictedGame.of(self.pool)
            self._has_changed = False
        self.learning.learn(self.restricted, self.play.costs, deadline, prior, exactly=exactly)
        self.play = evaluate(self.pool, self.restricted, least_flow)

    def face(self, search: Search, chooser: Floats) -> None:
        """Make this the chooser that the search and the pool respond to."""
        search.weigh(chooser)
        pricing.price(self.pool, search.weights)

    def prune(self, least_flow: float, patience: int) -> None:
        prune(self.pool.graph, self.restricted, least_flow, patience)
        self._has_changed = True

    def respond(
        self, search: Search, width: int, least_reach: float, deadline: Deadline,
        enough: float = np.inf,
    ) -> None:  # fmt: skip
        """Add the best responses from every node that the guesser reaches that often."""
        starts = often_reached(self.pool, self.restricted, least_reach)
        oracle.sweep(self.pool, search, starts, width, deadline, enough)
        self._has_changed = True

    def response_costs(self, search: Search) -> Floats:
        """For each layout, the cost of the pool's best response to the chooser that it faces."""
        return pricing.node_costs(self.pool, self.pool.roots) / search.scale
