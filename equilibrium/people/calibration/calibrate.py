"""Fitting the model to a log, and trying both it and the stock model on games left out."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np
from scipy.optimize import minimize_scalar

from equilibrium.game.evaluation import DIGITS, NORMAL_95
from equilibrium.people.calibration.fit import STOCK, Guesses, fit, simulated_wins, weight_of
from equilibrium.people.calibration.log import (
    Ending,
    LoggedGame,
    Logs,
    as_logged,
    games_of,
    read_rows,
    words_of,
)
from equilibrium.people.model import LARGEST_SHIFT, FittedModel, HumanModel
from equilibrium.people.rates import BEST_SHIFT, WORST_SHIFT, shifted
from equilibrium.report.recipe import Recipe, Study
from equilibrium.support.errors import InputError, Seed, as_seed, require_path
from equilibrium.support.files import PathLike, make_folder, write_files
from equilibrium.support.limits import Budget, Stopwatch, as_deadline
from equilibrium.support.results import FEW_GAMES, Fields, Finding, Result, Status, documented
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.language import is_english
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList, categories_of

MODEL_FILE = "model.json"
FOLDS = 4  # each in turn is left out of a fit, and then tries it
FEWEST_IN_A_CATEGORY = 50  # games, for its error to widen the model's range
FITTING_SHARE = 0.6  # of the time. The rest is for trying the fits,
TRIAL_BY_READING = 0.6  # which on a long log takes this share of the time that reading it took
TRIAL_GAMES = 400_000  # simulated, for a model's win rates on the whole log
HASTE = 10  # the trial of an unfinished fit takes this many times fewer games


class Trial(Result):
    """Win rates on some logged games, by the number of misses K."""

    games: int  # how many
    observed: dict[int, float]  # what the players won
    stock: dict[int, float]  # what the stock model wins on the same words
    fitted: dict[int, float]  # the same, where each game is played by a model fitted without it
    counts: dict[int, int]  # the games behind each rate

    @property
    def stock_error(self) -> float:
        """How far the stock model's rates are from the observed ones, on average."""
        return self._error(self.stock)

    @property
    def fitted_error(self) -> float:
        """The same for the fitted model."""
        return self._error(self.fitted)

    def rows(self) -> list[Fields]:
        rates = {"observed": self.observed, "stock": self.stock, "fitted": self.fitted}
        return [
            {"misses": k, "games": games} | {name: by_k[k] for name, by_k in rates.items()}
            for k, games in self.counts.items()
        ]

    def _error(self, rates: dict[int, float]) -> float:
        total = sum(count * abs(rates[k] - self.observed[k]) for k, count in self.counts.items())
        return total / sum(self.counts.values())


