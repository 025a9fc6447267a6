"""The rule that picks the fair number from the guesser's chance to win at each K.

What it takes to prove that number from bounds follows from this rule. So a change here needs the
same change in `WinCurve.doubts`, in proof/writing.py, and in the checker, which shares no code.
"""

from collections.abc import Mapping

import numpy as np

from equilibrium.support.arrays import Floats, Ints

TIE = 1e-6  # two K are equally near the target if their distances differ by no more than this


def fair_number(wins: Mapping[int, float], target: float) -> int:
    """The K whose win probability is nearest to the target, and the smaller K on a tie.

    For a target of 1 there are no near ties, so it is the least K at which every game is won.
    """
    numbers = sorted(wins)
    return numbers[int(nearest_place(np.array([wins[misses] for misses in numbers]), target))]


def nearest_place(wins: Floats, target: float) -> Ints:
    """The same rule, for win probabilities in order of K along the last axis. It counts from 0."""
    distances = np.abs(wins - target)
    near_enough = distances.min(axis=-1, keepdims=True) + (0 if target == 1 else TIE)
    return np.asarray(np.argmax(distances <= near_enough, axis=-1))
