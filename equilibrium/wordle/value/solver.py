"""The equilibrium by a double oracle, after McMahan, Gordon and Blum (ICML 2003).

Each round searches for better moves against the chooser, adds them to the restricted game, and
solves that again. The searches are narrow, so they only *estimate* what the chooser is worth.
The upper bound is the costliest answer in a replay of the guesser's strategy. The lower bound comes
only from an exact search of every opener, which `solve.py` runs once the estimate is close.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.nash.learning import Learner, learn
from equilibrium.exact.nash.program import solve_exactly
from equilibrium.exact.saved import Notes, Saver
from equilibrium.game.claim import positions_of
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import ROUNDING
from equilibrium.game.strategy import Strategy
from equilibrium.support.arrays import Floats, Ints, totals
from equilibrium.support.limits import Budget, Deadline
from equilibrium.wordle.claim import WordleClaim, mean_guesses, saved_strategy
from equilibrium.wordle.exact.openers import Chooser
from equilibrium.wordle.exact.search import EXACTLY, FINEST_TOTAL, Search, opening_tag
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.value.graph import ROOT, Graph

USUAL_TOTAL = 1 << 22  # of a chooser's whole weights. Small ones are quicker to scan
FINE_GAP = 2e-4  # a smaller gap needs finer weights


RANK_OFFSET = 100  # the best-rated opener is tried twice as often as the one this far down


class Stage(NamedTuple):
    width: int  # the guesses tried in each position. With 4, an opener can look 0.015 too dear
    smoothing: float  # the old chooser's share in the next. More leaves it fewer blind spots
    distance: float  # from the estimate to the upper bound, at which the next stage begins


STAGES = (Stage(16, 0.3, 0.02), Stage(64, 0.5, 0.002), Stage(96, 0.8, 0.0))
STALLED_ROUNDS = 8  # without progress, which also end a stage
LEARNT_SHARE = 0.4  # of the gap, to which learning goes. Less makes the proof safer

# Learning.
ITERATIONS = 1200  # a round. More settle the strategies better, and take longer
ITERATIONS_A_CALL = 100  # between looks at the clock
CHOOSER_INERTIA = 1.0  # more makes the chooser steadier, and the upper bound slower
GUESSER_INERTIA = 0.1  # on resuming. More keeps it nearer to its saved strategy
LARGEST_PROGRAM = 3000  # moves. A smaller game is solved exactly, by a linear program

# The search for better moves.
LEAST_REACH = 1e-4  # a position that comes up less often is not searched again
SCOUTS = 150  # openers outside the game that are tried in a round. More find one sooner
SWEPT = 4000  # openers that are tried before a proof. More make it likelier to succeed
MARGIN = 0.002  # an opener that is this close to the best is let in
NEWCOMERS = 12  # openers a round at most. More make the game grow faster
SWEPT_NEWCOMERS = 60  # the same, before a proof

# Keeping the game small.
LEAST_FLOW = 1e-5  # a move that is played less, and is not best, is idle
PATIENCE = 3  # idle rounds, after which a move is dropped


class Solver:
    """`strategy` is the best guesser so far, and `upper` is what it guarantees.

    `chooser` is the latest that was searched, and `estimate` is the least cost that was found
    against it.
    """

    def __init__(self, search: Search, gap: float, notes: Notes[Wordle]) -> None:
        self.game = search.game
        self.gap = gap
        self.graph = Graph(self.game)
        self.strategy: Strategy | None = None
        self.upper = math.inf
        self.chooser: Floats = np.full(len(self.game.words), 1 / len(self.game.words))
        self.estimate = 0.0
        self.stage = 0
        self.scouts = Scouts(search)
        self.saver = Saver(self._save)
        self._search = search
        self._notes = notes
        notes.note("guesser", self._resume)
        self._learnt = self.chooser  # in the latest round, and not yet smoothed
        self._learner = Learner.blank(len(self.chooser))
        self._learner.chances[:] = self.chooser

    def whole(self, chooser: Floats) -> Ints:
        """As whole weights, none of which is 0."""
        total = FINEST_TOTAL if self.gap < FINE_GAP else max(USUAL_TOTAL, 1024 * len(chooser))
        return np.maximum(1, np.round(chooser * total)).astype(np.int64)

    @property
    def target(self) -> float:
        """The lower bound that would close the gap."""
        return max(1.0, self.upper - self.gap - ROUNDING / 2)

    @property
    def is_learnt(self) -> bool:
        """Whether it is in the last stage, which gains too little for a player to notice."""
        return self.stage >= len(STAGES) - 1

    def claim(self, lower: float, chooser: Chooser) -> WordleClaim:
        """The best guesser so far, beside a chooser that is known to be worth `lower`."""
        assert self.strategy is not None
        return WordleClaim(
            self.strategy, lower, self.upper, is_equilibrium=True, game=self.game, chooser=chooser
        )

    def learn(self, budget: Budget) -> None:
        """Play rounds until the strategies are close, or stall, or the time is up."""
        if self.strategy is None or not self._may_stop(budget):
            try:
                self._play_rounds(budget)
            finally:
                self.saver.now()

    def _may_stop(self, budget: Budget) -> bool:
        """Whether it is worth trying to prove the chooser, or the time is up."""
        is_close = self.upper - self.estimate <= LEARNT_SHARE * self.gap + ROUNDING
        return (self.is_learnt and is_close) or budget.deadline.passed

    def _play_rounds(self, budget: Budget) -> None:
        closest = math.inf
        stalled = 0
        while self.strategy is None or not self._may_stop(budget):
            self.step(budget)
            self.saver()
            status = f"at most {self.upper:.4f}, and about {self.estimate:.4f}"
            budget.report("Wordle's value", status)
            distance = self.upper - self.estimate
            stalled = 0 if distance < 0.95 * closest else stalled + 1
            closest = distance if stalled == 0 else closest
            has_stalled = stalled >= STALLED_ROUNDS
            if self.is_learnt:
                if has_stalled:
                    return
            elif has_stalled or distance <= max(STAGES[self.stage].distance, self.gap / 2):
                self.stage += 1
                self.estimate = 0.0  # the wider search has yet to see this chooser
                closest = math.inf

    def step(self, budget: Budget) -> None:
        """One round."""
        smoothing = STAGES[self.stage].smoothing
        self.chooser = smoothing * self.chooser + (1 - smoothing) * self._learnt
        weights = self.whole(self.chooser)
        value = int(self.graph.price(weights)[0][ROOT])
        self._search.prepare(weights, self._width)
        openers = self.scouts.next_in_turn(self.graph)[:SCOUTS]
        costs = self.scouts.costs(openers, value, NEWCOMERS, lambda: budget.deadline.passed)
        self.scouts.waited += 1
        newcomers = np.array(sorted(costs, key=costs.__getitem__)[:NEWCOMERS], np.int64)
        improve(self.graph, self._search, newcomers, budget.deadline)
        self._drop_idle_moves(weights, is_full=self.graph.nbytes > budget.memory // 2)

        self._learnt = self._solve_graph(budget.deadline)
        self._consider(self.graph.strategy(min(1e-6, self.gap / 1000)))

    def _solve_graph(self, deadline: Deadline) -> Floats:
        """Return the chooser's average strategy. The guesser's is in the flows of the graph."""
        graph = self.graph
        game = graph.compact()
        is_small = len(graph.moves) < LARGEST_PROGRAM
        if is_small and (solved := solve_exactly(game, deadline.remaining)):
            graph.moves["flow"], chooser = solved
            return chooser
        graph.moves["chance"] = graph.shares("chance")
        # Regrets in proportion to the last average keep the chooser from swinging far from it.
        self._learner.regrets[:] = CHOOSER_INERTIA * len(self._learnt) * self._learnt
        stresses = np.arange(1.0, ITERATIONS + 1) ** 2  # late iterations count for most
        shares = stresses / stresses.cumsum()
        for start in range(0, len(shares), ITERATIONS_A_CALL):
            learn(game, graph.moves, self._learner, shares[start : start + ITERATIONS_A_CALL])
            if deadline.passed:
                break
        average = self._learner.average.astype(float).clip(0)
        graph.moves["flow"] = graph.moves["flow"].clip(0)
        return np.asarray(average / average.sum())

    @property
    def _width(self) -> int:
        """Where the widest search leaves few guesses out, it may as well leave none."""
        width = STAGES[self.stage].width
        return EXACTLY if self.is_learnt and 4 * width >= len(self.game.guesses) else width

    def sweep(self, budget: Budget) -> tuple[Ints, Ints]:
        """Try many openers narrowly, which is far cheaper than to meet a good one late in a proof.

        Return those that hold the chooser under the target, and all those that come near it.
        """
        weights = self.whole(self.chooser)
        wanted = self.target * weights.sum()
        self._search.prepare(weights, self._width)
        openers = self.scouts.next_in_turn(self.graph)[:SWEPT]
        self.scouts.waited += 1

        def must_halt() -> bool:
            done = np.count_nonzero(self.scouts.waited[openers] == 1) / max(1, len(openers))
            budget.report("Wordle's value", "trying more openers", done)
            return budget.deadline.passed

        costs = self.scouts.costs(openers, int(wanted), SWEPT_NEWCOMERS, must_halt)
        rivals = np.append(self.graph.openers, sorted(costs, key=costs.__getitem__)).astype(int)
        return np.array([opener for opener in costs if costs[opener] < wanted], int), rivals

    def add_openers(self, openers: Ints, weights: Ints, deadline: Deadline) -> None:
        """Add the best play after some openers that refuted a chooser."""
        width = EXACTLY if len(openers) < NEWCOMERS else self._width
        self._search.prepare(np.maximum(weights, 1), width)
        improve(self.graph, self._search, openers, deadline)
        self.scouts.came_close[openers] = True
        self.estimate = 0.0

    def _drop_idle_moves(self, weights: Ints, *, is_full: bool) -> None:
        """A pair keeps both its moves, since no search would bring one back.

        An opener stays too, as long as memory allows. Without it the chooser would drift back to
        the weights that it is good against. So does every move of a small game, whose exact
        solutions would otherwise go round in a circle.
        """
        graph = self.graph
        values, costs = graph.price(weights)
        self.estimate = float(values[ROOT] / weights.sum())
        nodes = graph.moves["node"]
        is_used = (graph.moves["flow"] > LEAST_FLOW) | (costs == values[nodes])
        graph.moves["idle"] = np.where(is_used, 0, graph.moves["idle"] + 1)
        is_recent = graph.moves["idle"] <= PATIENCE
        is_recent |= len(graph.moves) < LARGEST_PROGRAM
        is_opener = nodes == ROOT
        is_pair = graph.sets.sizes[nodes] == 2
        self.graph = graph.keep(is_pair | (is_used if is_full else is_recent | is_opener))

    def _consider(self, strategy: Strategy) -> None:
        worst = float(mean_guesses(strategy).max())
        if worst < self.upper:
            self.strategy = strategy
            self.upper = worst

    def _save(self) -> None:
        if self.strategy is not None:
            sides = {"chooser": self.chooser.tolist(), "positions": positions_of(self.strategy)}
            progress = {"estimate": self.estimate, "stage": self.stage}
            self._notes.keep_note("guesser", sides | progress)

    def _resume(self, fields: dict[str, Any]) -> None:
        """The saved guesser is replayed, so its bound is never taken on trust."""
        strategy = saved_strategy(self.game, fields["positions"])
        chooser = Distribution.from_weights(self.game.words, np.array(fields["chooser"]))
        stage = range(len(STAGES))[fields["stage"]]
        estimate = float(fields["estimate"])
        graph = Graph(self.game)
        graph.absorb(strategy)
        self._consider(strategy)
        self.graph = graph
        self.chooser = chooser.probabilities
        self.stage = stage
        self.estimate = estimate
        # These regrets keep the guesser near its saved strategy at first.
        weights = self.whole(self.chooser)
        stakes = graph.price(weights)[0][graph.moves["node"]] / weights.sum()
        graph.moves["chance"] = graph.shares("flow")
        graph.moves["regret"] = GUESSER_INERTIA * graph.moves["chance"] * stakes


class Scouts:
    """Trying the openers that are not in the game. The chooser exploits every one that is left out.

    An opener that looks poor after one guess can be just what one chooser calls for. So every
    opener gets its turn, but one that is rated well, or came close before, gets it sooner.
    The search must be prepared with the chooser.
    """

    def __init__(self, search: Search) -> None:
        self._search = search
        game = search.game
        self._useful = game.openers[np.ptp(game.replies, axis=1)[game.openers] > 0]
        self.waited = np.ones(len(game.guesses))  # rounds, since each was last tried
        self.came_close = np.zeros(len(game.guesses), bool)

    def next_in_turn(self, graph: Graph) -> Ints:
        """The openers that are outside the graph and tell something, the most overdue first."""
        _, ratings = self._search.rated_openers(graph.game.openings[0])
        ranks = np.where(self.came_close, 0, np.argsort(np.argsort(ratings)))
        others = np.setdiff1d(self._useful, graph.openers)
        return np.asarray(others[np.argsort((ranks[others] + RANK_OFFSET) / self.waited[others])])

    def costs(
        self, openers: Ints, value: int, wanted: int, must_halt: Callable[[], bool]
    ) -> dict[int, int]:
        """The costs of those that come near the value. After `wanted`, only better ones count."""
        costs: dict[int, int] = {}
        highest = min(NEVER, value + int(MARGIN * self._search.weights.sum()))

        def ceiling() -> int:
            return sorted(costs.values())[wanted - 1] if len(costs) >= wanted else highest

        def hear(opener: int, own_ceiling: int, cost: int) -> None:
            self.waited[opener] = 1
            if cost < own_ceiling:
                self.came_close[opener] = True
                costs[opener] = cost

        requests = ((opener, ceiling()) for opener in openers.tolist())
        everything = self._search.game.openings[0]
        self._search.try_openers(everything, opening_tag(), requests, hear, must_halt)
        return costs


def improve(graph: Graph, search: Search, openers: Ints, deadline: Deadline) -> None:
    """Add these openers, and better moves below every opener and wherever play often goes.

    An opener that is not played counts too, since its old moves may hide how good it has become.
    The search must be prepared with the chooser.
    """
    values, _ = graph.price(search.weights)
    reach = totals(graph.moves["node"], graph.moves["flow"], len(graph))
    nodes = np.flatnonzero(reach > LEAST_REACH)
    openers = np.append(graph.openers, openers)
    moves = graph.add(np.full(len(openers), ROOT), openers)
    searched: Ints = np.array([ROOT])
    while len(nodes := np.setdiff1d(np.append(nodes, graph.leads_of(moves)[0]), searched)):
        searched = np.append(searched, nodes)
        nodes = nodes[graph.sets.sizes[nodes] > 2]
        ceilings = np.append(values, NEVER)[np.minimum(nodes, len(values))]
        sets = graph.sets.select(nodes)
        answers = search.best_guesses(sets, graph.tags[nodes], deadline, ceilings)
        is_better = (answers["is_answered"] == 1) & (answers["cost"] < ceilings)
        moves = graph.add(nodes[is_better], answers["guess"][is_better])
    graph.complete()
