"""The commands that work on one length at a time: climb, optimal, solve, prove and verify."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from click import Argument
from click.exceptions import Exit

import equilibrium as eq
from equilibrium.cli.options import (
    LENGTH,
    MISSES,
    NAME,
    PLAYERS,
    SCHEDULER,
    TARGET,
    chooser,
    flag,
)
from equilibrium.cli.running import Run, command
from equilibrium.cli.terminal import note
from equilibrium.report.recipe import checker_command
from equilibrium.report.text import Block, as_csv, slug
from equilibrium.support.errors import require_count
from equilibrium.support.files import files_in, make_folder, write_game_files
from equilibrium.support.limits import LEAST_MEMORY, Budget
from equilibrium.support.parameters import SOLVE_GAP

CLIMB_SHARE = 0.8  # of the time. The rest is for the optimal guesser, in the report
LARGE_FILES = 2_000_000  # bytes in all, from which it pays to verify in processes


@command(
    LENGTH,
    flag("--against NAME", "The guesser to climb against: any that compare takes.", "lookahead"),
    MISSES,
    flag("--method NAME", "slopes moves all the multipliers at once, and single one.", "slopes"),
    flag("--per-word", "One multiplier for each word, not each pattern."),
    *PLAYERS,
    SCHEDULER,
    NAME,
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
    LENGTH,
    chooser(),
    MISSES,
    flag("--cap N", "Clip each word's misses here. It bounds the uncapped optimum."),
    flag("--levels N", "Levels of the strategy to show.", 2),
)
def optimal(run: Run, lengths: str | None, levels: int, **options: Any) -> None:
    """The guesser's exact best response to a chooser."""
    from equilibrium.exact.report import response_fields, response_lines, response_table

    require_count("levels", levels)
    responses = []
    rows = []
    for game, time in _games(run, lengths, options["chooser"]):
        response = eq.best_response(game, **options, out=run.out, **time.limits)
        files = _write(
            run,
            game,
            f"{response.objective.slug}-optimal-{slug(options['chooser'])}",
            response.distribution.probabilities.tobytes().hex(),
            response_lines(response, levels),
            strategy_file=(".json", response.as_json()),
        )
        responses.append(response)
        rows.append(response_fields(response, levels) | files)
    run.finish({"results": rows[::-1]}, [response_table(responses[::-1])] if rows[1:] else [])


@command(LENGTH, MISSES, flag("--gap X", "Stop once the bounds are this close.", SOLVE_GAP))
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
    from equilibrium.choosers.registry import choosers_for
    from equilibrium.guessers.setup import Setup

    setup = Setup(run.words(), lengths, [], run.limits)
    make_folder(run.out)
    for length, time in setup.in_turn(setup.lengths(*choosers_for(setup, chooser))):
        yield eq.Game(setup.words, length), time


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
    run.tell([*lines, f"Wrote {' and '.join(map(str, paths))}", ""])
    return dict(zip(files, paths, strict=True))


@command(
    LENGTH,
    TARGET,
    flag("--claim NAME", "fair; equilibrium, as solve finds; or response, as optimal.", "fair"),
    MISSES,
    chooser(),
    flag("--gap X", "For an equilibrium: its bounds' distance.", SOLVE_GAP),
    SCHEDULER,
)
def prove(run: Run, **options: Any) -> None:
    """Write a proof for each length, and a small checker that needs only Python.

    It exits with 1 if some length gets no proof.
    """
    result = run.call(
        eq.prove, on_row=lambda row: note(f"Length {row.length} is proved."), **options
    )
    lines = list(map(_proof_line, result.results))
    lines += [f"Length {n} has no proof: {why}." for n, why in result.unfinished.items()]
    if result.results:
        lines.append(f"Check them with: {checker_command(result.checker_file.parent)}")
    run.finish(result.fields(), lines)
    if result.unfinished:
        raise Exit(1)


def _proof_line(row: "eq.ProofRow") -> str:
    number = f"the fair number is {row.fair_misses}. " if row.fair_misses else ""
    if row.too_easy:
        number = "no number is fair. "
    return f"Length {row.length}: {number}Wrote {row.proof_file} ({row.size / 1e6:.2f} MB)."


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
