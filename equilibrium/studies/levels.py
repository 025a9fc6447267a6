"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.players.guesser import Guesser
from equilibrium.players.registry import AnyGuesser, guesser_for
from equilibrium.players.scenario import Scenario
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import LEVEL_TARGETS
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.letters import MAX_LETTERS
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList

BANDS = ("easy", "medium", "hard")
NO_CATEGORY = "other"  # for the entries that have none, in a list that has some
SAMPLE = 200  # words of one length, which stand for the rest once the time is up

Misses = tuple[float, float]  # a word's expected misses, and their margin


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
    """`curves` gives each category's win rate at K = 1, 2 and so on."""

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


def levels(
    words: Words = "english",
    targets: float | Iterable[float] = LEVEL_TARGETS,
    guesser: AnyGuesser = "human",
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    on_row: Callable[[Level], None] = lambda level: None,
    **limits: Unpack[CommonOptions],
) -> Levels:
    """Play each category apart, since players are told it. Marks are kept in the words read here.

    The bands are the thirds of all the entries, by expected misses.
    """
    rates = [targets] if isinstance(targets, int | float) else list(targets)
    if not rates or not all(0 < rate <= 1 for rate in rates):
        raise InputError(f"{option('targets')} takes win rates up to 1, such as 0.9, not {rates}.")
    listed, budget = words_and_budget(words, limits, marks=True)
    player = guesser_for(guesser)
    known = None if vocabulary is None else as_word_list(vocabulary, listed.spelling, marks=True)
    curves = {}
    figures = {}
    table = []
    status = Status.PROVED
    unplayed = 0
    for (name, own), time in budget.divide(list(categories_of(listed).items())):
        budget.report("Playing", name)
        scenarios = [
            Scenario(own, n, known, out, seed, games, ranks_words=False) for n in own.counts
        ]
        curves[name], figures[name], trust = _play(player, scenarios, time)
        status |= trust
        unplayed += len(own) - len(figures[name])
        for rate in rates:
            table.append(_level(name, curves[name], rate))
            on_row(table[-1])

    return Levels(
        levels=tuple(table),
        entries=tuple(_rated_entries(listed, figures)),
        curves={name: tuple(curve.tolist()) for name, curve in curves.items()},
        name=listed.name,
        guesser=player.name,
        status=status,
        rules=listed.rules,
        unplayed=unplayed,
    )


def _rated_entries(words: WordList, figures: dict[str, dict[str, Misses]]) -> list[RatedEntry]:
    """Each entry of the file. `figures` has each category's words, as far as they were played."""
    means = [mean for own in figures.values() for mean, _ in own.values()]
    cuts = np.quantile(means, [1 / 3, 2 / 3]).tolist()
    unnamed = NO_CATEGORY if words.categories else words.name
    entries = []
    for text, category, word, reason in words.entries:
        name = category or unnamed
        if word is not None and word in figures[name]:
            mean, margin = figures[name][word]
            entries.append(RatedEntry(text, name, mean, BANDS[bisect_left(cuts, mean)], margin))
        elif word is None and reason != "in other categories":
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


def level_for_people(words: WordList, target: float, seed: int, budget: Budget) -> Level:
    """For the whole list as one category."""
    scenarios = [Scenario(words, length, seed=seed, ranks_words=False) for length in words.counts]
    return _level(words.name, _play(guesser_for("human"), scenarios, budget)[0], target)


def _level(category: str, wins: Floats, target: float) -> Level:
    best = int(np.abs(wins - target).round(9).argmin())
    return Level(category, target, best + 1, float(wins[best]))


def _play(
    guesser: Guesser, scenarios: list[Scenario], budget: Budget
) -> tuple[Floats, dict[str, Misses], Status]:
    """The win rate at each K up to the first sure win, and each word's figures."""
    figures: dict[str, Misses] = {}
    losses = np.zeros(2 * MAX_LETTERS)
    status = Status.PROVED
    words = scenarios[0].words
    total = sum(a.words.of_length(a.length)[1].sum() for a in scenarios)
    for scenario, time in budget.divide(scenarios[::-1]):
        weights = words.of_length(scenario.length)[1]
        chooser = _chooser(scenario, guesser, time)
        usual = guesser.evaluate(scenario, chooser, Objective(), time.share(0.5))
        pairs = zip(usual.costs(Objective()).tolist(), usual.word_margins().tolist(), strict=True)
        figures.update(zip(chooser.words, pairs, strict=True))
        if len(chooser.words) < len(weights):
            status |= Status.CUT_SHORT
        own, own_status = _losses(guesser, scenario, usual, time)
        losses[: len(own)] += own * weights.sum() / total
        status |= own_status
    return 1 - losses[: np.count_nonzero(losses) + 1], figures, status


def _chooser(scenario: Scenario, guesser: Guesser, budget: Budget) -> Distribution:
    """The list's own. With no time left, a guesser who plays word by word meets only a sample."""
    words, weights = scenario.words.of_length(scenario.length)
    if budget.deadline.whole.passed and not guesser.knows_list and len(words) > SAMPLE:
        heaviest_first = np.argsort(-weights, kind="stable")
        picks = heaviest_first[np.linspace(0, len(words) - 1, SAMPLE).astype(int)]
        words = tuple(words[number] for number in picks)
        weights = weights[picks]
    return Distribution.from_weights(words, weights if weights.any() else np.ones(len(words)))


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
        played = guesser.evaluate(scenario, usual.chooser, objective, budget.share(0.3))
        losses.append(played.cost(objective))
        status |= played.status
    return np.array(losses), status
