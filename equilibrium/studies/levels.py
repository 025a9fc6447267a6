"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.players.guesser import Guesser
from equilibrium.players.registry import AnyGuesser, guesser_for
from equilibrium.players.scenario import Scenario
from equilibrium.players.store import WorkStore
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.studies.fair_number import fair_number
from equilibrium.support.arguments import Seed, as_seed, one_or_more, require_win_rate
from equilibrium.support.arrays import Floats, equal_if_all_zero
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import LEVEL_TARGETS
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.cleaning import OTHER_CATEGORIES
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.letters import MAX_LETTERS
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

BANDS = ("easy", "medium", "hard")
NO_CATEGORY = "other"  # for the entries that have none, in a list that has some
SAMPLE = 200  # words of one length, which stand for the rest once the time is up

# How a length's time is divided. Each is a share of what is left when its step begins.
FEWEST_MISSES_SHARE = 0.5  # the play for the fewest misses, which rates the entries
ONE_K_SHARE = 0.3  # the play for one K, if the guesser's play depends on K


@dataclass(frozen=True, repr=False)
class Level(Result):
    """The number of misses whose win rate is nearest to the target. The last miss loses."""

    category: str
    target: float
    misses: int
    win_probability: float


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

    `curves` gives each category's win rate at K = 1, 2 and so on.
    """

    levels: tuple[Level, ...]
    entries: tuple[RatedEntry, ...]
    curves: dict[str, tuple[float, ...]]
    name: str
    guesser: str
    status: Status
    rules: HouseRules = field(default_factory=HouseRules)
    unplayed: int = 0  # words that time ran out for, whose entries are left out

    def rows(self) -> list[Fields]:
        return [vars(entry).copy() for entry in self.entries]


class _Misses(NamedTuple):
    """A word's expected misses, and half their 95% confidence interval."""

    mean: float
    margin: float


class _Played(NamedTuple):
    """How a guesser fared on one category."""

    wins: Floats  # at K = 1, 2 and so on, up to the first sure win
    misses: dict[str, _Misses]  # by word, as far as there was time to play them
    status: Status

    def level(self, category: str, target: float) -> Level:
        wins = dict(enumerate(self.wins.tolist(), 1))
        misses = fair_number(wins, target)
        return Level(category, target, misses, wins[misses])


