"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Unpack

from equilibrium.guessers.setup import AnyGuesser, Lengths, PlayOptions, Setup
from equilibrium.people.bands import Edges, KeptBands, RatedEntry, Replays, rated_entries, settle
from equilibrium.people.human import Human
from equilibrium.people.model import AnyModel
from equilibrium.people.rates import Level, Played, play_by_spelling, play_categories
from equilibrium.report.recipe import Study
from equilibrium.support.errors import InputError, one_or_more, option, require_win_rate
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import LEVEL_TARGETS, Fields, Finding, Status, documented
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList, categories_of, weights_by_word

STANDARD_TARGET = 0.7  # the level that is recommended is the one nearest to this
PLAYING_SHARE = 0.6  # of the time, if the speller is to play afterwards


class Levels(Study, Finding):
    """The misses to allow in each category for each target, and every entry's difficulty."""

    report_module = "equilibrium.people.report"

    levels: tuple[Level, ...]  # one for each category and target
    entries: tuple[RatedEntry, ...]  # in the file's order
    curves: dict[str, tuple[float, ...]]  # each category's win rate at K = 1, 2 and so on
    guesser: str
    status: Status
    ranges: dict[str, tuple[tuple[float, float], ...]]  # how far off each of those may be
    overall: tuple[Level, ...]  # one for each target, for all categories together
    overall_ranges: tuple[tuple[float, float], ...]  # the range of their win rate at each K
    by_spelling: tuple[Level, ...]  # the same levels for players who never saw the list, if found
    bands: tuple[float, ...]  # the expected misses at which medium and hard begin
    bands_pinned: bool  # whether those were given
    logged_games: int | None  # how many the model was fitted to, unless it is the stock one

    @property
    def recommended(self) -> Level:
        """The level of `overall` to start from, whose target is the nearest to 70%."""
        return min(self.overall, key=lambda level: abs(level.target - STANDARD_TARGET))

    def rows(self) -> list[Fields]:
        """A row for each entry, which ends with the misses to allow in its whole category."""
        misses: dict[str, Fields] = defaultdict(dict)
        for one in self.levels:
            misses[one.category][f"category_misses_{one.target:g}"] = one.recommended_misses
        return [entry.rows()[0] | misses[entry.category] for entry in self.entries]


@documented
def levels(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    targets: float | Iterable[float] = LEVEL_TARGETS,
    guesser: AnyGuesser = "human",
    by_spelling: bool = True,
    bands: Iterable[float] | None = None,
    keep_bands: PathLike | None = None,
    on_row: Callable[[Level], None] | None = None,
    **options: Unpack[PlayOptions],
) -> Levels:
    """Find the misses to allow in each category of a list, and rate each entry's difficulty.

    Each category is played by itself, since players are told it. A file that is named here is read
    with its digits and punctuation kept.

    Args:
        targets: The win rates to come nearest to.
        on_row: It is called with each `Level` as soon as that is known.
        by_spelling: Beside the stock model of ordinary players, who can recall the list, give the
            levels for `speller`, who never saw it. That takes a few seconds, and needs English or a
            `vocabulary`.

    >>> result = eq.levels(["bill", "fill", "hill"], targets=0.7, guesser="greedy")
    >>> result.levels[0].misses, [entry.band for entry in result.entries]
    (2, ['easy', 'medium', 'hard'])
    >>> [entry.misses for entry in result.entries]
    [{0.7: 1}, {0.7: 2}, {0.7: 3}]
    """
    if not (rates := one_or_more(targets)):
        raise InputError(f"Give at least one win rate in {option('targets')}.")
    for rate in rates:
        require_win_rate("targets", rate)
    rates = list(map(float, rates))
    setup = Setup(words, lengths, [guesser], options, for_people=True)
    words = setup.words
    budget = setup.budget
    vocabulary = setup.vocabulary
    [player] = setup.guessers
    kept = None if keep_bands is None else KeptBands.read(keep_bands, words.name)
    pinned = Edges.given(bands) if bands is not None else kept and kept.edges
    wanted = setup.asked or words.counts
    categories = {
        name: own for name, own in categories_of(words).items() if own.counts.keys() & wanted
    }

    by_spelling &= isinstance(player, Human) and player.model is None
    details = {"vocabulary": vocabulary, "seed": setup.seed, "games": setup.games, "out": setup.out}
    played = {}
    replays = {}
    table = []
    time = budget.share(PLAYING_SHARE if by_spelling else 1)
    for name, own in play_categories(player, categories, time, lengths=wanted, **details):
        played[name] = own
        if isinstance(player, Human):
            replays[name] = Replays(own, player.people(categories[name], vocabulary), setup.seed)
        for rate in rates:
            table.append(own.level(name, rate))
            if on_row:
                on_row(table[-1])

    overall = _all_categories(words, played)
    spelling = partial(play_by_spelling, words, wanted, vocabulary, budget)
    spelled_play = budget.meanwhile(spelling if by_spelling else lambda: None)
    edges, settled = settle(played, replays, pinned, budget)
    is_unsettled = bool(replays) and budget.deadline.passed
    entries = rated_entries(words, settled, edges, rates)
    spelled = spelled_play()
    given_bands = None if bands is None else ",".join(map(str, edges))
    return Levels(
        levels=tuple(table),
        entries=tuple(map(kept.applied, entries) if kept else entries),
        curves={name: one.wins for name, one in played.items()},
        guesser=player.name,
        status=overall.usual.status | Status.of_search(finished=not is_unsettled),
        ranges={name: one.ranges for name, one in played.items()},
        overall=tuple(overall.level(words.name, rate) for rate in rates),
        overall_ranges=overall.ranges,
        by_spelling=tuple(spelled.level(words.name, rate) for rate in rates) if spelled else (),
        bands=tuple(edges),
        bands_pinned=pinned is not None,
        logged_games=overall.fitted.games if overall.fitted else None,
        recipe=setup.recipe(bands=given_bands, keep_bands=keep_bands),
    )


def level_for_people(
    words: WordList, target: float, seed: int, model: AnyModel | None, budget: Budget
) -> Level:
    """One number of misses for the whole list, for ordinary players who are told the category."""
    played = dict(play_categories(Human(model=model), categories_of(words), budget, seed=seed))
    return _all_categories(words, played).level(words.name, target)


def _all_categories(words: WordList, played: dict[str, Played]) -> Played:
    """The play when a word is drawn from the whole list, and its category is told."""
    weights = weights_by_word(words)
    categories = [played[name] for name in sorted(played)]
    return Played.joined([(sum(weights[word] for word in own.words), own) for own in categories])
