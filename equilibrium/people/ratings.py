"""How hard each of some words is for one guesser."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from equilibrium.game.evaluation import NORMAL_95
from equilibrium.support.arrays import Floats, Ints


class Ratings(NamedTuple):
    """Every array has a row for each word."""

    losses: Floats  # [word, K - 1]: the chance to lose when the K-th miss loses
    means: Floats  # the expected misses
    margins: Floats  # half their 95% confidence interval
    games: Ints  # that were simulated, or 0 where the figures are exact

    @classmethod
    def of(cls, losses: Floats, games: Ints) -> "Ratings":
        """For a guesser who plays in the same way whatever K is.

        A game of m misses is lost at K = 1 to m, and the first m odd numbers add up to m squared.
        """
        means = losses.sum(axis=1)
        squares = (losses * (2 * np.arange(losses.shape[1]) + 1)).sum(axis=1)
        variances = np.maximum(squares - means**2, 0)  # rounding can take a zero below that
        return cls(losses, means, NORMAL_95 * np.sqrt(variances * noise_of(games)), games)

    @classmethod
    def joined(cls, parts: Sequence["Ratings"]) -> "Ratings":
        width = max(part.losses.shape[1] for part in parts)
        losses = [
            np.pad(part.losses, [(0, 0), (0, width - part.losses.shape[1])]) for part in parts
        ]
        return cls(
            losses=np.concatenate(losses),
            means=np.concatenate([part.means for part in parts]),
            margins=np.concatenate([part.margins for part in parts]),
            games=np.concatenate([part.games for part in parts]),
        )

    @property
    def wins(self) -> Floats:
        """[word, K - 1], up to a K at which every word is won."""
        return 1 - np.pad(self.losses, [(0, 0), (0, 1)])

    def with_more(self, words: Ints, losses: Floats, games: int) -> "Ratings":
        """With that many more simulated games on each of some words, which gave those `losses`."""
        pooled = self.losses.copy()
        played = self.games.copy()
        played[words] += games
        pooled[words] += (losses - pooled[words]) * (games / played[words])[:, None]
        return Ratings.of(pooled, played)


def losses_of(chances: Floats) -> Floats:
    """From the chance of 0 misses, of 1 and so on, the chance to lose at K = 1, 2 and so on."""
    return np.asarray(chances[..., ::-1].cumsum(axis=-1)[..., ::-1][..., 1:])


def noise_of(games: Ints) -> Floats:
    """1/n for n simulated games, and 0 for exact figures."""
    return np.asarray(np.divide(1, games, out=np.zeros(len(games)), where=games > 0))
