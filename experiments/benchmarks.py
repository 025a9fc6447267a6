"""Measure the solvers and their peers, and write docs/performance.md. Keep the machine idle."""

import argparse
import random
import string
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from joblib import cpu_count

import equilibrium as eq
from equilibrium.report import Table, bounds, markdown
from equilibrium.support.files import write_atomically
from experiments import ROOT, main_job, peers, phases, wordle_speed
from experiments.timing import Run, hardware, prototype_seconds, run

# For each table, the command and the lengths and misses (0 for expected misses) to run it on.
SOLVERS = {
    "The optimal guesser, for expected misses": ("optimal", [(n, 0) for n in range(3, 8)]),
    "The optimal guesser, at K = 6": ("optimal", [(n, 6) for n in range(3, 9)]),
    "The equilibrium, to a gap of 0.001": ("solve", [(12, 0), (10, 0), (9, 2), (8, 3)]),
}
REPEATS = 3  # of each of our solvers' runs, whose median counts
PROTOTYPE_SECONDS = 600  # the limit on its equilibrium solver
SHARED = ("optimal --length 4", "optimal --length 7 --misses 6",
          "solve --length 10", "solve --length 7 --misses 5 --gap 0.01")  # fmt: skip
PUBLISHED = Table(
    "Published times, on other hardware",
    ["Length", "3", "4", "5", "6", "7", "8", "9", "10"],
    [["Time", "13.5 h*", "53 h*", "19 h*", "11 h*", "14 h", "28 min", "68 s", "2.3 s"]],
    "The optimal guesser for expected misses, summed from the logs of the Ballpark-Figures/hangman "
    "repository, on its list of 34,483 words. A star marks a run that did not finish.",
)


