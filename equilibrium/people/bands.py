"""The bands easy, medium and hard, and the further games that settle which one a word is in.

Suppose that medium begins at 3.0 misses, and that 1,000 games put LYNX at 3.1 ± 0.2. Then LYNX is
*in doubt*. Each round doubles the games of the words in doubt, and leaves all others alone. A
word's games depend only on its category, the seed and the edges. So with the same edges it gets the
same figure in any later run, whatever other categories there are.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import numpy as np

from equilibrium.game.evaluation import CERTAIN_LEAD, DIGITS, NORMAL_95, Evaluation, nearest_place
from equilibrium.game.objective import Objective
from equilibrium.people.human import People
from equilibrium.people.rates import Played, lanes_for
from equilibrium.support.arrays import Bools, Floats
from equilibrium.support.errors import InputError, one_or_more, option, refusal, require_path
from equilibrium.support.files import PathLike, read_bytes
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Result
from equilibrium.words.cleaning import OTHER_CATEGORIES
from equilibrium.words.wordlist import NO_CATEGORY, WordList

BANDS = ("easy", "medium", "hard")
ROUNDS = 6  # so a word in doubt gets up to 64 times its first games
GAMES_A_CATEGORY = 3_500_000  # but no more than its even share of these
GAMES_A_TASK = 200_000  # so that a thread soon looks at the clock again
EDGE_SCALE = 1000  # an edge has three decimals, so that it can be typed again

# The fields that hold a figure for each target, and the first part of their columns' names.
BY_TARGET = {
    "misses": "misses",
    "win_probabilities": "win_probability",
    "recommended_misses": "recommended_misses",
}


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
    def of_thirds(cls, categories: Iterable[Played]) -> "Edges":
        """Each edge lies midway between two words. Words that tie share the easier band."""
        costs = np.concatenate([one.usual.costs(Objective()) for one in categories])
        means = np.sort(costs.round(DIGITS))
        edges = []
        for third in (1, 2):
            last = means[(len(means) - 1) * third // 3]
            first = means[means > last].min(initial=last + 1)
            edges.append(float(np.ceil((last + first) / 2 * EDGE_SCALE) / EDGE_SCALE))
        return cls(*edges)

    def doubts(self, ratings: Evaluation) -> Bools:
        """Whether each word is so near an edge that other games could put it on the other side."""
        distances = np.abs(ratings.costs(Objective())[:, None] - np.array(self)).min(axis=1)
        return np.asarray(distances < CERTAIN_LEAD * ratings.word_margins() / NORMAL_95)


class Replays:
    """The further games of one category. No word's round is played twice."""

    def __init__(self, first: Played, people: People, seed: int) -> None:
        self._first = first
        self._people = people
        self._seed = abs(seed)
        self._misses: dict[tuple[int, int], Floats] = {}  # by the round's games and the word

    def after(self, budget: Budget, edges: Edges, rounds: int) -> Played:
        """The play after that many rounds, or as many as there is time for."""
        ratings = self._first.usual
        first_games = int(ratings.games.min())
        for games in (first_games * 2**number for number in range(rounds)):
            if 2 * games * len(self._people.words) > GAMES_A_CATEGORY:
                break
            doubtful = np.flatnonzero(edges.doubts(ratings)).tolist()
            self._play([n for n in doubtful if (games, n) not in self._misses], games, budget)
            if played := [n for n in doubtful if (games, n) in self._misses]:
                misses = np.array([self._misses[games, n] for n in played])
                ratings = ratings.with_more(np.array(played), misses, games)
        return Played.of(ratings, self._first.fitted)

    def _play(self, numbers: list[int], games: int, budget: Budget) -> None:
        def play(task: list[int], time: Budget) -> None:
            if not time.deadline.passed:
                words = [self._first.words[number] for number in task]
                misses = self._people.play(words, games, [self._seed, games])
                self._misses.update(((games, n), row) for n, row in zip(task, misses, strict=True))

        size = 1 + min(GAMES_A_TASK // games, len(numbers) // budget.jobs)
        tasks = [numbers[start : start + size] for start in range(0, len(numbers), size)]
        list(budget.side_by_side(play, tasks))


def settle(
    played: dict[str, Played], replays: Mapping[str, Replays], pinned: Edges | None, budget: Budget
) -> tuple[Edges, dict[str, Played]]:
    """The edges, and the play after any `replays`. Edges that are not pinned follow the thirds.

    The last round starts over from the first games, so its figures are just what those edges would
    give if they were pinned.
    """
    edges = pinned or Edges.of_thirds(played.values())
    lanes = lanes_for([len(one.words) for one in played.values()], budget)
    for rounds in range(1, ROUNDS + 1):
        if budget.deadline.passed or not replays:
            break
        budget.report("Settling the bands", f"round {rounds}", (rounds - 1) / ROUNDS)
        edges = pinned or Edges.of_thirds(played.values())
        replay = partial(Replays.after, edges=edges, rounds=rounds)
        later = budget.in_lanes(replay, list(replays.values()), lanes, least_share=1)
        played = dict(zip(replays, later, strict=True))
    return edges, played


class RatedEntry(Result):
    """An entry's difficulty. Its three mappings are by target."""

    entry: str  # as its file spells it
    category: str
    expected_misses: float | None
    band: str | None  # easy, medium or hard
    expected_misses_margin: float | None = None
    dropped: str | None = None  # why it cannot be played, if it cannot. It then has no figures
    in_doubt: bool | None = None  # whether another seed, or not keeping its band, could move it
    misses: dict[float, int] = field(default_factory=dict, hash=False)  # nearest to each target
    win_probabilities: dict[float, float] = field(default_factory=dict, hash=False)  # at those
    recommended_misses: dict[float, int] = field(default_factory=dict, hash=False)  # cautious ones

    def rows(self) -> list[Fields]:
        """Each target has columns of its own, such as `misses_0.7`."""
        row = vars(self).copy()
        for name, column in BY_TARGET.items():
            row |= {f"{column}_{target:g}": figure for target, figure in row.pop(name).items()}
        return [row]


def rated_entries(
    words: WordList, played: Mapping[str, Played], edges: Edges, targets: Sequence[float]
) -> list[RatedEntry]:
    """Each entry of the file that was played or dropped, given each category's play."""
    figures = {name: _figures(category, edges, targets) for name, category in played.items()}
    unnamed = NO_CATEGORY if words.categories else words.name
    entries = []
    for text, category, word, reason in words.entries:
        name = category or unnamed
        if word is not None and word in figures.get(name, ()):
            entries.append(RatedEntry(text, name, **figures[name][word]))
        elif word is None and reason != OTHER_CATEGORIES:
            entries.append(RatedEntry(text, name, None, None, dropped=reason))
    return entries


def _figures(category: Played, edges: Edges, targets: Sequence[float]) -> dict[str, Fields]:
    """By word, the fields of its `RatedEntry`."""
    ratings = category.usual
    means = ratings.costs(Objective())
    wins = cautious = category.word_wins
    if ratings.status.modelled:
        cautious, _ = category.range_of(wins, ratings.noise[:, None])
    places = np.column_stack([nearest_place(wins, target) for target in targets])
    cautious_places = np.column_stack([nearest_place(cautious, target) for target in targets])

    def by_target(table: np.ndarray) -> list[dict[float, float]]:
        return [dict(zip(targets, row, strict=True)) for row in table.tolist()]

    columns = {
        "expected_misses": means.tolist(),
        "band": np.take(BANDS, np.searchsorted(edges, means.round(DIGITS), "right")).tolist(),
        "expected_misses_margin": ratings.word_margins().tolist(),
        "in_doubt": edges.doubts(ratings).tolist(),
        "misses": by_target(places + 1),
        "win_probabilities": by_target(np.take_along_axis(wins, places, axis=1)),
        "recommended_misses": by_target(cautious_places + 1),
    }
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return dict(zip(category.words, rows, strict=True))


class KeptBands(NamedTuple):
    """An earlier run's bands. A new word makes the others harder, so its edges would not do."""

    edges: Edges
    bands: dict[tuple[str, str], str]  # by entry and category

    @classmethod
    def read(cls, file: PathLike, list_name: str) -> "KeptBands":
        require_path("keep_bands", file)
        data = read_bytes(Path(file), str(file))
        try:
            document = json.loads(data)
            rated = [one for one in document["entries"] if one["band"] in BANDS]
            # A list without categories lends its entries its own name, and may since be renamed.
            renamed = {document["name"]: list_name}
            bands = {
                (one["entry"], renamed.get(one["category"], one["category"])): one["band"]
                for one in rated
            }
            return cls(Edges.given(document["bands"]), bands)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(
                f"{option('keep_bands')} takes a levels.json that names its edges, and {file} is "
                "none. Run levels on the earlier list to get one."
            ) from error

    def applied(self, entry: RatedEntry) -> RatedEntry:
        """An entry that its figures would now put in another band is marked as in doubt."""
        band = self.bands.get((entry.entry, entry.category))
        if entry.band is None or band in (None, entry.band):
            return entry
        return replace(entry, band=band, in_doubt=True)
