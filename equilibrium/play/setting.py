"""Setting up a live game: its number of misses, and the computer's strategy for either side."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solve import solve
from equilibrium.play.hints import hint
from equilibrium.play.live import GuessingGame, SecretGame
from equilibrium.players.match import Guesser
from equilibrium.players.registry import Chooser
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.lineup import Lineup
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList

FIRST_SECONDS, LATER_SECONDS = 30.0, 1.0  # of solving: with nothing saved, and with saved work
MOVE_SECONDS = 10.0
GOOD_GAP = 0.02


@dataclass(frozen=True)
class Setting:
    """`fairness` is `proved` or `estimated` for a fair number of misses, and else `given`."""

    words: WordList
    misses: int
    fairness: str
    distribution: Distribution
    guesser: Guesser

    def secret_game(self, seed: int | None = None) -> SecretGame:
        """A game in which the computer has drawn a word."""
        words, probabilities = self.distribution.words, self.distribution.probabilities
        drawn = np.random.default_rng(seed and abs(seed)).choice(len(words), p=probabilities)
        return SecretGame(words[drawn], self.misses, self.words.spelling)

    def guessing_game(self, board: Board, seed: int | None = None) -> GuessingGame:
        """A game in which the computer guesses, from that blank board."""
        drawn = int(np.random.default_rng(seed and abs(seed)).integers(1 << 30))

        def guess(board: Board) -> str | None:
            return hint(
                self.words, board, guesser=self.guesser, misses=self.misses, seed=drawn,
                time_limit=MOVE_SECONDS,
            ).letter  # fmt: skip

        return GuessingGame(self.words, board, self.misses, guess)


def set_up(
    words: Words,
    length: int,
    misses: int | None = None,
    chooser: Chooser = "equilibrium",
    guesser: Guesser = "equilibrium",
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Setting:
    """By default, the fair number of misses and the equilibrium for it, from any work in `out`."""
    lineup = Lineup(words, length, [chooser], [guesser], misses, out=out)
    match, player, fairness = lineup.match(length), lineup.guessers[0], "given"
    saved = SavedWork(out, match.game).objectives()
    is_saved = Objective(misses) in saved if misses else len(saved) > 1
    budget = Budget(**(Limits(time_limit=LATER_SECONDS if is_saved else FIRST_SECONDS) | limits))
    if misses is None:
        row = fair(
            lineup.words, length, "equilibrium", gap=GOOD_GAP, out=out, **budget.share(0.8)
        ).results[0]
        misses, fairness = row.fair_misses, "proved" if row.proved else "estimated"
    if "equilibrium" in (chooser, player):
        solution = solve(match.game, misses, GOOD_GAP, out=out, **budget.share())
        player = solution if player == "equilibrium" else player
    distribution = (
        solution.distribution
        if chooser == "equilibrium"
        else lineup.chooser(match, **budget.share())
    )
    return Setting(lineup.words, misses, fairness, distribution, player)
