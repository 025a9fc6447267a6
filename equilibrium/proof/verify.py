"""Checking a strategy file: both of its bounds are worked out again from the file alone."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from equilibrium.game.interval import ROUNDING
from equilibrium.game.objective import Objective
from equilibrium.proof import checker
from equilibrium.proof.sides import plain_game, ticker
from equilibrium.search.best_response import prove_lower_bound
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim, claim_of
from equilibrium.strategy.validation import read_document, require_room
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.support.results import Result
from equilibrium.words.house_rules import HouseRules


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


@dataclass(frozen=True, repr=False)
class ProofCheck(Result):
    """`statement` is what a proof proves, or why not. `valid` is None if a limit came first."""

    length: int | None
    words: int | None
    fair_misses: int | None
    valid: bool | None
    statement: str


def verify(file: PathLike, **limits: Unpack[Limits]) -> "Verification | ProofCheck":
    """Replay the guesser in plain Python, and answer the chooser with a fresh exact search.

    A proof is given to its checker, and the result is then a `ProofCheck`.
    """
    budget = Budget.of(limits)
    if _is_proof(Path(file)):
        return _check_proof(Path(file), budget)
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


def _is_proof(file: Path) -> bool:
    try:
        with file.open("rb") as stream:
            return checker.KIND.encode() in stream.read(200)
    except OSError:
        return False


def _check_proof(file: Path, budget: Budget) -> ProofCheck:
    if (size := file.stat().st_size) <= checker.MOST_BYTES:
        require_room(file, size, budget.memory)
    try:
        theorem = checker.check_file(file, None, ticker(budget))
    except checker.RefusalError as error:
        if error.__cause__ or size > checker.MOST_BYTES:
            raise InputError(f"{file} is refused: {error}. Write it again with `prove`.") from error
        return ProofCheck(None, None, None, False, f"{file} is refused: {error}.")
    except TimeoutError as error:
        return ProofCheck(None, None, None, None, f"{file} is undecided: {error}.")
    text = f"{file} proves that in {theorem.text}"
    return ProofCheck(theorem.length, len(theorem.words), theorem.fair, True, text)


def _replay(document: dict[str, Any], claim: Claim, budget: Budget) -> float | None:
    """The guesser's cost, or None if time or memory runs out first."""
    positions = [
        [[letter, int(chance * checker.CERTAIN), leads] for letter, chance, leads in moves]
        for moves in document["positions"]
    ]
    guesser, goal = document | {"positions": positions}, checker.Goal(**document["objective"])
    try:
        whole = checker.word_costs(plain_game(claim.game), goal, guesser, ticker(budget.share(0.8)))
    except (TimeoutError, checker.RefusalError):  # the file's shape was checked, but not its size
        return None
    costs = np.array([cost / checker.CERTAIN for cost in whole])
    return float(costs.max() if claim.is_equilibrium else costs @ claim.distribution.probabilities)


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
