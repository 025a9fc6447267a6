"""Each entry of a file with its difficulty: its expected misses, its band, and its own misses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from equilibrium.game.fair_number import nearest_place
from equilibrium.people.bands import Edges
from equilibrium.people.rates import Played
from equilibrium.people.ratings import noise_of
from equilibrium.support.results import Fields, Result
from equilibrium.words.categories import NO_CATEGORY
from equilibrium.words.cleaning import OTHER_CATEGORIES
from equilibrium.words.wordlist import WordList

# The fields that hold a figure for each target, and the first part of their columns' names.
BY_TARGET = {
    "misses": "misses",
    "win_probabilities": "win_probability",
    "recommended_misses": "recommended_misses",
}


@dataclass(frozen=True, repr=False)
class RatedEntry(Result):
    """An entry as its file spells it. One that was `dropped`, for that reason, has no figures.

    `misses` maps each target to the number that brings this entry's win rate nearest to it, and
    `win_probabilities` has those win rates. `recommended_misses` is the cautious number, as in a
    `Level`. An entry is `in_doubt` if it is so near the edge of its band that other simulated games
    could move it, or if it keeps an earlier band that its figure has left.
    """

    entry: str
    category: str
    expected_misses: float | None
    band: str | None
    expected_misses_margin: float | None = None
    dropped: str | None = None
    in_doubt: bool | None = None
    misses: dict[float, int] = field(default_factory=dict, hash=False)
    win_probabilities: dict[float, float] = field(default_factory=dict, hash=False)
    recommended_misses: dict[float, int] = field(default_factory=dict, hash=False)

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
    ratings = category.ratings
    wins = np.clip(ratings.wins, 0, 1)  # a sum of chances may pass 1 by its rounding
    cautious = wins
    if category.rates.status.modelled:
        cautious, _ = category.rates.range_of(wins, noise_of(ratings.games)[:, None])
    places = np.column_stack([nearest_place(wins, target) for target in targets])
    cautious_places = np.column_stack([nearest_place(cautious, target) for target in targets])

    def by_target(table: np.ndarray) -> list[dict[float, float]]:
        return [dict(zip(targets, row, strict=True)) for row in table.tolist()]

    columns = {
        "expected_misses": ratings.means.tolist(),
        "band": edges.bands(ratings),
        "expected_misses_margin": ratings.margins.tolist(),
        "in_doubt": edges.doubts(ratings).tolist(),
        "misses": by_target(places + 1),
        "win_probabilities": by_target(np.take_along_axis(wins, places, axis=1)),
        "recommended_misses": by_target(cautious_places + 1),
    }
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return dict(zip(category.words, rows, strict=True))
