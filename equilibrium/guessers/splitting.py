"""Guessers that score each letter by the parts that it leaves."""

from abc import abstractmethod

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.game.scores import Scores, score_sets
from equilibrium.game.strategy import Moves
from equilibrium.game.unfolding import Policy
from equilibrium.guessers.rule import RuleGuesser
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline


class Splitter(RuleGuesser):
    @abstractmethod
    def badness(self, scores: Scores) -> Floats: ...

    def policy(self, game: Game, weights: Floats, objective: Objective, cutoff: Deadline) -> Policy:
        work = game.workspace(weights)
        alphabet = np.arange(len(game.alphabet))

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)  # stands where one word has all the weight
            scored = positions.totals(np.sign(weights)) > 1
            sets = positions.select(scored)
            scores = score_sets(game.replies, game.reply_count, sets, weights, alphabet)
            letters[scored] = np.where(scores.parts > 1, self.badness(scores), np.inf).argmin(
                axis=1
            )
            return Moves.certain(letters)

        return policy


class Entropy(Splitter):
    """The letter whose reply gives the most information."""

    def badness(self, scores: Scores) -> Floats:
        return -scores.bits


class Pool(Splitter):
    """The letter that leaves the smallest expected pool of candidates."""

    def badness(self, scores: Scores) -> Floats:
        return scores.pool
