"""The bands easy, medium and hard, and the further games that settle which one a word is in.

Suppose that medium begins at 3.0 misses, and that 1,000 games put LYNX at 3.1 ± 0.2. Then LYNX is
*in doubt*. Each round doubles the games of the words in doubt, and leaves all others alone. A
word's games depend only on its category, the seed and the edges. So with the same edges it gets the
same figure in any later run, whatever other categories there are.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np

from equilibrium.game.evaluation import DIGITS, NORMAL_95
from equilibrium.game.ordering import CERTAIN_LEAD
from equilibrium.people.people import People
from equilibrium.people.rates import Played
from equilibrium.people.ratings import Ratings, losses_of
from equilibrium.support.arguments import one_or_more, refusal
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.limits import Budget
from equilibrium.words.letters import letters_of

BANDS = ("easy", "medium", "hard")
ROUNDS = 6  # so a word in doubt gets up to 64 times its first games
GAMES_A_CATEGORY = 3_500_000  # but no more than its even share of these
GAMES_A_TASK = 200_000  # so that a thread soon looks at the clock again
EDGE_SCALE = 1000  # an edge has three decimals, so that it can be typed again


class Edges(NamedTuple):
    """The expected misses at which medium begins, and at which hard does."""

    medium: float
    hard: float

    @classmethod
    def given(cls, bands: Iterable[float]) -> "Edges":
        edges = one_or_more(bands)
        are_numbers = len(edges) == 2 and all(isinstance(edge, Real) for edge in edges)
        if not (are_numbers and 0 <= edges[0] <= edges[1] < np.inf):
            raise refusal("bands", "two numbers of misses, the smaller first, such as 2,3.5", bands)
        return cls(*map(float, edges))

    @classmethod
    def of_thirds(cls, ratings: Iterable[Ratings]) -> "Edges":
        """Each edge lies midway between two words. Words that tie share the easier band."""
        means = np.sort(np.concatenate([one.means for one in ratings]).round(DIGITS))
        edges = []
        for third in (1, 2):
            last = means[(len(means) - 1) * third // 3]
            first = means[means > last].min(initial=last + 1)
            edges.append(float(np.ceil((last + first) / 2 * EDGE_SCALE) / EDGE_SCALE))
        return cls(*edges)

    def bands(self, ratings: Ratings) -> list[str]:
        places = np.searchsorted(self, ratings.means.round(DIGITS), side="right")
        return [BANDS[place] for place in places.tolist()]

    def doubts(self, ratings: Ratings) -> Bools:
        """Whether each word is so near an edge that other games could put it on the other side."""
        distances = np.abs(ratings.means[:, None] - np.array(self)).min(axis=1)
        return np.asarray(distances < CERTAIN_LEAD * ratings.margins / NORMAL_95)


class Replays:
    """The further games of one category. No word's round is played twice."""

    def __init__(self, first: Played, people: People, seed: int) -> None:
        self.first = first
        self._people = people
        self._seed = abs(seed)
        self._losses: dict[tuple[int, int], Floats] = {}  # by the round's games and the word

    def ratings(self, edges: Edges, rounds: int, budget: Budget) -> Ratings:
        """The figures after that many rounds, or as many as there is time for."""
        ratings = self.first.ratings
        first_games = int(ratings.games.min())
        for games in (first_games * 2**number for number in range(rounds)):
            if 2 * games * len(self._people.words) > GAMES_A_CATEGORY:
                break
            doubtful = np.flatnonzero(edges.doubts(ratings)).tolist()
            self._play([n for n in doubtful if (games, n) not in self._losses], games, budget)
            if played := [n for n in doubtful if (games, n) in self._losses]:
                losses = np.array([self._losses[games, n] for n in played])
                ratings = ratings.with_more(np.array(played), losses, games)
        return ratings

    def _play(self, numbers: list[int], games: int, budget: Budget) -> None:
        def play(task: list[int], time: Budget) -> None:
            if not time.deadline.passed:
                words = [self.first.words[number] for number in task]
                losses = losses_of(self._people.play(words, games, [self._seed, games]))
                self._losses.update(((games, n), row) for n, row in zip(task, losses, strict=True))

        list(budget.side_by_side(play, self._tasks(numbers, 1 + GAMES_A_TASK // games)))

    def _tasks(self, numbers: list[int], size: int) -> list[list[int]]:
        """The words in groups of one length, and of that size at most."""
        by_length = defaultdict(list)
        for number in numbers:
            by_length[len(letters_of(self.first.words[number]))].append(number)
        return [own[n : n + size] for own in by_length.values() for n in range(0, len(own), size)]


def settle(
    categories: Sequence[Replays], pinned: Edges | None, budget: Budget
) -> tuple[Edges, list[Ratings]]:
    """The edges, and each category's figures. Unless they are pinned, the edges follow the thirds.

    The last round starts over from the first games, so its figures are just what those edges would
    give if they were pinned.
    """
    ratings = [category.first.ratings for category in categories]
    edges = pinned or Edges.of_thirds(ratings)
    for rounds in range(1, ROUNDS + 1):
        if budget.deadline.passed:
            break
        budget.report("Settling the bands", f"round {rounds}", (rounds - 1) / ROUNDS)
        edges = pinned or Edges.of_thirds(ratings)
        ratings = [category.ratings(edges, rounds, budget) for category in categories]
    return edges, ratings
