"""The best guess at an equilibrium's win probabilities, for a row that is not yet proved.

Take a family of n words such as bill, fill and hill. Against it the guesser wins K/n of its games.
Real lists behave much the same, with n the lives that greedy play needs for its hardest words. That
straight line is the first guess. Each K that has been worked on then gives a better one, for itself
and, along the line's slope, for its neighbours. The guesses are averaged by their precision.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.nash.solver import Solver
from equilibrium.game.game import Game
from equilibrium.game.objective import as_chance

HARDEST_WORDS = 10  # that give the line, or a tenth of a small list
LINE_ERROR = 0.1  # of the first guess
ERROR_A_STEP = 0.04  # for each K between a solved game and the one that is guessed from it
ERROR_A_SPREAD = 0.3  # of a solver's guess. A wide spread says less still, so its square is added
SPREAD_WON = 0.75  # the share of a solver's spread that the guesser goes on to win, in English


class Guess(NamedTuple):
    """A win probability, and about how far off it may be."""

    wins: float
    error: float

    @classmethod
    def of(cls, solver: Solver) -> Guess:
        wins = 1 - solver.cost.upper + SPREAD_WON * solver.spread
        return cls(wins, ERROR_A_SPREAD * solver.spread + solver.spread**2)


def family_size(game: Game) -> float:
    """The n for which the guesser wins about K/n of its games."""
    misses = np.sort(game.finish(game.openings))
    return float(misses[-min(HARDEST_WORDS, len(misses) // 10 + 1) :].mean()) + 1


def estimate(misses: int, size: float, guesses: Mapping[int, Guess]) -> float:
    """The win probability at one K, from the `family_size` and the guesses at some K."""
    if misses in guesses and not guesses[misses].error:
        return guesses[misses].wins
    carried = [Guess(misses / size, LINE_ERROR)]
    for other, guess in guesses.items():
        steps = misses - other
        carried.append(Guess(guess.wins + steps / size, guess.error + ERROR_A_STEP * abs(steps)))
    precision = sum(guess.error**-2 for guess in carried)
    return sum(guess.wins * guess.error**-2 for guess in carried) / precision


def parse_guesses(note: dict[str, Any]) -> dict[int, Guess]:
    """From saved work."""
    return {
        int(misses): Guess(as_chance(wins), as_chance(min(1.0, error)))
        for misses, wins, error in note["estimates"]
    }
