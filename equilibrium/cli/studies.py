"""The commands that study a whole list: fair, compare, hardest, tiers, openers and levels.

Here and in the other commands, whatever is slow to import waits until it is needed.
"""

import signal
from typing import Any

from click import Argument

import equilibrium as eq
from equilibrium.cli.options import (
    BANDS,
    LENGTH,
    MISSES,
    NAME,
    PLAYERS,
    SCHEDULER,
    TARGET,
    chooser,
    flag,
    guesser,
    numbers,
)
from equilibrium.cli.running import Run, command
from equilibrium.cli.terminal import note
from equilibrium.support.errors import refuse_idle
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import (
    COMPARED_GUESSERS,
    FAIR_GAP,
    FAIR_SECONDS,
    LEVEL_TARGETS,
    SMALL_GAME,
    TIER_MARGIN,
)
from equilibrium.words.letters import Spelling

SEVERAL = "Several, with commas."


@command(
    LENGTH,
    chooser(None, f"{SEVERAL} Default: climb,equilibrium; listed for other guessers.", "choosers"),
    guesser(None, "Default: optimal; or greedy, with a vocabulary."),
    TARGET,
    flag(
        "--gap X",
        "Bring the bounds at the fair K this close. 1 asks for K alone.",
        FAIR_GAP,
    ),
    *PLAYERS,
    SCHEDULER,
    NAME,
)
def fair(run: Run, **options: Any) -> None:
    """The fair number of misses for each length, with a report.

    It takes up to 300 s by default. The table appears as soon as its numbers are proved, and
    Ctrl-C after that still writes the report. Run it again to resume.
    """
    run.budget = Budget.of(run.limits, FAIR_SECONDS)
    run.limits = run.budget.limits
    usual = signal.getsignal(signal.SIGINT)
    presses = []

    def wind_up(number: int, _: object) -> None:
        signal.signal(signal.SIGINT, usual)
        presses.append(number)
        run.budget.deadline.cancel()

    def tell_row(row: "eq.FairRow") -> None:
        from equilibrium.fair.report import news

        note(news(row))

    def show_early(table: "eq.Fairness") -> None:
        from equilibrium.fair.report import tables, tightening_note

        signal.signal(signal.SIGINT, wind_up)
        if max(row.words for row in table.results) > SMALL_GAME:  # or the rest is quick
            run.tell([*tables(table), ""])
            note(tightening_note(table, options["gap"]))

    try:
        run.study(eq.fair, on_row=tell_row, on_table=show_early, **options)
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        raise KeyboardInterrupt


@command(
    LENGTH,
    guesser(COMPARED_GUESSERS, SEVERAL, "guessers"),
    chooser("listed", SEVERAL, "choosers"),
    MISSES,
    flag("--exploitability", "Bound how far each guarantee is from the best possible."),
    flag("--baseline NAME", "Give each guesser's difference from this one."),
    *PLAYERS,
    NAME,
)
def compare(run: Run, **options: Any) -> None:
    """Each guesser against each chooser, with a report."""
    run.study(eq.compare, **options)


@command(
    Argument(["named"], nargs=-1, metavar="[WORD]..."),
    LENGTH,
    guesser("greedy"),
    chooser(),
    MISSES,
    flag("--count N", "How many words to show for each length.", 10),
    *PLAYERS,
    NAME,
)
def hardest(run: Run, named: tuple[str, ...], **options: Any) -> None:
    """The hardest words for a guesser, and the figures for any words named."""
    run.study(eq.hardest, named=[word for word in ",".join(named).split(",") if word], **options)


@command(
    LENGTH,
    guesser("greedy"),
    chooser(),
    MISSES,
    flag("--margin X", "The lead that ends a tier, in pairs out of order.", TIER_MARGIN),
    *PLAYERS,
)
def tiers(run: Run, **options: Any) -> None:
    """Letters ranked and grouped by when a guesser plays them."""
    from equilibrium.compare.tiers import tier_table

    result = run.call(eq.tiers, **options)
    run.finish(result.fields(), [tier_table(result)])


@command(LENGTH, chooser(), MISSES, NAME)
def openers(run: Run, **options: Any) -> None:
    """A card to learn by heart: for each length, the letters to try until one hits."""
    run.study(eq.openers, **options)


@command(
    LENGTH,
    numbers("--target RATES", "The win rates to come nearest to.", LEVEL_TARGETS, "targets"),
    *BANDS,
    guesser("human"),
    *PLAYERS,
    NAME,
)
def levels(run: Run, **options: Any) -> None:
    """A designer's table: the misses to allow in each category, and each entry's difficulty."""
    run.study(eq.levels, run.words(keep_marks=True), **options)


@command(
    Argument(["logs"], nargs=-1, required=True, metavar="LOG..."),
    flag("--vocabulary SOURCE", "Words of the players' language, for its letters."),
    flag("--log-encoding NAME", "The logs' encoding, if it is not that of --encoding."),
    NAME,
)
def calibrate(run: Run, logs: list[str], vocabulary: str | None, log_encoding: str | None) -> None:
    """Fit the model of ordinary players to your own players' games, for --model.

    Each LOG is a CSV file, or a folder of them, as the play page saves. It has the column word, and
    either guesses or both misses_allowed and won. It may have player and category. --words is the
    list that the games were played on, and by default the log's own words.
    """
    words = run.words(keep_marks=True) if run.sources else None
    given = dict(run.reading)
    spelling = Spelling(**{name: given.pop(name) for name in vars(Spelling()) if name in given})
    shared = ("reveal", "reveal_repeats", "free", "keep_accents")
    rules = {name: given.pop(name) for name in shared if name in given}
    refuse_idle(
        "--words", words is None, **dict.fromkeys(given.keys() - {"encoding", "keep_marks"}, True)
    )
    run.make_room()
    result = eq.calibrate(
        logs,
        words,
        vocabulary=run.beside(vocabulary, words.spelling if words else spelling),
        log_encoding=log_encoding or given.get("encoding"),
        spelling=spelling,
        out=run.out,
        seed=run.seed or 0,
        **rules,
        **run.limits,
    )
    run.publish(run.report(result))
