"""The guesser's side of the equilibrium."""

from equilibrium.choosers import equilibrium as chooser_side
from equilibrium.choosers.chooser import Chooser
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Plan
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget


class Equilibrium(Guesser):
    depends_on_misses = True
    uses_weights = False

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        solution = chooser_side.equilibrium_of(scenario, scenario.known_game, objective, budget)
        return Plan(solution.strategy, solution.status)

    def is_optimal_against(self, chooser: Chooser) -> bool:
        return isinstance(chooser, chooser_side.Equilibrium)
