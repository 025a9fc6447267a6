"""The commands that work something out: the studies of a whole list, the solvers and the proofs.

Here and in the other commands, whatever is slow to import waits until it is needed.
"""

import re
import signal
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import Argument
from click.exceptions import Exit

import equilibrium as eq
from equilibrium.choosers.chooser import choosers_for
from equilibrium.cli import flags
from equilibrium.cli.flags import chooser, flag, guesser, numbers
from equilibrium.cli.running import Run, command
from equilibrium.cli.terminal import note
from equilibrium.guessers.setup import Setup
from equilibrium.report.recipe import checker_command
from equilibrium.report.tables import Block, as_csv
from equilibrium.report.text import slug
from equilibrium.support.errors import refuse_idle, require_count
from equilibrium.support.files import files_in, make_folder, write_game_files
from equilibrium.support.limits import LEAST_MEMORY, Budget
from equilibrium.support.results import (
    COMPARED_GUESSERS,
    FAIR_GAP,
    FAIR_SECONDS,
    LEVEL_TARGETS,
    SMALL_GAME,
    SOLVE_GAP,
    TIER_MARGIN,
    TREE_PROBABILITY,
    Fields,
)
from equilibrium.words.letters import Spelling

if TYPE_CHECKING:
    from equilibrium.report.charts import Picture

CLIMB_SHARE = 0.8  # of the time. The rest is for the optimal guesser, in the report
LARGE_FILES = 2_000_000  # bytes in all, from which it pays to verify in processes
SEVERAL = "Several, with commas."
GAP = flag("--gap X", "Stop once an equilibrium's bounds are this close.", SOLVE_GAP)


@command(
    flags.LENGTH,
    chooser(None, f"{SEVERAL} Default: climb,equilibrium; listed for other guessers.", "choosers"),
    guesser(None, "Default: optimal; or greedy, with a vocabulary."),
    flags.TARGET,
    flag("--gap X", "Bring the bounds at the fair K this close. 1 asks for K alone.", FAIR_GAP),
    *flags.PLAYERS,
    flags.SCHEDULER,
    flags.NAME,
)
def fair(run: Run, **options: Any) -> None:
    """The fair number of misses for each length, with a report.

    It takes up to 300 s by default. The table appears as soon as its numbers are proved, and
    Ctrl-C after that still writes the report. Run it again to resume.
    """
    from equilibrium.fair.report import news, tables, tightening_note

    run.budget = Budget.of(run.limits, FAIR_SECONDS)
    run.limits = run.budget.limits
    usual = signal.getsignal(signal.SIGINT)
    presses = []

    def wind_up(number: int, _: object) -> None:
        signal.signal(signal.SIGINT, usual)
        presses.append(number)
        run.budget.deadline.cancel()

    def show_early(table: "eq.Fairness") -> None:
        signal.signal(signal.SIGINT, wind_up)
        if max(row.words for row in table.results) > SMALL_GAME:  # or the rest is quick
            run.tell([*tables(table), ""])
            note(tightening_note(table, options["gap"]))

    try:
        run.study(eq.fair, on_row=lambda row: note(news(row)), on_table=show_early, **options)
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        raise KeyboardInterrupt


@command(
    flags.LENGTH,
    guesser(COMPARED_GUESSERS, SEVERAL, "guessers"),
    chooser("listed", SEVERAL, "choosers"),
    flags.MISSES,
    flag("--exploitability", "Bound how far each guarantee is from the best possible."),
    flag("--baseline NAME", "Give each guesser's difference from this one."),
    *flags.PLAYERS,
    flags.NAME,
)
def compare(run: Run, **options: Any) -> None:
    """Each guesser against each chooser, with a report."""
    run.study(eq.compare, **options)


@command(
    Argument(["named"], nargs=-1, metavar="[WORD]..."),
    flags.LENGTH,
    guesser("greedy"),
    chooser(),
    flags.MISSES,
    flag("--count N", "How many words to show for each length.", 10),
    *flags.PLAYERS,
    flags.NAME,
)
def hardest(run: Run, named: tuple[str, ...], **options: Any) -> None:
    """The hardest words for a guesser, and the figures for any words named."""
    run.study(eq.hardest, named=[word for word in ",".join(named).split(",") if word], **options)


