"""The chooser's side of the equilibrium."""

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.driver import Driver, Solution
from equilibrium.players.arena import Arena
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.support.budget import Budget


class Equilibrium(Chooser):
    depends_on_misses = True

    def choose(self, arena: Arena, objective: Objective, budget: Budget) -> Choice:
        solution = equilibrium_of(arena, arena.game, objective, budget)
        return Choice(solution.distribution, solution.status, solution)


def equilibrium_of(arena: Arena, game: Game, objective: Objective, budget: Budget) -> Solution:
    """Both sides find it in the arena's saved work, so it is solved once."""
    saved = arena.saved(game)
    if not arena.resumes and saved.equilibrium(objective):
        budget = budget.share(most=0)
    return Driver(saved, objective).solve(budget, arena.gap)
