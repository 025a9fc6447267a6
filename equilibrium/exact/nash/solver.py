"""A double oracle for hangman, with regret matching in the restricted game.

The double oracle is from McMahan, Gordon and Blum, "Planning in the Presence of Cost Functions
Controlled by an Adversary" (ICML 2003). As in the sequence-form version of Bošanský, Kiekintveld,
Lisý and Pěchouček (JAIR 2014), the restricted game grows by single moves, not by whole strategies.
In each round:

1. Both players learn in the restricted game, in which the guesser has only its active moves and the
   chooser only its hard words.
2. Every word of the list is played against the guesser's average strategy. The worst word's cost is
   the upper bound, and the costliest words are the chooser's best response.
3. A narrow search finds the guesser's best response to the average chooser, and adds its moves.
   Its cost is the `estimate` of the lower bound, which proves nothing.

Now and then the search is exact. Only that gives a lower bound, and it finds the moves that narrow
searches overlook, which the chooser would otherwise exploit.
"""

import math
from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash import tuning
from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.nash.oracle import sweep
from equilibrium.exact.nash.restricted import Play, prune
from equilibrium.exact.nash.subgame import Subgame, polished, strategy_of
from equilibrium.exact.saved import check_guesser
from equilibrium.exact.search.best_response import prove_lower_bound
from equilibrium.exact.search.branch_and_bound import EXACT
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.game.objective import ROUNDING, Interval, Objective
from equilibrium.support.arrays import Floats
from equilibrium.support.limits import Deadline

FINEST_GAP = 1e-8  # rounding would keep the solver from ever reaching less


def working_gap(game: Game, gap: float) -> float:
    """The gap to work to. A tiny game is solved exactly, unless any bounds at all will do."""
    if len(game.words) <= tuning.TINY_GAME and gap < 1:
        return FINEST_GAP
    return max(gap, FINEST_GAP)


class Aim(NamedTuple):
    """What a round is for."""

    gap: float  # the distance between the bounds that is wanted
    lower: float | None  # a lower bound on the cost that would be enough; None if none is wanted