@command(
    flags.LENGTH,
    guesser("greedy"),
    chooser(),
    flags.MISSES,
    flag("--margin X", "The lead that ends a tier, in pairs out of order.", TIER_MARGIN),
    *flags.PLAYERS,
)
def tiers(run: Run, **options: Any) -> None:
    """Letters ranked and grouped by when a guesser plays them."""
    from equilibrium.compare.tiers import tier_table

    result = run.call(eq.tiers, **options)
    run.finish(result.fields(), [tier_table(result)])


@command(flags.LENGTH, chooser(), flags.MISSES, flags.NAME)
def openers(run: Run, **options: Any) -> None:
    """A card to learn by heart: for each length, the letters to try until one hits."""
    run.study(eq.openers, **options)


@command(
    flags.LENGTH,
    numbers("--target RATES", "The win rates to come nearest to.", LEVEL_TARGETS, "targets"),
    *flags.BANDS,
    guesser("human"),
    *flags.PLAYERS,
    flags.NAME,
)
def levels(run: Run, **options: Any) -> None:
    """A designer's table: the misses to allow in each category, and each entry's difficulty."""
    run.study(eq.levels, run.words(keep_marks=True), **options)


@command(
    Argument(["logs"], nargs=-1, required=True, metavar="LOG..."),
    flag("--vocabulary SOURCE", "Words of the players' language, for its letters."),
    flag("--log-encoding NAME", "The logs' encoding, if it is not that of --encoding."),
    flags.NAME,
)
def calibrate(run: Run, logs: list[str], vocabulary: str | None, log_encoding: str | None) -> None:
    """Fit the model of ordinary players to your own players' games, for --model.

    Each LOG is a CSV file, or a folder of them, as the play page saves. It has the column word, and
    either guesses or both misses_allowed and won. It may have player and category. --words is the
    list that the games were played on, and by default the log's own words.
    """
    words = run.words(keep_marks=True) if run.sources else None
    given = dict(run.reading)
    spelling = Spelling(**{name: given.pop(name) for name in asdict(Spelling()) if name in given})
    shared = ("reveal", "reveal_repeats", "free", "keep_accents")
    rules = {name: given.pop(name) for name in shared if name in given}
    for_a_list = given.keys() - {"encoding", "keep_marks"}
    refuse_idle("--words", words is None, **dict.fromkeys(for_a_list, True))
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


@command(
    flags.LENGTH,
    flag("--against NAME", "The guesser to climb against: any that compare takes.", "lookahead"),
    flags.MISSES,
    flag("--method NAME", "slopes moves all the multipliers at once, and single one.", "slopes"),
    flag("--per-word", "One multiplier for each word, not each pattern."),
    *flags.PLAYERS,
    flags.SCHEDULER,
    flags.NAME,
)
def climb(run: Run, **options: Any) -> None:
    """An adversarial distribution, by hill climbing on letter patterns, with a report."""
    from equilibrium.climb.report import climb_lines

    run.make_room()
    result = run.call(eq.climbs, **options, **run.budget.share(CLIMB_SHARE).limits)
    against, misses, method = map(options.get, ("against", "misses", "method"))
    variant = [
        "climb",
        slug(str(against)) if against != "lookahead" else "",
        "words" if options["per_word"] else "",
        f"k{misses}" if misses else "",
        method if method != "slopes" else "",
    ]
    files = [
        _write(
            run,
            one.game,
            "-".join(filter(None, variant)),
            f" {against} {options['vocabulary']} {options['model']}",
            climb_lines(one),
            distribution_file=(".csv", one.distribution.as_csv()),
            multipliers_file=("-multipliers.csv", one.multipliers_csv()),
            trace_file=("-trace.csv", as_csv(one.trace)),
        )
        for one in result.results
    ]
    report = run.report(result)
    for row, own in zip(report.fields["results"], files, strict=True):
        row |= own
    run.publish(report)


