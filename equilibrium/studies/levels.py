"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np

from equilibrium.players.guessers.human import Human
from equilibrium.players.registry import AnyGuesser, guesser_for
from equilibrium.studies.category_play import Played, play_by_spelling, play_category, scenarios_of
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.studies.win_rates import Level, WinRates
from equilibrium.support.arguments import Seed, as_seed, one_or_more, require_win_rate
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import LEVEL_TARGETS
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.categories import NO_CATEGORY, categories_of
from equilibrium.words.cleaning import OTHER_CATEGORIES
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

BANDS = ("easy", "medium", "hard")
STANDARD_TARGET = 0.7  # the level that is recommended is the one nearest to this
FEWEST_ENJOYED = 4  # misses. With fewer, a game is over before it has got going
SPELLING_SHARE = 0.4  # of the time


@dataclass(frozen=True, repr=False)
class RatedEntry(Result):
    """An entry as its file spells it. One that was `dropped`, for that reason, has no figures."""

    entry: str
    category: str
    expected_misses: float | None
    band: str | None
    expected_misses_margin: float | None = None
    dropped: str | None = None


@dataclass(frozen=True, repr=False)
class Levels(Result):
    """The misses to allow in each category for each target, and every entry's difficulty.

    `curves` gives each category's win rate at K = 1, 2 and so on, and `ranges` says how far off
    each of those may be. `overall` has the levels for one number in all categories, and
    `overall_ranges` has their ranges. `by_spelling` has them for players who never saw the list,
    if that was asked for and could be found.
    """

    levels: tuple[Level, ...]
    entries: tuple[RatedEntry, ...]
    curves: dict[str, tuple[float, ...]]
    name: str
    guesser: str
    status: Status
    rules: HouseRules = field(default_factory=HouseRules)
    unplayed: int = 0  # words that time ran out for, whose entries are left out
    ranges: dict[str, tuple[tuple[float, float], ...]] = field(default_factory=dict)
    overall: tuple[Level, ...] = ()
    overall_ranges: tuple[tuple[float, float], ...] = ()
    by_spelling: tuple[Level, ...] = ()

    @property
    def recommended(self) -> Level:
        """The level of `overall` to start from.

        Its target is the nearest to 70%, among the levels that allow 4 misses or more if any does.
        """
        roomy = [level for level in self.overall if level.recommended_misses >= FEWEST_ENJOYED]
        return min(roomy or self.overall, key=lambda level: abs(level.target - STANDARD_TARGET))

    def rows(self) -> list[Fields]:
        return [vars(entry).copy() for entry in self.entries]


@documented
def levels(  # noqa: PLR0913, PLR0917 (a released signature)
    words: Words = "english",
    targets: float | Iterable[float] = LEVEL_TARGETS,
    guesser: AnyGuesser = "human",
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    games: int | None = None,
    on_row: Callable[[Level], None] | None = lambda level: None,
    *,
    lengths: Lengths = None,
    by_spelling: bool = False,
    **options: Unpack[CommonOptions],
) -> Levels:
    """Find the misses to allow in each category of a list, and rate each entry's difficulty.

    Each category is played by itself, since players are told it. A file that is named here is read
    with its digits and punctuation kept.

    Parameters
    ----------
    words
    targets : float or list of float
        The win rates to come nearest to.
    guesser, vocabulary, out, seed, games
    on_row : callable
        It is called with each `Level` as soon as that is known.
    lengths
    by_spelling : bool
        With the model of ordinary players, who can recall the list, also find the levels for
        `speller`, who never saw it. That takes a few seconds, and needs English or a `vocabulary`.
    **options

    Returns
    -------
    Levels
        A `Level` for each category and target, and a `RatedEntry` for each entry. The bands easy,
        medium and hard are the thirds of all the entries, by expected misses.

    Examples
    --------
    >>> result = eq.levels(["bill", "fill", "hill"], targets=0.7, guesser="greedy")
    >>> result.levels[0].misses, [entry.band for entry in result.entries]
    (2, ['easy', 'medium', 'hard'])
    """
    rates: list[float] = one_or_more(targets)
    if not rates:
        raise InputError(f"Give at least one win rate in {option('targets')}.")
    for rate in rates:
        require_win_rate("targets", rate)
    words, budget = words_and_budget(words, options, keep_marks=True)
    player = guesser_for(guesser)
    if vocabulary is not None:
        vocabulary = as_word_list(vocabulary, words.spelling, keep_marks=True)
    details: dict[str, Any] = {"vocabulary": vocabulary, "seed": as_seed(seed), "games": games}
    wanted = Tournament.of(words, lengths).playable()
    categories = {
        name: own for name, own in categories_of(words).items() if own.counts.keys() & wanted
    }

    spelled = None
    if by_spelling and isinstance(player, Human):
        scenarios = scenarios_of(words, wanted, vocabulary=vocabulary)
        spelled = play_by_spelling(scenarios, budget.share(SPELLING_SHARE))
    played: dict[str, Played] = {}
    table = []
    for name, time in budget.divide(list(categories)):
        budget.report("Playing", name)
        played[name] = play_category(
            player, scenarios_of(categories[name], wanted, out, **details), time
        )
        for rate in rates:
            table.append(played[name].rates.level(name, rate))
            if on_row:
                on_row(table[-1])

    overall = _all_categories(words, played)
    return Levels(
        levels=tuple(table),
        entries=tuple(_rated_entries(words, played)),
        curves={name: one.rates.wins for name, one in played.items()},
        name=words.name,
        guesser=player.name,
        status=overall.status,
        rules=words.rules,
        unplayed=sum(one.unplayed for one in played.values()),
        ranges={name: one.rates.ranges for name, one in played.items()},
        overall=tuple(overall.level(words.name, rate) for rate in rates),
        overall_ranges=overall.ranges,
        by_spelling=tuple(spelled.level(words.name, rate) for rate in rates) if spelled else (),
    )


def level_for_people(words: WordList, target: float, seed: int, budget: Budget) -> Level:
    """The misses to allow ordinary players, on the whole list as one category."""
    played = play_category(Human(), scenarios_of(words, words.counts, seed=seed), budget)
    return played.rates.level(words.name, target)


def _all_categories(words: WordList, played: dict[str, Played]) -> WinRates:
    """The win rates when a word is drawn from the whole list, and its category is told."""
    weights = dict(zip(words.words, words.probabilities.tolist(), strict=True))
    parts = []
    for category in played.values():
        mean_weight = sum(weights[word] for word in category.misses) / len(category.misses)
        parts.append((mean_weight * (len(category.misses) + category.unplayed), category.rates))
    return WinRates.pooled(parts)


def _rated_entries(words: WordList, played: dict[str, Played]) -> list[RatedEntry]:
    """Each entry of the file that was played or dropped, given each category's play."""
    means = [misses.mean for category in played.values() for misses in category.misses.values()]
    edges = np.quantile(means, [1 / 3, 2 / 3]).tolist()
    unnamed = NO_CATEGORY if words.categories else words.name
    entries = []
    for text, category, word, reason in words.entries:
        name = category or unnamed
        if word is not None and name in played and word in played[name].misses:
            mean, margin = played[name].misses[word]
            entries.append(RatedEntry(text, name, mean, BANDS[bisect_left(edges, mean)], margin))
        elif word is None and reason != OTHER_CATEGORIES:
            entries.append(RatedEntry(text, name, None, None, dropped=reason))
    return entries
