"""The commands that solve one length at a time: climb, optimal and solve."""

from collections.abc import Callable
from typing import Annotated

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import ReportFlags, RunFlags, WordFlags, command, typer_option
from equilibrium.cli.publishing import before_report, publish
from equilibrium.report.tables import Block, as_csv
from equilibrium.report.text import slug
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.errors import require_count
from equilibrium.support.files import write_game_files
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields

CLIMB_SHARE = 0.8  # of the time. The rest is for the optimal guesser, and the report
SECONDS_A_WORD = 1.5e-5  # to set up a game and to write its files

# From one length's game, its budget and its files' stem: its row, and what to show.
Work = Callable[["eq.Game", Budget, str], tuple[Fields, list[Block]]]


def _stem(game: "eq.Game", word_flags: WordFlags) -> str:
    """What the names of a game's files begin with."""
    rules = game.rules
    parts: list[object] = [slug(game.listed.name), game.length]
    if word_flags.category:
        parts.insert(1, slug(word_flags.category))
    if rules.reveal:
        parts += ["reveal", *rules.options["reveal"]]
    if rules.reveal_repeats:
        parts.append("repeats")
    if rules.free:
        parts += ["free", "".join(rules.free)]
    return "-".join(map(str, parts))


def _wrote(row: Fields) -> str:
    files = [str(path) for name, path in row.items() if name.endswith("_file")]
    return f"Wrote {' and '.join(files)}"


def _each_length(
    work: Work,
    word_flags: WordFlags,
    run_flags: RunFlags,
    lengths: str | None,
    chooser: str = "uniform",
) -> list[Fields]:
    """Do the work on each length in turn, show each result as it comes, and return the rows."""
    budget = run_flags.budget()
    words = word_flags.load()
    from equilibrium.choosers.matchup import Tournament
    from equilibrium.compare.compare import Timetable

    run_flags.folder()
    rows = []
    wanted = Tournament.of(words, lengths, choosers=[chooser]).lengths()
    timetable = Timetable(words, wanted, budget, SECONDS_A_WORD)
    for length, share in timetable:
        game = eq.Game(words, length)
        row, lines = work(game, share, _stem(game, word_flags))
        run_flags.tell([*lines, _wrote(row), ""])
        rows.append(row)
    rows.sort(key=lambda row: row["length"])
    run_flags.finish({"results": rows, "unplayed_lengths": timetable.unplayed})
    return rows


@command
def climb(
    word_flags: WordFlags,
    run_flags: ReportFlags,
    *,
    length: options.Length = None,
    against: options.Guesser = "lookahead",
    misses: options.Misses = None,
    method: Annotated[
        str, typer_option("slopes moves all the multipliers at once, and single one.", "NAME")
    ] = "slopes",
    per_word: Annotated[
        bool, typer_option("One multiplier for each word, not each pattern.", None, "--per-word")
    ] = False,
    vocabulary: options.Vocabulary = None,
    games: options.Games = None,
    model: options.Model = None,
    scheduler: options.Scheduler = None,
) -> None:
    """An adversarial distribution, by hill climbing on letter patterns, with a report."""
    budget = run_flags.budget()
    words = word_flags.load()
    from equilibrium.climb import report as climbing
    from equilibrium.exact.report import climb_lines

    result = eq.climbs(
        words,
        length,
        against=against,
        per_word=per_word,
        misses=misses,
        method=method,
        out=run_flags.folder_for("climb"),
        scheduler=scheduler,
        vocabulary=word_flags.read_beside(vocabulary, words.spelling),
        seed=run_flags.seed or 0,
        games=games,
        model=model,
        **budget.share(CLIMB_SHARE).limits,
    )
    variant = [
        "climb",
        slug(against) if against != "lookahead" else "",
        "words" if per_word else "",
        f"k{misses}" if misses else "",
        method if method != "slopes" else "",
    ]
    files = []
    for one in result.results:
        stem = "-".join([_stem(one.game, word_flags), *filter(None, variant)])
        texts = {
            ".csv": one.distribution.as_csv(),
            "-multipliers.csv": one.multipliers_csv(),
            "-trace.csv": as_csv(one.trace),
        }
        key = f"{one.game.fingerprint} {against} {vocabulary} {model}"
        paths = write_game_files(run_flags.out, stem, key, texts)
        own = dict(zip(("distribution_file", "multipliers_file", "trace_file"), paths, strict=True))
        run_flags.tell([*climb_lines(one), _wrote(own), ""])
        files.append(own)
    outcomes = climbing.outcomes_of(result, before_report(budget, len(words)))
    report = climbing.report(
        result,
        outcomes,
        word_flags.recipe(run_flags, vocabulary=vocabulary, games=games, model=model),
        budget,
    )
    for row, own in zip(report.document["results"], files, strict=True):
        row |= own
    publish(report, [report.table], run_flags)


@command
def optimal(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    length: options.Length = None,
    chooser: options.Chooser = "listed",
    misses: options.Misses = None,
    cap: Annotated[
        int | None,
        typer_option("Clip each word's misses here. It bounds the uncapped optimum.", "A"),
    ] = None,
    levels: Annotated[int, typer_option("Levels of the strategy to show.", "N")] = 2,
) -> None:
    """The guesser's exact best response to a chooser."""
    require_count("levels", levels)

    def work(game: "eq.Game", budget: Budget, stem: str) -> tuple[Fields, list[Block]]:
        from equilibrium.exact.report import response_fields, response_lines

        result = eq.best_response(game, chooser, misses, cap, run_flags.out, **budget.limits)
        stem += f"-{result.objective.slug}-optimal-{slug(chooser)}"
        key = game.fingerprint + result.distribution.probabilities.tobytes().hex()
        [path] = write_game_files(run_flags.out, stem, key, {".json": result.as_json()})
        fields = response_fields(result, levels) | {"strategy_file": path}
        return fields, response_lines(result, levels)

    rows = _each_length(work, word_flags, run_flags, length, chooser)
    if len(rows) > 1:
        from equilibrium.exact.report import response_table

        run_flags.tell([response_table(rows, eq.Objective(misses, cap))])


@command
def solve(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    length: options.Length = None,
    misses: options.Misses = None,
    gap: Annotated[float, typer_option("Stop once the bounds are this close.", "G")] = SOLVE_GAP,
) -> None:
    """The Nash equilibrium: both players' mixed strategies, with proved bounds.

    Work is saved as it goes. Run it again to resume.
    """

    def work(game: "eq.Game", budget: Budget, stem: str) -> tuple[Fields, list[Block]]:
        from equilibrium.exact.report import solution_fields, solution_lines

        result = eq.solve(game, misses, gap, out=run_flags.out, **budget.limits)
        stem += f"-{result.objective.slug}-equilibrium"
        texts = {".csv": result.distribution.as_csv(), ".json": result.as_json()}
        paths = write_game_files(run_flags.out, stem, game.fingerprint, texts)
        files = dict(zip(("distribution_file", "strategy_file"), paths, strict=True))
        return solution_fields(result) | files, solution_lines(result)

    _each_length(work, word_flags, run_flags, length)
