"""Wordle's replies and guessers, on the same partitions, scores, strategies and replay."""

from equilibrium.wordle.advice import Advice, Step, hint
from equilibrium.wordle.colours import reply
from equilibrium.wordle.games import Opener, Ranking, Record, evaluate, rank
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import load, primel, read_numbers, wider_list

__all__ = [
    "Advice", "Opener", "Ranking", "Record", "Step", "Wordle", "evaluate", "hint", "load",
    "primel", "rank", "read_numbers", "reply", "wider_list",
]  # fmt: skip
