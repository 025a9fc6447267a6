"""The commands that study a whole list: fair, compare, hardest, tiers and openers.

Here and in the other commands, whatever is slow to import waits until it is needed.
"""

from typing import Annotated

from typer import Argument

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.interrupts import GentleStop
from equilibrium.cli.options import ReportFlags, RunFlags, WordFlags, command, typer_option
from equilibrium.cli.publishing import before_report, publish
from equilibrium.cli.terminal import note
from equilibrium.support.defaults import (
    COMPARED_GUESSERS,
    FAIR_GAP,
    FAIR_SECONDS,
    SMALL_GAME,
    TIER_MARGIN,
)


@command
def fair(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    length: options.Length = None,
    chooser: Annotated[
        str | None,
        typer_option(
            f"{options.CHOOSER_HELP} Several, with commas. Default: climb,equilibrium; "
            "or listed, with another guesser or a vocabulary.",
            "NAMES",
        ),
    ] = None,
    guesser: Annotated[
        str | None,
        typer_option(
            f"{options.GUESSER_HELP} Default: optimal; or greedy, with a vocabulary.", "NAME"
        ),
    ] = None,
    target: Annotated[
        float, typer_option("The guesser's win rate to come nearest to.", "RATE")
    ] = 0.5,
    vocabulary: options.Vocabulary = None,
    gap: Annotated[
        float,
        typer_option(
            "With time to spare, bring the bounds at the fair K this close. "
            "1 asks for the numbers alone.",
            "G",
        ),
    ] = FAIR_GAP,
    games: options.Games = None,
    scheduler: options.Scheduler = None,
    model: options.Model = None,
) -> None:
    """The fair number of misses for each length, with a report.

    It takes up to 300 s by default. The table appears as soon as its numbers are proved, and
    Ctrl-C after that still writes the report. Run it again to resume.
    """
    budget = run_flags.budget(FAIR_SECONDS)
    words = word_flags.load()
    from equilibrium.fair import report as fairness
    from equilibrium.fair.sentences import news, tightening_note

    solving = before_report(budget, len(words))
    with GentleStop(solving.deadline.cancel) as ctrl_c:

        def show_early(table: eq.Fairness) -> None:
            ctrl_c.arm()
            if max(row.words for row in table.results) > SMALL_GAME:  # or the rest takes no time
                run_flags.tell([*fairness.tables(table), ""])
                note(tightening_note(table, gap))

        result = eq.fair(
            words,
            lengths=length,
            choosers=chooser,
            guesser=guesser,
            target=target,
            vocabulary=word_flags.read_beside(vocabulary, words.spelling),
            gap=gap,
            out=run_flags.folder_for("fair"),
            scheduler=scheduler,
            seed=run_flags.seed or 0,
            games=games,
            model=model,
            on_row=lambda row: note(news(row)),
            people=True,
            on_table=show_early,
            **solving.limits,
        )
        report = fairness.report(
            result,
            word_flags.recipe(run_flags, vocabulary=vocabulary, games=games, model=model),
            budget.deadline,
        )
        # The main chooser's table comes last, so that it stands right above the answer.
        publish(report, fairness.tables(result)[::-1], run_flags)


@command
def compare(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    length: options.Length = None,
    guesser: Annotated[
        str, typer_option(f"{options.GUESSER_HELP} Several, with commas.", "NAMES")
    ] = COMPARED_GUESSERS,
    chooser: Annotated[
        str, typer_option(f"{options.CHOOSER_HELP} Several, with commas.", "NAMES")
    ] = "listed",
    misses: options.Misses = None,
    vocabulary: options.Vocabulary = None,
    games: options.Games = None,
    exploitability: Annotated[
        bool,
        typer_option(
            "Bound how far each guarantee is from the best possible.", None, "--exploitability"
        ),
    ] = False,
    baseline: Annotated[
        str | None, typer_option("Give each guesser's difference from this one.", "NAME")
    ] = None,
    model: options.Model = None,
) -> None:
    """Each guesser against each chooser, with a report."""
    budget = run_flags.budget()
    words = word_flags.load_for(guesser)
    from equilibrium.compare import compare_report as comparison

    result = eq.compare(
        words,
        lengths=length,
        guessers=guesser,
        choosers=chooser,
        misses=misses,
        vocabulary=word_flags.read_beside(vocabulary, words.spelling),
        out=run_flags.folder_for("compare"),
        seed=run_flags.seed or 0,
        games=games,
        model=model,
        exploitability=exploitability,
        baseline=baseline,
        **before_report(budget, len(words)).limits,
    )
    report = comparison.report(
        result,
        word_flags.recipe(run_flags, vocabulary=vocabulary, games=games, model=model),
        budget.deadline,
    )
    publish(report, comparison.tables(result), run_flags)


@command
def hardest(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    named: Annotated[
        list[str] | None, Argument(help="Words to give the figures for.", metavar="[WORD]...")
    ] = None,
    length: options.Length = None,
    guesser: options.Guesser = "greedy",
    chooser: options.Chooser = "listed",
    misses: options.Misses = None,
    count: Annotated[int, typer_option("How many words to show for each length.", "N")] = 10,
    vocabulary: options.Vocabulary = None,
    games: options.Games = None,
    model: options.Model = None,
) -> None:
    """The hardest words for a guesser, and the figures for any words named."""
    budget = run_flags.budget()
    words = word_flags.load_for(guesser)
    from equilibrium.compare import hardest_report as hard_words
    from equilibrium.compare.hardest_report import hardest_tables

    result = eq.hardest(
        words,
        lengths=length,
        guesser=guesser,
        chooser=chooser,
        misses=misses,
        count=count,
        named=[word for text in named or () for word in text.split(",") if word],
        vocabulary=word_flags.read_beside(vocabulary, words.spelling),
        out=run_flags.folder_for("hardest"),
        seed=run_flags.seed or 0,
        games=games,
        model=model,
        **before_report(budget, len(words)).limits,
    )
    report = hard_words.report(
        result,
        word_flags.recipe(run_flags, vocabulary=vocabulary, games=games, model=model),
        budget.deadline,
    )
    publish(report, hardest_tables(result), run_flags)


@command
def tiers(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    length: options.Length = None,
    guesser: options.Guesser = "greedy",
    chooser: options.Chooser = "listed",
    misses: options.Misses = None,
    margin: Annotated[
        float, typer_option("The lead that ends a tier, in pairs out of order for each word.", "M")
    ] = TIER_MARGIN,
    model: options.Model = None,
) -> None:
    """Letters ranked and grouped by when a guesser plays them."""
    budget = run_flags.budget()
    words = word_flags.load()
    from equilibrium.compare.hardest_report import tier_table

    result = eq.tiers(
        words,
        lengths=length,
        guesser=guesser,
        chooser=chooser,
        misses=misses,
        margin=margin,
        model=model,
        out=run_flags.out,
        seed=run_flags.seed or 0,
        **budget.limits,
    )
    run_flags.finish(vars(result), [tier_table(result)])


@command
def openers(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    length: options.Length = None,
    chooser: options.Chooser = "listed",
    misses: options.Misses = None,
) -> None:
    """A card to learn by heart: for each length, the letters to try until one hits."""
    budget = run_flags.budget()
    words = word_flags.load()
    from equilibrium.compare import openers as card

    result = eq.openers(
        words, length, chooser, misses, out=run_flags.folder_for("openers"), **budget.limits
    )
    report = card.report(result, word_flags.recipe(run_flags))
    publish(report, [report.table], run_flags)
