"""A designer's table: the misses to allow in each category, and each entry's difficulty."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.objective import Objective
from equilibrium.players.arena import Arena
from equilibrium.players.guesser import Guesser
from equilibrium.players.registry import AnyGuesser, guesser_for
from equilibrium.strategy.evaluation import WordResult
from equilibrium.support.arrays import Floats
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import LEVEL_TARGETS
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import HouseRules, Settings
from equilibrium.words.letters import MAX_LETTERS
from equilibrium.words.loading import Words, as_word_list, settled
from equilibrium.words.wordlist import WordList

BANDS = ("easy", "medium", "hard")
NO_CATEGORY = "other"  # for the entries that have none, in a list that has some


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

    def rows(self) -> list[Fields]:
        return [row for entry in self.entries for row in entry.rows()]


def levels(
    words: Words = "english",
    targets: float | Iterable[float] = LEVEL_TARGETS,
    guesser: AnyGuesser = "human",
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    on_row: Callable[[Level], None] = lambda level: None,
    **limits: Unpack[Settings],
) -> Levels:
    """Play each category apart, since players are told it. Marks are kept in the words read here.

    The bands are the thirds of all the entries, by expected misses.
    """
    rates = [targets] if isinstance(targets, int | float) else list(targets)
    if not rates or not all(0 < rate <= 1 for rate in rates):
        raise InputError(f"{option('targets')} takes win rates up to 1, such as 0.9, not {rates}.")
    (listed, budget), player = settled(words, limits, marks=True), guesser_for(guesser)
    known = None if vocabulary is None else as_word_list(vocabulary, listed.spelling, marks=True)
    curves, figures, table, status = {}, {}, [], Status.PROVED
    for (name, own), time in budget.divide(list(categories_of(listed).items())):
        budget.report("Playing", name)
        arenas = [Arena(own, n, known, out, seed, games, ranks_words=False) for n in own.counts]
        curves[name], figures[name], trust = _play(player, arenas, time)
        status |= trust
        for rate in rates:
            table.append(_level(name, curves[name], rate))
            on_row(table[-1])

    means = [one.expected_misses for own in figures.values() for one in own.values()]
    cuts, entries = np.quantile(means, [1 / 3, 2 / 3]), []
    for text, category, word, reason in listed.entries:
        name = category or (NO_CATEGORY if listed.categories else listed.name)
        if word is None and reason != "in other categories":
            entries.append(RatedEntry(text, name, None, None, None, reason))
        elif word is not None:
            mean, margin = (
                figures[name][word].expected_misses,
                figures[name][word].expected_misses_margin,
            )
            entries.append(RatedEntry(text, name, mean, BANDS[np.searchsorted(cuts, mean)], margin))
    shown = {name: tuple(curve.tolist()) for name, curve in curves.items()}
    return Levels(
        tuple(table), tuple(entries), shown, listed.name, player.name, status, listed.rules
    )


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
    arenas = [Arena(words, length, seed=seed, ranks_words=False) for length in words.counts]
    return _level(words.name, _play(guesser_for("human"), arenas, budget)[0], target)


def _level(category: str, wins: Floats, target: float) -> Level:
    best = int(np.abs(wins - target).round(9).argmin())
    return Level(category, target, best + 1, float(wins[best]))


def _play(
    guesser: Guesser, arenas: list[Arena], budget: Budget
) -> tuple[Floats, dict[str, WordResult], Status]:
    """The win rate at each K up to the first sure win, and each word's figures."""
    figures: dict[str, WordResult] = {}
    losses, status = np.zeros(2 * MAX_LETTERS), Status.PROVED
    words, total = arenas[0].words, sum(a.words.of_length(a.length)[1].sum() for a in arenas)
    for arena, time in budget.divide(arenas[::-1]):
        weights = words.of_length(arena.length)[1]
        chooser = Distribution.from_weights(arena.game.words, weights + (not weights.any()))
        played = usual = guesser.evaluate(arena, chooser, Objective(), time.share(0.5))
        figures |= {word: usual.word(number) for number, word in enumerate(chooser.words)}
        for misses in range(1, len(losses) + 1):
            if guesser.depends_on_misses:
                played = guesser.evaluate(arena, chooser, Objective(misses), time.share(0.3))
            lost = float(chooser.probabilities @ played.misses[:, misses:].sum(axis=1))
            losses[misses - 1] += lost * weights.sum() / total
            status |= usual.status | played.status
            if not lost:
                break
    return 1 - losses[: np.count_nonzero(losses) + 1], figures, status
