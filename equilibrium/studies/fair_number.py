"""The rule that picks the fair number from the guesser's chance to win at each K.

What it takes to prove that number from bounds follows from this rule. So a change here needs the
same change in `WinCurve.doubts`, in proof/writing.py, and in the checker, which shares no code.
"""

from collections.abc import Mapping

TIE = 1e-6  # two K are equally near the target if their distances differ by no more than this


def fair_number(wins: Mapping[int, float], target: float) -> int:
    """The K whose win probability is nearest to the target, and the smaller K on a tie.

    For a target of 1 there are no near ties, so it is the least K at which every game is won.
    """
    distances = {misses: abs(win - target) for misses, win in wins.items()}
    near_enough = min(distances.values()) + (0 if target == 1 else TIE)
    return min(misses for misses, distance in distances.items() if distance <= near_enough)
