"""The cheating chooser of "evil hangman". It keeps no word, and gives the worst reply."""

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import MISS
from equilibrium.players.chooser import Choice, Chooser
from equilibrium.players.scenario import Scenario
from equilibrium.search.sure_win import greedy_need, need
from equilibrium.support.arrays import Ints
from equilibrium.support.budget import Budget
from equilibrium.support.errors import InputError, option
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
        """The reply that forces the most misses from perfect play; then a miss; then most words."""
        game = scenario.game
        budget = Budget.of({}, REPLY_SECONDS)
        words = np.array(
            [n for n in game.fitting(board) if canonical(game.words[n]) not in board.missed]
        )
        if letter in game.alphabet:
            replies = game.replies[game.alphabet.index(letter), words]
        else:  # a whole word, or a letter that none holds
            replies = np.array([canonical(game.words[n]) == letter for n in words])
        parts = [(int(reply == MISS), words[replies == reply]) for reply in np.unique(replies)]
        if parts[0][0] and len(board.missed) + 1 == misses:
            return game.words[int(scenario.random.choice(parts[0][1]))]

        def rank(missed: int, part: Ints, needed: int) -> tuple[int, int, int]:
            return missed + needed, missed, len(part)

        best = (0, 0, 0)
        chosen = words
        hopes = [
            (rank(missed, part, greedy_need(game, part)), missed, part) for missed, part in parts
        ]
        for hope, missed, part in sorted(hopes, key=lambda one: one[0], reverse=True):
            if hope > best and (found := rank(missed, part, need(game, part, budget))) > best:
                best = found
                chosen = part
        return game.words[int(scenario.random.choice(chosen))]
