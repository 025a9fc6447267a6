"""The guesser's side of the climb: what each word costs a guesser who knows the weights.

That is all that the climb needs, so any guesser and any objective will do. A word's cost is its
misses or, if the guesser plays to win, its chance of being lost.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from equilibrium.climb.patterns import Patterns
from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Turn
from equilibrium.guessers.scenario import Scenario
from equilibrium.support.arrays import Floats
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status

ROUGH_GAMES = 4  # on each word, for a slope, if the guesser draws its letters


class Point(NamedTuple):
    """Some multipliers, and how the guesser fares against them."""

    multipliers: Floats
    cost: float
    expected_misses: float
    status: Status = Status.PROVED
    notes: Any = None  # whatever its judge wants to keep of the guesser's play


class Judge:
    """Plays any guesser against the chooser that some multipliers make."""

    def __init__(
        self,
        scenario: Scenario,
        guesser: Guesser,
        objective: Objective,
        patterns: Patterns,
        budget: Budget,
    ) -> None:
        self.scenario = replace(scenario, built_game=scenario.game, replays_hardest=False)
        self.guesser = guesser
        self.objective = objective
        self.patterns = patterns
        self._budget = budget
        self._first: Evaluation | None = None

    @property
    def is_out_of_time(self) -> bool:
        return self._budget.deadline.passed

    def measure(self, multipliers: Floats, rival: Point | None = None) -> Point:
        """The point at those multipliers. It may give the `rival` instead, if that is no worse."""
        played = self._play(self.patterns.weights(multipliers), self.scenario)
        return Point(
            multipliers, played.cost(self.objective), played.expected_misses, played.status
        )

    def responder(self, start: Point) -> Callable[[Floats], Floats]:
        """A function from weights to each word's cost, for weights that move away from a point.

        Its costs only steer the climb, so they may be rough.
        """
        seeds = count(self.scenario.seed + 1)

        def respond(weights: Floats) -> Floats:
            rough = replace(self.scenario, games=ROUGH_GAMES, seed=next(seeds))
            is_rough = start.status.simulated
            return self._play(weights, rough if is_rough else self.scenario).costs(self.objective)

        return respond

    def opener(self, point: Point) -> str | None:
        """The guesser's likeliest first letter, on the board with the most words behind it."""
        game = self.scenario.game
        words = game.openings[game.openings.sizes.argmax()]
        if len(words) < 2:
            return None
        board = Board.of(game.words[words[0]], (), game.rules)
        believed = self.scenario.known_words
        if self.scenario.vocabulary is None:
            believed = believed.with_words(game.words, self.patterns.weights(point.multipliers))
        turn = Turn(self.scenario, self.objective, board, believed, Status.PROVED)
        chances = self.guesser.move(turn, self._budget).chances
        return max(chances, key=chances.__getitem__)

    def _play(self, weights: Floats, scenario: Scenario) -> Evaluation:
        """A guesser who ignores the weights, or is not told them, need play only once."""
        chooser = Distribution(scenario.game.words, weights)
        if self._first and not (self.guesser.uses_weights and scenario.vocabulary is None):
            return replace(self._first, chooser=chooser)
        played = self.guesser.evaluate(scenario, chooser, self.objective, self._budget)
        self._first = self._first or played
        return played
