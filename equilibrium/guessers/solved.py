"""The optimal guesser: the exact best response to what it believes of the chooser."""

from equilibrium.choosers.chooser import Chooser
from equilibrium.exact.search.best_response import respond
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Move, Plan, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget
from equilibrium.support.wording import percentage


class Optimal(Guesser):
    depends_on_misses = True

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        beliefs = scenario.known_game.distribution(scenario.beliefs(chooser))
        response = respond(scenario.known_game, beliefs, objective, budget)
        return Plan(response.strategy, response.status)

    def move(self, turn: Turn, budget: Budget) -> Move:
        """Only the game that is left need be searched."""
        words, weights = turn.candidates()
        rest = Game(turn.believed.with_words(words, weights if weights.any() else None))
        allowed = turn.objective.misses
        lives = None if allowed is None else allowed - len(turn.board.missed)
        response = respond(rest, rest.distribution(), Objective(lives), budget)
        if lives:
            result = f"wins {percentage(response.value, 1)} of the time"
        else:
            result = f"expects {response.value:.3f} more misses"
        if not response.proved:
            trust = "the best found in time, not proved"
        else:
            trust = "proved best" if turn.status.proved else "an estimate"
        return Move(response.opening_mix(), response.status, f"This play {result} ({trust}).")

    def is_optimal_against(self, chooser: Chooser) -> bool:
        return True
