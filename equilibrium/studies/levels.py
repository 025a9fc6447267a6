"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.players.guesser import Guesser
from equilibrium.players.guessers.human import Human
from equilibrium.players.registry import AnyGuesser, guesser_for
from equilibrium.players.scenario import Scenario
from equilibrium.players.store import WorkStore
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.studies.win_rates import Level, WinRates
from equilibrium.support.arguments import Seed, as_seed, one_or_more, require_win_rate
from equilibrium.support.arrays import Floats, equal_if_all_zero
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
from equilibrium.words.language import may_be_english
from equilibrium.words.loading import BUNDLED, Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

BANDS = ("easy", "medium", "hard")
SAMPLE = 200  # words of one length, which stand for the rest once the time is up
STANDARD_TARGET = 0.7  # the level that is recommended is the one nearest to this
FEWEST_ENJOYED = 4  # misses. With fewer, a game is over before it has got going

# The speller thinks about each board, so it is slow.
SPELLED_SAMPLE = 150  # words that it plays, which stand for the whole list
SPELLING_SHARE = 0.4  # of the time
SPELLING_SECONDS = 3.0  # with less than this it does not begin

# How a length's time is divided. Each is a share of what is left when its step begins.
FEWEST_MISSES_SHARE = 0.5  # the play for the fewest misses, which rates the entries
ONE_K_SHARE = 0.3  # the play for one K, if the guesser's play depends on K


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


class _Misses(NamedTuple):
    """A word's expected misses, and half their 95% confidence interval."""

    mean: float
    margin: float


class _Played(NamedTuple):
    """How a guesser fared on one category."""

    rates: WinRates
    misses: dict[str, _Misses]  # by word, as far as there was time to play them
    unplayed: int  # words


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
        scenarios = _scenarios(words, wanted, vocabulary=vocabulary)
        spelled = _play_by_spelling(scenarios, budget.share(SPELLING_SHARE))
    played: dict[str, _Played] = {}
    table = []
    for name, time in budget.divide(list(categories)):
        budget.report("Playing", name)
        played[name] = _play(player, _scenarios(categories[name], wanted, out, **details), time)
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
    played = _play(Human(), _scenarios(words, words.counts, seed=seed), budget)
    return played.rates.level(words.name, target)


def _all_categories(words: WordList, played: dict[str, _Played]) -> WinRates:
    """The win rates when a word is drawn from the whole list, and its category is told."""
    weights = dict(zip(words.words, words.probabilities.tolist(), strict=True))
    parts = []
    for category in played.values():
        mean_weight = sum(weights[word] for word in category.misses) / len(category.misses)
        parts.append((mean_weight * (len(category.misses) + category.unplayed), category.rates))
    return WinRates.pooled(parts)


def _play_by_spelling(scenarios: list[Scenario], budget: Budget) -> WinRates | None:
    """The speller's win rates, if time allows and it knows the language but not this very list."""
    words = scenarios[0].words
    is_new_english = may_be_english(words) and words.name not in BUNDLED
    if (
        not (scenarios[0].vocabulary or is_new_english)
        or budget.deadline.remaining < SPELLING_SECONDS
    ):
        return None
    speller = guesser_for("speller")
    parts = []
    for scenario in scenarios:
        if budget.deadline.passed:
            return None
        own, weights = words.of_length(scenario.length)
        size = math.ceil(SPELLED_SAMPLE * len(own) / len(words))
        played = speller.evaluate(scenario, _sample(own, weights, size), Objective(), budget)
        rates = _rates_of(played)
        if size < len(own):
            rates = rates._replace(noise=1 / size, status=rates.status | Status.SIMULATED)
        parts.append((float(weights.sum()), rates))
    pooled = WinRates.pooled(parts)
    return None if pooled.status.cut_short else pooled


def _rated_entries(words: WordList, played: dict[str, _Played]) -> list[RatedEntry]:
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


def _scenarios(
    words: WordList, lengths: Container[int], out: PathLike | None = None, **details: Any
) -> list[Scenario]:
    """One for each of those lengths, longest first. No word matters more than another here."""
    return [
        Scenario(words, length, store=WorkStore(out), replays_hardest=False, **details)
        for length in reversed(words.counts)
        if length in lengths
    ]


def _play(guesser: Guesser, scenarios: list[Scenario], budget: Budget) -> _Played:
    """Play the lengths of one category. Each length counts by its words' weight."""
    misses: dict[str, _Misses] = {}
    parts = []
    unplayed = 0
    for scenario, time in budget.divide(scenarios):
        words, weights = scenario.words.of_length(scenario.length)
        # With no time left, a guesser who plays word by word meets only a sample.
        is_hurried = time.deadline.whole.passed and not guesser.knows_list
        chooser = _sample(words, weights, SAMPLE if is_hurried else len(words))
        usual = guesser.evaluate(scenario, chooser, Objective(), time.share(FEWEST_MISSES_SHARE))
        if len(chooser.words) < len(words):
            usual = usual.resting_on(Status.CUT_SHORT)
            unplayed += len(words) - len(chooser.words)
        figures = map(_Misses, usual.costs(Objective()).tolist(), usual.word_margins().tolist())
        misses.update(zip(chooser.words, figures, strict=True))

        rates = _rates_of(usual)
        if guesser.depends_on_misses:
            rates = _playing_for_each_k(guesser, scenario, usual, time)
        parts.append((float(weights.sum()), rates))
    return _Played(WinRates.pooled(parts), misses, unplayed)


def _sample(words: tuple[str, ...], weights: Floats, size: int) -> Distribution:
    """At most that many of the words, spread evenly from the heaviest to the lightest."""
    if len(words) > size:
        heaviest_first = np.argsort(-weights, kind="stable")
        picks = heaviest_first[np.linspace(0, len(words) - 1, size).astype(int)]
        words = tuple(words[number] for number in picks)
        weights = weights[picks]
    return Distribution.from_weights(words, equal_if_all_zero(weights))


def _rates_of(played: Evaluation) -> WinRates:
    """The rates of a guesser who plays in the same way whatever K is."""
    chances = played.chooser.probabilities
    by_misses = chances @ played.misses
    noise = float(np.sum(chances**2 / played.sample.games)) if played.sample else 0.0
    return WinRates(by_misses[::-1].cumsum()[::-1][1:], noise, played.status)


def _playing_for_each_k(
    guesser: Guesser, scenario: Scenario, usual: Evaluation, budget: Budget
) -> WinRates:
    """The rates of a guesser who plays to win. `usual` is its play for the fewest misses."""
    losses: list[float] = []
    status = usual.status
    while not losses or losses[-1]:
        objective = Objective(len(losses) + 1)
        played = guesser.evaluate(scenario, usual.chooser, objective, budget.share(ONE_K_SHARE))
        losses.append(played.cost(objective))
        status |= played.status
    return WinRates(np.array(losses), _rates_of(usual).noise, status)
