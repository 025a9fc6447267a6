"""Play `speller` on words that it has never seen. It writes a section of reports/people.md."""

import argparse
import os
import random
import resource
import tempfile
import time
from pathlib import Path

import equilibrium as eq
from experiments.sections import write_on_people
from experiments.timing import hardware

TRAINING = 227_300
MISSES = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", help="such as Debian's american-english-insane")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    start = time.perf_counter()
    listed = eq.load_words(arguments.words, drop_capitalized=True)
    plain = [word for word in listed.words if word.isascii()]
    drawn = random.Random(arguments.seed).sample(plain, TRAINING + arguments.games)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache  # so that the training is timed too
        rows = eq.compare(
            drawn[TRAINING:], guessers="speller", misses=MISSES, vocabulary=drawn[:TRAINING]
        ).results
    wins = sum(row.words * (row.win_probability or 0) for row in rows) / arguments.games
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    write_on_people(
        "The speller on words never seen",
        f"Trained on {TRAINING:,} random words of {Path(arguments.words).name}, `speller` wins "
        f"{wins:.1%} of {arguments.games:,} others at K = {MISSES}. With the training, `python -m "
        f"experiments.unseen_words LIST` took {time.perf_counter() - start:.0f} s and "
        f"{megabytes:.0f} MB on {hardware()}.",
    )


if __name__ == "__main__":
    main()
