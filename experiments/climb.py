"""Measure the climb, and write reports/climb-benchmark.md. Keep the machine idle."""

import argparse
import time
from pathlib import Path
from statistics import mean, median

import equilibrium as eq
from equilibrium.report import Table, bounds, markdown
from equilibrium.support.files import write_atomically
from experiments import REPORTS
from experiments.timing import hardware

SOLVED = range(7, 13)  # the lengths at which the equilibrium is quick to find
SEARCHED = range(10, 13)  # and those at which the optimal guesser is quick to climb against
REPEATS = 3


def strength(words: eq.WordList, values: dict[int, eq.Solution]) -> Table:
    rows: list[list[str | int]] = []
    shares = []
    for climb in eq.climbs(words, SOLVED).results:
        value = values[climb.game.length]
        forced = climb.optimal().lower
        shares.append(forced / value.upper)
        figures = f"{climb.expected_misses:.3f}", f"{forced:.3f}", bounds(value.lower, value.upper)
        rows.append([climb.game.length, *figures, f"{shares[-1]:.1%}"])
    return Table(
        "The usual climb",
        ["Length", "Lookahead misses", "Optimal misses", "The equilibrium", "Share"],
        rows,
        "The share is the optimal guesser's misses over the equilibrium's upper bound. Its mean is "
        f"{mean(shares):.1%}.",
    )


def against_optimal(words: eq.WordList, values: dict[int, eq.Solution]) -> Table:
    rows: list[list[str | int]] = []
    for climb in eq.climbs(words, SEARCHED, against="optimal").results:
        share = climb.expected_misses / values[climb.game.length].upper
        figures = f"{climb.expected_misses:.3f}", f"{share:.1%}", f"{climb.seconds:.0f}"
        rows.append([climb.game.length, *figures])
    game = eq.Game(words, SEARCHED[0])
    for_a_win = eq.climb(game, against="optimal", misses=2)
    value = eq.solve(game, misses=2)
    return Table(
        "Against the optimal guesser",
        ["Length", "Misses", "Share", "Seconds"],
        rows,
        f"With --misses 2 at length {game.length}, the guesser wins "
        f"{for_a_win.win_probability:.1%} after {for_a_win.seconds:.0f} s. At the equilibrium it "
        f"wins {bounds(value.lower, value.upper, percent=True)}.",
    )


def speed(words: eq.WordList) -> Table:
    seconds: dict[int, list[float]] = {1: [], 2: []}
    outcomes = set()
    for jobs in [*seconds] * REPEATS:
        start = time.perf_counter()
        climbs = eq.climbs(words, jobs=jobs).results
        seconds[jobs].append(time.perf_counter() - start)
        outcomes.add(str([climb.multipliers for climb in climbs]))
    one, two = map(median, seconds.values())
    return Table(
        "Seconds for all lengths",
        ["One job", "Two jobs", "Ratio"],
        [[f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"]],
        f"Each is the median of {REPEATS} runs, without the report. The results of all the runs "
        f"{'are identical' if len(outcomes) == 1 else 'DIFFER'}.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", default="english")
    parser.add_argument("--out", type=Path, default=REPORTS / "climb-benchmark.md")
    arguments = parser.parse_args()
    words = eq.load_words(arguments.words)
    values = {length: eq.solve(eq.Game(words, length), gap=0.002) for length in SOLVED}
    tables = [strength(words, values), against_optimal(words, values), speed(words)]
    parts = [
        "# The climb's strength and speed",
        f"Measured by `python -m experiments.climb` on {hardware()}, with the list "
        f"{markdown(words.name)}.",
        *(f"## {table.title}\n\n{table.as_markdown()}" for table in tables),
    ]
    print("Wrote", write_atomically(arguments.out, "\n\n".join(parts) + "\n"))


if __name__ == "__main__":
    main()
