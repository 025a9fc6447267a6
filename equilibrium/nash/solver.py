"""Closing the gap between the two players' bounds, a round at a time.

In each round both players learn in the restricted game, and then a search adds the guesser's best
replies to it. Whatever they learn, the bounds on the cost are sound:

- the upper is the cost of the worst word against a real mixed strategy of the guesser;
- the lower is what an exact search proves that one distribution of the chooser's must cost.

The first rounds search narrowly. Their `estimate` of the lower bound proves nothing.

Many strategies share the best worst case. To find one that also plays ordinary words well, the
guesser learns as if a small share of the words came from the list's own distribution. That share
holds the bounds apart, so it fades whenever they stall.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.nash.linear_program import solve_exactly
from equilibrium.nash.restricted import ROUNDING, RestrictedGame
from equilibrium.search.best_response import prove_lower_bound
from equilibrium.search.branch_and_bound import EXACT
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.strategy import Strategy
from equilibrium.support.arrays import Floats
from equilibrium.support.clock import Deadline


class Stage(NamedTuple):
    widths: tuple[int, ...]  # of its searches. An exact one starts from fewer nodes
    until: float  # the relative gap at which the chooser starts to exploit its blind spots


class Guessing(NamedTuple):
    """A strategy, with its cost on the worst word and on the list's own distribution."""

    strategy: Strategy
    worst: float
    average: float


STAGES = (Stage((2,), until=0.2), Stage((4,), until=0.08), Stage((EXACT, 3), until=0.0))
LONGEST_STAGE = 12  # rounds
LEAST_FLOWS = (3e-3, 0.03)  # of a node that is searched from: when the gap is fine, and when wide
WORTH_PROVING = 0.03  # the spread below which even a good guesser needs exact searches
BURSTS, ITERATIONS = 2, 60  # of learning, in each round
CUT = 0.3  # the share of the chooser that a search leaves out, as a fraction of the gap
IDLE = 0.03  # the flow below which a move is idle, as a fraction of the gap
SMALL_GAME = 2000  # words times moves. Below this a linear program is quicker than learning
NEAR = 0.05  # but further apart than this, its extreme solutions mislead the search
FINE_GAP = 2e-4  # and below this gap it is too, on any graph that it can manage
LARGEST_PROGRAM = 10_000  # moves
ORDINARY, ORDINARY_A_GAP, FADE = 0.05, 10, 0.6  # the most for that share, and what a stall leaves
ORDINARY_PLAN, ORDINARY_EVERY = ((5, 0.02),), 3  # its search, and the rounds between two


def own_distribution(game: Game) -> Distribution:
    """The list's, or an even one where the list gives the length no weight."""
    return game.distribution(game.weights + (not game.weights.any()))


