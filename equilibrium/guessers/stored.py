"""A guesser that follows a strategy: given as it is, in a result, or in a file."""

import os
from dataclasses import replace

from equilibrium.game.claim import Claim, load_claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Strategy
from equilibrium.guessers.guesser import Guesser, Move, Plan, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.wordlist import WordList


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
        self.spelling = self.game.spelling if self.game.spelling.first_rules else None

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        if strangers := [word for word in chooser.words if word not in self.game.index]:
            raise InputError(
                f"The saved strategy, for length {self.game.length}, does not know "
                f"{strangers[0]!r}. Give the {option('words')} and {option('lengths')} that it was "
                "made for."
            )
        self._require_rules(scenario.words.rules)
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
