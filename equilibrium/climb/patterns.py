"""What the multipliers apply to, and the weights that follow from them."""

import math

import numpy as np

from equilibrium.game.game import Game
from equilibrium.support.arrays import Floats, Ints, totals
from equilibrium.support.jit import kernel

OFF = 1e-30  # stands in for a multiplier of 0, which has no logarithm
LEAST_LOG = -100.0  # of a word's weight, as a share of the heaviest. That is far above underflow


class Patterns:
    """The patterns of a game's words, commonest first. With `per_word`, each word is its own."""

    def __init__(self, game: Game, *, per_word: bool = False) -> None:
        every = np.arange(len(game.words))
        self.names, words, patterns = (game.words, every, every) if per_word else _patterns(game)
        self._pairs = np.column_stack([words, patterns]).astype(np.uint32)
        self._word_count = len(every)

    def __len__(self) -> int:
        return len(self.names)

    def weights(self, multipliers: Floats) -> Floats:
        """Each word's probability, in proportion to the product of its patterns' multipliers."""
        weights = np.zeros(self._word_count)
        _weigh(self._pairs, multipliers, np.empty(len(self)), weights)
        return weights

    def shares(self, weights: Floats) -> Floats:
        """For each pattern, the total weight of the words that have it."""
        words, patterns = self._pairs.T
        return totals(patterns, weights[words])

    def slopes(self, weights: Floats, costs: Floats) -> Floats:
        """For each pattern, how much more its words cost than the mean word.

        Its words count by the square roots of their weights, so that rare ones can come back.
        """
        slopes = np.zeros(len(self))
        _slopes(self._pairs, weights, costs, np.empty(len(weights)), np.zeros(len(self)), slopes)
        return slopes


def _patterns(game: Game) -> tuple[tuple[str, ...], Ints, Ints]:
    """The patterns' names, and the numbers of every word and pattern that go together.

    Under house rules, each starting board counts as a pattern too.
    """
    words, letters = np.nonzero(game.replies.T)
    codes = letters * game.reply_count + game.replies[letters, words]
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    commonest_first = order[: np.count_nonzero(counts)]
    names = [game.reply_name(*divmod(code, game.reply_count)) for code in commonest_first.tolist()]
    patterns = np.argsort(order)[codes]
    if game.rules:
        patterns = np.append(patterns, len(names) + game.board_of)
        words = np.append(words, np.arange(len(game.words)))
        names += [f"{layout} at the start" for layout in game.layouts]
    return tuple(names), words, patterns


@kernel
def _weigh(pairs: Ints, multipliers: Floats, logs: Floats, weights: Floats) -> None:
    """Fill `weights`, by way of logarithms, since the products themselves could overflow."""
    for pattern in range(len(logs)):
        logs[pattern] = math.log(multipliers[pattern])
    for pair in range(len(pairs)):
        weights[pairs[pair, 0]] += logs[pairs[pair, 1]]
    heaviest = max(weights)
    for word in range(len(weights)):
        weights[word] = math.exp(max(weights[word] - heaviest, LEAST_LOG))
    total = sum(weights)
    for word in range(len(weights)):
        weights[word] /= total


@kernel
def _slopes(
    pairs: Ints, weights: Floats, costs: Floats, roots: Floats, root_sums: Floats, slopes: Floats
) -> None:
    """Fill `slopes`."""
    mean = 0.0
    for word in range(len(weights)):
        mean += weights[word] * costs[word]
        roots[word] = math.sqrt(weights[word])
    for pair in range(len(pairs)):
        word = pairs[pair, 0]
        slopes[pairs[pair, 1]] += roots[word] * (costs[word] - mean)
        root_sums[pairs[pair, 1]] += roots[word]
    for pattern in range(len(slopes)):
        slopes[pattern] /= root_sums[pattern]
