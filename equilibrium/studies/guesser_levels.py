"""An easy, a medium and a hard computer guesser for a game, and how often each one wins.

Hard is `greedy`. The other two are a plain case of the model of ordinary players: they think of a
word that fits and play one of its letters, or else draw a letter by its frequency. Their odds of
thinking of one are tuned to the list. hangman.js plays all three.
"""

import math
from typing import NamedTuple

from equilibrium.players.guessers.greedy import Greedy
from equilibrium.players.people.model import HumanModel
from equilibrium.players.people.people import People
from equilibrium.studies.category_play import play_category, scenarios_of
from equilibrium.support.budget import Budget
from equilibrium.words.categories import in_order
from equilibrium.words.wordlist import WordList

TARGETS = {"easy": 0.3, "medium": 0.6}  # the computer's win rates
CUE = 10.0  # what a full board adds to the log odds of recall, so that an obvious word is finished
RECALLS = (-20.0, 12.0)  # the log odds between which they are sought: never, and always
HALVINGS = 9
TUNING_GAMES = 20_000  # for each halving
TUNING_WORDS = 1000  # at most, which stand for the list
TUNING_SHARE = 0.25  # of the time left, for each level

# The games that measure a level's win rates on one length.
GAMES_A_LENGTH = 20_000
HURRIED_GAMES = 20  # once the time is up


class TunedGuesser(NamedTuple):
    recall: float | None  # its log odds on a blank board, or None for `greedy`
    wins: dict[int, tuple[float, ...]]  # by length, at K = 1, 2 and so on


def tuned_guessers(
    words: WordList, language: WordList, misses: int, seed: int, budget: Budget
) -> dict[str, TunedGuesser]:
    """By level. Every word counts alike, since it is a person who picks them."""
    words = in_order(words.weighted(None))
    people = People(words, language)
    guessers = {}
    for level, target in TARGETS.items():
        budget.report("Tuning the guessers", level)
        recall = _recall_for(people, misses, target, seed, budget.share(TUNING_SHARE))
        wins = _wins(people.following(_model(recall)), seed, budget)
        guessers[level] = TunedGuesser(recall, wins)
    exact = {
        scenario.length: play_category(Greedy("greedy"), [scenario], budget).rates.wins
        for scenario in scenarios_of(words, words.counts)
    }
    return guessers | {"hard": TunedGuesser(None, exact)}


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


def _model(recall: float) -> HumanModel:
    return HumanModel(
        frequency=1, neighbours=0, vowels=0, alphabet=0, recall=recall, cue=CUE, crowding=0,
        choice=0, familiar=1, in_order=0, skill=0,
    )  # fmt: skip


def _recall_for(people: People, misses: int, target: float, seed: int, budget: Budget) -> float:
    """By bisection. A target that is out of reach gets the nearer end."""
    listed = people.words
    sample = listed.with_words(listed.words[:: 1 + len(listed) // TUNING_WORDS])
    by_length = [sample.of_length(length)[0] for length in sample.counts]
    low, high = RECALLS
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
    return (low + high) / 2
