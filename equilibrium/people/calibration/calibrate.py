"""Fitting the model to a log, and trying both it and the stock model on games left out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np
from scipy.optimize import minimize_scalar

from equilibrium.game.evaluation import NORMAL_95
from equilibrium.people.calibration.fit import (
    STOCK,
    Guesses,
    fit,
    modelled_rates,
    observed_rates,
    simulated_wins,
    tells_of,
    weight_of,
)
from equilibrium.people.calibration.games import (
    LoggedGame,
    games_of,
    were_accents_folded,
    words_of,
)
from equilibrium.people.calibration.log import Logs, read_rows
from equilibrium.people.model import LARGEST_SHIFT, FittedModel, HumanModel
from equilibrium.people.rates import BEST_SHIFT, WORST_SHIFT, shifted
from equilibrium.report.recipe import Recipe, Study
from equilibrium.support.arrays import Floats
from equilibrium.support.errors import InputError, Seed, as_seed, require_path
from equilibrium.support.files import PathLike, make_folder, write_files
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import FEW_GAMES, documented
from equilibrium.support.results import Fields, Finding, Result, Status
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList, categories_of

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


FITTING_SHARE = 0.8  # of the time. The rest is for trying the fits
MODEL_FILE = "model.json"


@dataclass(frozen=True, repr=False)
class Calibration(Trial, Study, Finding):
    """The fitted `model`, with a `Trial` on the whole log and one on each of its `categories`.

    `weight` is how far the model went from the stock one towards the log's best fit, from 0 to 1.
    With under 100 games it is `near_stock`. If the log has guesses, `stock_bits` and `fitted_bits`
    say how surprising a guess is to each model, on games left out of the fit. Less is better.
    """

    report_module = "equilibrium.people.calibration.report"
    derived = (*Study.derived, "stock_error", "fitted_error")

    model: FittedModel
    model_file: Path | None
    players: int  # that the log tells apart
    weight: float
    near_stock: bool
    categories: dict[str, Trial]
    stock_bits: float | None
    fitted_bits: float | None
    has_list: bool  # or else the log's own words stood in for one
    status: Status
    logs: tuple[str, ...]


@documented
def calibrate(
    log: Logs,
    words: Words | None = None,
    *,
    vocabulary: Words | None = None,
    log_encoding: str | None = None,
    spelling: Spelling | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    **options: Unpack[CommonOptions],
) -> Calibration:
    """Fit the model of ordinary players to a log of real games.

    Any function's `model` takes the result.

    Parameters
    ----------
    log : path, list of paths, DataFrame, or list of mappings
        The games. Each has a `word`, and either its `guesses` in order or both `misses_allowed` and
        `won`. It may have a `player` and a `category`.
    words : words, optional
        The list that the words were drawn from. By default it is the log's own words, and the model
        then serves only for a list of about that size.
    vocabulary : words, optional
        Words of the players' language, from which the model learns which letters are common.
    log_encoding : str, optional
        For a log that is not UTF-8, UTF-16 or UTF-32.
    spelling : Spelling, optional
        How to read the log's words if there is no list, such as `Spelling("tr")`.
    out : path, optional
        A folder in which to write model.json.

    Raises
    ------
    InputError
        If a game cannot be right. The message gives its line, and nothing is written.

    Examples
    --------
    These players win three games in ten, which is far fewer than the stock model does.

    >>> log = [{"word": "otter", "misses_allowed": 6, "won": n % 10 < 3} for n in range(300)]
    >>> result = eq.calibrate(log)
    >>> result.observed[6], round(result.stock[6], 1), round(result.fitted[6], 1)
    (0.3, 1.0, 0.3)
    """
    require_path("out", out)
    seed = abs(as_seed(seed))
    rows = read_rows(log, log_encoding)
    spelling = spelling or Spelling()
    if words is None:
        logged = (word for own in words_of(rows, spelling).values() for word in own.words)
        given = WordList(tuple(dict.fromkeys(logged)), name="the log", spelling=spelling)
    else:
        given = as_word_list(words, keep_marks=True)
    listed, budget = words_and_budget(given, options)
    folded = were_accents_folded(rows)  # the play page's own word outranks the usual rule
    if folded is not False:
        listed = listed.with_accents_folded() if folded else listed.for_people()
    if words is None:
        own = words_of(rows, listed.spelling)
        categories = {name: replace(some, rules=listed.rules) for name, some in own.items()}
    else:
        categories = categories_of(listed)
    if vocabulary is not None:
        vocabulary = as_word_list(vocabulary, listed.spelling, keep_marks=True)
    games = games_of(rows, categories, vocabulary)
    if not observed_rates(games):
        raise InputError(
            "No game of the log got as far as a miss or a win, so it has no win rates."
        )
    folder = None if out is None else make_folder(out)

    folds = folds_of(games)
    fitting = budget.share(FITTING_SHARE)
    parameters, *without_fold = _fit_all(games, folds, seed, fitting)
    status = (
        Status.MODELLED | Status.SIMULATED | Status.of_search(finished=not fitting.deadline.passed)
    )
    tried = try_models(games, folds, without_fold, seed, budget)
    whole = tried.trial(games)
    by_category = tried.by_category(games)
    model = FittedModel(parameters, len(games), *range_of_error(whole, list(by_category.values())))
    if words is None:
        model = replace(model, most_words=max(map(len, categories.values())))
    if folder:
        write_files(folder, {MODEL_FILE: model.as_json()})
    model_file = folder and folder / MODEL_FILE
    others = {"vocabulary": vocabulary, "seed": seed or None, "model": model_file or model}
    return Calibration(
        **vars(whole),
        model=model,
        model_file=model_file,
        players=len({game.player for game in games} - {""}),
        weight=weight_of(len(games)),
        near_stock=len(games) < FEW_GAMES,
        categories=by_category,
        stock_bits=tried.stock_bits,
        fitted_bits=tried.fitted_bits,
        has_list=words is not None,
        status=status,
        recipe=Recipe(listed, others),
        logs=tuple(dict.fromkeys(row.file for row in rows)),
    )


def _fit_all(
    games: Sequence[LoggedGame], folds: list[list[int]], seed: int, budget: Budget
) -> list[HumanModel]:
    """The fit to all the games, and then the fit without each fold."""
    left_out = [set(), *map(set, folds)]
    samples = [[game for n, game in enumerate(games) if n not in own] for own in left_out]
    models: list[HumanModel] = []
    for model in budget.side_by_side(lambda own, time: fit(own, seed, time.deadline), samples):
        models.append(model)
        budget.report(
            "Fitting", f"{len(models)} of {len(samples)} fits", len(models) / len(samples)
        )
    return models
