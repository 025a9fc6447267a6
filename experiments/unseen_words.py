"""Train `speller` on part of a list, and play it on words that it has never seen."""

import argparse
import os
import random
import resource
import tempfile
import time

import equilibrium as eq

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
    print(
        f"Won {wins:.1%} at K = {MISSES}, in {time.perf_counter() - start:.0f} s and "
        f"{megabytes:.0f} MB."
    )


if __name__ == "__main__":
    main()
