"""The choosers that hill climbing finds."""

from equilibrium.game.objective import Objective
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.players.climb.climb import Climb, Variant, resume_climb, saved_climb
from equilibrium.players.scenario import Scenario
from equilibrium.support.budget import Budget


class PatternClimb(Chooser):
    variant = Variant()

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return _choice(resume_climb(scenario.saved, self.variant, budget))

    def recall(self, scenario: Scenario) -> Choice | None:
        climb = saved_climb(scenario.saved, self.variant)
        return _choice(climb) if climb else None


class GreedyClimb(PatternClimb):
    variant = Variant(against="greedy")


class WordClimb(PatternClimb):
    variant = Variant(per_word=True)


def _choice(climb: Climb) -> Choice:
    return Choice(climb.distribution, climb.status, climb)
