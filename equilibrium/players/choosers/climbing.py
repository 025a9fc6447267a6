"""The choosers that hill climbing finds."""

from equilibrium.game.objective import Objective
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.players.climb.climb import Climb, resume_climb, saved_climb
from equilibrium.players.scenario import Scenario
from equilibrium.support.budget import Budget
from equilibrium.support.status import Status


class PatternClimb(Chooser):
    against = "lookahead"
    per_word = False

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return _choice(resume_climb(scenario.saved(), self.against, self.per_word, budget))

    def recall(self, scenario: Scenario) -> Choice | None:
        climb = saved_climb(scenario.saved(), self.against, self.per_word)
        return _choice(climb) if climb else None


class GreedyClimb(PatternClimb):
    against = "greedy"


class WordClimb(PatternClimb):
    per_word = True


def _choice(climb: Climb) -> Choice:
    return Choice(climb.distribution, Status.of_search(climb.finished), climb)
