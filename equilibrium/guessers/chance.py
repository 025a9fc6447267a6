"""Guessers that draw their letters at random: `proportional` and `random`.

Neither is ever given a letter that could not split the candidates. If they all hold it the guess
would change nothing, and if none does its chance is 0 anyway.
"""

from contextlib import suppress
from functools import partial

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.game.strategy import Moves
from equilibrium.game.unfolding import Policy, TooLargeError, unfold, until
from equilibrium.game.workspace import MISS
from equilibrium.guessers.dealing import deal_games
from equilibrium.guessers.guesser import Plan, replayed
from equilibrium.guessers.rule import RuleGuesser
from equilibrium.guessers.scenario import Scenario
from equilibrium.guessers.simulation import simulate
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.clock import Deadline
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status

# A game is replayed exactly, and not simulated, if it is within these sizes.
MOST_WORDS_FOR_EXACT = 400
MOST_WORDS_WHEN_LATE = 12  # once the time is up
MOST_WORK_FOR_EXACT = 1_500_000  # words split, over all the positions


def letter_chances(
    game: Game, weights: Floats, positions: Positions, *, proportional: bool
) -> Floats:
    """`result[set, letter]`: in proportion to the weight that holds the letter, or else equal.

    Once no weighted word is left, the candidates count equally.
    """
    starts = positions.starts[:-1]
    replies = game.replies.T[positions.members]  # [member, letter]
    splits = np.minimum.reduceat(replies, starts) != np.maximum.reduceat(replies, starts)
    odds = splits.astype(float)
    if proportional:
        is_weightless = (positions.totals(weights) == 0).repeat(positions.sizes)
        shares = np.where(is_weightless, 1.0, weights[positions.members])
        odds *= np.add.reduceat(np.where(replies == MISS, 0.0, shares[:, None]), starts)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Random(RuleGuesser):
    """Any letter that splits the candidates, equally likely."""

    uses_weights = False
    draws = True

    def policy(self, game: Game, weights: Floats, objective: Objective, cutoff: Deadline) -> Policy:
        def policy(positions: Positions, _: Ints) -> Moves:
            chances = letter_chances(game, weights, positions, proportional=self.uses_weights)
            owner, letter = np.nonzero(chances)
            return Moves(owner, letter, chances[owner, letter])

        return policy

    def plan(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Plan:
        """One letter drawn at each position."""
        game = scenario.known_game
        beliefs = scenario.beliefs(chooser)

        def policy(positions: Positions, _: Ints) -> Moves:
            chances = letter_chances(game, beliefs, positions, proportional=self.uses_weights)
            return Moves.certain(scenario.random.multinomial(1, chances).argmax(axis=1))

        cutoff = scenario.cutoff(budget)
        strategy = unfold(game, until(cutoff, policy))
        return Plan(strategy, Status.SIMULATED | Status.of_search(not cutoff.passed))

    def evaluate(
        self, scenario: Scenario, chooser: Distribution, objective: Objective, budget: Budget
    ) -> Evaluation:
        game = scenario.known_game
        beliefs = scenario.beliefs(chooser)
        most = MOST_WORDS_WHEN_LATE if budget.deadline.whole.passed else MOST_WORDS_FOR_EXACT
        if scenario.games is None and len(game.words) <= most:
            with suppress(TooLargeError):
                policy = self.policy(game, beliefs, objective, Deadline())
                return replayed(Plan(unfold(game, policy, most_words=MOST_WORK_FOR_EXACT)), chooser)
        dealer = partial(deal_games, game, beliefs, proportional=self.uses_weights)
        return simulate(scenario, chooser, objective, dealer, budget)


class Proportional(Random):
    """In proportion to the weight that holds the letter."""

    uses_weights = True
