"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

from equilibrium.choosers.matchup import Lengths, Tournament, require_drawing
from equilibrium.guessers.registry import AnyGuesser, guesser_for, with_model
from equilibrium.people.bands import Edges, KeptBands, RatedEntry, Replays, rated_entries, settle
from equilibrium.people.human import Human
from equilibrium.people.model import AnyModel
from equilibrium.people.people import People
from equilibrium.people.rates import (
    Level,
    Played,
    WinRates,
    play_by_spelling,
    play_category,
    scenarios_of,
)
from equilibrium.support.defaults import LEVEL_TARGETS
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import (
    InputError,
    Seed,
    as_seed,
    one_or_more,
    option,
    require_win_rate,
)
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, Result, Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList, categories_of, weights_by_word

STANDARD_TARGET = 0.7  # the level that is recommended is the one nearest to this
FEWEST_ENJOYED = 4  # misses. With fewer, a game is over before it has got going
SPELLING_SHARE = 0.4  # of the time


@dataclass(frozen=True, repr=False)
class Levels(Result):
    """The misses to allow in each category for each target, and every entry's difficulty.

    `curves` gives each category's win rate at K = 1, 2 and so on, and `ranges` says how far off
    each of those may be. `overall` has the levels for one number in all categories, and
    `overall_ranges` has their ranges. `by_spelling` has them for players who never saw the list,
    if that was asked for and could be found. `bands` has the expected misses at which medium and
    hard begin, and `bands_pinned` says whether those were given.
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
    bands: tuple[float, ...] = ()
    bands_pinned: bool = False
    logged_games: int | None = None  # that the model was fitted to, unless it is the stock one

    @property
    def recommended(self) -> Level:
        """The level of `overall` to start from.

        Its target is the nearest to 70%, among the levels that allow 4 misses or more if any does.
        """
        roomy = [level for level in self.overall if level.recommended_misses >= FEWEST_ENJOYED]
        return min(roomy or self.overall, key=lambda level: abs(level.target - STANDARD_TARGET))

    def rows(self) -> list[Fields]:
        return [row for entry in self.entries for row in entry.rows()]


@documented
def levels(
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
    bands: Iterable[float] | None = None,
    keep_bands: PathLike | None = None,
    model: AnyModel | None = None,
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
    bands : pair of float, optional
        The expected misses at which easy becomes medium, and medium hard. By default the bands are
        the thirds of all the entries, so new entries can move old ones.
    keep_bands : path, optional
        The levels.json of an earlier run. Its entries keep their bands, and its edges are pinned.
    model, **options

    Returns
    -------
    Levels
        A `Level` for each category and target, and a `RatedEntry` for each entry.

    Examples
    --------
    >>> result = eq.levels(["bill", "fill", "hill"], targets=0.7, guesser="greedy")
    >>> result.levels[0].misses, [entry.band for entry in result.entries]
    (2, ['easy', 'medium', 'hard'])
    >>> [entry.misses for entry in result.entries]
    [{0.7: 1}, {0.7: 2}, {0.7: 3}]
    """
    rates = _win_rates(targets)
    kept = None if keep_bands is None else KeptBands.read(keep_bands)
    pinned = Edges.given(bands) if bands is not None else kept and kept.edges
    words, budget = words_and_budget(words, options, for_people=True)
    [player] = with_model([guesser_for(guesser)], model)
    require_drawing([player], games)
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
    if isinstance(player, Human):
        replays = [
            Replays(played[name], People(own, vocabulary, player.model), details["seed"])
            for name, own in categories.items()
        ]
        edges, settled = settle(replays, pinned, budget)
        for name, ratings in zip(categories, settled, strict=True):
            played[name] = played[name]._replace(ratings=ratings)
    else:
        edges = pinned or Edges.of_thirds(one.ratings for one in played.values())
    is_unsettled = isinstance(player, Human) and budget.deadline.passed
    entries = rated_entries(words, played, edges, rates)
    fitted = player.fitted if isinstance(player, Human) else None
    return Levels(
        levels=tuple(table),
        entries=tuple(kept.applied(one, words.name) if kept else one for one in entries),
        curves={name: one.rates.wins for name, one in played.items()},
        name=words.name,
        guesser=player.name,
        status=overall.status | Status.of_search(not is_unsettled),
        rules=words.rules,
        unplayed=sum(one.unplayed for one in played.values()),
        ranges={name: one.rates.ranges for name, one in played.items()},
        overall=tuple(overall.level(words.name, rate) for rate in rates),
        overall_ranges=overall.ranges,
        by_spelling=tuple(spelled.level(words.name, rate) for rate in rates) if spelled else (),
        bands=tuple(edges),
        bands_pinned=pinned is not None,
        logged_games=fitted.games if fitted else None,
    )


def _win_rates(targets: float | Iterable[float]) -> list[float]:
    rates = one_or_more(targets)
    if not rates:
        raise InputError(f"Give at least one win rate in {option('targets')}.")
    for rate in rates:
        require_win_rate("targets", rate)
    return list(map(float, rates))


def level_for_people(
    words: WordList, target: float, seed: int, model: AnyModel | None, budget: Budget
) -> Level:
    """One number of misses for the whole list, for ordinary players who are told the category."""
    categories = categories_of(words)
    human = Human(model=model)
    played = {
        name: play_category(human, scenarios_of(categories[name], words.counts, seed=seed), time)
        for name, time in budget.divide(list(categories))
    }
    return _all_categories(words, played).level(words.name, target)


def _all_categories(words: WordList, played: dict[str, Played]) -> WinRates:
    """The win rates when a word is drawn from the whole list, and its category is told."""
    weights = weights_by_word(words)
    parts = []
    for _, category in sorted(played.items()):
        mean_weight = sum(weights[word] for word in category.words) / len(category.words)
        parts.append((mean_weight * (len(category.words) + category.unplayed), category.rates))
    return WinRates.pooled(parts)