class Calibration(Trial, Study, Finding):
    """The fitted model, with its trial on the whole log."""

    report_module = "equilibrium.people.calibration.report"
    derived = (*Study.derived, "stock_error", "fitted_error")

    model: FittedModel  # any function in which people play takes it
    model_file: Path | None  # where it was written, if anywhere
    players: int  # how many the log tells apart
    won: int  # the games that were won
    lost: int  # those that were lost
    allowed: tuple[int, ...]  # the numbers of misses that the games allowed
    weight: float  # how far it went from the stock model to the log's best fit, from 0 to 1
    near_stock: bool  # whether there were under 100 games
    categories: dict[str, Trial]  # a trial on each, if there are several
    stock_bits: float | None  # how surprising a guess is to the stock model. Less is better
    fitted_bits: float | None  # the same for the fitted one, on games left out of its fit
    has_list: bool  # whether a list was given. Otherwise the log's own words stood in for one
    status: Status
    logs: tuple[str, ...]  # their names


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

    Args:
        log: A CSV file or several, a DataFrame, or a mapping for each game. A game has a `word`,
            and either its `guesses` in order or both `misses_allowed` and `won`.
        words: The list that the words were drawn from. By default it is the log's own words, and
            the model then serves only for a list of about that size.
        vocabulary: Words of the players' language, from which the model learns which letters are
            common.
        log_encoding: For a log that is not UTF-8, UTF-16 or UTF-32.
        spelling: How to read the log's words if there is no list, such as `Spelling("tr")`.
        out: A folder in which to write model.json.

    Raises:
        InputError: If a game cannot be right. The message gives its line, and nothing is written.

    These players win three games in ten, which is far fewer than the stock model does.

    >>> log = [{"word": "otter", "misses_allowed": 6, "won": n % 10 < 3} for n in range(300)]
    >>> result = eq.calibrate(log)
    >>> result.observed[6], round(result.stock[6], 1), round(result.fitted[6], 1)
    (0.3, 1.0, 0.3)
    """
    options["time_limit"] = as_deadline(options.get("time_limit"))  # reading the log counts too
    reading = Stopwatch()
    require_path("out", out)
    seed = abs(as_seed(seed))
    rows = read_rows(log, log_encoding)
    if words is None:
        empty = WordList((), name="the log", spelling=spelling or Spelling())
        logged = (word for own in words_of(rows, empty).values() for word in own.words)
        given = empty.with_words(dict.fromkeys(logged))
        given = replace(given, is_english=is_english(given))
    else:
        given = as_word_list(words, keep_marks=True)
    listed, budget = words_and_budget(given, options)
    listed = as_logged(listed, rows)
    categories = words_of(rows, listed) if words is None else categories_of(listed)
    if vocabulary is not None:
        vocabulary = as_word_list(vocabulary, listed.spelling, keep_marks=True)
    games = games_of(rows, categories, vocabulary)
    endings = Counter(game.ending for game in games)
    if not observed_rates(endings):
        raise InputError(
            "No game of the log got as far as a miss or a win unaided, so it has no win rates."
        )
    folder = None if out is None else make_folder(out)

    folds = _folds_of(games)
    tasks = [[], *folds]  # the games that each fit leaves out

    def fit_to(left_out: list[int], time: Budget) -> HumanModel:
        """The folds' fits are only tried together, so they share one fit's simulated games."""
        if time.deadline.passed:
            return STOCK
        own = [games[n] for n in np.delete(np.arange(len(games)), left_out).tolist()]
        return fit(own, seed, time, effort=1 / len(folds) if left_out else 1)

    fits: list[HumanModel] = []
    spare = budget.deadline.remaining - TRIAL_BY_READING * reading.seconds
    fitting = budget.share(FITTING_SHARE, most=spare)
    for one in fitting.side_by_side(fit_to, tasks):
        fits.append(one)
        budget.report("Fitting", f"{len(fits)} of {len(tasks)} fits", len(fits) / len(tasks))
    parameters, *without_fold = fits
    search = fitting.deadline.status

    budget.report("Trying the fit", "on the games left out")
    haste = HASTE if search.cut_short else 1
    whole, by_category = try_models(games, folds, without_fold, seed, budget, TRIAL_GAMES // haste)
    unseen = [Guesses([games[n] for n in fold], 1 / (haste * len(folds))) for fold in folds]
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
        won=sum(count for one, count in endings.items() if one.most < math.inf),
        lost=sum(count for one, count in endings.items() if one.least >= one.allowed > 0),
        allowed=tuple(sorted({one.allowed for one in endings} - {0})),
        weight=weight_of(len(games)),
        near_stock=len(games) < FEW_GAMES,
        categories=by_category,
        stock_bits=_bits(unseen, [STOCK] * len(folds)),
        fitted_bits=_bits(unseen, without_fold),
        has_list=words is not None,
        status=Status.MODELLED | Status.SIMULATED | search,
        recipe=Recipe(listed, others),
        logs=tuple(dict.fromkeys(row.file for row in rows)),
    )


def _folds_of(games: Sequence[LoggedGame]) -> list[list[int]]:
    """The games' numbers, in groups. With enough players, each one's games stay together."""
    players = {name: n for n, name in enumerate(sorted({game.player for game in games}))}
    by_player = len(players) >= FOLDS and "" not in players
    folds: list[list[int]] = [[] for _ in range(min(FOLDS, len(games)))]
    for number, game in enumerate(games):
        folds[(players[game.player] if by_player else number) % FOLDS].append(number)
    return folds


def try_models(
    games: Sequence[LoggedGame],
    folds: list[list[int]],
    models: list[HumanModel],
    seed: int,
    budget: Budget,
    total: int = TRIAL_GAMES,
) -> tuple[Trial, dict[str, Trial]]:
    """Play each game by the model that left its fold out, in `total` simulated games.

    Return the trial on the whole log, and one on each category if there are several.
    """
    stock = budget.meanwhile(partial(simulated_wins, games, STOCK, total, [seed]))
    everyone = defaultdict(list)  # the games' numbers, by their ending
    categories: dict[str, dict[Ending, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        everyone[game.ending].append(number)
        categories[game.category][game.ending].append(number)
    fitted_wins = np.ones((len(games), max(ending.last for ending in everyone) + 2))
    for fold, model in zip(folds, models, strict=True):
        own = [games[number] for number in fold]
        wins = simulated_wins(own, model, total * len(fold) // len(games), [seed])
        fitted_wins[fold, : wins.shape[1]] = wins
    stock_wins = stock()

    def trial(own: dict[Ending, list[int]]) -> Trial:
        observed = observed_rates(Counter({ending: len(some) for ending, some in own.items()}))
        arrays = {ending: np.array(numbers) for ending, numbers in own.items()}
        counted = {
            k: np.concatenate([arrays[one] for one in own if one.tells_of(k)]) for k in observed
        }
        return Trial(
            games=sum(map(len, own.values())),
            observed=observed,
            stock={k: float(stock_wins[some, k].mean()) for k, some in counted.items()},
            fitted={k: float(fitted_wins[some, k].mean()) for k, some in counted.items()},
            counts={k: len(some) for k, some in counted.items()},
        )

    trials = {name: trial(categories[name]) for name in sorted(categories) if len(categories) > 1}
    return trial(everyone), {name: one for name, one in trials.items() if one.observed}


def observed_rates(endings: Counter[Ending]) -> dict[int, float]:
    """The share of games won at each K that the games can tell."""
    rates = {}
    for misses in range(1, max((game.last for game in endings), default=0) + 1):
        counted = Counter({game: n for game, n in endings.items() if game.tells_of(misses)})
        traced = Counter({game: n for game, n in counted.items() if game.has_guesses})
        rate = _kaplan_meier(traced, misses) if traced else 0.0
        if counted and rate is not None:
            other_wins = sum(n for game, n in (counted - traced).items() if game.most < misses)
            rates[misses] = round((rate * traced.total() + other_wins) / counted.total(), DIGITS)
    return rates


def _kaplan_meier(games: Counter[Ending], misses: int) -> float | None:
    """The share won. A game that stopped early is taken to go on as those that did go on.

    If none stopped early, that is the plain share. If none went on, it cannot be told.
    """
    unsolved = 1.0
    for so_far in range(misses):
        solved = sum(n for game, n in games.items() if game.most == so_far)
        went_on = sum(n for game, n in games.items() if game.least > so_far)
        if solved + went_on:
            unsolved *= went_on / (solved + went_on)
        elif unsolved:
            return None
    return 1 - unsolved


def _bits(unseen: list[Guesses], models: list[HumanModel]) -> float | None:
    """How surprising a guess is on average, where each fold's are scored by its own model."""
    scale = -sum(guesses.count for guesses in unseen) * math.log(2)
    return sum(map(Guesses.log_likelihood, unseen, models)) / scale if scale else None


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
