"""A quick judge for `lookahead`, the guesser that the climb usually faces.

That guesser tries every opener. But a stride changes the weights only a little, so most openers
stay far behind, and most rare words stay rare. Neither need be played again each time.
"""

import math
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from equilibrium.climb.judge import Judge, Point
from equilibrium.climb.patterns import OFF
from equilibrium.game.workspace import Workspace, load
from equilibrium.guessers.lookahead import OpenerTable, add_costs, play_opener
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import inner, kernel

NEAR = 4  # the best few openers, which are played again after each stride
SOFTNESS = 0.01  # those that cost about this share more than the best still count in a slope
RARE = 1e-3  # a word is rare if it weighs less than this share of the heaviest
RARE_TURN = 8  # rare words are played again after one stride in this many


class Notes(NamedTuple):
    table: OpenerTable
    ranking: Ints  # each board's openers, best first


class LookaheadJudge(Judge):
    def measure(self, multipliers: Floats, rival: Point | None = None) -> Point:
        game = self.scenario.game
        weights = self.patterns.weights(multipliers)
        if multipliers.min() == OFF:  # words that are switched off need not be played
            weights[weights < math.sqrt(OFF)] = 0
        table = OpenerTable(game, self.objective)
        if rival:  # its best openers are often enough to show that nothing is gained
            for openers in np.hsplit(rival.notes.ranking, [1, 2, 4, 8, 16]):
                costs = table.play(weights, openers)
                least = np.take_along_axis(costs, openers, 1).min(axis=1, initial=math.inf)
                if least.sum() <= rival.cost:
                    return rival
        ranking = table.ranking(costs if rival else table.play(weights))
        misses = table.misses[np.arange(len(weights)), ranking[game.board_of, 0]]
        cost = float((weights * table.prices[misses]).sum())
        expected = float((weights * misses).sum())
        return Point(multipliers, cost, expected, notes=Notes(table, ranking))

    def responder(self, start: Point) -> Callable[[Floats], Floats]:
        game = self.scenario.game
        table = start.notes.table
        misses = table.misses.copy()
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
                table.prices, misses, by_word, costs, near, word_costs,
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