class Solver:
    """The game's cost lies within `cost`. Each side is kept as it was at its best bound."""

    def __init__(self, game: Game, objective: Objective, start: Claim | None = None) -> None:
        self.game = game
        self.objective = objective
        self.rounds = 0
        self.exact_work = 0  # the positions that the exact sweeps searched
        self._pace = Pace()
        self._opened: Subgame | None = None  # saved work needs none, unless there is more to do
        # The guesser that has the upper bound: in the subgame, and written out on demand.
        self._play: Play | None = None
        self._strategy = start.strategy if start else None
        if start:
            self.cost = start.cost
            self.chooser = start.distribution.probabilities
        else:
            self._opened = Subgame(game, objective, None)
            self._play = self._opened.play
            self.cost = Interval(0.0, self._play.worst)
            self.chooser = self._opened.chooser
        self.latest_chooser = self.chooser  # the one that was last searched against
        self.estimate = self.cost.lower
        self._is_fresh = True  # no response has been added since the subgame was made

    def step(self, search: Search, aim: Aim, deadline: Deadline) -> None:
        """Play one round."""
        subgame = self._subgame
        if not self._is_fresh:
            self._solve_subgame(aim, deadline)
        self.rounds += 1
        if self.cost.gap <= aim.gap or deadline.passed:
            return
        self._is_fresh = False
        self._face_chooser(search)
        least_flow = max(min(tuning.LEAST_IDLE_FLOW, aim.gap), tuning.IDLE_FLOW * self._roughness)
        patience = tuning.PATIENCE + self._pace.stalls
        prune(subgame.pool.graph, subgame.restricted, least_flow, patience)
        self._respond_narrowly(search, deadline)
        if not self._is_time_for_exact(aim):
            return
        before = search.visits
        self._respond_exactly(search, aim, deadline)
        self.exact_work += search.visits - before + 1
        self._pace.note_sweep(search.visits - before, self.cost.gap)

    @property
    def spread(self) -> float:
        """The gap if the estimate is right."""
        return max(0.0, self.cost.upper - self.estimate)

    @property
    def nbytes(self) -> int:
        return self._opened.pool.nbytes if self._opened else 0

    def claim(self) -> Claim:
        """Both sides with the bounds that they prove. A replay has confirmed the guesser's."""
        if self._strategy is None:
            assert self._opened
            assert self._play
            strategy = strategy_of(self._opened.pool, self._play)
            check_guesser(strategy, self.objective, self.cost.upper)
            self._strategy = strategy
        chooser = self.chooser if self.cost.lower else self.latest_chooser
        lower, upper = self.objective.bounds(self.cost.lower, self.cost.upper)
        return Claim(
            game=self.game,
            objective=self.objective,
            distribution=self.game.distribution(chooser),
            strategy=self._strategy,
            lower=lower,
            upper=upper,
            is_equilibrium=True,
        )

    def release(self) -> None:
        """Free the pool. A later round starts again from the `claim`."""
        self.claim()
        self._opened = self._play = None

    def try_chooser(
        self, search: Search, chooser: Floats, enough: float, deadline: Deadline
    ) -> None:
        """Prove what a chooser from elsewhere costs, up to `enough`."""
        search.weigh(chooser)
        self.latest_chooser = search.weights / search.weights.sum()
        self._keep_chooser(float(search.ask_openings(enough, deadline=deadline).cost.sum()))

    def prove_in_a_hurry(self, search: Search, deadline: Deadline) -> None:
        """Prove whatever lower bound there is time for, where no exact search has come near."""
        search.weigh(self.latest_chooser)
        self._keep_chooser(prove_lower_bound(search, deadline))

    def polish(self, search: Search, gap: float, deadline: Deadline) -> None:
        """Take a guesser that is better on ordinary words, and keeps the bounds within the gap."""
        subgame = self._subgame
        if self._play:
            spare = working_gap(self.game, gap) - FINEST_GAP
            most = max(self.cost.upper, self.cost.lower + spare)
            self._play = polished(subgame, search, self._play, most, gap, deadline)
            self._strategy = None
            self.cost = Interval.between(self.cost.lower, self._play.worst)

    @property
    def _subgame(self) -> Subgame:
        if self._opened is None:
            self._opened = Subgame(self.game, self.objective, self.claim())
            self._is_fresh = True
            if abs(self._opened.play.worst - self.cost.upper) <= ROUNDING:
                self._play = self._opened.play
        return self._opened

    def _solve_subgame(self, aim: Aim, deadline: Deadline) -> None:
        least_flow = tuning.RARE_FLOW * min(aim.gap, self.spread)
        # The bounds may be near, and have to come nearer than learning soon brings them.
        is_fine = aim.gap <= tuning.FINE_GAP and self.spread < tuning.FINE_SPREAD
        self._subgame.solve(least_flow, deadline, exactly=is_fine)
        if self._subgame.play.worst < self.cost.upper:
            self.cost &= Interval(0.0, self._subgame.play.worst)
            self._play = self._subgame.play
            self._strategy = None

    @property
    def _roughness(self) -> float:
        """How far from settled the game is, up to 1. Coarse steps do no harm while it is large."""
        if self.exact_work:
            return min(1.0, max(self.spread, tuning.GAP_SHARE * self.cost.gap))
        return min(1.0, self.spread)

    def _face_chooser(self, search: Search) -> None:
        # Leaving out a share of the chooser can lower its cost by that share of the cost.
        cut = tuning.CHOOSER_TRIM * self._roughness / max(1.0, self.cost.upper)
        self._subgame.face(search, without_rarest(self._subgame.chooser, cut))
        self.latest_chooser = search.weights / search.weights.sum()

    def _respond_narrowly(self, search: Search, deadline: Deadline) -> None:
        is_rough = self.spread > tuning.ROUGH_SPREAD and not self.exact_work
        width = tuning.ROUGH_WIDTH if is_rough else tuning.WIDTH
        before = search.visits
        self._respond(search, width, tuning.LEAST_REACH, deadline)
        self._pace.note_round(search.visits - before + len(self._subgame.restricted.moves))

    def _respond(
        self, search: Search, width: int, reach: float, deadline: Deadline, enough: float = math.inf
    ) -> None:
        """Add the best responses from every node that has at least that reach."""
        subgame = self._subgame
        sweep(subgame.pool, search, subgame.often_reached(reach), width, deadline, enough)
        if not deadline.passed:
            self.estimate = max(self.cost.lower, float(subgame.response_costs(search).sum()))

    def _is_time_for_exact(self, aim: Aim) -> bool:
        if self.exact_work:
            return self._pace.is_sweep_due
        if self.rounds > tuning.MOST_NARROW_ROUNDS:
            return True
        if aim.lower is None:  # it is only for the moves that narrow searches overlook
            return self.spread < tuning.STUCK_SPREAD
        return self.spread < tuning.EXACT_SPREAD

    def _respond_exactly(self, search: Search, aim: Aim, deadline: Deadline) -> None:
        enough = math.inf if aim.lower is None else aim.lower
        if self.estimate > enough:  # a proof may be all that is left to do
            self._prove(search, enough, deadline)
        if self.cost.lower < enough:
            self._respond(search, EXACT, tuning.EXACT_REACH, deadline, enough)
            self._prove(search, enough, deadline)

    def _prove(self, search: Search, enough: float, deadline: Deadline) -> None:
        """Ask only whether the chooser reaches `enough`, or else the pool's best response."""
        # A search finds a strategy whose cost equals its limit. Just below, a bound will do.
        known = self._subgame.response_costs(search) - 1 / search.scale
        before = search.visits
        answers = search.ask_openings(np.minimum(known, enough), deadline=deadline)
        if search.visits - before < tuning.CHEAP_SEARCH and known.max() > enough:
            answers = search.ask_openings(known, deadline=deadline)
        self._keep_chooser(float(answers.cost.sum()))

    def _keep_chooser(self, lower: float) -> None:
        if lower > self.cost.lower:
            self.cost &= Interval(lower, math.inf)
            self.chooser = self.latest_chooser
            self.estimate = max(self.estimate, self.cost.lower)


class Pace:
    """When the next exact sweep is due. It counts work, not time, so that a run repeats exactly."""

    def __init__(self) -> None:
        self.stalls = 0  # the exact sweeps that found the gap no smaller
        self._rounds = 0  # since the last exact sweep
        self._narrow_work = 0  # in those rounds
        self._sweep_work = 0  # in that sweep
        self._gap = math.inf  # after it

    @property
    def is_sweep_due(self) -> bool:
        return self._narrow_work >= self._sweep_work or self._rounds >= tuning.EXACT_INTERVAL

    def note_round(self, work: int) -> None:
        self._rounds += 1
        self._narrow_work += work

    def note_sweep(self, work: int, gap: float) -> None:
        """Dropping idle moves can lead the players in a circle, so each stall adds patience."""
        if gap >= self._gap:
            self.stalls += 1
        self._rounds = self._narrow_work = 0
        self._sweep_work = work
        self._gap = gap
