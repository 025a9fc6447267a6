"""A guesser's play on one category: its win rates, and each word's figures."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.saved import WorkStore
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import NORMAL_95, Evaluation, fair_number
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import guesser_for
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.human import Human
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Result, Status
from equilibrium.words.loading import BUNDLED, may_be_english
from equilibrium.words.wordlist import WordList, in_order

# When the stock model of ordinary players was fitted without one category and tried on it, the
# log-odds of real people's wins differed from its own by about these. See docs/methods.md.
WORST_SHIFT = -1.25
BEST_SHIFT = 0.65

UNSEEN_LOSSES = 3  # n games without a loss leave room for a loss rate of about 3/n
LEVEL_NAMES = {0.8: "Gentle", 0.6: "Standard", 0.0: "Tough"}  # by the least target that earns each

SAMPLE = 200  # words of one length, which stand for the rest once the time is up

# The speller thinks about each board, so it is slow.
SPELLED_SAMPLE = 150  # words that it plays, which stand for the whole list
SPELLING_SECONDS = 3.0  # with less than this it does not begin

# How a length's time is divided. Each is a share of what is left when its step begins.
FEWEST_MISSES_SHARE = 0.5  # the play for the fewest misses, which rates the entries
ONE_K_SHARE = 0.3  # the play for one K, if the guesser's play depends on K


class Ratings(NamedTuple):
    """Every array has a row for each word."""

    losses: Floats  # [word, K - 1]: the chance to lose when the K-th miss loses
    means: Floats  # the expected misses
    margins: Floats  # half their 95% confidence interval
    games: Ints  # that were simulated, or 0 where the figures are exact

    @classmethod
    def of(cls, losses: Floats, games: Ints) -> Ratings:
        """For a guesser who plays in the same way whatever K is.

        A game of m misses is lost at K = 1 to m, and the first m odd numbers add up to m squared.
        """
        means = losses.sum(axis=1)
        squares = (losses * (2 * np.arange(losses.shape[1]) + 1)).sum(axis=1)
        variances = np.maximum(squares - means**2, 0)  # rounding can take a zero below that
        return cls(losses, means, NORMAL_95 * np.sqrt(variances * noise_of(games)), games)

    @classmethod
    def joined(cls, parts: Sequence[Ratings]) -> Ratings:
        width = max(part.losses.shape[1] for part in parts)
        losses = [
            np.pad(part.losses, [(0, 0), (0, width - part.losses.shape[1])]) for part in parts
        ]
        return cls(
            losses=np.concatenate(losses),
            means=np.concatenate([part.means for part in parts]),
            margins=np.concatenate([part.margins for part in parts]),
            games=np.concatenate([part.games for part in parts]),
        )

    @property
    def wins(self) -> Floats:
        """[word, K - 1], up to a K at which every word is won."""
        return 1 - np.pad(self.losses, [(0, 0), (0, 1)])

    def with_more(self, words: Ints, losses: Floats, games: int) -> Ratings:
        """With that many more simulated games on each of some words, which gave those `losses`."""
        pooled = self.losses.copy()
        played = self.games.copy()
        played[words] += games
        pooled[words] += (losses - pooled[words]) * (games / played[words])[:, None]
        return Ratings.of(pooled, played)


def losses_of(chances: Floats) -> Floats:
    """From the chance of 0 misses, of 1 and so on, the chance to lose at K = 1, 2 and so on."""
    return np.asarray(chances[..., ::-1].cumsum(axis=-1)[..., ::-1][..., 1:])


def noise_of(games: Ints) -> Floats:
    """1/n for n simulated games, and 0 for exact figures."""
    return np.asarray(np.divide(1, games, out=np.zeros(len(games)), where=games > 0))


@dataclass(frozen=True, repr=False)
class Level(Result):
    """The numbers of misses for one target. The last miss loses.

    At `misses` the win rate is `win_probability`, which is the nearest to the target. Real players
    may do worse than a model of them, so `recommended_misses` brings the cautious end of the win
    rate's range nearest to the target instead. At that number the range is from `win_lower` to
    `win_upper`. For a guesser that is no model, the two numbers are the same.
    """

    category: str
    target: float
    misses: int
    win_probability: float
    name: str = ""  # Gentle, Standard or Tough
    recommended_misses: int = 0
    win_lower: float = 0.0
    win_upper: float = 1.0


class WinRates(NamedTuple):
    """How a guesser fared on some words."""

    losses: Floats  # the chance to lose at K = 1, 2 and so on
    noise: float  # 1/n if the figures are as noisy as n simulated games, and 0 if they are exact
    status: Status
    shifts: tuple[float, float] = (WORST_SHIFT, BEST_SHIFT)  # if the guesser is a model

    @classmethod
    def pooled(cls, parts: Iterable[tuple[float, WinRates]]) -> WinRates:
        """The rates on several sets of words together, each with its weight."""
        weights, rates = zip(*parts, strict=True)
        total = sum(weights)
        shares = [weight / total if total else 1 / len(weights) for weight in weights]
        losses = np.zeros(max(len(one.losses) for one in rates))
        noise = 0.0
        for share, one in zip(shares, rates, strict=True):
            losses[: len(one.losses)] += share * one.losses
            noise += share**2 * one.noise
        return cls(losses, noise, Status.of_all(one.status for one in rates), rates[0].shifts)

    @property
    def wins(self) -> tuple[float, ...]:
        """At K = 1, 2 and so on, up to the first sure win."""
        return (*(1 - self.losses[self.losses > 0]).tolist(), 1.0)

    @property
    def ranges(self) -> tuple[tuple[float, float], ...]:
        """For each of the `wins`: a 95% confidence interval, widened by a model's own error."""
        lower, upper = self.range_of(np.array(self.wins), self.noise)
        return tuple(zip(lower.tolist(), upper.tolist(), strict=True))

    def range_of(self, wins: Floats, noise: float | Floats) -> tuple[Floats, Floats]:
        """The lower and upper ends for any of this guesser's win rates, which are that noisy."""
        wins = np.clip(wins, 0, 1)
        margins = NORMAL_95 * np.sqrt(wins * (1 - wins) * noise) + UNSEEN_LOSSES * noise
        lower = np.maximum(wins - margins, 0)
        upper = np.minimum(wins + margins, 1)
        if self.status.modelled:
            worst, best = self.shifts
            return shifted(lower, worst), shifted(upper, best)
        return lower, upper

    def level(self, category: str, target: float) -> Level:
        wins = dict(enumerate(self.wins, 1))
        ranges = dict(enumerate(self.ranges, 1))
        misses = fair_number(wins, target)
        recommended = misses
        if self.status.modelled:
            recommended = fair_number({k: lower for k, (lower, _) in ranges.items()}, target)
        lower, upper = ranges[recommended]
        return Level(
            category=category,
            target=target,
            misses=misses,
            win_probability=wins[misses],
            name=next(name for least, name in LEVEL_NAMES.items() if target >= least),
            recommended_misses=recommended,
            win_lower=lower,
            win_upper=upper,
        )


