"""Fill the cache of kernels before the tests, by using each kind once on a tiny list.

The jobs need different kernels for the most part, so they run side by side.
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor

import equilibrium as eq
from equilibrium.fair.compiling import compile_kernels
from equilibrium.support.limits import Budget

WORDS = [first + vowel + "ll" for first in "bfhmtw" for vowel in "aeiu"]


def play():
    eq.compare(WORDS, guessers="greedy,entropy,random,human", games=40)
    eq.hint(WORDS, "____", guesser="human")
    people = eq.People(WORDS)
    people.turn_chances(people.turns([("ball", "bal")]))


def prove():
    with tempfile.TemporaryDirectory() as folder:
        eq.prove(WORDS, out=folder)


def solve_wordle():
    eq.wordle.solve(WORDS)
    eq.wordle.optimal([f"{word}ing" for word in WORDS])  # long words' replies take two bytes


if __name__ == "__main__":
    compile_kernels(Budget.of({"jobs": 2}))
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(one) for one in (solve_wordle, play, prove)]:
            job.result()
