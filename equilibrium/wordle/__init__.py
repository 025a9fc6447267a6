"""Wordle's replies and guessers, on the same partitions, scores, strategies and replay."""

from equilibrium.wordle.colours import reply
from equilibrium.wordle.games import Advice, Opener, Ranking, Record, Step, evaluate, hint, rank
from equilibrium.wordle.puzzle import Wordle
from equilibrium.wordle.sources import load, primel, read_numbers

__all__ = [
    "Advice", "Opener", "Ranking", "Record", "Step", "Wordle", "evaluate", "hint", "load",
    "primel", "rank", "read_numbers", "reply",
]  # fmt: skip
