"""Checking a proof, or a strategy file, whose bounds are worked out again from the file alone."""

from __future__ import annotations

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.writing import plain_goal
from equilibrium.exact.search.best_response import prove_lower_bound
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim, Document, read_claim
from equilibrium.game.objective import ROUNDING, Interval
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget
from equilibrium.support.results import Result

REPLAY_SHARE = 0.8  # replaying the guesser
SEARCH_SHARE = 0.7  # the exact search. If it does not finish, the rest goes to a weaker bound

VERDICTS = {
    True: "Valid: the file's claims hold.",
    False: "Not valid: the file claims more than its strategies prove.",
    None: "Undecided: time or memory ran out before a verdict.",
}


class Verification(Result):
    """Whether a file's claims hold."""

    valid: bool | None  # None if time or memory ran out first
    statement: str  # what was found, and of which game
    length: int | None = None
    words: int | None = None
    fair_misses: int | None = None  # any fair number that a proof proves
    lower: float | None = None  # for a strategy file, the lower bound as it is proved afresh
    upper: float | None = None  # the upper bound likewise
    claimed_lower: float | None = None  # the lower bound that the file gives
    claimed_upper: float | None = None  # its upper bound

    @classmethod
    def of_bounds(
        cls,
        subject: str,
        claimed: tuple[float, float],
        found: tuple[float, float | None],
        *,
        valid: bool | None,
        **game: int,
    ) -> Verification:
        upper = "unknown" if found[1] is None else f"{found[1]:.8f}"
        lines = [
            subject,
            f"Claimed:       {claimed[0]:.8f} to {claimed[1]:.8f}",
            f"Proved afresh: {found[0]:.8f} to {upper}",
            VERDICTS[valid],
        ]
        return cls(valid, "\n  ".join(lines), game["length"], game["words"], None, *found, *claimed)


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
        f"{claim.game.heading}, {claim.objective}.",
        claimed=(claim.lower, claim.upper),
        found=claim.objective.bounds(fresh.lower, fresh.upper),
        valid=not is_refuted if is_decided else None,
        length=claim.game.length,
        words=len(claim.game.words),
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
    with Search(claim.game, claim.objective, budget) as search:
        search.weigh(claim.distribution.probabilities)
        limit = np.clip(claimed + ROUNDING, 0, len(claim.game.alphabet))
        answers = search.ask_openings(limit, deadline=budget.deadline.share(SEARCH_SHARE))
        lower = float(answers.cost.sum())
        if answers.answered.all():
            return lower, True
        return max(lower, prove_lower_bound(search, budget.deadline)), False
