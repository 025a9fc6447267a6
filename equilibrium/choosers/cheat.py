"""The cheating chooser of "evil hangman". It keeps no word, and gives the worst reply."""

from typing import NamedTuple

import numpy as np

from equilibrium.choosers.chooser import Choice, Chooser
from equilibrium.exact.search.sure_win import greedy_need, need
from equilibrium.game.board import Board
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import MISS
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.arrays import Ints
from equilibrium.support.errors import InputError, option
from equilibrium.support.limits import Budget
from equilibrium.words.letters import canonical

REPLY_SECONDS = 5.0  # after which greedy play's worst case stands in for the exact one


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
