"""Trying the fitted model and the stock one on games that were left out of the fit."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from equilibrium.game.evaluation import NORMAL_95
from equilibrium.people.calibration.fit import (
    STOCK,
    Guesses,
    modelled_rates,
    observed_rates,
    simulated_wins,
    tells_of,
    weight_of,
)
from equilibrium.people.calibration.games import (
    LoggedGame,
)
from equilibrium.people.model import LARGEST_SHIFT, HumanModel
from equilibrium.people.rates import BEST_SHIFT, WORST_SHIFT, shifted
from equilibrium.support.arrays import Floats
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import FEW_GAMES
from equilibrium.support.results import Fields, Result

FOLDS = 4  # each in turn is left out of a fit, and then tries it
FEWEST_IN_A_CATEGORY = 50  # games, for its error to widen the model's range
TRIAL_GAMES = 400_000  # simulated, for a model's win rates on the whole log
HURRIED_GAMES = 20_000  # once the time is up


@dataclass(frozen=True, repr=False)
class Trial(Result):
    """Win rates on some logged games, by the number of misses K.

    `observed` is what the players won, and `stock` is what the stock model wins on the same words.
    In `fitted`, each game is played by a model that was fitted without it. `counts` has the number
    of games behind each rate.
    """

    games: int
    observed: dict[int, float]
    stock: dict[int, float]
    fitted: dict[int, float]
    counts: dict[int, int]

    @property
    def stock_error(self) -> float:
        """How far the stock model's rates are from the observed ones, on average."""
        return self._error(self.stock)

    @property
    def fitted_error(self) -> float:
        """The same for the fitted model."""
        return self._error(self.fitted)

    def rows(self) -> list[Fields]:
        return [
            {
                "misses": k,
                "games": self.counts[k],
                "observed": self.observed[k],
                "stock": self.stock[k],
                "fitted": self.fitted[k],
            }
            for k in self.observed
        ]

    def _error(self, rates: dict[int, float]) -> float:
        total = sum(count * abs(rates[k] - self.observed[k]) for k, count in self.counts.items())
        return total / sum(self.counts.values())


def folds_of(games: Sequence[LoggedGame]) -> list[list[int]]:
    """The games' numbers, in groups. With enough players, each one's games stay together."""
    players = {name: n for n, name in enumerate(sorted({game.player for game in games}))}
    by_player = len(players) >= FOLDS and "" not in players
    folds: list[list[int]] = [[] for _ in range(min(FOLDS, len(games)))]
    for number, game in enumerate(games):
        folds[(players[game.player] if by_player else number) % FOLDS].append(number)
    return folds


class Tried(NamedTuple):
    """How the two models do on each game of the log."""

    stock_wins: Floats  # [game, K]
    fitted_wins: Floats  # the same, by the fit that left the game out
    stock_bits: float | None
    fitted_bits: float | None

    def by_category(self, games: Sequence[LoggedGame]) -> dict[str, Trial]:
        """None at all, if the log has only one."""
        names = sorted({game.category for game in games})
        trials = {name: self.trial(games, name) for name in names if len(names) > 1}
        return {name: trial for name, trial in trials.items() if trial.observed}

    def trial(self, games: Sequence[LoggedGame], category: str | None = None) -> Trial:
        numbers = [n for n, game in enumerate(games) if category in (None, game.category)]
        own = [games[number] for number in numbers]
        observed = observed_rates(own)
        return Trial(
            games=len(own),
            observed=observed,
            stock=modelled_rates(own, self.stock_wins[numbers], list(observed)),
            fitted=modelled_rates(own, self.fitted_wins[numbers], list(observed)),
            counts={k: sum(tells_of(game, k) for game in own) for k in observed},
        )


def try_models(
    games: Sequence[LoggedGame],
    folds: list[list[int]],
    without_fold: list[HumanModel],
    seed: int,
    budget: Budget,
) -> Tried:
    def wins_of(own: Sequence[LoggedGame], model: HumanModel) -> Floats:
        total = HURRIED_GAMES if budget.deadline.passed else TRIAL_GAMES
        return simulated_wins(own, model, total * len(own) // len(games), [seed])

    budget.report("Trying the fit", "on the games left out")
    stock_wins = wins_of(games, STOCK)
    fitted_wins = np.empty_like(stock_wins)
    stock_log = 0.0
    fitted_log = 0.0
    for fold, model in zip(folds, without_fold, strict=True):
        unseen = [games[number] for number in fold]
        fitted_wins[fold] = wins_of(unseen, model)
        guesses = Guesses(unseen)
        stock_log += guesses.log_likelihood(STOCK)
        fitted_log += guesses.log_likelihood(model)
    if count := sum(len(game.letters) for game in games):
        scale = -count * math.log(2)
        return Tried(stock_wins, fitted_wins, stock_log / scale, fitted_log / scale)
    return Tried(stock_wins, fitted_wins, None, None)


def range_of_error(whole: Trial, categories: list[Trial]) -> tuple[float, float]:
    """The worst and the best that real win rates may be, in log-odds from the fitted model's.

    That covers the fit's error on each large category, and the luck in so many games. A small log
    cannot show that the model is any better than the stock one, so it keeps that range too.
    """
    rates = np.array(list(whole.fitted.values()))
    variance = np.average(rates * (1 - rates), weights=list(whole.counts.values()))
    shift = error_in_log_odds(whole)
    if whole.games < FEW_GAMES:
        ends = [WORST_SHIFT, BEST_SHIFT, weight_of(whole.games) * shift]
    else:
        luck = NORMAL_95 / math.sqrt(1 + whole.games * variance)
        ends = [0, shift - luck, shift + luck]
        ends += [error_in_log_odds(one) for one in categories if one.games >= FEWEST_IN_A_CATEGORY]
    worst, best = np.clip([min(ends), max(ends)], -LARGEST_SHIFT, LARGEST_SHIFT).round(2).tolist()
    return worst, best


def error_in_log_odds(trial: Trial) -> float:
    """What to add to the fitted win rates' log-odds, to bring them nearest to the observed."""
    fitted, observed, counts = (
        np.array(list(by_k.values())) for by_k in (trial.fitted, trial.observed, trial.counts)
    )

    def distance(shift: float) -> float:
        return float(counts @ np.square(shifted(fitted, shift) - observed))

    return float(minimize_scalar(distance, bounds=(-LARGEST_SHIFT, LARGEST_SHIFT)).x)
