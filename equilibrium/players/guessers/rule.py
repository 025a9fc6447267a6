"""Guessers whose letter follows from the candidates and their weights."""

from abc import abstractmethod

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.players.arena import Arena
from equilibrium.players.guesser import Guesser, Move, Plan, Turn
from equilibrium.strategy.strategy import Moves
from equilibrium.strategy.unfolding import Policy, unfold
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget


class RuleGuesser(Guesser):
    """Where its policy has no move, greedy play finishes with all candidates equally likely."""

    @abstractmethod
    def policy(self, game: Game, weights: Floats, objective: Objective) -> Policy: ...

    def plan(
        self, arena: Arena, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        return Plan(
            unfold(arena.known, self.policy(arena.known, arena.beliefs(chooser), objective))
        )

    def move(self, turn: Turn, budget: Budget) -> Move:
        game = turn.arena.known
        candidates = Positions.of(game.fitting(turn.board))
        policy = self.policy(game, turn.chooser.probabilities, turn.objective)
        moves = policy(candidates, np.zeros(1, np.int64))
        if not len(moves.guess):
            moves = Moves.certain(game.plain_guesses(candidates))
        letters = (game.alphabet[guess] for guess in moves.guess)
        return Move(dict(zip(letters, moves.chance.tolist(), strict=True)))
