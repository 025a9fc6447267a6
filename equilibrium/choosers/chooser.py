"""What every chooser can do."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.limits import Budget
from equilibrium.support.results import Result, Status
from equilibrium.words.wordlist import WordList


class Choice(NamedTuple):
    """A chooser's distribution, whether it is final, and any result that it comes from."""

    distribution: Distribution
    status: Status = Status.PROVED
    source: Result | None = None


class Chooser(ABC):
    """A way to pick the word from one list."""

    # Whether its distribution differs from one K to another.
    depends_on_misses = False
    # A chooser who does not keep its word has no distribution, and plays only by `switch`.
    keeps_word = True
    # The whole list with this chooser's weights, if they need no working out.
    weighted: WordList | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        """Work it out, going on from what the scenario has saved, and saving there as it goes."""

    def recall(self, scenario: Scenario) -> Choice | None:
        """The distribution for every K, as far as it is known without any work."""
        return None

    def facing(self, guesser: Guesser) -> "Chooser":
        """The chooser as it plays against that guesser. Most play alike against all."""
        return self

    def covers(self, length: int) -> bool:
        """Whether it gives any weight to the words of that length."""
        return True

    def length_shares(self, words: WordList, lengths: list[int]) -> dict[int, float]:
        """How often it picks each of some lengths. For an adversary, that goes by their words."""
        words = self.weighted or words.weighted(None)
        weights = {length: float(words.of_length(length)[1].sum()) for length in lengths}
        return {length: weight / sum(weights.values()) for length, weight in weights.items()}

    def switch(
        self, scenario: Scenario, secret: str, board: Board, letter: str, misses: int
    ) -> str:
        """The word by which to answer a letter in a live game. It must fit the board."""
        return secret


class FixedChooser(Chooser):
    """A chooser that is a weight for every word of the list."""

    weighted: WordList

    def __init__(self, name: str, weighted: WordList) -> None:
        super().__init__(name)
        self.weighted = weighted

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return self.recall(scenario)

    def recall(self, scenario: Scenario) -> Choice:
        return Choice(Distribution.from_weights(*self.weighted.of_length(scenario.length)))

    def covers(self, length: int) -> bool:
        return bool(self.weighted.of_length(length)[1].any())
