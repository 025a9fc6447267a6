"""The commands for the designers of games."""

from typing import Annotated

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import RunFlags, WordFlags, command, typer_option
from equilibrium.cli.publishing import before_report, publish
from equilibrium.support.defaults import (
    LEVEL_TARGETS,
)


@command
def levels(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    target: Annotated[
        str, typer_option("The win rates to come nearest to, with commas.", "RATES")
    ] = ",".join(map(str, LEVEL_TARGETS)),
    bands: options.Bands = None,
    guesser: options.Guesser = "human",
    vocabulary: options.Vocabulary = None,
    games: options.Games = None,
    model: options.Model = None,
) -> None:
    """A designer's table: the misses to allow in each category, and each entry's difficulty."""
    rates = options.numbers("target", target, "0.9,0.7")
    edges = None if bands is None else options.numbers("bands", bands, "2,3.5")
    budget = run_flags.budget()
    words = word_flags.load(keep_marks=True)
    from equilibrium.report import difficulty

    result = eq.levels(
        words,
        targets=rates,
        guesser=guesser,
        vocabulary=word_flags.read_beside(vocabulary, words),
        out=run_flags.folder(),
        seed=run_flags.seed or 0,
        games=games,
        model=model,
        by_spelling=True,
        bands=edges,
        **before_report(budget, len(words)).limits,
    )
    report = difficulty.report(result, word_flags.recipe(run_flags.out, model), budget.deadline)
    publish(report, [difficulty.by_category(result), report.table], run_flags, "entries_file")
