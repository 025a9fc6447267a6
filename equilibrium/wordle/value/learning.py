"""Solving the restricted game, with the learner and the linear program that hangman uses."""

import numpy as np

from equilibrium.exact.nash import regret_matching
from equilibrium.exact.nash.linear_program import solve_exactly
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline
from equilibrium.wordle.value.graph import Graph
from equilibrium.wordle.value.tuning import TUNING

ITERATIONS_A_CALL = 100  # between looks at the clock


class Learning:
    """The chooser's side. The guesser's regrets and flows are in the graph's moves."""

    def __init__(self, chooser: Floats) -> None:
        self._learner = regret_matching.Learner.blank(len(chooser))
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
            regret_matching.learn(game, graph.moves, self._learner, some)
            if deadline.passed:
                break
        average = self._learner.average.astype(float).clip(0)
        graph.moves["flow"] = graph.moves["flow"].clip(0)
        self.chooser = average / average.sum()
