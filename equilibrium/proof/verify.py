"""Checking a strategy file: both of its bounds are worked out again from the file alone."""

import math
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np

from equilibrium.game.interval import ROUNDING
from equilibrium.game.objective import Objective
from equilibrium.proof.audit import word_costs
from equilibrium.search.best_response import prove_lower_bound
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim, claim_of
from equilibrium.strategy.validation import read_document
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.files import PathLike
from equilibrium.support.results import Result
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import canonical, symbols_of

BYTES_A_WORD = 8


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """`lower` and `upper` are proved afresh. `valid` is None if a limit came first."""

    length: int
    words: int
    objective: Objective
    lower: float
    upper: float
    claimed_lower: float
    claimed_upper: float
    valid: bool | None
    rules: HouseRules = field(default_factory=HouseRules)


def verify(file: PathLike, **limits: Unpack[Limits]) -> Verification:
    """Replay the guesser in plain Python, and answer the chooser with a fresh exact search."""
    budget = Budget.of(limits)
    document = read_document(file, budget.memory)
    claim = claim_of(document)
    game, objective = claim.game, claim.objective
    claimed_lower, claimed_upper = objective.cost_bounds(claim.lower, claim.upper)

    budget.report("Verifying", "replaying the guesser")
    replayed = _replay(document, claim, budget)
    upper = float(objective.cost(np.array(len(game.alphabet)))) if replayed is None else replayed

    budget.report("Verifying", "answering the chooser")
    lower, finished = _prove_lower(claim, claimed_lower, budget)
    valid: bool | None = claimed_lower - ROUNDING <= upper <= claimed_upper + ROUNDING
    if lower < claimed_lower - ROUNDING and (valid or replayed is None):
        valid = False if finished else None
    elif replayed is None:
        valid = None
    bounds = objective.bounds(lower, upper)
    return Verification(
        game.length,
        len(game.words),
        objective,
        *bounds,
        claim.lower,
        claim.upper,
        valid,
        game.rules,
    )


def _replay(document: dict[str, Any], claim: Claim, budget: Budget) -> float | None:
    """The guesser's cost, or None if time or memory runs out first."""
    held, deadline = 0, budget.deadline.share(0.8)

    def spend(words: int) -> None:
        nonlocal held
        held += words
        if deadline.passed or held * BYTES_A_WORD > budget.memory:
            raise TimeoutError

    spellings = {word: tuple(symbols_of(canonical(word))) for word in claim.game.words}
    rules = claim.game.rules.options | {"free": claim.game.rules.free}
    try:
        costs = word_costs(document | {"rules": rules}, spellings, spend)
    except TimeoutError:
        return None
    mean = math.fsum(costs[word] * chance for word, chance in claim.distribution.as_dict().items())
    return max(costs.values()) if claim.is_equilibrium else mean


def _prove_lower(claim: Claim, claimed: float, budget: Budget) -> tuple[float, bool]:
    """A proved lower bound that is exact unless it passes the claim, and whether time sufficed."""
    with Search(claim.game, claim.objective, budget) as search:
        search.weigh(claim.distribution.probabilities)
        limit = np.clip(claimed + ROUNDING, 0, len(claim.game.alphabet))
        answers = search.ask_openings(limit, deadline=budget.deadline.share(0.7))
        lower = float(answers.cost.sum())
        if answers.answered.all():
            return lower, True
        return max(lower, prove_lower_bound(search, budget.deadline)), False