@command(
    flags.LENGTH,
    chooser(),
    flag("--misses RANGE", "Play to win, when this miss loses. A range such as 1-9 gives a curve."),
    flag("--cap N", "Clip each word's misses here. It bounds the uncapped optimum."),
    flag("--levels N", "Levels of the strategy to show.", 2),
)
def optimal(
    run: Run, lengths: str | None, chooser: str, misses: str | None, cap: int | None, levels: int
) -> None:
    """The guesser's exact best response to a chooser."""
    from equilibrium.exact import report

    require_count("levels", levels)
    is_curve = not (misses is None or misses.lstrip("-").isdecimal())
    refuse_idle("the fewest misses", is_curve, cap=cap)
    responses: list[eq.Response] = []
    rows: list[Fields] = []
    for game, time in _games(run, lengths, chooser):
        options: Fields = {"out": run.out, **time.limits}
        if is_curve:
            found = eq.win_curve(game, chooser, misses=str(misses), **options).results
        else:
            k = None if misses is None else int(misses)
            found = (eq.best_response(game, chooser, misses=k, cap=cap, **options),)
        for response in found[::-1]:
            files = _write(
                run,
                game,
                f"{response.objective.slug}-optimal-{slug(chooser)}",
                response.distribution.probabilities.tobytes().hex(),
                [] if is_curve else report.response_lines(response, levels),
                strategy_file=(".json", response.as_json()),
            )
            responses.insert(0, response)
            rows.insert(0, report.response_fields(response, levels) | files)
    lines: list[Block] = [report.response_table(responses)]
    if is_curve:
        kind = f"optimal-{slug(chooser)}-curve"
        key = "".join(str(row["strategy_file"]) for row in rows)
        files = _draw(run, responses[0].game, kind, key, lines, report.curve_picture(responses))
        run.finish({"results": rows} | files)
    else:
        run.finish({"results": rows}, lines if rows[1:] else [])


@command(
    flag("--length N", "Default: the length with the most words."),
    guesser("optimal"),
    chooser(),
    flags.MISSES,
    flag("--min-probability X", "Show the boards that are at least this likely.", TREE_PROBABILITY),
    flags.VOCABULARY,
    flags.MODEL,
)
def tree(run: Run, length: int | None, **options: Any) -> None:
    """A guesser's likely decisions, as text and as a picture."""

    def on_one_length(words: "eq.WordList", **options: Any) -> tuple["eq.Game", "eq.Tree"]:
        commonest = max(words.counts, key=words.counts.__getitem__)
        game = eq.Game(words, commonest if length is None else length)
        return game, eq.tree(game, **options)

    make_folder(run.out)
    game, result = run.call(on_one_length, **options)
    kind = f"tree-{slug(result.guesser)}-{slug(result.chooser)}"
    lines: list[Block] = [" ".join(result.heading), *result.root.lines()]
    run.finish(result.fields() | _draw(run, game, kind, repr(options), lines, result.picture()))


@command(flags.LENGTH, flags.MISSES, GAP)
def solve(run: Run, lengths: str | None, **options: Any) -> None:
    """The Nash equilibrium: both players' mixed strategies, with proved bounds.

    Work is saved as it goes. Run it again to resume.
    """
    from equilibrium.exact.report import solution_fields, solution_lines

    rows = []
    for game, time in _games(run, lengths, "uniform"):
        solution = eq.solve(game, **options, out=run.out, **time.limits)
        files = _write(
            run,
            game,
            f"{solution.objective.slug}-equilibrium",
            "",
            solution_lines(solution),
            distribution_file=(".csv", solution.distribution.as_csv()),
            strategy_file=(".json", solution.as_json()),
        )
        rows.append(solution_fields(solution) | files)
    run.finish({"results": rows[::-1]})


