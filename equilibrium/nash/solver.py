"""Closing the gap between the two players' bounds, a round at a time.

In each round both players learn in the restricted game, and then a search adds the guesser's best
replies to it. Whatever they learn, the bounds on the cost are sound:

- the upper is the cost of the worst word against a real mixed strategy of the guesser;
- the lower is what an exact search proves that one distribution of the chooser's must cost.

The first rounds search narrowly. Their `estimate` of the lower bound proves nothing.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.nash.linear_program import solve_exactly
from equilibrium.nash.restricted import ROUNDING, RestrictedGame
from equilibrium.search.best_response import prove_lower_bound
from equilibrium.search.branch_and_bound import EXACT
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.support.arrays import Floats
from equilibrium.support.clock import Deadline


class Stage(NamedTuple):
    plan: tuple[tuple[int, float], ...]  # widths, each with the least flow that it searches from
    until: float  # the relative gap at which the chooser starts to exploit its blind spots


STAGES = (
    Stage(((2, 3e-3),), until=0.2),
    Stage(((4, 3e-3),), until=0.08),
    Stage(((EXACT, 0.02), (3, 3e-3)), until=0.0),
)
LONGEST_STAGE = 12  # rounds
BURSTS, ITERATIONS = 8, 15  # of learning, in each round
CUT = 0.02  # the share of the chooser that a search leaves out, as a fraction of the gap
SMALL_GAME = 2000  # words times moves. Below this a linear program is quicker than learning
NEAR = 0.05  # but further apart than this, its extreme solutions mislead the search
FINE_GAP = 2e-4  # and below this gap it is too, on any graph that it can manage
LARGEST_PROGRAM = 10_000  # moves


class Solver:
    def __init__(self, game: Game, objective: Objective) -> None:
        self.game, self.objective = game, objective
        self.cost, self.estimate = Interval(0.0, np.inf), 0.0
        self.rounds = 0
        self._restricted = RestrictedGame(game, objective)
        self._latest = self._chooser = self._restricted.chooser
        self._stage = 0
        self._patience, self._last_gap = 1, np.inf
        self._saved: Claim | None = None  # taken into the graph only if there is more to do
        self._keep_guesser(0.0)

    @property
    def spread(self) -> float:
        """The gap if the estimate is right."""
        return max(0.0, self.cost.upper - self.estimate)

    def claim(self) -> Claim:
        """Each side as it was at its best bound."""
        lower, upper = self.objective.bounds(self.cost.lower, self.cost.upper)
        chooser = self.game.distribution(self._chooser if self.cost.lower else self._latest)
        return Claim(self.game, self.objective, chooser, self._strategy, lower, upper, True)

    def resume(self, claim: Claim) -> None:
        """Go on from saved work on the same game and objective."""
        self.cost = claim.cost
        self.estimate, self._strategy = self.cost.lower, claim.strategy
        self._latest = self._chooser = claim.distribution.probabilities
        self._saved = claim

    def improve(self, search: Search, gap: float, deadline: Deadline) -> None:
        """One round, on the way to that gap."""
        if self._saved:
            self._restricted.add_strategy(self._saved.strategy, self._chooser)
            self._saved = None
            self._stage = sum(
                self.cost.gap <= stage.until * self.cost.upper for stage in STAGES[:-1]
            )
        elif self.rounds:
            self._learn(gap, deadline)
            self._keep_guesser(gap)
            # Forgetting moves can make the players go round in a circle, so a stall slows it.
            is_last = self._stage == len(STAGES) - 1
            self._patience += 2 * (is_last and self.cost.gap > self._last_gap - ROUNDING)
            self._last_gap = self.cost.gap
            self._restricted.prune(min(gap, 1e-3) if gap > FINE_GAP else 0.0, self._patience)
        self.rounds += 1
        if self.cost.gap > gap and not deadline.passed:
            self._reply(search, gap, deadline)

    def prove_in_a_hurry(self, search: Search, deadline: Deadline) -> None:
        """Prove whatever lower bound there is time for, where no exact search has come near."""
        search.weigh(self._latest)
        self._keep_chooser(prove_lower_bound(search, deadline))

    def _reply(self, search: Search, gap: float, deadline: Deadline) -> None:
        restricted, stage = self._restricted, STAGES[self._stage]
        search.weigh(_without_rarest(restricted.chooser, CUT * min(1, max(gap, self.spread))))
        self._latest = chooser = search.weights / search.weights.sum()
        restricted.grow(search, chooser, stage.plan, deadline)
        values = restricted.best_values(chooser)[0][restricted.graph.roots]
        if not deadline.passed:
            self.estimate = max(self.cost.lower, float(values.sum()))
        is_overdue = self.rounds > LONGEST_STAGE * (self._stage + 1)
        if stage is STAGES[-1]:
            self._keep_chooser(
                float(search.ask_openings(values - 2 * ROUNDING, deadline=deadline).cost.sum())
            )
        elif self.spread <= max(gap, stage.until * self.cost.upper) or is_overdue:
            self._stage += 1

    def _learn(self, gap: float, deadline: Deadline) -> None:
        restricted, words = self._restricted, len(self.game.words)
        moves = len(restricted.graph.moves)
        is_fine = gap <= FINE_GAP and self.spread < 10 * FINE_GAP and moves < LARGEST_PROGRAM
        wanted = is_fine or (words * moves < SMALL_GAME and self.spread < NEAR)
        if wanted and (solved := solve_exactly(restricted.flat, words, deadline.remaining)):
            restricted.adopt(*solved)
            return
        for _ in range(BURSTS):
            if not deadline.passed:
                restricted.learn(ITERATIONS)

    def _keep_guesser(self, gap: float) -> None:
        chances = self._restricted.chances(least_flow=gap * 1e-3)
        upper = float(self._restricted.flows(chances).costs.max())
        if upper < self.cost.upper:
            self.cost &= Interval(0.0, upper)
            self._strategy = self._restricted.graph.strategy(chances)

    def _keep_chooser(self, lower: float) -> None:
        if lower > self.cost.lower:
            self.cost &= Interval(lower, np.inf)
            self._chooser = self._latest
            self.estimate = max(self.estimate, self.cost.lower)


def _without_rarest(chooser: Floats, share: float) -> Floats:
    """The distribution less its least likely words, up to that share of it."""
    order = np.argsort(chooser)
    kept = chooser.copy()
    kept[order[np.cumsum(chooser[order]) < share]] = 0
    return np.asarray(kept / kept.sum())
