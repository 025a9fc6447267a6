"""Checking a proof, or a strategy file, whose bounds are worked out again from the file alone."""

from pathlib import Path
from typing import Unpack

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.writing import plain_goal
from equilibrium.exact.search.best_response import prove_lower_bound
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim, Document, Verification, read_claim
from equilibrium.game.objective import ROUNDING, Interval
from equilibrium.support.errors import InputError, option, require_path
from equilibrium.support.files import MOST_PACKING, PathLike, is_of_kind, read_bytes
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import documented
from equilibrium.wordle.claim import KIND as WORDLE_KIND
from equilibrium.wordle.verifying import verify_wordle

REPLAY_SHARE = 0.8  # replaying the guesser
SEARCH_SHARE = 0.7  # the exact search. If it does not finish, the rest goes to a weaker bound

MEMORY_A_BYTE = 25  # of JSON, once it is parsed


@documented
def verify(file: PathLike, **limits: Unpack[Limits]) -> Verification:
    """Check a strategy file or a proof, from the file alone.

    A strategy file's guesser is replayed in plain Python, and its chooser is answered by a fresh
    exact search. A proof is given to the checker, which needs no search.

    Args:
        file: A strategy file or a proof.

    >>> file = eq.solve(["bill", "fill", "hill"], misses=2).save("three.json")
    >>> eq.verify(file).valid
    True
    """
    require_path("file", file)
    budget = Budget.of(limits)
    data = read_bytes(Path(file), str(file), MOST_PACKING)
    is_proof = is_of_kind(data, checker.KIND)
    needed = len(data) * MEMORY_A_BYTE
    if needed > budget.memory and not (is_proof and len(data) > checker.MOST_BYTES):
        more = option("memory", f"{needed // 2**20 + 1}MB")
        raise InputError(f"{file} is too large to check in that memory. Give {more}.")
    if is_proof:
        return verify_proof(file, data, budget)
    return (verify_wordle if is_of_kind(data, WORDLE_KIND) else verify_strategy)(file, budget)


def verify_strategy(file: PathLike, budget: Budget) -> Verification:
    claim, document = read_claim(file)
    least, most = claim.objective.cost_bounds(claim.lower, claim.upper)

    budget.report("Verifying", "replaying the guesser")
    upper, is_replayed = _replay(file, document, claim, budget.share(REPLAY_SHARE))
    budget.report("Verifying", "answering the chooser")
    lower, is_searched = _prove_lower(claim, least, budget)

    fresh = Interval.between(lower, upper)
    is_lower_shown = fresh.lower >= least - ROUNDING
    is_upper_shown = fresh.upper <= most + ROUNDING
    is_refuted = (
        (is_searched and not is_lower_shown)
        or (is_replayed and not is_upper_shown)
        or max(least, fresh.lower) > min(most, fresh.upper) + ROUNDING
    )
    is_decided = is_refuted or (is_lower_shown and is_upper_shown)
    return Verification.of_bounds(
        claim.game,
        f"{claim.game.heading}, {claim.objective}.",
        claimed=(claim.lower, claim.upper),
        found=claim.objective.bounds(fresh.lower, fresh.upper),
        valid=not is_refuted if is_decided else None,
    )


def verify_proof(file: PathLike, data: bytes, budget: Budget) -> Verification:
    """A proof that is beyond the checker's fixed limits is refused, and so is not valid."""
    try:
        theorem = checker.check_bytes(data, budget.require)
    except checker.RefusalError as error:
        is_malformed = error.__cause__ is not None
        if is_malformed or len(data) > checker.MOST_BYTES:
            raise InputError(f"{file} is refused: {error}. Write it again with `prove`.") from error
        return Verification(valid=False, statement=f"{file} is refused: {error}.")
    except TimeoutError as error:
        return Verification(valid=None, statement=f"{file} is undecided: {error}.")
    return Verification(
        valid=True,
        statement=f"{file} proves that in {theorem.text}",
        length=theorem.length,
        words=len(theorem.words),
        fair_misses=theorem.fair,
    )


def _replay(file: PathLike, document: Document, claim: Claim, budget: Budget) -> tuple[float, bool]:
    """A proved bound on the guesser's cost, and whether the budget sufficed to make it exact."""
    positions = [
        [[letter, int(chance * checker.CERTAIN), leads] for letter, chance, leads in moves]
        for moves in document["positions"]
    ]
    guesser = {"roots": document["roots"], "positions": positions}
    try:
        game = checker.Game(list(claim.game.words), claim.game.rules.options)
        whole = checker.word_costs(game, plain_goal(claim.objective), guesser, budget.require)
    except (TimeoutError, checker.TooLargeError):
        return float(claim.objective.cost(np.array(len(claim.game.alphabet)))), False
    except checker.RefusalError as error:
        raise InputError(f"{file} is damaged: {error}. Write it again.") from error
    costs = np.array([cost / checker.CERTAIN for cost in whole])
    cost = costs.max() if claim.is_equilibrium else costs @ claim.distribution.probabilities
    return float(cost), True


def _prove_lower(claim: Claim, claimed: float, budget: Budget) -> tuple[float, bool]:
    """A proved lower bound that is exact unless it passes the claim, and whether time sufficed."""
    search = Search(claim.game, claim.objective, budget)
    search.weigh(claim.distribution.probabilities)
    limit = np.clip(claimed + ROUNDING, 0, len(claim.game.alphabet))
    answers = search.ask_openings(limit, deadline=budget.deadline.share(SEARCH_SHARE))
    lower = float(answers.cost.sum())
    if answers.answered.all():
        return lower, True
    return max(lower, prove_lower_bound(search, budget.deadline)), False
