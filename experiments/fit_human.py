"""Fit the model of ordinary players to recorded games, and test it on what the fit never saw.

The games are a CSV of player, category, word and guesses. The categories are JSON: named lists.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, logit

import equilibrium as eq

FOLDS = 4
GAMES = 4000
MOST_MISSES = 8

Lists = dict[str, eq.WordList]


class Played(NamedTuple):
    player: int
    category: str
    word: str
    guesses: str

    @property
    def misses(self) -> int:
        return len(set(self.guesses) - set(self.word))


def by_word(games: list[Played]) -> dict[tuple[str, str], list[Played]]:
    groups = defaultdict(list)
    for game in games:
        groups[game.category, game.word].append(game)
    return groups


def bits(model: eq.HumanModel, games: list[Played], lists: Lists) -> float:
    """A guess, on average. Each game's player is of any grade: nothing is known of them."""
    people = {category: eq.People(words, None, model) for category, words in lists.items()}
    total = sum(
        np.log2(
            people[category].likelihoods(word, [one.guesses for one in some]).mean(axis=1)
        ).sum()
        for (category, word), some in by_word(games).items()
    )
    return -float(total) / sum(len(game.guesses) for game in games)


def win_rates(model: eq.HumanModel, games: list[Played], lists: Lists) -> NDArray[np.float64]:
    """The model's, at each K from 1, on the words of those games."""
    wins = np.zeros(MOST_MISSES)
    for (category, word), some in by_word(games).items():
        [chances] = eq.People(lists[category], None, model).play([word], GAMES, [0])
        wins += len(some) / len(games) * chances.cumsum()[:MOST_MISSES]
    return wins


def real_win_rates(games: list[Played]) -> NDArray[np.float64]:
    return np.array([np.mean([one.misses <= m for one in games]) for m in range(MOST_MISSES)])


def fit(games: list[Played], lists: Lists) -> eq.HumanModel:
    """To the guesses, by maximum likelihood; and then `familiar` to the win rates."""
    ranges = {"in_order": (0, 1), "skill": (0, 5), "crowding": (0, 1.5), "choice": (0, 1)}
    limits = [
        (ranges | {"familiar": (1, 1)}).get(name, (-10, 10)) for name in eq.HumanModel._fields
    ]
    start = np.clip(0.5, *np.transpose(limits))
    best = minimize(lambda x: bits(eq.HumanModel(*x), games, lists), start, bounds=limits, tol=1e-5)
    model = eq.HumanModel(*best.x.round(2).tolist())
    real = real_win_rates(games)
    trials = [
        model._replace(familiar=times) for times in np.geomspace(0.25, 64, 33).round(2).tolist()
    ]
    return min(trials, key=lambda one: np.abs(win_rates(one, games, lists) - real).max())


def mean_misses(guesser: "eq.Human | str", words: eq.WordList, word: str) -> float:
    game = eq.Game(words, len(word.replace(" ", "")))
    return eq.evaluate(game, guesser, games=GAMES // 4).word(word).expected_misses


def test_on_other_players(games: list[Played], lists: Lists) -> None:
    total = 0.0
    wins = np.zeros(MOST_MISSES)
    for fold in range(FOLDS):
        unseen = [game for game in games if game.player % FOLDS == fold]
        model = fit([game for game in games if game.player % FOLDS != fold], lists)
        total += bits(model, unseen, lists) * sum(len(game.guesses) for game in unseen)
        wins += len(unseen) / len(games) * win_rates(model, unseen, lists)
    print(f"Players left out: {total / sum(len(game.guesses) for game in games):.3f} bits a guess")
    for k, (win, real) in enumerate(zip(wins, real_win_rates(games), strict=True), 1):
        print(f"  K = {k}: {win:.1%}, and really {real:.1%}")


def error_in_log_odds(modelled: NDArray[np.float64], real: NDArray[np.float64]) -> float:
    """What to add to the log-odds of the model's win rates, to bring them nearest to the real."""

    def distance(shift: float) -> float:
        return float(np.square(expit(logit(modelled) + shift) - real).sum())

    return float(minimize_scalar(distance, bounds=(-5, 5)).x)


def test_on_other_categories(games: list[Played], lists: Lists) -> None:
    print(
        "Categories left out: word, real mean misses, and the model's, a constant, proportional's"
    )
    errors = []
    for category, words in lists.items():
        seen = [game for game in games if game.category != category]
        unseen = [game for game in games if game.category == category]
        model = fit(seen, lists)
        constant = np.mean([one.misses for one in seen])
        for (_, word), some in by_word(unseen).items():
            real = np.mean([game.misses for game in some])
            guessers = (eq.Human(model=model), "proportional")
            ours, casual = (mean_misses(one, words, word) for one in guessers)
            print(f"  {word}: {real:.2f}, {ours:.2f}, {constant:.2f}, {casual:.2f}")
            errors.append(np.abs(np.array([ours, constant, casual]) - real))
        modelled = win_rates(model, unseen, lists)
        observed = real_win_rates(unseen)
        print(
            f"  {category}: real less modelled win rates {(observed - modelled).round(2)}, "
            f"or {error_in_log_odds(modelled, observed):+.2f} in log-odds",
            flush=True,
        )
    print("  Mean errors:", np.mean(errors, axis=0).round(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument(
        "categories", type=Path, nargs="?", help="default: human-categories.json beside it"
    )
    arguments = parser.parse_args()
    with arguments.games.open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    games = [
        Played(int(row["player"]), row["category"], row["word"], row["guesses"]) for row in rows
    ]
    file = arguments.categories or arguments.games.with_name("human-categories.json")
    named = json.loads(file.read_text("utf-8"))
    lists = {name: eq.load_words(words, keep_marks=True) for name, words in named.items()}
    print(fit(games, lists), flush=True)
    test_on_other_players(games, lists)
    test_on_other_categories(games, lists)


if __name__ == "__main__":
    main()
