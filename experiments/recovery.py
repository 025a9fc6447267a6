"""How well `calibrate` recovers known players, from logs of their simulated games.

For each kind of player and of log, it prints the largest error in a win rate, over the K that the
log covers. That is given for the stock model, for the log's own rates, and for the fitted model.
"""

import argparse
import random
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import equilibrium as eq

STOCK = eq.HumanModel()
PLAYERS = {
    "children": STOCK._replace(recall=0.5, frequency=0.4, alphabet=2, skill=1.5, vowels=2.5),
    "strangers": STOCK._replace(recall=1.5),
    "experts": STOCK._replace(recall=7, skill=1, frequency=1.3),
}
GRADES = (-1.28, -0.52, 0, 0.52, 1.28)  # of skill, in standard deviations
GAMES = 600
ALLOWANCES = range(3, 9)


def six_categories() -> eq.WordList:
    """300 English words, which are the same in every run."""
    usual = [word for word in eq.load_words("english").words if 3 < len(word) < 11]
    words = random.Random(1).sample(usual, 300)
    return eq.load_words(*(words[start::6] for start in range(6)))


def played(model: eq.HumanModel, words: eq.WordList, seed: int) -> Iterator[dict[str, Any]]:
    """A log's games, with both their guesses and their outcomes."""
    draw = random.Random(seed)
    grades = [model._replace(recall=model.recall + model.skill * grade) for grade in GRADES]
    lists = [[one.text for one in words.entries if one.category == c] for c in words.categories]
    players = [eq.People(own, model=one) for own in lists for one in grades]
    for _ in range(GAMES):
        people = draw.choice(players)
        word = draw.choice(people.words.words)
        allowed = draw.choice(ALLOWANCES)
        guesses = ""
        while not (board := eq.Board.of(word, guesses)).is_solved and len(board.missed) < allowed:
            chances = people.chances(board)
            guesses += draw.choices(list(chances), list(chances.values()))[0]
        yield {"word": word, "guesses": guesses, "misses_allowed": allowed, "won": board.is_solved}


def win_rates(model: eq.HumanModel, words: eq.WordList) -> NDArray[np.float64]:
    """At K = 0, 1 and so on."""
    curves = eq.levels(words, model=model, bands=(0, 0)).curves.values()
    ends = [[*curve, *[1.0] * max(ALLOWANCES)][: max(ALLOWANCES)] for curve in curves]
    return np.array([0, *np.mean(ends, axis=0)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logs", type=int, default=10, help="for each kind of player")
    arguments = parser.parse_args()
    words = six_categories()
    for name, model in PLAYERS.items():
        truth = win_rates(model, words)
        print(f"{name}: the stock model is {abs(win_rates(STOCK, words) - truth).max():.1%} off")
        for kind, blanked in {"guesses": {}, "outcomes": {"guesses": ""}}.items():
            own = []
            fitted = []
            seconds = []
            for seed in range(arguments.logs):
                log = [game | blanked for game in played(model, words, seed)]
                start = time.perf_counter()
                result = eq.calibrate(log, words)
                seconds.append(time.perf_counter() - start)
                rates = win_rates(result.model.parameters, words)
                own.append(max(abs(rate - truth[k]) for k, rate in result.observed.items()))
                fitted.append(max(abs(rates[k] - truth[k]) for k in result.observed))
            print(
                f"  {kind}: the log is {np.mean(own):.1%} off, and the fit {np.mean(fitted):.1%}. "
                f"The worst fit is {max(fitted):.1%} off, and {sum(one > 0.03 for one in fitted)} "
                f"pass 3 points. The slowest took {max(seconds):.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
