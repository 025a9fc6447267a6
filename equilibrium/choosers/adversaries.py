"""The choosers who play against the guesser: the climbs, the equilibrium and the cheat."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.climb.result import Climb, Settings
from equilibrium.climb.running import USUAL, load, run_climb
from equilibrium.exact.search.best_response import greedy_need, need
from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import MISS
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.scenario import Scenario
from equilibrium.guessers.setup import guesser_for
from equilibrium.guessers.solved import equilibrium_of
from equilibrium.support.arrays import Ints
from equilibrium.support.errors import InputError, option
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status
from equilibrium.words.letters import canonical

REPLY_SECONDS = 5.0  # after which greedy play's worst case stands in for the exact one


class UsualClimb(Chooser):
    """It raises lookahead's expected misses, whatever game is played against it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = USUAL._replace(per_word=name == "climb:words")

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return _choice(run_climb(_knowing_the_list(scenario), self._settings, budget))

    def recall(self, scenario: Scenario) -> Choice | None:
        climb = load(_knowing_the_list(scenario), Climb.unbegun(scenario.game, self._settings))
        return _choice(climb) if climb else None


class ClimbAgainst(Chooser):
    """It climbs against the guesser in its name, for the objective that is played.

    `climb:each` climbs against whichever guesser it faces, with all that this guesser knows.
    """

    depends_on_misses = True

    def __init__(self, name: str, faced: Guesser | None = None) -> None:
        super().__init__(name)
        self._is_for_each = faced is not None or name == "climb:each"
        self._guesser = faced if self._is_for_each else guesser_for(name.partition(":")[2])

    def facing(self, guesser: Guesser) -> Chooser:
        return ClimbAgainst(self.name, guesser) if self._is_for_each else self

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        if self._guesser is None:
            raise InputError(
                f"{option('chooser', 'climb:each')} is for comparing guessers. "
                "Here, name one, as in climb:greedy."
            )
        if self._guesser.knows_list and not self._is_for_each:
            scenario = _knowing_the_list(scenario)
        return _choice(run_climb(scenario, Settings(self._guesser, objective.misses), budget))

    def covers(self, length: int) -> bool:
        return self._guesser is None or self._guesser.covers(length)


def _knowing_the_list(scenario: Scenario) -> Scenario:
    return replace(scenario, vocabulary=None, built_game=scenario.game)


def _choice(climb: Climb) -> Choice:
    return Choice(climb.distribution, climb.status & Status.CUT_SHORT, climb)


class Equilibrium(Chooser):
    depends_on_misses = True

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        solution = equilibrium_of(scenario, scenario.game, objective, budget)
        return Choice(solution.distribution, solution.status, solution)


class Cheat(Chooser):
    keeps_word = False

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        raise InputError(
            "cheat has no distribution, and only plays live games. "
            f"`fair` with {option('target', 1)} gives the misses that always beat it."
        )

    def switch(
        self, scenario: Scenario, secret: str, board: Board, letter: str, misses: int
    ) -> str:
        """Give a miss if that ends the game, and otherwise the reply that is hardest to beat."""
        game = scenario.game
        replies = _replies(game, board, letter)
        is_last_life = len(board.missed) + 1 == misses
        if is_last_life and replies[0].is_miss:
            reply = replies[0]
        else:
            reply = _hardest(game, replies, Budget.of({}, REPLY_SECONDS))
        return game.words[int(scenario.random.choice(reply.words))]


class _Reply(NamedTuple):
    """One way to answer a guess, and the words that it leaves."""

    words: Ints
    is_miss: bool

    def hardness(self, lives_needed: int) -> tuple[int, bool, int]:
        """By the misses that it forces from perfect play; then a miss; then the most words."""
        return lives_needed + int(self.is_miss), self.is_miss, len(self.words)


def _replies(game: Game, board: Board, guess: str) -> list[_Reply]:
    """Every truthful reply. Any miss comes first."""
    words = game.fitting(board)
    if guess in game.alphabet:
        numbers = game.replies[game.alphabet.index(guess), words]
    else:  # a whole word, or a letter that none holds
        numbers = np.array([canonical(game.words[word]) == guess for word in words])
    return [_Reply(words[numbers == one], bool(one == MISS)) for one in np.unique(numbers)]


def _hardest(game: Game, replies: list[_Reply], budget: Budget) -> _Reply:
    """Greedy play bounds each reply's hardness from above, which spares most exact searches."""
    bounded = [(reply.hardness(greedy_need(game, reply.words)), reply) for reply in replies]
    hardest = replies[0]
    most = (0, False, 0)
    for bound, reply in sorted(bounded, key=lambda pair: pair[0], reverse=True):
        if bound > most and (exact := reply.hardness(need(game, reply.words, budget))) > most:
            hardest = reply
            most = exact
    return hardest