@documented
def levels(  # noqa: PLR0917 (a released signature)
    words: Words = "english",
    targets: float | Iterable[float] = LEVEL_TARGETS,
    guesser: AnyGuesser = "human",
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    games: int | None = None,
    on_row: Callable[[Level], None] | None = lambda level: None,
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
    details = {"vocabulary": vocabulary, "seed": as_seed(seed), "games": games}

    categories = categories_of(words)
    played: dict[str, _Played] = {}
    table = []
    for name, time in budget.divide(list(categories)):
        budget.report("Playing", name)
        played[name] = _play(player, _scenarios(categories[name], out, **details), time)
        for rate in rates:
            table.append(played[name].level(name, rate))
            if on_row:
                on_row(table[-1])

    return Levels(
        levels=tuple(table),
        entries=tuple(_rated_entries(words, played)),
        curves={name: tuple(one.wins.tolist()) for name, one in played.items()},
        name=words.name,
        guesser=player.name,
        status=Status.of_all(one.status for one in played.values()),
        rules=words.rules,
        unplayed=sum(len(categories[name]) - len(one.misses) for name, one in played.items()),
    )


def level_for_people(words: WordList, target: float, seed: int, budget: Budget) -> Level:
    """The misses to allow ordinary players, on the whole list as one category."""
    played = _play(guesser_for("human"), _scenarios(words, None, seed=seed), budget)
    return played.level(words.name, target)


def _rated_entries(words: WordList, played: dict[str, _Played]) -> list[RatedEntry]:
    """Each entry of the file that was played or dropped, given each category's play."""
    means = [misses.mean for category in played.values() for misses in category.misses.values()]
    edges = np.quantile(means, [1 / 3, 2 / 3]).tolist()
    unnamed = NO_CATEGORY if words.categories else words.name
    entries = []
    for text, category, word, reason in words.entries:
        name = category or unnamed
        if word is not None and word in played[name].misses:
            mean, margin = played[name].misses[word]
            entries.append(RatedEntry(text, name, mean, BANDS[bisect_left(edges, mean)], margin))
        elif word is None and reason != OTHER_CATEGORIES:
            entries.append(RatedEntry(text, name, None, None, dropped=reason))
    return entries


def categories_of(words: WordList) -> dict[str, WordList]:
    """Each category as a list of its own. A list that has none is one."""
    if not words.categories:
        return {words.name: words}
    members: dict[str, dict[str, None]] = {}
    for entry in words.entries:
        if entry.word is not None:
            members.setdefault(entry.category or NO_CATEGORY, {})[entry.word] = None
    weights = dict(zip(words.words, words.probabilities.tolist(), strict=True))
    shares = {name: np.array([weights[word] for word in own]) for name, own in members.items()}
    return {
        name: words.with_words(own, shares[name] if shares[name].any() else None)
        for name, own in members.items()
    }


def _scenarios(words: WordList, out: PathLike | None, **details: Any) -> list[Scenario]:
    """One for each length, longest first. No word matters more than another here."""
    return [
        Scenario(words, length, store=WorkStore(out), replays_hardest=False, **details)
        for length in reversed(words.counts)
    ]


def _play(guesser: Guesser, scenarios: list[Scenario], budget: Budget) -> _Played:
    """Play every length of one category. Each length counts by its words' weight."""
    words = scenarios[0].words
    weights = {length: float(words.of_length(length)[1].sum()) for length in words.counts}
    losses = np.zeros(2 * MAX_LETTERS)
    misses: dict[str, _Misses] = {}
    status = Status.PROVED
    for scenario, time in budget.divide(scenarios):
        chooser = _chooser(scenario, guesser, time)
        if len(chooser.words) < words.counts[scenario.length]:
            status |= Status.CUT_SHORT
        usual = guesser.evaluate(scenario, chooser, Objective(), time.share(FEWEST_MISSES_SHARE))
        figures = map(_Misses, usual.costs(Objective()).tolist(), usual.word_margins().tolist())
        misses.update(zip(chooser.words, figures, strict=True))

        own_losses, own_status = _losses(guesser, scenario, usual, time)
        losses[: len(own_losses)] += own_losses * weights[scenario.length] / sum(weights.values())
        status |= own_status
    return _Played(1 - losses[: np.count_nonzero(losses) + 1], misses, status)


def _chooser(scenario: Scenario, guesser: Guesser, budget: Budget) -> Distribution:
    """The list's own. With no time left, a guesser who plays word by word meets only a sample."""
    words, weights = scenario.words.of_length(scenario.length)
    if budget.deadline.whole.passed and not guesser.knows_list and len(words) > SAMPLE:
        heaviest_first = np.argsort(-weights, kind="stable")
        picks = heaviest_first[np.linspace(0, len(words) - 1, SAMPLE).astype(int)]
        words = tuple(words[number] for number in picks)
        weights = weights[picks]
    return Distribution.from_weights(words, equal_if_all_zero(weights))


def _losses(
    guesser: Guesser, scenario: Scenario, usual: Evaluation, budget: Budget
) -> tuple[Floats, Status]:
    """The chance to lose at K = 1, 2 and so on. `usual` is the play for the fewest misses."""
    if not guesser.depends_on_misses:
        by_misses = usual.chooser.probabilities @ usual.misses
        return by_misses[::-1].cumsum()[::-1][1:], usual.status
    losses: list[float] = []
    status = usual.status
    while not losses or losses[-1]:
        objective = Objective(len(losses) + 1)
        played = guesser.evaluate(scenario, usual.chooser, objective, budget.share(ONE_K_SHARE))
        losses.append(played.cost(objective))
        status |= played.status
    return np.array(losses), status
