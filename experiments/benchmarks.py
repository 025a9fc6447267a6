"""Time the commands and their peers, and write docs/performance.md. Keep the machine idle."""

import argparse
import random
import shutil
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path

import equilibrium as eq
from equilibrium.report import Table, bounds, markdown
from equilibrium.support.files import write_atomically
from experiments import ROOT, peers
from experiments.timing import Run, hardware, run

NINE = ("bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt")
COMMANDS = (
    "fair --words nine.txt",
    "fair --gap 1",
    "fair",
    "prove",
    "climb --length 7",
    "solve --length 10",
    "solve --length 8 --misses 3",
    "compare --length 7",
    "hint _a____e --missed st",
    "levels --words entries.csv",
    "page --words entries.csv",
    "export --words entries.csv",
    "calibrate games.csv",
    "words --words counts.csv",
    "fair --words german.txt --gap 1 --chooser equilibrium",
)
WARM_UPS = (
    "prove --length 9,13",
    "compare --length 12 --games 40",
    "calibrate games.csv --time-limit 1",
    "levels --words nine.txt",
    "wordle solve --mastermind 2x3",
)
# The optimal guesser's times by length, from the logs of the Ballpark-Figures/hangman repository.
PUBLISHED = {3: "13.5 h*", 4: "53 h*", 5: "19 h*", 6: "11 h*", 7: "14 h", 8: "28 min", 9: "68 s"}
WORDLE = (
    "optimal --answers answers.txt",
    "optimal --answers answers.txt --guesses guesses.txt",
    "optimal --answers answers.txt --guesses guesses.txt --mode hard --limit 6",
    "optimal --mastermind 4x6 --count 1",
    "solve --mastermind 4x6 --gap 0",
    "optimal --bulls-and-cows --time-limit 60",
)
FILES = {
    "german": "Debian's /usr/share/dict/ngerman",
    "ballpark": "the list of Ballpark-Figures/hangman",
    "answers": "Wordle's original 2,315 answers",
    "guesses": "its 12,972 guesses",
}


def write_inputs(folder: Path) -> None:
    """Nine words, 1,000 entries in ten categories, 10,000 games, and a million counted words."""
    draw = random.Random(0)
    words = draw.sample(eq.load_words().words, 1000)
    players = eq.People(words[:100])
    games = []
    for word in draw.choices(words[:100], k=10_000):
        guesses = ""
        while not set(word) <= set(guesses):
            chances = players.chances(eq.Board.of(word, guesses))
            guesses += draw.choices(list(chances), list(chances.values()))[0]
        games.append(f"{word},{guesses}")
    letters = string.ascii_lowercase
    files = {
        "nine.txt": NINE,
        "entries.csv": ["word,category", *(f"{w},{letters[n % 10]}" for n, w in enumerate(words))],
        "games.csv": ["word,guesses", *games],
        "counts.csv": [
            f"{''.join(draw.choices(letters, k=9))},{10**6 // n}" for n in range(1, 10**6 + 1)
        ],
    }
    for name, lines in files.items():
        write_atomically(folder / name, "\n".join(lines) + "\n")


def result_of(timed: Run) -> str:
    """What a solver found. Other commands get no text."""
    rows = timed.document.get("results") or [{}]
    row = rows[0]
    if "proof_file" in row:
        return f"{len(rows)} proofs, {sum(one['size'] for one in rows) / 1e6:.0f} MB, all checked"
    if "fair_misses" in row:
        return f"{sum(one['proved'] for one in rows)} of {len(rows)} rows proved"
    if "total_guesses" in row:
        trust = "proved" if row["proved"] else f"at least {row['lower']:,}"
        return f"{row['total_guesses']:,} guesses, {trust}"
    return bounds(row["lower"], row["upper"]) if "upper" in row else ""


def tables(folder: Path) -> Iterator[Table]:
    def cells(line: str, **environment: str) -> list[str]:
        timed = run(line, folder, **environment)
        return [line, f"{timed.wall:.1f}", f"{timed.megabytes:.0f}", result_of(timed)]

    headers = ["Command", "Seconds", "Peak MB", "Result"]
    first = cells(COMMANDS[0], NUMBA_CACHE_DIR=str(folder / "kernels"))
    for line in WARM_UPS:
        run(line, folder)
    yield Table(
        "Hangman",
        headers,
        [[*first[:3], "The first run, which compiles"], *map(cells, COMMANDS)],
        "With no --words, the list is the bundled one. entries.csv has 1,000 entries in ten "
        "categories, games.csv has 10,000 simulated games, and counts.csv has a million words "
        "with their counts. german.txt is Debian's German dictionary.",
    )
    rows = []
    for length, published in PUBLISHED.items():
        timed = run(f"optimal --words ballpark.txt --length {length}", folder)
        seconds = f"{timed.row['seconds']:.2f}"
        rows.append([length, timed.row["words"], result_of(timed), seconds, published])
    yield Table(
        "The optimal guesser, beside published times",
        ["Length", "Words", "Expected misses", "Seconds", "Published time"],
        rows,
        "The list is that of the Ballpark-Figures/hangman repository, and the published times are "
        "summed from its logs, on other hardware. A star marks a run that did not finish. Our "
        "seconds leave out start-up.",
    )
    yield peers.against_open_spiel(eq.load_words())
    yield peers.against_hangman_solver()
    yield Table(
        "Wordle",
        headers,
        [cells(f"wordle {line}") for line in WORDLE],
        "The lists are the original game's. The published optimum of Bulls and Cows is 26,274.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, meaning in FILES.items():
        parser.add_argument(name, type=Path, help=meaning)
    arguments = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder:
        for name in FILES:
            shutil.copy(arguments[name], Path(folder, f"{name}.txt"))
        write_inputs(Path(folder))
        sections = [
            f"## {markdown(one.title)}\n\n{one.as_markdown()}" for one in tables(Path(folder))
        ]
    names = " ".join(FILES).upper()
    opening = (
        f"# Performance\n\nMeasured on {hardware()}. Each time is from one run, from start to "
        "exit, and can differ by a third on a shared machine. This page is written by:\n\n"
        f"```sh\npip install -e '.[peers]'\npython -m experiments.benchmarks {names}\n```"
    )
    page = "\n\n".join([opening, *sections]) + "\n"
    print("Wrote", write_atomically(ROOT / "docs" / "performance.md", page))


if __name__ == "__main__":
    main()
