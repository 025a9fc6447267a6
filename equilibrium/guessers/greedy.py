"""The greedy guesser: the letter held by the most weight. Ties go to the earliest."""

from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Move, Plan, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget


class Greedy(Guesser):
    """Its move needs no compiled code, so a plain hint starts at once."""

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        from equilibrium.game.greedy import greedy_letters
        from equilibrium.game.strategy import Moves
        from equilibrium.game.unfolding import unfold

        work = scenario.known_game.workspace(scenario.beliefs(chooser))
        return Plan(
            unfold(scenario.known_game, lambda sets, _: Moves.certain(greedy_letters(work, sets)))
        )

    def evaluate(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Evaluation:
        """One compiled pass, unless some words have no weight and would be left out of it."""
        beliefs = scenario.beliefs(chooser)
        if not beliefs.all():
            return super().evaluate(scenario, chooser, objective, budget)
        misses = scenario.known_game.greedy_play(beliefs)
        return Evaluation.certain(chooser, misses[: len(chooser.words)])

    def move(self, turn: Turn, budget: Budget) -> Move:
        return Move({next(iter(turn.hit_chances)): 1.0})
