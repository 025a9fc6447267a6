"""The guessers who play a solved strategy: the best response, the equilibrium, or a saved one."""

import os
from dataclasses import replace

from equilibrium.exact.nash.solve import Driver, Solution
from equilibrium.exact.search.best_response import respond
from equilibrium.game.claim import Claim, load_claim
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Strategy
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Scenario, Turn
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import percentage
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import EDITION
from equilibrium.words.wordlist import WordList


class Optimal(Guesser):
    depends_on_misses = True

    def plan(self, match: Match) -> Plan:
        beliefs = match.game.distribution(match.beliefs)
        response = respond(match.game, beliefs, match.objective, match.budget)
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


class Equilibrium(Guesser):
    depends_on_misses = True
    uses_weights = False

    def plan(self, match: Match) -> Plan:
        solution = equilibrium_of(match.scenario, match.game, match.objective, match.budget)
        return Plan(solution.strategy, solution.status)


def equilibrium_of(
    scenario: Scenario, game: Game, objective: Objective, budget: Budget
) -> Solution:
    """Both sides find it in the scenario's saved work, so it is solved once."""
    saved = scenario.store.work_on(game)
    if not scenario.resumes and saved.equilibrium(objective):
        budget = budget.share(most=0)
    return Driver(saved, objective).solve(budget, scenario.gap)


class Stored(Guesser):
    uses_weights = False

    def __init__(self, name: str, given: PathLike | Claim | Strategy) -> None:
        super().__init__(name)
        given = load_claim(given) if isinstance(given, str | os.PathLike) else given
        if not isinstance(given, Claim | Strategy):
            raise InputError(f"A guesser is a name, a strategy or a function, not {given!r}.")
        self.given = given
        self.strategy = given.strategy if isinstance(given, Claim) else given
        self.game = self.strategy.hangman
        self.spelling = self.game.spelling if self.game.spelling.edition < EDITION else None

    def plan(self, match: Match) -> Plan:
        if strangers := [word for word in match.chooser.words if word not in self.game.index]:
            raise InputError(
                f"The saved strategy, for length {self.game.length}, does not know "
                f"{strangers[0]!r}. Give the {option('words')} and {option('lengths')} that it was "
                "made for."
            )
        self._require_rules(match.scenario.words.rules)
        return Plan(self.strategy)

    def move(self, turn: Turn, budget: Budget) -> Move:
        return Move(self.strategy.action_probabilities(turn.board))

    def covers(self, length: int) -> bool:
        return length == self.game.length

    def words_for(self, words: WordList, length: int) -> WordList:
        if not self.covers(length):
            raise InputError(
                f"The saved strategy is for length {self.game.length}, "
                f"and the board has {length} letters."
            )
        self._require_rules(words.rules)
        if words.only(length).words == self.game.words:
            return words
        return replace(self.game.listed.with_words(self.game.words), name="the saved strategy")

    def _require_rules(self, rules: HouseRules) -> None:
        if rules != self.game.rules:
            raise InputError(
                f"The saved strategy is for a game with {self.game.rules}, and this one has "
                f"{rules}. Give the house rules that it was made for."
            )