def solver_tables(words: str, prototype: Path | None, scratch: Path) -> Iterator[Table]:
    plain = write_atomically(scratch / "words.txt", "\n".join(eq.load_words(words).words) + "\n")
    for title, (command, cases) in SOLVERS.items():
        rows = []
        ratios = []
        for length, misses in cases:
            line = f"{command} --length {length}"
            if misses:
                line += f" --misses {misses}"
            repeats = [run(line, plain).row for _ in range(REPEATS)]
            row = sorted(repeats, key=lambda one: one["seconds"])[REPEATS // 2]
            shown = bounds(row["lower"], row["upper"])
            rows.append([line, row["words"], shown, f"{row['seconds']:.2f}"])
            if prototype:
                more = {"optimal": f"{misses}", "solve": f"{misses} {PROTOTYPE_SECONDS} 0.001"}
                settings = more[command].split()
                theirs = prototype_seconds(prototype, command, plain, length, *settings)
                ratios.append(theirs / row["seconds"])
                rows[-1] += [f"{theirs:.2f}", f"{ratios[-1]:.1f}"]
            print(*rows[-1], sep="  ", flush=True)
        headers = ["Command", "Words", "Result", "Seconds"]
        if ratios:
            headers += ["Prototype", "Ratio"]
        mean = f"The ratios' geometric mean is {geometric_mean(ratios):.1f}." if ratios else ""
        yield Table(title, headers, rows, mean)


def by_jobs(words: str) -> Table:
    counts = sorted({1, 2, cpu_count()})
    return Table(
        "Scaling with jobs, in seconds",
        ["Command", *(f"--jobs {jobs}" for jobs in counts)],
        [
            [line, *(f"{run(f'{line} --jobs {n}', words).row['seconds']:.2f}" for n in counts)]
            for line in SHARED
        ],
        "Within one equilibrium only the long searches use several cores. So fair and prove give "
        "each core a length of its own.",
    )


def by_words(large: Path) -> Table:
    words = eq.load_words(large, drop_capitalized=True).words
    rows: list[list[str | int]] = []
    for part in (16, 16, 8, 4, 2, 1):  # the first run loads the kernels
        sample = eq.load_words(random.Random(0).sample(words, len(words) // part))
        start = time.perf_counter()
        for length in sample.counts:
            eq.evaluate(eq.Game(sample, length), "greedy")
        greedy = time.perf_counter() - start
        optimal = eq.best_response(eq.Game(sample, 10), time_limit=60)
        unfinished = "" if optimal.proved else ", unfinished"
        each = f"{1e6 * greedy / len(sample):.1f}"
        hint = median(peers.hint_milliseconds(sample))
        seconds = f"{optimal.seconds:.2f}{unfinished}"
        rows.append([len(sample), f"{greedy:.2f}", each, seconds, f"{hint:.2f}"])
    return Table(
        "Scaling with words",
        ["Words", "Greedy, every length, s", "µs a word", "Optimal, length 10, s", "A hint, ms"],
        rows[1:],
        f"Random samples of {large.name}, through the library. A hint's time is the median.",
    )


def whole_commands(words: str, large: Path | None, scratch: Path) -> Table:
    rows = []

    def add(line: str, result: Run, remark: str = "") -> None:
        rows.append([line, f"{result.wall:.2f}", f"{result.megabytes:.0f}", remark])

    tiny = "fair --length 14 --gap 1"
    cache = str(scratch / "kernels")
    add(tiny, run(tiny, words, NUMBA_CACHE_DIR=cache), "the first run, which compiles")
    add(tiny, run(tiny, words, NUMBA_CACHE_DIR=cache), "a later run")
    add(line := "optimal --length 14", run(line, words), "almost all of it start-up")
    hints = [run("hint _a____e --missed st", words) for _ in range(5)]
    middle = hints[0]._replace(wall=median(hint.wall for hint in hints))
    add("hint _a____e --missed st", middle, "the median of 5")
    line = "compare --guesser proportional --games 400"
    result = run(line, words)
    games = 400 * sum(row["words"] for row in result.document["results"])
    add(line, result, f"over {games:,} simulated games")
    for line in ("wordle evaluate", "wordle evaluate --primel --mode candidates"):
        add(line, result := run(line), f"{result.document['total_guesses']:,} guesses")
    draw = random.Random(0)
    for size in (500_000, 1_000_000, 2_000_000):
        lines = (f"{''.join(draw.choices(string.ascii_lowercase, k=9))},{n}\n" for n in range(size))
        table = write_atomically(scratch / "counts.csv", "".join(lines))
        add("words", run("words", table), f"a CSV of {size:,} words and counts")
    if large:
        result = run(line := "fair --gap 1 --drop-capitalized", large)
        add(line, result, f"on {large.name}: {result.proved} within the default limits")
    return Table("Other commands", ["Command", "Wall seconds", "Peak MB", ""], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", default="english")
    parser.add_argument("--large", type=Path, help="a much longer list, for scaling")
    parser.add_argument("--prototype", type=Path, help="the C++ prototype, to time beside ours")
    parser.add_argument(
        "--earlier", type=Path, help="a checkout of an earlier release, in a folder named after it"
    )
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dict"))
    parser.add_argument("--solvers-only", action="store_true")
    parser.add_argument("--out", type=Path, default=ROOT / "docs" / "performance.md")
    arguments = parser.parse_args()
    words = arguments.words
    large = arguments.large
    prototype = arguments.prototype

    with tempfile.TemporaryDirectory() as folder:
        tables = [*solver_tables(words, prototype, Path(folder)), PUBLISHED]
        if not arguments.solvers_only:
            main_tables = main_job.tables(words, arguments.earlier, arguments.dictionaries)
            tables = [*main_tables, phases.table(words), *tables]
            tables += [whole_commands(words, large, Path(folder)), by_jobs(words)]
            tables += [by_words(large)] if large else []
            tables += [peers.against_open_spiel(eq.load_words()), peers.against_hangman_solver()]

    flags = " --large LIST" if large else ""
    if prototype:
        flags += " --prototype PROGRAM"
    if arguments.earlier:
        flags += f" --earlier {arguments.earlier.name}"
    parts = [
        "# Performance",
        f"Measured on {hardware()}, with the list {markdown(Path(words).name)}. A time is from one "
        "run, and varies by a fifth or so between runs. For optimal and solve it is the "
        f"median of {REPEATS} runs' own figures, which leave out start-up and compilation. A ratio "
        "says how many times faster this version is. This page is written by:",
        f"```sh\npip install -e '.[peers]'\npython -m experiments.benchmarks{flags}\n```",
    ]
    if prototype:
        parts.append(
            "The prototype is a single-threaded C++ program with the plain forms of the same "
            "algorithms, built with `g++ -O3 -march=native` and timed in the same run. It is not "
            "distributed; without it the script leaves out its columns."
        )
    parts += (f"## {markdown(table.title)}\n\n{table.as_markdown()}" for table in tables)
    if arguments.out.exists():  # Wordle's section needs lists of its own, and so is kept as it is
        _, heading, section = arguments.out.read_text("utf-8").partition(wordle_speed.HEADING)
        parts += [(heading + section).strip()] if heading else []
    print("Wrote", write_atomically(arguments.out, "\n\n".join(parts) + "\n"))


if __name__ == "__main__":
    main()
