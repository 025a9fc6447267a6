"""The searches that find better moves for the guesser, against one chooser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from equilibrium.exact.nash.learning import Learner, learn, solve_exactly
from equilibrium.support.arrays import Floats, Ints, totals
from equilibrium.support.limits import Budget, Deadline
from equilibrium.wordle.exact.search import Search, opening_tag
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.value.graph import ROOT, Graph

RANK_OFFSET = 100  # the best-rated opener is tried twice as often as the one this far down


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
        self._waited = np.ones(len(game.guesses))  # rounds, since each was last tried
        self.came_close = np.zeros(len(game.guesses), bool)

    def promising(self, graph: Graph, value: int, deadline: Deadline) -> Ints:
        """Some openers that cost hardly more than the graph's `value`, or less."""
        openers = self._next_in_turn(graph)[: TUNING.scouts]
        costs = self._try(openers, value, TUNING.newcomers, lambda: deadline.passed)
        self._waited += 1
        return np.array(sorted(costs, key=costs.__getitem__)[: TUNING.newcomers], np.int64)

    def sweep(self, graph: Graph, value: int, budget: Budget) -> dict[int, int]:
        """Try far more openers than in a round. Return the costs of those that come near."""
        openers = self._next_in_turn(graph)[: TUNING.swept]
        self._waited += 1

        def must_halt() -> bool:
            done = np.count_nonzero(self._waited[openers] == 1) / max(1, len(openers))
            budget.report("Wordle's value", "trying more openers", done)
            return budget.deadline.passed

        return self._try(openers, value, TUNING.swept_newcomers, must_halt)

    def _next_in_turn(self, graph: Graph) -> Ints:
        """The openers that are outside the graph and tell something, the most overdue first."""
        game = self._search.game
        _, ratings = self._search.rated_openers(game.openings[0])
        ranks = np.where(self.came_close, 0, np.argsort(np.argsort(ratings)))
        others = np.setdiff1d(self._useful, graph.openers)
        return np.asarray(others[np.argsort((ranks[others] + RANK_OFFSET) / self._waited[others])])

    def _try(
        self, openers: Ints, value: int, wanted: int, must_halt: Callable[[], bool]
    ) -> dict[int, int]:
        """The costs of those that come near the value. After `wanted`, only better ones count."""
        costs: dict[int, int] = {}
        highest = min(NEVER, value + int(TUNING.margin * self._search.weights.sum()))

        def ceiling() -> int:
            return sorted(costs.values())[wanted - 1] if len(costs) >= wanted else highest

        def hear(opener: int, own_ceiling: int, cost: int) -> None:
            self._waited[opener] = 1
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
    nodes = np.flatnonzero(reach > TUNING.least_reach)
    openers = np.append(graph.openers, openers)
    moves = graph.add(np.full(len(openers), ROOT), openers)
    searched: Ints = np.array([ROOT])
    while len(nodes := np.setdiff1d(np.append(nodes, graph.leads_of(moves)[0]), searched)):
        searched = np.append(searched, nodes)
        nodes = nodes[graph.sets.sizes[nodes] > 2]
        ceilings = np.append(values, NEVER)[np.minimum(nodes, len(values))]
        answers = search.best_guesses(
            graph.sets.select(nodes), graph.tags[nodes], deadline, ceilings
        )
        is_better = (answers["is_answered"] == 1) & (answers["cost"] < ceilings)
        moves = graph.add(nodes[is_better], answers["guess"][is_better])
    graph.complete()


class Stage(NamedTuple):
    width: int  # the guesses tried in each position. With 4, an opener can look 0.015 too dear
    smoothing: float  # the old chooser's share in the next. More leaves it fewer blind spots
    distance: float  # from the estimate to the upper bound, at which the next stage begins


@dataclass(frozen=True)
class Tuning:
    stages: tuple[Stage, ...] = (Stage(16, 0.3, 0.02), Stage(64, 0.5, 0.002), Stage(96, 0.8, 0.0))
    stalled_rounds: int = 8  # without progress, which also end a stage

    # Learning.
    iterations: int = 1200  # a round. More settle the strategies better, and take longer
    chooser_inertia: float = 1.0  # more makes the chooser steadier, and the upper bound slower
    guesser_inertia: float = 0.1  # on resuming. More keeps it nearer to its saved strategy
    largest_program: int = 3000  # moves. A smaller game is solved exactly, by a linear program

    # The search for better moves.
    least_reach: float = 1e-4  # a position that comes up less often is not searched again
    scouts: int = 150  # openers outside the game that are tried in a round. More find one sooner
    swept: int = 4000  # openers that are tried before a proof. More make it likelier to succeed
    margin: float = 0.002  # an opener that is this close to the best is let in
    newcomers: int = 12  # openers a round at most. More make the game grow faster
    swept_newcomers: int = 60  # the same, before a proof

    # Keeping the game small.
    least_flow: float = 1e-5  # a move that is played less, and is not best, is idle
    patience: int = 3  # idle rounds, after which a move is dropped

    # The proof.
    learnt_share: float = 0.4  # of the gap, to which learning goes. Less makes the proof safer
    dropped_share: float = 0.03  # of the gap: the weight of rare answers that the proof leaves out


TUNING = Tuning()


ITERATIONS_A_CALL = 100  # between looks at the clock


class Learning:
    """The chooser's side. The guesser's regrets and flows are in the graph's moves."""

    def __init__(self, chooser: Floats) -> None:
        self._learner = Learner.blank(len(chooser))
        self._learner.chances[:] = chooser
        self.chooser = chooser  # the average strategy

    def resume(self, graph: Graph, weights: Ints) -> None:
        """Start from a saved guesser, with regrets that keep it near its strategy at first."""
        stakes = graph.price(weights)[0][graph.moves["node"]] / weights.sum()
        graph.moves["chance"] = graph.shares("flow")
        graph.moves["regret"] = TUNING.guesser_inertia * graph.moves["chance"] * stakes

    def learn(self, graph: Graph, deadline: Deadline) -> None:
        game = graph.compact()
        is_small = len(graph.moves) < TUNING.largest_program
        if is_small and (solved := solve_exactly(game, deadline.remaining)):
            graph.moves["flow"], self.chooser = solved
            return
        graph.moves["chance"] = graph.shares("chance")
        # Regrets in proportion to the last average keep the chooser from swinging far from it.
        self._learner.regrets[:] = TUNING.chooser_inertia * len(self.chooser) * self.chooser
        stresses = np.arange(1.0, TUNING.iterations + 1) ** 2  # late iterations count for most
        shares = stresses / stresses.cumsum()
        for start in range(0, len(shares), ITERATIONS_A_CALL):
            some = shares[start : start + ITERATIONS_A_CALL]
            learn(game, graph.moves, self._learner, some)
            if deadline.passed:
                break
        average = self._learner.average.astype(float).clip(0)
        graph.moves["flow"] = graph.moves["flow"].clip(0)
        self.chooser = average / average.sum()
