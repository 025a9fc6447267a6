"""Fitting the model to a log, and trying both it and the stock model on games left out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from equilibrium.people.calibration.fit import (
    fit,
    observed_rates,
    weight_of,
)
from equilibrium.people.calibration.games import (
    LoggedGame,
    games_of,
    were_accents_folded,
    words_of,
)
from equilibrium.people.calibration.log import Logs, read_rows
from equilibrium.people.calibration.trials import Trial, folds_of, range_of_error, try_models
from equilibrium.people.model import FittedModel, HumanModel
from equilibrium.report.recipe import Recipe, Study
from equilibrium.support.errors import InputError, Seed, as_seed, require_path
from equilibrium.support.files import PathLike, make_folder, write_files
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import FEW_GAMES, documented
from equilibrium.support.results import Finding, Status
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import Words, as_word_list, words_and_budget
from equilibrium.words.wordlist import WordList, categories_of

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
