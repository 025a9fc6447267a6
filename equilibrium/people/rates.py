"""A guesser's play on one category: its win rates, and each word's figures."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import NORMAL_95, Evaluation, Sample, fair_number
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Match, Scenario, WorkStore
from equilibrium.people.model import FittedModel
from equilibrium.people.speller import Speller
from equilibrium.report.text import between
from equilibrium.support.arrays import Floats, equal_if_all_zero, widened
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Result, Status
from equilibrium.words.language import BUNDLED
from equilibrium.words.wordlist import WordList, in_order, weights_by_word

# When the stock model of ordinary players was fitted without one category and tried on it, the
# log-odds of real people's wins differed from its own by about these. See docs/methods.md.
WORST_SHIFT = -1.25
BEST_SHIFT = 0.65

UNSEEN_LOSSES = 3  # n games without a loss leave room for a loss rate of about 3/n
LEVEL_NAMES = {0.8: "Gentle", 0.6: "Standard", 0.0: "Tough"}  # by the least target that earns each

BATCHES = 8  # of a length's games. Few will do, since the ranges here do not use their spread
FEWEST_FOR_LANES = 30  # words in a category. Smaller ones only wait for each other, in Python
SPELLED_SAMPLE = 150  # games that the speller plays, which stand for the whole list

FEWEST_MISSES_SHARE = 0.5  # the play for the fewest misses, which rates the entries
ONE_K_SHARE = 0.3  # the play for one K, if the guesser's play depends on K


class Level(Result):
    """The numbers of misses for one target. For a guesser that is no model, the two are equal."""

    category: str
    target: float  # the win rate that is wanted
    misses: int  # the K whose win rate is nearest to it
    win_probability: float  # that win rate
    name: str  # Gentle, Standard or Tough
    recommended_misses: int  # the K at which the cautious end of its range is nearest
    win_lower: float  # the lower end of the range at that K
    win_upper: float  # its upper end

    @property
    def win_range(self) -> str:
        """Such as `68–94%`."""
        return between(self.win_lower, self.win_upper)


class Played(NamedTuple):
    """How a guesser fared on some words, of any lengths."""

    usual: Evaluation  # its play for the fewest misses
    losses: Floats  # [word, K - 1]: the chance to lose, in its play for that K
    fitted: FittedModel | None = None  # if the guesser is a model, but not the stock one

    @classmethod
    def of(cls, usual: Evaluation, fitted: FittedModel | None = None) -> Played:
        """For a guesser who plays in the same way whatever K is."""
        return cls(usual, usual.misses[:, ::-1].cumsum(axis=1)[:, ::-1][:, 1:], fitted)

    @classmethod
    def joined(cls, parts: Sequence[tuple[float, Played]]) -> Played:
        """Several sets of words together, each with its weight."""
        width = max(part.losses.shape[1] for _, part in parts)
        usual = Evaluation.joined([(weight, part.usual) for weight, part in parts])
        losses = np.concatenate([widened(part.losses, width) for _, part in parts])
        return cls(usual, losses, parts[0][1].fitted)

    @property
    def words(self) -> tuple[str, ...]:
        return self.usual.chooser.words

    @property
    def word_wins(self) -> Floats:
        """[word, K - 1], up to a K at which every word is won."""
        return np.clip(1 - widened(self.losses, self.losses.shape[1] + 1), 0, 1)

    @property
    def wins(self) -> tuple[float, ...]:
        """At K = 1, 2 and so on, up to the first sure win."""
        losses = self.usual.chooser.probabilities @ self.losses
        return (*(1 - losses[losses > 0]).tolist(), 1.0)

    @property
    def ranges(self) -> tuple[tuple[float, float], ...]:
        """For each of the `wins`: a 95% confidence interval, widened by a model's own error."""
        noise = float(self.usual.chooser.probabilities**2 @ self.usual.noise)
        lower, upper = self.range_of(np.clip(self.wins, 0, 1), noise)
        return tuple(zip(lower.tolist(), upper.tolist(), strict=True))

    def range_of(self, wins: Floats, noise: float | Floats) -> tuple[Floats, Floats]:
        """The lower and upper ends for any of this guesser's win rates, which are that noisy."""
        margins = NORMAL_95 * np.sqrt(wins * (1 - wins) * noise) + UNSEEN_LOSSES * noise
        lower = np.maximum(wins - margins, 0)
        upper = np.minimum(wins + margins, 1)
        if self.fitted:
            return shifted(lower, self.fitted.worst_shift), shifted(upper, self.fitted.best_shift)
        if self.usual.status.modelled:
            return shifted(lower, WORST_SHIFT), shifted(upper, BEST_SHIFT)
        return lower, upper

    def level(self, category: str, target: float) -> Level:
        wins = dict(enumerate(self.wins, 1))
        ranges = dict(enumerate(self.ranges, 1))
        misses = fair_number(wins, target)
        recommended = misses
        if self.usual.status.modelled:
            recommended = fair_number({k: lower for k, (lower, _) in ranges.items()}, target)
        name = next(name for least, name in LEVEL_NAMES.items() if target >= least)
        lower, upper = ranges[recommended]
        return Level(category, target, misses, wins[misses], name, recommended, lower, upper)


