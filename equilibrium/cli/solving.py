"""The commands that solve one length at a time: climb, optimal and solve."""

from collections.abc import Callable
from typing import Annotated

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import RunFlags, WordFlags, command, typer_option
from equilibrium.report.tables import Block
from equilibrium.report.text import slug
from equilibrium.support.arguments import require_count
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.files import write_or_beside
from equilibrium.support.results import Fields

SECONDS_A_WORD = 1.5e-5  # to set up a game and to write its files

# From one length's game, its budget and its files' stem: its row, and what to show.
Work = Callable[["eq.Game", Budget, str], tuple[Fields, list[Block]]]


def _rules_slug(rules: "eq.HouseRules") -> str:
    """So that one game's files never replace another's."""
    parts: list[object] = []
    if rules.reveal:
        parts += ["reveal", *rules.options["reveal"]]
    if rules.reveal_repeats:
        parts.append("repeats")
    if rules.free:
        parts += ["free", "".join(rules.free)]
    return "".join(f"-{part}" for part in parts)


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
    from equilibrium.players.tournament import Tournament
    from equilibrium.studies.timetable import Timetable

    rows = []
    wanted = Tournament.of(words, lengths, choosers=[chooser]).lengths()
    timetable = Timetable(words, wanted, budget, SECONDS_A_WORD)
    for length, share in timetable:
        stem = run_flags.folder() / f"{slug(words.name)}-{length}{_rules_slug(words.rules)}"
        row, lines = work(eq.Game(words, length), share, str(stem))
        files = [str(path) for name, path in row.items() if name.endswith("_file") and path]
        run_flags.tell([*lines, f"Wrote {' and '.join(files) or 'no file'}", ""])
        rows.append(row)
    rows.sort(key=lambda row: row["length"])
    run_flags.finish({"results": rows, "unplayed_lengths": timetable.unplayed})
    return rows


@command
def climb(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    length: options.Length = None,
    against: Annotated[str, typer_option("lookahead or greedy.", "NAME")] = "lookahead",
    per_word: Annotated[
        bool, typer_option("One multiplier for each word, not each pattern.", None, "--per-word")
    ] = False,
) -> None:
    """An adversarial distribution, by hill climbing on letter patterns."""

    def work(game: "eq.Game", budget: Budget, stem: str) -> tuple[Fields, list[Block]]:
        from equilibrium.players.climb.climb import Variant
        from equilibrium.report.solutions import climb_fields, climb_lines

        result = eq.climb(game, against, per_word, out=run_flags.out, **budget.limits)
        stem += f"-{Variant(against, per_word).slug}"
        files = {
            "distribution_file": write_or_beside(result.distribution.save, f"{stem}.csv"),
            "multipliers_file": write_or_beside(result.save_multipliers, f"{stem}-multipliers.csv"),
        }
        openers = result.openers(time_limit=budget.deadline.whole)
        return climb_fields(result, openers) | files, climb_lines(result, openers)

    _each_length(work, word_flags, run_flags, length)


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
        from equilibrium.report.solutions import response_fields, response_lines

        result = eq.best_response(game, chooser, misses, cap, run_flags.out, **budget.limits)
        path = write_or_beside(
            result.save, f"{stem}-{result.objective.slug}-optimal-{slug(chooser)}.json"
        )
        fields = response_fields(result, levels) | {"strategy_file": path}
        return fields, response_lines(result, levels)

    rows = _each_length(work, word_flags, run_flags, length, chooser)
    if len(rows) > 1:
        from equilibrium.report.solutions import response_table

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
        from equilibrium.report.solutions import solution_fields, solution_lines

        result = eq.solve(game, misses, gap, out=run_flags.out, **budget.limits)
        stem += f"-{result.objective.slug}-equilibrium"
        files = {
            "distribution_file": write_or_beside(result.distribution.save, f"{stem}.csv"),
            "strategy_file": write_or_beside(result.save, f"{stem}.json"),
        }
        return solution_fields(result) | files, solution_lines(result)

    _each_length(work, word_flags, run_flags, length)
