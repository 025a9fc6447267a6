"""How well `calibrate` recovers known players. It writes a section of reports/people.md."""

import argparse
import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import equilibrium as eq
from experiments.sections import write_on_people

STOCK = eq.HumanModel()
PLAYERS = {
    "children": STOCK._replace(recall=0.5, frequency=0.4, alphabet=2, skill=1.5, vowels=2.5),
    "strangers": STOCK._replace(recall=1.5),
    "experts": STOCK._replace(recall=7, skill=1, frequency=1.3),
}
GRADES = (-1.28, -0.52, 0, 0.52, 1.28)  # of skill, in standard deviations
GAMES = 600
ALLOWANCES = range(3, 9)
TEXT = """`python -m experiments.recovery` simulates {logs} logs for each kind of player, and fits
each one. A log has {games} games on 300 words in six categories, with 3 to 8 misses allowed. The
table has the largest error in a win rate, in points, as the mean over the logs and at worst. The
share of {games} games that are won has a standard error of about 2 points by itself.

{table}"""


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
    rows = []
    for name, model in PLAYERS.items():
        truth = win_rates(model, words)
        row = [name, f"{100 * abs(win_rates(STOCK, words) - truth).max():.1f}"]
        for blanked in ({}, {"guesses": ""}):
            errors = []
            for seed in range(arguments.logs):
                result = eq.calibrate([one | blanked for one in played(model, words, seed)], words)
                rates = win_rates(result.model.parameters, words)
                errors.append(100 * max(abs(rates[k] - truth[k]) for k in result.observed))
            row.append(f"{np.mean(errors):.1f}, at worst {max(errors):.1f}")
        rows.append(row)
    headers = ["Players", "The stock model", "Fitted to guesses", "Fitted to who won"]
    table = eq.report.Table("", headers, rows).as_markdown()
    text = TEXT.format(games=GAMES, logs=arguments.logs, table=table)
    write_on_people("Fitting players whose model is known", text)


if __name__ == "__main__":
    main()