def shifted(chances: Floats, log_odds: float) -> Floats:
    """The chances, with that much added to their log-odds."""
    raised = chances * np.exp(log_odds)
    return np.asarray(raised / (raised + 1 - chances))


class Played(NamedTuple):
    """How a guesser fared on one category."""

    rates: WinRates
    words: tuple[str, ...]  # those that there was time to play
    ratings: Ratings  # of those
    unplayed: int  # words


def scenarios_of(
    words: WordList, lengths: Container[int], out: PathLike | None = None, **details: Any
) -> list[Scenario]:
    """One for each of those lengths, longest first. No word matters more than another here."""
    ordered = in_order(words)
    return [
        Scenario(ordered, length, store=WorkStore(out), replays_hardest=False, **details)
        for length in reversed(words.counts)
        if length in lengths
    ]


def play_category(guesser: Guesser, scenarios: list[Scenario], budget: Budget) -> Played:
    """Play the lengths of one category. Each length counts by its words' weight."""
    played: list[str] = []
    ratings = []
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
        played += chooser.words
        if guesser.depends_on_misses:
            own, rates = _playing_for_each_k(guesser, scenario, usual, time)
        else:
            own = _ratings_of(usual)
            rates = _rates_of(usual)
        ratings.append(own)
        parts.append((float(weights.sum()), rates))
    pooled = WinRates.pooled(parts)
    if isinstance(guesser, Human) and guesser.fitted:
        pooled = pooled._replace(shifts=(guesser.fitted.worst_shift, guesser.fitted.best_shift))
    return Played(pooled, tuple(played), Ratings.joined(ratings), unplayed)


def _sample(words: tuple[str, ...], weights: Floats, size: int) -> Distribution:
    """At most that many of the words, spread evenly from the heaviest to the lightest."""
    if len(words) > size:
        heaviest_first = np.argsort(-weights, kind="stable")
        picks = heaviest_first[np.linspace(0, len(words) - 1, size).astype(int)]
        words = tuple(words[number] for number in picks)
        weights = weights[picks]
    return Distribution.from_weights(words, equal_if_all_zero(weights))


def _ratings_of(played: Evaluation) -> Ratings:
    games = played.sample.games if played.sample else np.zeros(len(played.misses), np.int64)
    return Ratings.of(losses_of(played.misses), games)


def _rates_of(played: Evaluation) -> WinRates:
    """The rates of a guesser who plays in the same way whatever K is."""
    chances = played.chooser.probabilities
    noise = float(np.sum(chances**2 / played.sample.games)) if played.sample else 0.0
    return WinRates(losses_of(chances @ played.misses), noise, played.status)


def _playing_for_each_k(
    guesser: Guesser, scenario: Scenario, usual: Evaluation, budget: Budget
) -> tuple[Ratings, WinRates]:
    """For a guesser who plays to win. `usual` is its play for the fewest misses."""
    chances = usual.chooser.probabilities
    by_k: list[Floats] = []  # each word's chance to be lost
    status = usual.status
    while not by_k or chances @ by_k[-1]:
        objective = Objective(len(by_k) + 1)
        played = guesser.evaluate(scenario, usual.chooser, objective, budget.share(ONE_K_SHARE))
        by_k.append(played.costs(objective))
        status |= played.status
    ratings = _ratings_of(usual)
    # Only a word of no weight can still be lost by now. From here on, the usual play will do.
    losses = np.column_stack([*by_k, ratings.losses[:, len(by_k) :]])
    rates = WinRates(chances @ losses, _rates_of(usual).noise, status)
    return ratings._replace(losses=losses), rates


def play_by_spelling(scenarios: list[Scenario], budget: Budget) -> WinRates | None:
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
