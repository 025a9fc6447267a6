"""Fill the cache of kernels before the tests, by using each kind once on a tiny list.

The two jobs need different kernels for the most part, so they run side by side.
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor

import equilibrium as eq

WORDS = [first + vowel + "ll" for first in "bfhmtw" for vowel in "aeiu"]


def search_and_solve():
    eq.best_response(WORDS)
    eq.solve(WORDS, misses=3, gap=0.01)


def climb_and_play():
    eq.compare(WORDS, guessers="greedy,entropy,random,human", games=40)
    eq.hint(WORDS, "____", guesser="human")
    people = eq.People(WORDS)
    people.turn_chances(people.turns([("ball", "bal")]))
    eq.climb(WORDS)
    eq.wordle.evaluate(WORDS, "search")


def prove():
    with tempfile.TemporaryDirectory() as folder:
        eq.prove(WORDS, out=folder)


def solve_wordle():
    eq.wordle.solve(WORDS)
    eq.wordle.optimal([f"{word}ing" for word in WORDS])  # long words' replies take two bytes


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(search_and_solve), pool.submit(climb_and_play)]:
            job.result()
        for job in [pool.submit(prove), pool.submit(solve_wordle)]:
            job.result()
