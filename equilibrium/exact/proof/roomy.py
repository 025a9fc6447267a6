"""Solving a little further than the fair number needs, because slack makes a proof far smaller."""

import numpy as np

from equilibrium.exact.checkpoints import SavedWork
from equilibrium.exact.nash.driver import Driver
from equilibrium.game.claim import Claim
from equilibrium.game.objective import Objective
from equilibrium.support.limits import Budget

ROOMY_GAP = 0.04  # a smaller one gives shorter proofs, but costs more to reach than they save
LARGE_CHOOSER = 600  # words. The claims about a smaller chooser are quick to find and check anyway


def roomy_equilibria(saved: SavedWork, fair: int, budget: Budget) -> dict[int, Claim]:
    """The saved equilibria, once those whose choosers a proof needs have been tightened."""
    for misses, claim in saved.equilibria().items():
        is_needed = fair > 1 and misses in (fair - 1, fair)
        is_large = np.count_nonzero(claim.distribution.probabilities) > LARGE_CHOOSER
        if is_needed and is_large and claim.cost.lower:
            driver = Driver(saved, Objective(misses))
            for _ in driver.rounds(budget, ROOMY_GAP, polish=False):
                pass
            driver.save()
    return saved.equilibria()
