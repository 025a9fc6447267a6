"""The commands that solve one length at a time: climb, optimal and solve; and verify."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import Listing, Running, command, option
from equilibrium.report.tables import Block, Fields
from equilibrium.report.text import slug
from equilibrium.support.budget import Budget
from equilibrium.support.errors import require_count

if TYPE_CHECKING:
    from equilibrium.players.match import Match
    from equilibrium.studies.lineup import Lineup

# From a lineup, one length's match, its budget and its files' stem: its row, and what to show.
Work = Callable[["Lineup", "Match", Budget, str], tuple[Fields, list[Block]]]


def _each_length(
    work: Work, listing: Listing, running: Running, lengths: str | None,
    chooser: str = "uniform", misses: int | None = None,
) -> None:  # fmt: skip
    """Long words go first. They finish soonest, and leave their time to the others."""
    budget, words = running.budget(), listing.load()
    from equilibrium.studies.lineup import Lineup

    lineup, rows = Lineup(words, lengths, [chooser], misses=misses, out=running.out), []
    for length, share in budget.divide(lineup.lengths[::-1]):
        stem = running.folder() / f"{slug(words.name)}-{length}"
        row, lines = work(lineup, lineup.match(length), Budget(**share), str(stem))
        files = [str(path) for name, path in row.items() if name.endswith("_file")]
        running.tell([*lines, f"Wrote {' and '.join(files)}", ""])
        rows.append(row)
    running.finish({"results": rows[::-1]})


@command
def climb(
    listing: Listing,
    running: Running,
    length: options.Length = None,
    against: Annotated[str, option("lookahead or greedy.", "NAME")] = "lookahead",
    per_word: Annotated[
        bool, option("One multiplier for each word, not each pattern.", None, "--per-word")
    ] = False,
) -> None:
    """An adversarial distribution, by hill climbing on letter patterns."""

    def work(
        lineup: "Lineup", match: "Match", budget: Budget, stem: str
    ) -> tuple[Fields, list[Block]]:
        from equilibrium.report.solutions import climb_fields, climb_lines

        result = eq.climb(match.game, against, per_word, **budget.share())
        stem += "-climb" + "-greedy" * (against == "greedy") + "-words" * per_word
        files = {
            "distribution_file": result.distribution.save(f"{stem}.csv"),
            "multipliers_file": result.save_multipliers(f"{stem}-multipliers.csv"),
        }
        return climb_fields(result) | files, climb_lines(result, against)

    _each_length(work, listing, running, length)


@command
def optimal(
    listing: Listing,
    running: Running,
    length: options.Length = None,
    chooser: options.Chooser = "listed",
    misses: options.Misses = None,
    cap: Annotated[
        int | None, option("Clip each word's misses here. It bounds the uncapped optimum.", "A")
    ] = None,
    levels: Annotated[int, option("Levels of the strategy to show.", "N")] = 2,
) -> None:
    """The guesser's exact best response to a chooser."""
    require_count("--levels", levels)

    def work(
        lineup: "Lineup", match: "Match", budget: Budget, stem: str
    ) -> tuple[Fields, list[Block]]:
        from equilibrium.report.solutions import response_fields, response_lines

        distribution = lineup.chooser(match, **budget.share(0.6))
        result = eq.best_response(match.game, distribution, misses, cap, **budget.share())
        path = result.save(f"{stem}-{result.objective.slug}-optimal-{slug(chooser)}.json")
        row = response_fields(result, levels) | {
            "cut_short": bool(match.cut_short),
            "strategy_file": path,
        }
        warning = ["  The time limit cut the chooser's search short. This answers it as it stood."]
        return row, [*response_lines(result, levels), *warning * bool(match.cut_short)]

    _each_length(work, listing, running, length, chooser, misses)


@command
def solve(
    listing: Listing,
    running: Running,
    length: options.Length = None,
    misses: options.Misses = None,
    gap: Annotated[float, option("Stop once the bounds are this close.", "G")] = 0.001,
) -> None:
    """The Nash equilibrium: both players' mixed strategies, with proved bounds.

    Work is saved as it goes. Run it again to resume.
    """

    def work(
        lineup: "Lineup", match: "Match", budget: Budget, stem: str
    ) -> tuple[Fields, list[Block]]:
        from equilibrium.report.solutions import solution_fields, solution_lines

        result = eq.solve(match.game, misses, gap, out=running.out, **budget.share())
        stem += f"-{result.objective.slug}-equilibrium"
        files = {
            "distribution_file": result.distribution.save(f"{stem}.csv"),
            "strategy_file": result.save(f"{stem}.json"),
        }
        return solution_fields(result) | files, solution_lines(result)

    _each_length(work, listing, running, length, misses=misses)


@command
def verify(running: Running, file: Annotated[Path, Argument(help="A strategy file.")]) -> None:
    """Recompute a strategy file's bounds from the file alone. Exits 1 if its claims fail."""
    budget = running.budget()
    from equilibrium.report.solutions import verification_lines

    result = eq.verify(file, **budget.share())
    running.finish({"results": [result]}, verification_lines(result))
    if result.valid is False:
        raise Exit(1)
