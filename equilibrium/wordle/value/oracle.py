"""The searches that find better moves for the guesser, against one chooser."""

from collections.abc import Callable

import numpy as np

from equilibrium.support.arrays import Ints, totals
from equilibrium.support.clock import Deadline
from equilibrium.support.limits import Budget
from equilibrium.wordle.exact.search import Search, opening_tag
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.value.graph import ROOT, Graph
from equilibrium.wordle.value.tuning import TUNING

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
