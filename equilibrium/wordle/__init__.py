"""Wordle and Mastermind: guessers, the proved optimum, and the value against a chooser."""

from equilibrium.wordle import report as report, sources as sources
from equilibrium.wordle.games import Advice, HardAnswer, Record, Step, evaluate, hardest, hint
from equilibrium.wordle.guessers import Opener, Ranking, rank
from equilibrium.wordle.optimum import OpenerTotal, Optimum, optimal
from equilibrium.wordle.pegs import bulls_and_cows, mastermind
from equilibrium.wordle.puzzle import Wordle, reply
from equilibrium.wordle.review import Review, ReviewedGuess, review
from equilibrium.wordle.sources import load, primel, read_numbers, wider_list
from equilibrium.wordle.value.solve import Solution, solve

__all__ = [
    "Advice", "HardAnswer", "Opener", "OpenerTotal", "Optimum", "Ranking", "Record", "Review",
    "ReviewedGuess", "Solution", "Step", "Wordle", "bulls_and_cows", "evaluate", "hardest", "hint",
    "load", "mastermind", "optimal", "primel", "rank", "read_numbers", "reply", "review", "solve",
    "wider_list",
]  # fmt: skip
