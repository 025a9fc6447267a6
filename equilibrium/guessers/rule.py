"""Guessers whose letter follows from the candidates and their weights."""

from abc import abstractmethod

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions, Scores, score_sets
from equilibrium.game.strategy import Moves, Policy, unfold
from equilibrium.game.workspace import greedy_letters
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Budget


class RuleGuesser(Guesser):
    """Where its policy has no move, greedy play finishes with all candidates equally likely."""

    @abstractmethod
    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        """Return a function from some sets of candidates, and a tag for each, to their `Moves`.

        The tags may be ignored. For one letter a set, return `Moves.certain(letters)`, with the
        letters numbered as in `game.alphabet`. `Splitter` is an example.
        """

    def plan(self, match: Match) -> Plan:
        policy = self.policy(match.game, match.beliefs, match.objective)
        return Plan(unfold(match.game, policy))

    def move(self, turn: Turn, budget: Budget) -> Move:
        game = turn.scenario.known_game
        candidates = Positions.of(game.fitting(turn.board))
        policy = self.policy(game, turn.chooser.probabilities, turn.objective)
        moves = policy(candidates, np.zeros(1, np.int64))
        if not len(moves.guess):
            moves = Moves.certain(game.plain_guesses(candidates))
        letters = (game.alphabet[guess] for guess in moves.guess)
        return Move(dict(zip(letters, moves.chance.tolist(), strict=True)))


class Splitter(RuleGuesser):
    """The letter that splits the candidates least badly."""

    @abstractmethod
    def badness(self, scores: Scores) -> Floats: ...

    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy:
        work = game.workspace(weights)
        alphabet = np.arange(len(game.alphabet))

        def policy(positions: Positions, _: Ints) -> Moves:
            letters = greedy_letters(work, positions)  # stands where one word has all the weight
            scored = positions.totals(np.sign(weights)) > 1
            sets = positions.select(scored)
            scores = score_sets(game.replies, game.reply_count, sets, weights, alphabet)
            badness = np.where(scores.parts > 1, self.badness(scores), np.inf)
            letters[scored] = badness.argmin(axis=1)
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
