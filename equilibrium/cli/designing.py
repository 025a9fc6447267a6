"""The commands for the designers of games: levels, calibrate and export."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Argument

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import ReportFlags, RunFlags, WordFlags, changed, command, typer_option
from equilibrium.cli.publishing import before_report, publish
from equilibrium.report.tables import Table
from equilibrium.report.text import model_note
from equilibrium.support.defaults import (
    LEVEL_TARGETS,
)
from equilibrium.support.errors import refuse_idle
from equilibrium.support.results import counted, percentage
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import Spelling


@dataclass
class PlayedWordFlags(WordFlags):
    """The same flags, but with no list unless one is named."""

    words: Annotated[
        list[str],
        typer_option("The list that the games were played on. Default: the log's words.", "SOURCE"),
    ] = ()  # type: ignore[assignment]


@command
def levels(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    target: Annotated[
        str, typer_option("The win rates to come nearest to, with commas.", "RATES")
    ] = ",".join(map(str, LEVEL_TARGETS)),
    bands: options.Bands = None,
    keep_bands: options.KeepBands = None,
    guesser: options.Guesser = "human",
    vocabulary: options.Vocabulary = None,
    games: options.Games = None,
    model: options.Model = None,
) -> None:
    """A designer's table: the misses to allow in each category, and each entry's difficulty."""
    rates = options.numbers("target", target, "0.9,0.7")
    edges = _edges(bands)
    budget = run_flags.budget()
    words = word_flags.load(keep_marks=True)
    from equilibrium.people import report as difficulty

    result = eq.levels(
        words,
        targets=rates,
        guesser=guesser,
        vocabulary=word_flags.read_beside(vocabulary, words.spelling),
        out=run_flags.folder_for("levels"),
        seed=run_flags.seed or 0,
        games=games,
        model=model,
        by_spelling=model is None,
        bands=edges,
        keep_bands=keep_bands,
        **before_report(budget, len(words)).limits,
    )
    report = difficulty.report(
        result,
        word_flags.recipe(
            run_flags,
            vocabulary=vocabulary,
            games=games,
            model=model,
            bands=bands,
            keep_bands=keep_bands,
        ),
        budget.deadline,
    )
    publish(report, [difficulty.by_category(result), report.table], run_flags, "entries_file")


@command
def calibrate(
    word_flags: PlayedWordFlags,
    run_flags: ReportFlags,
    *,
    logs: Annotated[
        list[str], Argument(help="CSV files of games, or folders of them.", metavar="LOG...")
    ],
    vocabulary: Annotated[
        str | None, typer_option("Words of the players' language, for its letters.", "SOURCE")
    ] = None,
    log_encoding: Annotated[
        str | None, typer_option("The logs' encoding, if it is not that of --encoding.", "NAME")
    ] = None,
) -> None:
    """Fit the model of ordinary players to your own players' games, and write a file for --model.

    A log has the column word, and either guesses or both misses_allowed and won. It may have player
    and category. The play page saves such logs.
    """
    budget = run_flags.budget()
    words = word_flags.load(keep_marks=True) if word_flags.words else None
    from equilibrium.people.calibration import report as calibration

    spelling = Spelling(word_flags.language, word_flags.fold_accents, word_flags.split_syllables)
    rules = CommonOptions(
        reveal=word_flags.reveal,
        reveal_repeats=word_flags.reveal_repeats,
        free=word_flags.free,
        keep_accents=word_flags.keep_accents,
    )
    for_logs_too = {*rules, *vars(spelling), "encoding", "keep_marks", "words"}
    for_lists = dict.fromkeys(changed(word_flags).keys() - for_logs_too, True)
    refuse_idle("--words", words is None, **for_lists)
    result = eq.calibrate(
        logs,
        words,
        vocabulary=word_flags.read_beside(vocabulary, words.spelling if words else spelling),
        log_encoding=log_encoding or word_flags.encoding,
        spelling=spelling,
        out=run_flags.folder_for("calibrate"),
        seed=run_flags.seed or 0,
        **rules | before_report(budget, words=0).limits,
    )
    recipe = word_flags.recipe(run_flags, vocabulary=vocabulary)
    recipe = replace(recipe, sources=recipe.sources or (result.name,))
    report = calibration.report(result, recipe, budget.deadline)
    publish(report, [calibration.by_category(result), report.table], run_flags)


@command
def export(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    target: Annotated[
        str, typer_option("How often people win against easy, medium and hard.", "RATES")
    ] = ",".join(map(str, LEVEL_TARGETS)),
    misses: Annotated[
        int | None,
        typer_option("The computer loses on miss K. Default: what levels recommends.", "K"),
    ] = None,
    bands: options.Bands = None,
    keep_bands: options.KeepBands = None,
    model: options.Model = None,
) -> None:
    """Write an easy, a medium and a hard opponent for your own game, with hangman.js."""
    rates = options.numbers("target", target, "0.9,0.7,0.5")
    edges = _edges(bands)
    budget = run_flags.budget()
    words = word_flags.load(keep_marks=True)
    result = eq.export(
        words,
        targets=rates,
        misses=misses,
        out=run_flags.out,
        seed=run_flags.seed or 0,
        bands=edges,
        keep_bands=keep_bands,
        model=model,
        **before_report(budget, len(words)).limits,
    )
    run_flags.finish(vars(result), _promises(result))


def _edges(bands: str | None) -> list[float] | None:
    return None if bands is None else options.numbers("bands", bands, "2,3.5")


def _promises(result: "eq.Opponent") -> list[Table | str]:
    headers = ["Level", "Entries", "It chooses: people win", "It guesses: it wins"]
    rows: list[list[str | int]] = [
        [one.level, one.entries, percentage(one.player_wins), percentage(one.computer_wins)]
        for one in result.results
    ]
    note = (
        "As chooser it gives each word its own misses. As guesser it loses after "
        f"{counted(result.misses, 'miss')}, and the word is any of the list's. The hard guesser's "
        f"figure is exact, and the others are from simulated games. {model_note(result.status)}"
    )
    if result.status.cut_short:
        note += " Time ran out, so the figures are rough, and some words may never be chosen."
    files = f"Copy {result.opponent_file.parent} into your game. It has hangman.js and its data."
    return [Table("The opponent", headers, rows, note), "", files]
