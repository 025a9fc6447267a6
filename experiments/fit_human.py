"""Fit the stock model of ordinary players afresh, and try it on categories that it has not seen.

It prints the best fit to all the games, with no prior, and writes a section of reports/people.md.
"""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import equilibrium as eq
from equilibrium.people.calibration.calibrate import error_in_log_odds, try_models
from equilibrium.people.calibration.fit import (
    STOCK,
    Guesses,
    Prior,
    fit_to_guesses,
    fit_to_outcomes,
)
from equilibrium.people.calibration.log import LoggedGame, games_of, read_rows
from equilibrium.people.model import LIMITS
from equilibrium.support.limits import Budget
from equilibrium.words.wordlist import categories_of
from experiments.sections import write_on_people

# The stock model has to serve every list, so it is held to tighter limits than a user's own is.
STOCK_LIMITS = LIMITS | {"cue": (0, 10), "crowding": (0, 1.5), "choice": (0, 1)}
NEUTRAL = eq.HumanModel(*[0.5] * len(STOCK))._replace(familiar=1, largest=STOCK.largest)
MOST_CROWDINGS = (1.5, 1.0)  # small categories hardly tell how much harder a large one is
TEXT = """The {games:,} games are those of Mazor, Firestone and Phillips
(self-model/pretendingNotToKnow, MIT licence). On average the stock model's win rates are
{stock:.1f} points from the real ones. Those of `calibrate` are {fitted:.1f} points from the rates
of the players that it left out.

`python -m experiments.fit_human LOG WORDS` fits the games with no prior, and leaves out each
category in turn. The shift takes the model's win rates on that category nearest to the real ones,
and the points are the real rates less the model's. The famous people are the one large category.
Without them, either limit on `crowding` explains the other guesses in as few bits, so the games
cannot tell how much harder a large category is.

{table}"""


def best_fit(games: list[LoggedGame], most_crowding: float) -> eq.HumanModel:
    """The stock model was made from these very games, so it may not serve as a prior or a start."""
    limits = STOCK_LIMITS | {"crowding": (0, most_crowding)}
    model = fit_to_guesses(games, Prior(NEUTRAL, 0, limits), Budget.of({}))
    recall_alone = limits | {"skill": (model.skill, model.skill)}
    return fit_to_outcomes(games, Prior(model, 0, recall_alone), 0, Budget.of({}))


def left_out(games: list[LoggedGame], most_crowding: float) -> Iterator[list[str]]:
    """A row for each category, from a fit to the others."""
    names = sorted({game.category for game in games})
    folds = [[n for n, game in enumerate(games) if game.category == name] for name in names]
    rests = [[game for game in games if game.category != name] for name in names]
    models = [best_fit(rest, most_crowding) for rest in rests]
    _, trials = try_models(games, folds, models, 0, Budget.of({}))
    for (name, trial), rest, model in zip(trials.items(), rests, models, strict=True):
        gaps = [100 * (trial.observed[k] - trial.fitted[k]) for k in trial.observed]
        guesses = Guesses(rest)
        bits = -guesses.log_likelihood(model) / guesses.count / math.log(2)
        shift = f"{error_in_log_odds(trial):+.2f}"
        points = f"{min(gaps):+.0f} to {max(gaps):+.0f}"
        yield [name, f"{most_crowding:g}", shift, points, f"{bits:.3f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a log, as calibrate takes it")
    parser.add_argument("words", type=Path, help="the categories that its words are from")
    arguments = parser.parse_args()
    words = eq.load_words(arguments.words, keep_marks=True)
    games = games_of(read_rows(arguments.games, None), categories_of(words), None)
    print("Stock:", STOCK)
    print("Fit:  ", best_fit(games, max(MOST_CROWDINGS)), flush=True)
    headers = ["Left out", "Most crowding", "Shift in log-odds", "Points", "Bits a guess"]
    rows = sorted(row for most in MOST_CROWDINGS for row in left_out(games, most))
    calibration = eq.calibrate(arguments.games, words)
    text = TEXT.format(
        games=len(games),
        stock=100 * calibration.stock_error,
        fitted=100 * calibration.fitted_error,
        table=eq.report.Table("", headers, rows).as_markdown(),
    )
    write_on_people("A category that the model has not seen", text)


if __name__ == "__main__":
    main()
