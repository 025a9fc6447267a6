"""Branch and bound for the fewest guesses, over the most promising ones at each position.

The search is narrow, so its total is that of a real strategy, and is not proved to be the least.
"""

import numpy as np

from equilibrium.game.positions import DIGITS
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.jit import kernel
from equilibrium.support.limits import Deadline
from equilibrium.wordle.guessers import outcomes
from equilibrium.wordle.puzzle import Wordle

SLACK = 1e-9  # costs this close are equal but for rounding
FAINT = 1e-7  # the least weight, so that even a word that the prior rules out is played well


class NarrowSearch:
    """A guesser. Costs are guesses, summed over the candidates by weight."""

    def __init__(self, game: Wordle, width: int, deadline: Deadline) -> None:
        self.game = game
        self.width = width
        self.deadline = deadline
        self.weights = np.maximum(game.weights, FAINT)
        self._by_word = np.ascontiguousarray(game.replies.T)
        self._known: dict[tuple[bytes, bytes], tuple[float, int | None]] = {}

    def __call__(self, candidates: Ints, legal: Ints) -> int:
        guess = self._solve(candidates, legal, np.inf)[1]
        assert guess is not None
        return guess

    def _lower_bound(self, candidates: Ints) -> float:
        """At best one word is guessed now, and all the others next. For two words that is exact."""
        weights = self.weights[candidates]
        return float(2 * weights.sum() - weights.max())

    def _solve(self, candidates: Ints, legal: Ints, limit: float) -> tuple[float, int | None]:
        """The cost and its guess; or a bound that reaches the limit, and None."""
        key = candidates.tobytes(), legal.tobytes() if self.game.mode == "hard" else b""
        lower, chosen = self._known.get(key, (0.0, None))
        if chosen is not None or lower >= limit - SLACK:
            return lower, chosen
        best = limit
        for guess, bound in self._promising(candidates, legal):
            if bound >= best - SLACK or (chosen is not None and self.deadline.passed):
                break
            cost = self._cost_after(candidates, legal, guess, bound, best)
            if cost < best - SLACK:
                best = cost
                chosen = guess
        self._known[key] = best, chosen
        return best, chosen

    def _cost_after(
        self, candidates: Ints, legal: Ints, guess: int, total: float, limit: float
    ) -> float:
        """Replace each part's bound in the total by its cost, until that reaches the limit."""
        open_parts = [
            outcome
            for outcome in outcomes(self.game, candidates, legal, guess)
            if len(outcome[0]) > 2
        ]
        for part, left in sorted(open_parts, key=lambda outcome: len(outcome[0])):
            others = total - self._lower_bound(part)
            total = others + self._solve(part, left, limit - others)[0]
            if total >= limit - 2 * SLACK:
                return np.inf
        return total

    def _promising(self, candidates: Ints, legal: Ints) -> list[tuple[int, float]]:
        """The guesses to try, each with its lower bound on the cost, lowest first."""
        guesses, bounds, pairs = self._bounded(candidates, legal)
        all_pairs = len(candidates) * (len(candidates) - 1) // 2
        useful = np.flatnonzero(pairs < all_pairs)  # the guesses that split the candidates at all
        if len(useful) > self.width:
            highest_needed = np.partition(bounds[useful], self.width - 1)[self.width - 1]
            useful = useful[bounds[useful] <= highest_needed + SLACK]
        order = useful[np.lexsort((pairs[useful], bounds[useful].round(DIGITS)))][: self.width]
        return list(zip(guesses[order].tolist(), bounds[order].tolist(), strict=True))

    def _bounded(self, candidates: Ints, legal: Ints) -> tuple[Ints, Floats, Ints]:
        """Some guesses with their `_bounds`: the candidates, or all if others could do better."""
        heaviest_first = candidates[np.argsort(-self.weights[candidates], kind="stable")]
        weights = self.weights[heaviest_first]
        own = self.game.guess_of[heaviest_first]
        guesses = np.sort(own)
        bounds, pairs = _bounds(self._by_word[heaviest_first[:, None], guesses], weights)
        bounds[np.searchsorted(guesses, own)] -= weights  # the word itself takes one guess, not two
        # Any other word takes at least two guesses for every candidate.
        if self.game.mode == "candidates" or bounds.min() <= 2 * weights.sum() + SLACK:
            return guesses, bounds, pairs
        guesses = self.game.playable(candidates, legal)
        bounds, pairs = _bounds(self._by_word[heaviest_first], weights)
        bounds[own] -= weights
        return guesses, bounds[guesses], pairs[guesses]


def _bounds(table: Ints, weights: Floats) -> tuple[Floats, Ints]:
    """For each column's guess: a bound on the cost, and the pairs of words that it leaves together.

    At best the heaviest word of each part takes two guesses in all, and every other word three.
    """
    heads = np.zeros(table.shape[1])
    pairs = np.zeros(table.shape[1], np.int64)
    _find_heads(
        np.ascontiguousarray(table), weights, heads, pairs, np.empty(table.shape[1], np.uint16)
    )
    return 3 * weights.sum() - heads, pairs


@kernel
def _find_heads(table: Ints, weights: Floats, heads: Floats, pairs: Ints, same: Ints) -> None:
    """For each column's guess, sum the weight of each part's first word, and count equal replies.

    Comparing every two words' rows is quadratic, but it runs on vectors of guesses.
    """
    for word in range(len(table)):
        for guess in range(len(same)):
            same[guess] = 0
        for earlier in range(word):
            for guess in range(len(same)):
                same[guess] += table[word, guess] == table[earlier, guess]
        for guess in range(len(same)):
            heads[guess] += weights[word] if same[guess] == 0 else 0.0
            pairs[guess] += same[guess]
