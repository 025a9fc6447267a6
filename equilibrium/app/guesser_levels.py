"""An easy, a medium and a hard computer guesser for a game, and how often each one wins.

Hard is `greedy`. The other two are a plain case of the model of ordinary players: they think of a
word that fits and play one of its letters, or else draw a letter by its frequency. Their odds of
thinking of one are tuned to the list. If they win too often even so, they also heed the letters'
frequency less. hangman.js plays all three.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from equilibrium.guessers.guesser import Greedy
from equilibrium.people.model import HumanModel
from equilibrium.people.people import People
from equilibrium.people.rates import play_category, scenarios_of
from equilibrium.support.limits import Budget
from equilibrium.words.wordlist import WordList, in_order

TARGETS = {"easy": 0.3, "medium": 0.6}  # the computer's win rates
CUE = 10.0  # what a full board adds to the log odds of recall, so that an obvious word is finished
LEAST_RECALL = -20.0  # log odds, at which no word ever comes to mind
# A guesser's strength is one number. From 0 up it adds to those log odds. Below 0 it takes from the
# power of a letter's frequency, which is otherwise 1.
STRENGTHS = (-32.0, 32.0)
STRENGTH_A_POWER = 16
HALVINGS = 10
TUNING_GAMES = 8000  # for each halving
TUNING_WORDS = 1000  # at most, which stand for the list
TUNING_SHARE = 0.25  # of the time left, for each level

# The games that measure a level's win rates on one length.
GAMES_A_LENGTH = 10_000
HURRIED_GAMES = 20  # once the time is up


class TunedGuesser(NamedTuple):
    recall: float | None  # its log odds on a blank board, or None for `greedy`
    frequency: float  # the power of a letter's frequency, by which it is drawn
    wins: dict[int, tuple[float, ...]]  # by length, at K = 1, 2 and so on


def tuned_guessers(
    words: WordList, language: WordList, misses: int, seed: int, budget: Budget
) -> dict[str, TunedGuesser]:
    """By level. Every word counts alike, since it is a person who picks them."""
    words = in_order(words.weighted(None))
    people = People(words, language)
    guessers = {}
    for level, target in TARGETS.items():
        model = _tuned(people, misses, target, seed, budget.share(TUNING_SHARE))
        wins = _wins(people.following(model), seed, budget)
        guessers[level] = TunedGuesser(model.recall, model.frequency, wins)
    exact = {
        scenario.length: play_category(Greedy("greedy"), [scenario], budget).wins
        for scenario in scenarios_of(words, words.counts)
    }
    return guessers | {"hard": TunedGuesser(None, 1.0, exact)}


def _wins(players: People, seed: int, budget: Budget) -> dict[int, tuple[float, ...]]:
    """They are measured on other games than those that tuned the players."""
    wins = {}
    for length in players.words.counts:
        own, _ = players.words.of_length(length)
        games = GAMES_A_LENGTH
        if budget.deadline.passed:
            games = HURRIED_GAMES
            own = own[:: 1 + len(own) // games]
        chances = players.play(own, math.ceil(games / len(own)), [seed, length])
        wins[length] = tuple(chances.mean(axis=0).cumsum().tolist())
    return wins


def _model(strength: float) -> HumanModel:
    return HumanModel(
        frequency=1 + min(strength, 0) / STRENGTH_A_POWER,
        recall=LEAST_RECALL + max(strength, 0),
        cue=CUE,
        neighbours=0, vowels=0, alphabet=0, crowding=0, choice=0, familiar=1, in_order=0, skill=0,
    )  # fmt: skip


def _tuned(people: People, misses: int, target: float, seed: int, budget: Budget) -> HumanModel:
    """By bisection. A target that is out of reach gets the nearer end."""
    listed = people.words
    sample = listed.with_words(listed.words[:: 1 + len(listed) // TUNING_WORDS])
    by_length = [sample.of_length(length)[0] for length in sample.counts]
    low, high = STRENGTHS
    for _ in range(HALVINGS):
        if budget.deadline.passed:
            break
        middle = (low + high) / 2
        players = people.following(_model(middle))
        played = (players.play(own, TUNING_GAMES // len(sample), [seed]) for own in by_length)
        wins = sum(chances[:, :misses].sum() for chances in played)
        if wins < target * len(sample):
            low = middle
        else:
            high = middle
    return _model((low + high) / 2)