def shifted(chances: Floats, log_odds: float) -> Floats:
    """The chances, with that much added to their log-odds."""
    raised = chances * np.exp(log_odds)
    return np.asarray(raised / (raised + 1 - chances))


def play_categories(
    guesser: Guesser, categories: Mapping[str, WordList], budget: Budget, **details: Any
) -> Iterator[tuple[str, Played]]:
    """Each category's name and play, as soon as it is known."""

    def play(name: str, time: Budget) -> tuple[str, Played]:
        time.report("Playing", name)
        return name, play_category(guesser, categories[name], time, **details)

    lanes = lanes_for(list(map(len, categories.values())), budget)
    is_safe_on_threads = guesser.is_human
    return budget.in_lanes(play, list(categories), lanes if is_safe_on_threads else 1)


def lanes_for(sizes: list[int], budget: Budget) -> int:
    """How many categories to play at once. One that has most of the words needs every core."""
    return min(budget.jobs, sum(sizes) // max(sizes)) if max(sizes) >= FEWEST_FOR_LANES else 1


def play_category(
    guesser: Guesser,
    words: WordList,
    budget: Budget,
    lengths: Collection[int] = (),
    out: PathLike | None = None,
    **details: Any,
) -> Played:
    """Play those lengths, or else all. Each counts by its words' weight.

    `details` are further fields of each `Scenario`. No word matters more than another here.
    """
    words = in_order(words)
    details |= {"store": WorkStore(out), "batches": BATCHES, "replays_hardest": False}
    parts = []
    wanted = [length for length in reversed(words.counts) if length in lengths or not lengths]
    for length, time in budget.divide(wanted):
        scenario = Scenario(words, length, **details)
        own, weights = words.of_length(length)
        chooser = Distribution.from_weights(own, equal_if_all_zero(weights))
        played = _play_length(guesser, Match(scenario, chooser, Objective(), time))
        parts.append((float(weights.sum()), played))
    return Played.joined(parts)


def _play_length(guesser: Guesser, match: Match) -> Played:
    if not guesser.depends_on_misses:
        return Played.of(guesser.evaluate(match), getattr(guesser, "fitted", None))
    scenario, chooser, _, budget = match
    usual = guesser.evaluate(match._replace(budget=budget.share(FEWEST_MISSES_SHARE)))
    by_k: list[Floats] = []  # each word's chance to be lost
    while not by_k or chooser.probabilities @ by_k[-1]:
        objective = Objective(len(by_k) + 1)
        played = guesser.evaluate(Match(scenario, chooser, objective, budget.share(ONE_K_SHARE)))
        by_k.append(played.costs(objective))
        usual = usual.resting_on(played.status)
    # Only a word of no weight can still be lost by now. From here on, the usual play will do.
    return Played(usual, np.column_stack([*by_k, Played.of(usual).losses[:, len(by_k) :]]))


def play_by_spelling(
    words: WordList, lengths: Collection[int], vocabulary: WordList | None, budget: Budget
) -> Played | None:
    """The speller's play, if time allows and it knows the language but not this very list."""
    words = in_order(words)
    knows_language = vocabulary or (words.is_english and words.name not in BUNDLED)
    if budget.deadline.passed or not knows_language:
        return None
    by_word = weights_by_word(words)
    every = [word for length in lengths for word in words.of_length(length)[0]]
    weights: Any = equal_if_all_zero(np.array([by_word[word] for word in every]))
    if is_sampled := len(every) > SPELLED_SAMPLE:  # at even steps along their weights
        steps = (np.arange(SPELLED_SAMPLE) + 0.5) * weights.sum() / SPELLED_SAMPLE
        picks, weights = np.unique(weights.cumsum().searchsorted(steps), return_counts=True)
        every = [every[number] for number in picks]
    own = words.with_words(every, weights)
    played = play_category(Speller("speller"), own, budget, vocabulary=vocabulary).usual
    if is_sampled:  # each step is one game
        games = np.rint(played.chooser.probabilities * SPELLED_SAMPLE).astype(int)
        played = replace(played, sample=Sample(games, np.empty(0))).resting_on(Status.SIMULATED)
    return None if played.status.cut_short else Played.of(played)
