"""Random numbers for kernels, from a state that each caller owns."""

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.support.jit import inner

HASH_MULTIPLIER = 0x9E3779B1  # 2^32 over the golden ratio, which spreads small numbers out


def new_state(seed: list[int]) -> Ints:
    return np.random.SeedSequence(seed).generate_state(1, np.uint64)


@inner
def uniform(state: Ints) -> float:
    """The next number in [0, 1), from the top bits of Knuth's MMIX generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(state[0] >> np.uint64(11)) / 2.0**53


@inner
def stir(state: Ints, number: int) -> None:
    """Mix a number into the state, by SplitMix64's finalizer, to branch off a stream of its own."""
    bits = state[0] + np.uint64(number) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    state[0] = bits ^ (bits >> np.uint64(31))
