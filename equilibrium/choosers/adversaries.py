"""The choosers who play against the guesser: the climbs, the equilibrium and the cheat."""

from dataclasses import replace

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.climb.result import Climb, Settings
from equilibrium.climb.running import USUAL, load, run_climb
from equilibrium.exact.search.sure_win import greedy_need, need
from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import MISS
from equilibrium.guessers.guesser import Guesser, Scenario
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
        self._settings = replace(USUAL, per_word=name == "climb:words")

    def choose(self, scenario: Scenario, objective: Objective, budget: Budget) -> Choice:
        return _choice(run_climb(_knowing_the_list(scenario), self._settings, budget))

    def recall(self, scenario: Scenario) -> Choice | None:
        climb = load(_knowing_the_list(scenario), self._settings.unbegun(scenario.game))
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
        words = replies[MISS] if is_last_life and MISS in replies else _hardest(game, replies)
        return game.words[int(scenario.random.choice(words))]


def _replies(game: Game, board: Board, guess: str) -> dict[int, Ints]:
    """Every truthful reply, with the words that it leaves."""
    words = game.fitting(board)
    if guess in game.alphabet:
        numbers = game.replies[game.alphabet.index(guess), words]
    else:  # a whole word, or a letter that none holds
        numbers = np.array([canonical(game.words[word]) == guess for word in words])
    return {int(reply): words[numbers == reply] for reply in np.unique(numbers)}


def _hardest(game: Game, replies: dict[int, Ints]) -> Ints:
    """Greedy play bounds each reply's hardness from above, which spares most exact searches."""
    budget = Budget.of({}, REPLY_SECONDS)

    def hardness(reply: int, lives_needed: int) -> tuple[int, bool, int]:
        """By the misses that it forces from perfect play; then a miss; then the most words."""
        return lives_needed + (reply == MISS), reply == MISS, len(replies[reply])

    bounds = {reply: hardness(reply, greedy_need(game, words)) for reply, words in replies.items()}
    exact: dict[int, tuple[int, bool, int]] = {}
    for reply in sorted(bounds, key=bounds.__getitem__, reverse=True):
        if not exact or bounds[reply] > max(exact.values()):
            exact[reply] = hardness(reply, need(game, replies[reply], budget))
    return replies[max(exact, key=exact.__getitem__)]
