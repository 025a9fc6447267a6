"""Time Wordle's solvers for the last section of docs/performance.md. Keep the machine idle."""

import argparse
import shlex
from pathlib import Path

from equilibrium.report import Table, bounds
from equilibrium.support.files import write_atomically
from experiments import ROOT
from experiments.timing import Run, hardware, prototype_seconds, run

HEADING = "## Wordle\n"
PAGE = ROOT / "docs" / "performance.md"


def result_of(timed: Run) -> str:
    row = timed.row
    if "upper" in row:
        return f"{bounds(row['lower'], row['upper'])} guesses"
    trust = "proved" if row["proved"] else f"at least {row['lower']:,}"
    return f"{row['total_guesses']:,} guesses, {trust}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="the original game's 2,315")
    parser.add_argument("guesses", type=Path, help="its 12,972")
    parser.add_argument("--prototype", type=Path, help="the C++ prototype, to time beside ours")
    parser.add_argument("--out", type=Path, default=PAGE)
    arguments = parser.parse_args()
    files = {"ANSWERS": arguments.answers.resolve(), "GUESSES": arguments.guesses.resolve()}

    # Each command, with the prototype's arguments for the same work, if it is timed.
    commands = {
        "optimal --answers ANSWERS": ["wordle", "--answers", files["ANSWERS"]],
        "optimal --answers ANSWERS --guesses GUESSES": [],
        "optimal --answers ANSWERS --guesses GUESSES --opener salet --mode hard --limit 6": [],
        "solve --answers ANSWERS --gap 0.001": [],
        "optimal --mastermind 4x6 --count 1": ["mastermind"],
        "solve --mastermind 4x6 --gap 0": [],
        "optimal --bulls-and-cows --time-limit 60": [],
    }
    rows = []
    for line, same in commands.items():
        typed = shlex.join(str(files.get(word, word)) for word in line.split())
        timed = run(f"wordle {typed}")
        beside = ["", ""]
        if same and arguments.prototype:
            theirs = prototype_seconds(arguments.prototype, *same)
            beside = [f"{theirs:.1f}", f"{theirs / timed.wall:.1f}"]
        rows.append(
            [line, f"{timed.wall:.1f}", f"{timed.megabytes:.0f}", result_of(timed), *beside]
        )
        print(*rows[-1], sep="  ", flush=True)

    headers = ["wordle", "Wall seconds", "Peak MB", "Result", "Prototype", "Ratio"]
    section = [
        f"Measured on {hardware()}, from start to exit, by `python -m experiments.wordle_speed "
        "ANSWERS GUESSES --prototype PROGRAM`. The lists are the original game's. The prototype "
        "runs on one core, and finds only the best opener. [The report](../reports/wordle.md) has "
        "the time for the whole game's value.",
        Table("", headers, rows).as_markdown(),
    ]
    earlier = arguments.out.read_text("utf-8").partition(HEADING)[0].rstrip()
    print(
        "Wrote",
        write_atomically(arguments.out, "\n\n".join([earlier, HEADING.strip(), *section]) + "\n"),
    )


if __name__ == "__main__":
    main()
