"""Test the model of ordinary players on recorded games, with the fit that `calibrate` uses.

It prints the best fit to all the games, with no prior, beside the stock model. Then it leaves each
category out of the fit in turn, which is where the stock model's range comes from.
"""

import argparse
import math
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
from equilibrium.support.limits import Budget, Deadline
from equilibrium.words.wordlist import categories_of

# The stock model has to serve every list, so it is held to tighter limits than a user's own is.
STOCK_LIMITS = LIMITS | {"cue": (0, 10), "crowding": (0, 1.5), "choice": (0, 1)}
NEUTRAL = eq.HumanModel(*[0.5] * len(STOCK))._replace(familiar=1, largest=STOCK.largest)
MOST_CROWDINGS = (1.5, 1.0)  # small categories hardly tell how much harder a large one is


def best_fit(games: list[LoggedGame], most_crowding: float) -> eq.HumanModel:
    """The stock model was made from these very games, so it may not serve as a prior or a start."""
    limits = STOCK_LIMITS | {"crowding": (0, most_crowding)}
    model = fit_to_guesses(games, Prior(NEUTRAL, 0, limits), Deadline())
    recall_alone = limits | {"skill": (model.skill, model.skill)}
    return fit_to_outcomes(games, Prior(model, 0, recall_alone), 0, Deadline())


def leave_categories_out(games: list[LoggedGame], most_crowding: float) -> None:
    print(f"Each category left out, with crowding up to {most_crowding}:")
    names = sorted({game.category for game in games})
    folds = [[n for n, game in enumerate(games) if game.category == name] for name in names]
    rests = [[game for game in games if game.category != name] for name in names]
    models = [best_fit(rest, most_crowding) for rest in rests]
    _, trials = try_models(games, folds, models, 0, Budget.of({}))
    for (name, trial), rest, model in zip(trials.items(), rests, models, strict=True):
        gaps = [trial.observed[k] - trial.fitted[k] for k in trial.observed]
        guesses = Guesses(rest)
        bits = -guesses.log_likelihood(model) / guesses.count / math.log(2)
        print(
            f"  {name}: real less modelled win rates {min(gaps):+.2f} to {max(gaps):+.2f}, or "
            f"{error_in_log_odds(trial):+.2f} in log-odds. The fit takes {bits:.3f} bits a guess"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a log, as calibrate takes it")
    parser.add_argument("words", type=Path, help="the categories that its words are from")
    arguments = parser.parse_args()
    words = eq.load_words(arguments.words, keep_marks=True)
    games = games_of(read_rows(arguments.games, None), categories_of(words), None)
    print("Stock:", STOCK)
    print("Fit:  ", best_fit(games, max(MOST_CROWDINGS)), flush=True)
    for most_crowding in MOST_CROWDINGS:
        leave_categories_out(games, most_crowding)


if __name__ == "__main__":
    main()
