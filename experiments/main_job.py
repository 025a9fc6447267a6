"""The benchmarks of `fair` and `prove`, beside an earlier release if there is a checkout of one."""

from collections.abc import Callable
from pathlib import Path

from equilibrium.report import Table
from experiments import ROOT
from experiments.languages import FILES
from experiments.timing import Run, run

DICTIONARY_SECONDS = 120
LANGUAGES = ("American", "German", "French", "Spanish")
# Between them these compile every kernel that is timed.
WARM_UPS = ("fair --length 9,13", "prove --length 9,13")


def widest_bound(result: Run) -> str:
    """The largest distance between the bounds at a row's fair number."""
    rows = result.document["results"]
    pairs = [row["win_probability"][str(row["fair_misses"])] for row in rows]
    return f"{result.proved}, to within {max(upper - lower for lower, upper in pairs):.4f}"


def size_and_checking(result: Run) -> str:
    rows = result.document["results"]
    megabytes = sum(row["size"] for row in rows) / 1e6
    seconds = sum(row["check_seconds"] for row in rows)
    return f"{len(rows)} proofs, {megabytes:.1f} MB, checked in {seconds:.1f} s"


def rows_proved(result: Run) -> str:
    return result.proved


JOBS: dict[str, Callable[[Run], str]] = {
    "fair --gap 1 --chooser equilibrium": rows_proved,
    "fair --gap 1": rows_proved,
    "fair": widest_bound,
    "prove": size_and_checking,
}


def tables(words: str, earlier: Path | None, dictionaries: Path) -> list[Table]:
    checkouts = [ROOT, earlier] if earlier else [ROOT]
    for checkout in checkouts:
        for line in WARM_UPS:
            run(line, "english", checkout)
    headers = ["Seconds", "Peak MB", "Result"]
    if earlier:
        headers += [f"{earlier.name}: seconds", "Its result", "Ratio"]

    def cells(line: str, source: str | Path, describe: Callable[[Run], str]) -> list[str]:
        ours = run(line, source)
        row = [f"{ours.wall:.1f}", f"{ours.megabytes:.0f}", describe(ours)]
        if earlier:
            theirs = run(line, source, earlier)
            row += [f"{theirs.wall:.1f}", describe(theirs), f"{theirs.wall / ours.wall:.1f}"]
        print(*row, sep="  ", flush=True)
        return row

    jobs = [[line, *cells(line, words, describe)] for line, describe in JOBS.items()]
    line = f"fair --gap 1 --chooser equilibrium --time-limit {DICTIONARY_SECONDS}"
    languages = []
    for language in LANGUAGES:
        names = "" if language == "German" else " --drop-capitalized"
        file = dictionaries / FILES[language]
        languages.append([language, *cells(line + names, file, rows_proved)])
    return [
        Table(
            "The main job",
            ["Command", *headers],
            jobs,
            "Wall time from start to exit. With --gap 1, fair stops once every number is proved.",
        ),
        Table(
            "Debian's dictionaries",
            ["List", *headers],
            languages,
            f"By {line}. Names are dropped, except from German, whose nouns have capitals.",
        ),
    ]
