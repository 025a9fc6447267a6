"""Checking a strategy file: both of its bounds are worked out again from the file alone."""

import math
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.objective import Objective
from equilibrium.proof.audit import word_costs
from equilibrium.search.best_response import prove_lower_bound
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim, claim_of
from equilibrium.strategy.validation import read_document
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.files import PathLike
from equilibrium.words.letters import canonical, symbols_of

TOLERANCE = 1e-7  # covers rounding: see docs/methods.md


@dataclass(frozen=True)
class Verification:
    """`lower` and `upper` are proved afresh. `valid` is None if time ran out before a verdict."""

    length: int
    words: int
    objective: Objective
    lower: float
    upper: float
    claimed_lower: float
    claimed_upper: float
    valid: bool | None


def verify(file: PathLike, **limits: Unpack[Limits]) -> Verification:
    """Replay the guesser in plain Python, and answer the chooser with a fresh exact search."""
    budget, document = Budget(**limits), read_document(file)
    claim = claim_of(document)
    game, objective = claim.game, claim.objective
    claimed_least, claimed_most = objective.cost_bounds(claim.lower, claim.upper)

    budget.report("Verifying", "replaying the guesser")
    costs = word_costs(document, {word: tuple(symbols_of(canonical(word))) for word in game.words})
    mean = math.fsum(costs[word] * chance for word, chance in document["chooser"].items())
    most = max(costs.values()) if claim.is_equilibrium else mean

    budget.report("Verifying", "answering the chooser")
    least, finished = _least_cost(claim, claimed_least, budget)
    valid: bool | None = most <= claimed_most + TOLERANCE
    if valid and least < claimed_least - TOLERANCE:
        valid = False if finished else None
    lower, upper = objective.bounds(least, most)
    return Verification(
        game.length, len(game.words), objective, lower, upper, claim.lower, claim.upper, valid
    )


def _least_cost(claim: Claim, claimed: float, budget: Budget) -> tuple[float, bool]:
    """A proved lower bound that is exact unless it passes the claim, and whether time sufficed."""
    with Search(claim.game, claim.objective, budget) as search:
        search.weigh(claim.distribution.probabilities)
        limit = np.clip(claimed + TOLERANCE, 0, len(claim.game.alphabet))
        answers = search.ask_openings(limit, deadline=budget.deadline.share(0.7))
        least = float(answers.cost.sum())
        if answers.answered.all():
            return least, True
        return max(least, prove_lower_bound(search, budget.deadline)), False
