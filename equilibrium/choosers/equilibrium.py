"""The chooser's side of the equilibrium."""

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.exact.nash.driver import Driver, Solution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget


class Equilibrium(Chooser):
    depends_on_misses = True

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        solution = equilibrium_of(scenario, scenario.game, objective, budget)
        return Choice(solution.distribution, solution.status, solution)


def equilibrium_of(
    scenario: Scenario, game: Game, objective: Objective, budget: Budget
) -> Solution:
    """Both sides find it in the scenario's saved work, so it is solved once."""
    saved = scenario.store.work_on(game)
    if not scenario.resumes and saved.equilibrium(objective):
        budget = budget.share(most=0)
    return Driver(saved, objective).solve(budget, scenario.gap)
