"""The commands for sceptics: prove and verify."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

import equilibrium as eq
from equilibrium.cli import options
from equilibrium.cli.options import RunFlags, WordFlags, command, typer_option
from equilibrium.cli.terminal import note
from equilibrium.report.recipe import checker_command
from equilibrium.support.defaults import SOLVE_GAP
from equilibrium.support.files import files_in
from equilibrium.support.limits import LEAST_MEMORY

LARGE_FILES = 2_000_000  # bytes in all, from which it pays to start processes


@command
def prove(
    word_flags: WordFlags,
    run_flags: RunFlags,
    *,
    length: options.Length = None,
    target: Annotated[
        float, typer_option("The guesser's win rate to come nearest to.", "RATE")
    ] = 0.5,
    claim: Annotated[
        str,
        typer_option(
            "fair; equilibrium, for solve's bounds; or response, for optimal's value.", "NAME"
        ),
    ] = "fair",
    misses: options.Misses = None,
    chooser: options.Chooser = "listed",
    gap: Annotated[
        float, typer_option("For an equilibrium: its bounds' distance.", "G")
    ] = SOLVE_GAP,
    scheduler: Annotated[str | None, typer_option("Solve on this Dask cluster.", "ADDRESS")] = None,
) -> None:
    """Write a proof for each length, and a small checker that needs only Python.

    It exits with 1 if some length gets no proof.
    """
    budget = run_flags.budget()
    words = word_flags.load()
    result = eq.prove(
        words,
        lengths=length,
        target=target,
        claim=claim,
        misses=misses,
        chooser=chooser,
        gap=gap,
        out=run_flags.folder(),
        scheduler=scheduler,
        on_row=lambda row: note(f"Length {row.length} is proved."),
        **budget.limits,
    )
    lines = list(map(_proof_line, result.results))
    lines += [f"Length {n} has no proof: {why}." for n, why in result.unfinished.items()]
    if result.results:
        lines.append(f"Check them with: {checker_command(result.checker_file.parent)}")
    run_flags.finish(vars(result), lines)
    if result.unfinished:
        raise Exit(1)


def _proof_line(row: "eq.ProofRow") -> str:
    number = f"the fair number is {row.fair_misses}. " if row.fair_misses else ""
    if row.too_easy:
        number = "no number is fair. "
    return f"Length {row.length}: {number}Wrote {row.proof_file} ({row.size / 1e6:.2f} MB)."


@command
def verify(
    run_flags: RunFlags,
    *,
    paths: Annotated[
        list[Path], Argument(help="Proofs, strategy files, or folders of them.", metavar="FILE...")
    ],
    strict: Annotated[
        bool, typer_option("Exit 1 for an undecided file too, so that 0 means proved.")
    ] = True,
) -> None:
    """Check each file from the file alone. Exits 0 only if all their claims hold."""
    files = list(map(Path, files_in(paths, "*.json")))
    budget = run_flags.budget()
    from joblib import Parallel, delayed

    from equilibrium.exact.report import verification_lines
    from equilibrium.wordle.report import wordle_verification_lines

    size = sum(path.stat().st_size for path in files if path.is_file())
    jobs = min(budget.jobs, len(files)) if size > LARGE_FILES else 1
    if jobs > 1:
        budget = replace(
            budget, jobs=1, memory=max(LEAST_MEMORY, budget.memory // jobs), progress=None
        )
    calls = (delayed(eq.verify)(path, **budget.limits) for path in files)
    results = []
    for result in Parallel(jobs, return_as="generator")(calls):
        if isinstance(result, eq.ProofCheck):
            run_flags.tell(re.split(r"\n(?=  )", result.statement))
        elif isinstance(result, eq.WordleVerification):
            run_flags.tell(wordle_verification_lines(result))
        else:
            run_flags.tell(verification_lines(result))
        results.append(result)
    run_flags.finish({"results": results})
    verdicts = {result.valid for result in results}
    if False in verdicts or (strict and None in verdicts):
        raise Exit(1)
