"""The win rates of some logged games at each K: as they were observed, and by a model."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from equilibrium.game.evaluation import DIGITS
from equilibrium.people.calibration.games import LoggedGame
from equilibrium.people.model import HumanModel
from equilibrium.people.people import People
from equilibrium.support.arrays import Floats
from equilibrium.words.letters import letters_of

USUAL_MISSES = 10  # games with guesses give win rates up to this K, or to the most that was allowed
MOST_MISSES = 100  # more than any log may allow
FEWEST_GAMES = 5  # simulated on each word: one for each grade


def tells_of(game: LoggedGame, misses: int) -> bool:
    """Whether a game counts towards the win rate at that K.

    A game that is won at K = 4 would be won at 5 too. But one that is lost at 4 says nothing of 5,
    so to count the wins alone would flatter the players.
    """
    if not game.has_guesses:
        return misses == game.allowed
    return misses <= (game.allowed or USUAL_MISSES)


def observed_rates(games: Sequence[LoggedGame]) -> dict[int, float]:
    """The share of games won at each K that the games can tell."""
    rates = {}
    for misses in range(1, max(USUAL_MISSES, *(game.allowed for game in games)) + 1):
        counted = [game for game in games if tells_of(game, misses)]
        traced = [game for game in counted if game.has_guesses]
        rate = _kaplan_meier(traced, misses) if traced else 0.0
        if counted and rate is not None:
            other_wins = sum(game.most < misses for game in counted if not game.has_guesses)
            rates[misses] = round((rate * len(traced) + other_wins) / len(counted), DIGITS)
    return rates


def _kaplan_meier(games: list[LoggedGame], misses: int) -> float | None:
    """The share won. A game that stopped early is taken to go on as those that did go on.

    If none stopped early, that is the plain share. If none went on, it cannot be told.
    """
    unsolved = 1.0
    for so_far in range(misses):
        solved = sum(game.most == so_far for game in games)
        went_on = sum(game.least > so_far for game in games)
        if solved + went_on:
            unsolved *= went_on / (solved + went_on)
        elif unsolved:
            return None
    return 1 - unsolved


def simulated_wins(
    games: Sequence[LoggedGame], model: HumanModel, total: int, seed: list[int]
) -> Floats:
    """`result[game, K]`: the model's chance to win that game's word, from `total` games in all."""
    groups: dict[tuple[People, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        groups[game.people, len(letters_of(game.word))][game.word].append(number)
    each = max(FEWEST_GAMES, total // sum(map(len, groups.values())))

    wins = np.ones((len(games), MOST_MISSES + 1))
    wins[:, 0] = 0
    for (people, _), numbers in groups.items():
        played = people.following(model).play(list(numbers), each, seed)
        for own, chances in zip(numbers.values(), played[:, :MOST_MISSES], strict=True):
            wins[own, 1 : 1 + len(chances)] = chances.cumsum()
    return wins


def modelled_rates(
    games: Sequence[LoggedGame], wins: Floats, numbers: Sequence[int]
) -> dict[int, float]:
    """From `simulated_wins`, the rates at those K, on just the games that count at each."""
    return {k: float(wins[[tells_of(game, k) for game in games], k].mean()) for k in numbers}
