"""What the multipliers apply to, and the weights that follow from them."""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import kernel

OFF = 1e-30  # stands in for a multiplier of 0, which has no logarithm
LEAST_LOG = -100.0  # of a word's weight, as a share of the heaviest. That is far above underflow


class Patterns:
    """The patterns of a game's words, commonest first. With `per_word`, each word is its own."""

    def __init__(self, game: Game, *, per_word: bool = False) -> None:
        every = np.arange(len(game.words))
        self.names, words, patterns = (game.words, every, every) if per_word else _patterns(game)
        self._words = words.astype(np.uint32)
        self._patterns = patterns.astype(np.uint32)
        self._word_count = len(every)

    def __len__(self) -> int:
        return len(self.names)

    def weights(self, multipliers: Floats) -> Floats:
        """Each word's probability, in proportion to the product of its patterns' multipliers."""
        logs = np.zeros(self._word_count)  # since the products themselves could overflow
        _add_up(self._words, self._patterns, np.log(multipliers), logs)
        weights = np.exp(np.maximum(logs - logs.max(), LEAST_LOG))
        return np.asarray(weights / weights.sum())

    def shares(self, weights: Floats) -> Floats:
        """For each pattern, the total weight of the words that have it."""
        shares = np.zeros(len(self))
        _add_up(self._patterns, self._words, weights, shares)
        return shares

    def slopes(self, weights: Floats, costs: Floats) -> Floats:
        """For each pattern, how much more its words cost than the mean word.

        Its words count by the square roots of their weights, so that rare ones can come back.
        """
        roots = np.sqrt(weights)
        return self.shares(roots * (costs - (weights * costs).sum())) / self.shares(roots)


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
def _add_up(targets: Ints, sources: Ints, values: Floats, sums: Floats) -> None:
    for pair in range(len(targets)):
        sums[targets[pair]] += values[sources[pair]]