def _games(run: Run, lengths: str | None, chooser: str) -> Iterator[tuple["eq.Game", Budget]]:
    """Each length's game with its time, longest first."""
    setup = Setup(run.words(), lengths, [], run.limits)
    make_folder(run.out)
    for length, time in setup.in_turn(setup.lengths(*choosers_for(setup, chooser))):
        yield eq.Game(setup.words, length), time


def _draw(
    run: Run, game: "eq.Game", kind: str, key: str, lines: list[Block], picture: "Picture"
) -> dict[str, Path]:
    files = {"figure_file": (".svg", picture.svg), "csv_file": (".csv", picture.csv)}
    return _write(run, game, kind, key, lines, **files)


def _write(
    run: Run, game: "eq.Game", kind: str, key: str, lines: list[Block], **files: tuple[str, str]
) -> dict[str, Path]:
    """Write a result's files, each an ending and a text, and show its lines. Return their paths.

    `key` tells apart the results for one game that are of one `kind`.
    """
    rules = game.rules
    parts: list[object] = [slug(game.listed.name), game.length]
    if category := run.reading.get("category"):
        parts.insert(1, slug(category))
    if rules.reveal:
        parts += ["reveal", *rules.options["reveal"]]
    if rules.reveal_repeats:
        parts.append("repeats")
    if rules.free:
        parts += ["free", "".join(rules.free)]
    stem = "-".join(map(str, [*parts, kind]))
    paths = write_game_files(run.out, stem, game.fingerprint + key, dict(files.values()))
    run.tell([*lines, f"Wrote {' and '.join(map(str, paths))}", ""] if lines else [])
    return dict(zip(files, paths, strict=True))


@command(
    flags.LENGTH,
    flags.TARGET,
    flag("--claim NAME", "fair; equilibrium, as solve finds; or response, as optimal.", "fair"),
    flags.MISSES,
    chooser(),
    GAP,
    flags.SCHEDULER,
)
def prove(run: Run, **options: Any) -> None:
    """Write a proof for each length, and a small checker that needs only Python.

    It exits with 1 if some length gets no proof.
    """
    options["on_row"] = lambda row: note(f"Length {row.length} is proved.")
    result = run.call(eq.prove, **options)
    lines = []
    for row in result.results:
        number = f"the fair number is {row.fair_misses}. " if row.fair_misses else ""
        verdict = "no number is fair. " if row.too_easy else number
        size = f"{row.size / 1e6:.2f} MB"
        lines.append(f"Length {row.length}: {verdict}Wrote {row.proof_file} ({size}).")
    lines += [f"Length {n} has no proof: {why}." for n, why in result.unfinished.items()]
    if result.results:
        lines.append(f"Check them with: {checker_command(result.checker_file.parent)}")
    run.finish(result.fields(), lines)
    if result.unfinished:
        raise Exit(1)


@command(
    Argument(["paths"], nargs=-1, required=True, metavar="FILE..."),
    flag("--strict/--no-strict", "Exit 1 for an undecided file too.", default=True),
    shown=(),
    unshown=(),
)
def verify(run: Run, paths: list[str], *, strict: bool) -> None:
    """Check proofs and strategy files, or folders of them. Exits 0 only if all claims hold."""
    from joblib import Parallel, delayed

    files = list(map(Path, files_in(paths, "*.json")))
    budget = run.budget
    size = sum(path.stat().st_size for path in files if path.is_file())
    jobs = min(budget.jobs, len(files)) if size > LARGE_FILES else 1
    if jobs > 1:
        memory = max(LEAST_MEMORY, budget.memory // jobs)
        budget = replace(budget, threads=1, memory=memory, progress=None)
    calls = (delayed(eq.verify)(path, **budget.limits) for path in files)
    results = []
    for result in Parallel(jobs, return_as="generator")(calls):
        run.tell(re.split(r"\n(?=  )", result.statement))
        results.append(result)
    run.finish({"results": results})
    verdicts = {result.valid for result in results}
    if False in verdicts or (strict and None in verdicts):
        raise Exit(1)
