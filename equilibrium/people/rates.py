"""A guesser's play on one category: its win rates, and each word's figures."""

from __future__ import annotations

import math
from collections.abc import Container
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.store import WorkStore
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import guesser_for
from equilibrium.guessers.scenario import Scenario
from equilibrium.people.human import Human
from equilibrium.people.ratings import Ratings, losses_of
from equilibrium.people.win_rates import WinRates
from equilibrium.support.arrays import Floats, equal_if_all_zero
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.status import Status
from equilibrium.words.categories import in_order
from equilibrium.words.language import may_be_english
from equilibrium.words.loading import BUNDLED
from equilibrium.words.wordlist import WordList

SAMPLE = 200  # words of one length, which stand for the rest once the time is up

# The speller thinks about each board, so it is slow.
SPELLED_SAMPLE = 150  # words that it plays, which stand for the whole list
SPELLING_SECONDS = 3.0  # with less than this it does not begin

# How a length's time is divided. Each is a share of what is left when its step begins.
FEWEST_MISSES_SHARE = 0.5  # the play for the fewest misses, which rates the entries
ONE_K_SHARE = 0.3  # the play for one K, if the guesser's play depends on K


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
