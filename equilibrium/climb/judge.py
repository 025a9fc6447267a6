"""The guesser's side of the climb: what each word costs a guesser who knows the weights.

That is all that the climb needs, so any guesser and any objective will do. A word's cost is its
misses or, if the guesser plays to win, its chance of being lost.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from equilibrium.climb.patterns import OFF, Patterns
from equilibrium.game.board import Board
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.game.workspace import Workspace, load
from equilibrium.guessers.guesser import Guesser, Match, Scenario, Turn
from equilibrium.guessers.rule import OpenerTable, add_costs, play_opener
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import inner, kernel
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status

ROUGH_GAMES = 4  # on each word, for a slope, if the guesser draws its letters

NEAR = 4  # the best few openers, which are played again after each stride
SOFTNESS = 0.01  # those that cost about this share more than the best still count in a slope
RARE = 1e-3  # a word is rare if it weighs less than this share of the heaviest
RARE_TURN = 8  # rare words are played again after one stride in this many


class Point(NamedTuple):
    """Some multipliers, and how the guesser fares against them."""

    multipliers: Floats
    cost: float
    expected_misses: float
    status: Status = Status.PROVED
    openers: dict[str, float] | None = None  # each one's cost before greedy play, if it was found
    notes: Any = None  # whatever else its judge wants to keep of the guesser's play


@dataclass
class Judge:
    """Plays any guesser against the chooser that some multipliers make."""

    scenario: Scenario
    guesser: Guesser
    objective: Objective
    patterns: Patterns
    budget: Budget
    _first: Evaluation | None = None

    def measure(self, multipliers: Floats, rival: Point | None = None) -> Point:
        """The point at those multipliers. It may give the `rival` instead, if that is no worse."""
        played = self._play(self.patterns.weights(multipliers), self.scenario)
        cost = played.cost(self.objective)
        return Point(multipliers, cost, played.expected_misses, played.status)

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
        chances = self.guesser.move(turn, self.budget).chances
        return max(chances, key=chances.__getitem__)

    def _play(self, weights: Floats, scenario: Scenario) -> Evaluation:
        """A guesser who ignores the weights, or is not told them, need play only once."""
        chooser = Distribution(scenario.game.words, weights)
        if self._first and not (self.guesser.uses_weights and scenario.vocabulary is None):
            return replace(self._first, chooser=chooser)
        played = self.guesser.evaluate(Match(scenario, chooser, self.objective, self.budget))
        self._first = self._first or played
        return played


class Notes(NamedTuple):
    table: OpenerTable
    ranking: Ints  # each board's openers, best first


class LookaheadJudge(Judge):
    """A quicker judge for `lookahead`, who tries every opener.

    A stride changes the weights only a little, so most openers stay far behind, and most rare words
    stay rare. Neither need be played again each time.
    """

    def measure(self, multipliers: Floats, rival: Point | None = None) -> Point:
        weights = self.patterns.weights(multipliers)
        if multipliers.min() == OFF:  # words that are switched off need not be played
            weights[weights < math.sqrt(OFF)] = 0
        table = OpenerTable(self.scenario.game, self.objective)
        if rival:  # its best openers are often enough to show that nothing is gained
            for some in np.hsplit(rival.notes.ranking, [1, 2, 4, 8, 16]):
                costs = table.play(weights, some)
                least = np.take_along_axis(costs, some, 1).min(axis=1, initial=math.inf)
                if least.sum() <= rival.cost:
                    return rival
        costs = costs if rival else table.play(weights)
        ranking = table.ranking(costs)
        misses = table.misses[np.arange(len(weights)), ranking[self.scenario.game.board_of, 0]]
        cost = float((weights * table.prices[misses]).sum())
        expected = float((weights * misses).sum())
        openers = table.by_letter(costs)
        return Point(multipliers, cost, expected, openers=openers, notes=Notes(table, ranking))

    def responder(self, start: Point) -> Callable[[Floats], Floats]:
        game = self.scenario.game
        misses = start.notes.table.misses.copy()
        work = game.workspace()
        by_word = np.zeros(len(game.words), np.int64)
        costs = np.empty(len(game.alphabet))
        near = np.empty(min(NEAR, len(costs)), np.int64)
        strides = count(1)

        def respond(weights: Floats) -> Floats:
            least = RARE * weights.max() if next(strides) % RARE_TURN else 0.0
            word_costs = np.zeros(len(weights))
            _respond(
                work, game.openings.members, game.openings.starts, weights, least,
                start.notes.table.prices, misses, by_word, costs, near, word_costs,
            )  # fmt: skip
            return word_costs

        return respond

    def opener(self, point: Point) -> str | None:
        game = self.scenario.game
        sizes = game.openings.sizes
        return game.alphabet[point.notes.ranking[sizes.argmax(), 0]] if sizes.max() > 1 else None


@kernel
def _respond(
    work: Workspace, members: Ints, starts: Ints, weights: Floats, least: float,
    prices: Floats, misses: Ints, by_word: Ints, costs: Floats, near: Ints, word_costs: Floats,
) -> None:  # fmt: skip
    """Play the near openers on the words that weigh over `least`, and fill `word_costs`."""
    for word in range(len(weights)):
        work.words[word].weight = weights[word] if weights[word] > least else 0.0
    for board in range(len(starts) - 1):
        whole = load(work, members, starts[board], starts[board + 1], True)
        if starts[board + 1] - starts[board] > 1:
            add_costs(work, whole, misses, prices, costs)
            for rank in range(len(near)):
                near[rank] = costs.argmin()
                costs[near[rank]] = math.inf
                play_opener(work, whole, near[rank], by_word, misses)
            add_costs(work, whole, misses, prices, costs)
            _costs_to_shares(costs, near)
            for word in members[starts[board] : starts[board + 1]]:
                for opener in near:
                    word_costs[word] += costs[opener] * prices[misses[word, opener]]


@inner
def _costs_to_shares(costs: Floats, near: Ints) -> None:
    """Openers that are nearly tied all get a share, since the chooser must beat every one."""
    best = math.inf
    for opener in near:
        best = min(best, costs[opener])
    total = 0.0
    for opener in near:
        costs[opener] = math.exp((best - costs[opener]) / (SOFTNESS * best + 1e-12))
        total += costs[opener]
    for opener in near:
        costs[opener] /= total
