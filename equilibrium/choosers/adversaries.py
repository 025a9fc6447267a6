"""The climb as a chooser: `climb`, `climb:words`, `climb:GUESSER` and `climb:each`."""

from copy import copy
from dataclasses import replace

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.climb import saved
from equilibrium.climb.patterns import Patterns
from equilibrium.climb.result import Climb, Settings
from equilibrium.climb.running import USUAL, run_climb
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import guesser_for
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.errors import InputError, option
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status
from equilibrium.words.wordlist import WordList


class UsualClimb(Chooser):
    """It raises lookahead's expected misses, whatever game is played against it."""

    settings = USUAL

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return _choice(run_climb(_knowing_the_list(scenario), self.settings, budget))

    def recall(self, scenario: Scenario) -> Choice | None:
        patterns = Patterns(scenario.game, per_word=self.settings.per_word)
        unbegun = Climb(scenario.game, self.settings, patterns)
        climb = saved.load(_knowing_the_list(scenario), unbegun)
        return _choice(climb) if climb else None


class WordClimb(UsualClimb):
    settings = USUAL._replace(per_word=True)


class ClimbAgainst(Chooser):
    """It climbs against the guesser in its name, for the objective that is played."""

    depends_on_misses = True

    def __init__(self, name: str, words: WordList) -> None:
        super().__init__(name, words)
        self._guesser = guesser_for(name.partition(":")[2])

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        if self._guesser.knows_list:
            scenario = _knowing_the_list(scenario)
        return _choice(run_climb(scenario, Settings(self._guesser, objective.misses), budget))

    def covers(self, length: int) -> bool:
        return self._guesser.covers(length)


class ClimbForEach(Chooser):
    """It climbs against whichever guesser it faces, with all that this guesser knows."""

    depends_on_misses = True
    _guesser: Guesser | None = None

    def facing(self, guesser: Guesser) -> Chooser:
        own = copy(self)
        own._guesser = guesser
        return own

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        if self._guesser is None:
            raise InputError(
                f"{option('chooser', 'climb:each')} is for comparing guessers. "
                "Here, name one, as in climb:greedy."
            )
        return _choice(run_climb(scenario, Settings(self._guesser, objective.misses), budget))


def _knowing_the_list(scenario: Scenario) -> Scenario:
    return replace(scenario, vocabulary=None, built_game=scenario.game)


def _choice(climb: Climb) -> Choice:
    return Choice(climb.distribution, Status.of_search(climb.finished), climb)