class Solver:
    def __init__(self, game: Game, objective: Objective) -> None:
        self.game, self.objective = game, objective
        self.cost, self.estimate = Interval(0.0, np.inf), 0.0
        self.rounds = 0
        self._restricted = RestrictedGame(game, objective)
        self._latest = self._chooser = self._restricted.chooser
        self._own, self._heed = own_distribution(game).probabilities, 1.0
        self._stage = 0
        self._patience, self._last_gap = 1, np.inf
        self._saved: Claim | None = None  # taken into the graph only if there is more to do
        self._guessings: list[Guessing] = []  # each safer than the last, and worse on average
        self._keep_guesser(0.0)

    @property
    def spread(self) -> float:
        """The gap if the estimate is right."""
        return max(0.0, self.cost.upper - self.estimate)

    @property
    def nbytes(self) -> int:
        return self._restricted.graph.nbytes

    def claim(self) -> Claim:
        """Each side as it was at its best bound."""
        lower, upper = self.objective.bounds(self.cost.lower, self.cost.upper)
        chooser = self.game.distribution(self._chooser if self.cost.lower else self._latest)
        strategy = self._guessings[-1].strategy
        return Claim(self.game, self.objective, chooser, strategy, lower, upper, True)

    def resume(self, claim: Claim) -> None:
        """Go on from saved work on the same game and objective."""
        self.cost, self._guessings = (
            claim.cost,
            [Guessing(claim.strategy, claim.cost.upper, np.inf)],
        )
        self._latest = self._chooser = claim.distribution.probabilities
        self.estimate, self._saved = self.cost.lower, claim

    def shrink(self) -> None:
        """Free the graph. A later round starts again from the best strategies."""
        self._saved, self._restricted = self.claim(), RestrictedGame(self.game, self.objective)

    def improve(
        self,
        search: Search,
        gap: float,
        deadline: Deadline,
        exact: bool = True,
        polish: bool = True,
    ) -> None:
        """One round, on the way to that gap.

        Without `exact` only the guesser's bound is wanted, and without `polish` only the bounds.
        """
        share = min(ORDINARY, ORDINARY_A_GAP * gap) * self._heed * (polish and gap > FINE_GAP)
        if self._saved:
            self._restricted.add_strategy(
                self._saved.strategy, self._saved.distribution.probabilities
            )
            self._saved = None
            self._stage = sum(self.spread <= stage.until * self.cost.upper for stage in STAGES[:-1])
        elif self.rounds:
            self._learn(gap, share * self._own, deadline)
            self._keep_guesser(gap)
            self._notice_stall()
            idle = max(min(gap, 1e-3), IDLE * self.spread) if gap > FINE_GAP else 0.0
            self._restricted.prune(idle, self._patience, share * self._own)
        self.rounds += 1
        if self.cost.gap > gap and not deadline.passed:
            if share and self.rounds % ORDINARY_EVERY == 0:
                search.weigh(mixture := self._restricted.chooser + share * self._own)
                self._restricted.grow(search, mixture, ORDINARY_PLAN, deadline)
            self._reply(search, gap, exact or self.spread < WORTH_PROVING, deadline)

    def settle(self, gap: float) -> None:
        """Take the strategy that is best on average among those that are within the gap."""
        while len(self._guessings) > 1 and self._guessings[-2].worst - self.cost.lower <= gap:
            self._guessings.pop()
            self.cost = Interval(self.cost.lower, self._guessings[-1].worst)

    def prove_in_a_hurry(self, search: Search, deadline: Deadline) -> None:
        """Prove whatever lower bound there is time for, where no exact search has come near."""
        search.weigh(self._latest)
        self._keep_chooser(prove_lower_bound(search, deadline))

    def _notice_stall(self) -> None:
        """Forgetting moves can make the players go round in a circle, so a stall slows it."""
        if self._stage == len(STAGES) - 1:
            self._patience += 2 * (self.cost.gap > self._last_gap - ROUNDING)
            self._heed *= FADE if self.cost.gap > 0.95 * self._last_gap else 1
        self._last_gap = self.cost.gap

    def _reply(self, search: Search, gap: float, exact: bool, deadline: Deadline) -> None:
        is_overdue = self.rounds > LONGEST_STAGE * (self._stage + 1)
        restricted, stage = self._restricted, STAGES[self._stage]
        stage = STAGES[-2] if stage is STAGES[-1] and not (exact or is_overdue) else stage
        # A word can cost many misses, so there the cut can itself hold the bounds apart, and fades.
        cut = CUT * min(1, max(gap, self.spread)) * (1 if self.objective.misses else self._heed)
        search.weigh(without_rarest(restricted.chooser, cut))
        self._latest = chooser = search.weights / search.weights.sum()
        flow = float(np.clip(2 * self.spread, *LEAST_FLOWS))
        plan = [(width, flow * (4 if width == EXACT else 1)) for width in stage.widths]
        restricted.grow(search, chooser, plan, deadline)
        values = restricted.best_values(chooser)[0][restricted.graph.roots]
        if not deadline.passed:
            self.estimate = max(self.cost.lower, float(values.sum()))
        if stage is STAGES[-1]:
            answers = search.ask_openings(values - 2 * ROUNDING, deadline=deadline)
            self._keep_chooser(float(answers.cost.sum()))
        elif self.spread <= max(gap, stage.until * self.cost.upper) or is_overdue:
            self._stage = min(self._stage + 1, len(STAGES) - 1)

    def _learn(self, gap: float, ordinary: Floats, deadline: Deadline) -> None:
        restricted, words = self._restricted, len(self.game.words)
        moves = len(restricted.graph.moves)
        is_fine = gap <= FINE_GAP and self.spread < 10 * FINE_GAP and moves < LARGEST_PROGRAM
        wanted = is_fine or (words * moves < SMALL_GAME and self.spread < NEAR)
        if wanted and (solved := solve_exactly(restricted.flat, words, deadline.remaining)):
            restricted.adopt(*solved)
            return
        for _ in range(BURSTS):
            if not deadline.passed:
                restricted.learn(ITERATIONS, ordinary)

    def _keep_guesser(self, gap: float) -> None:
        chances = self._restricted.chances(least_flow=gap * 1e-3)
        costs = self._restricted.flows(chances).costs
        worst, average = float(costs.max()), float(costs @ self._own)
        if worst < self.cost.upper:
            self.cost &= Interval(0.0, worst)
            rivals = [
                one for one in self._guessings if one.average < average and one.worst < worst + gap
            ]
            strategy = self._restricted.graph.strategy(chances)
            self._guessings = [*rivals, Guessing(strategy, self.cost.upper, average)]

    def _keep_chooser(self, lower: float) -> None:
        if lower > self.cost.lower:
            self.cost &= Interval(lower, np.inf)
            self._chooser = self._latest
            self.estimate = max(self.estimate, self.cost.lower)


def without_rarest(chooser: Floats, share: float) -> Floats:
    """The distribution less its least likely words, up to that share of it."""
    order = np.argsort(chooser)
    kept = chooser.copy()
    kept[order[np.cumsum(chooser[order]) < share]] = 0
    return np.asarray(kept / kept.sum())
