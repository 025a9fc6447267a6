"""Checking a strategy file: both of its bounds are worked out again from the file alone."""

from __future__ import annotations

import json
import re
from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.writing import plain_game, plain_goal
from equilibrium.exact.search.best_response import prove_lower_bound
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim, claim_of, read_document, require_room
from equilibrium.game.objective import ROUNDING, Interval, Objective
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Stopwatch
from equilibrium.support.results import Result
from equilibrium.words.house_rules import HouseRules

# How the time is divided. Each is a share of what is left when its step begins.
REPLAY_SHARE = 0.8  # replaying the guesser
SEARCH_SHARE = 0.7  # the exact search. If it does not finish, the rest goes to a weaker bound

BYTES_A_STATE = 400
LARGE_PROOF = 150_000  # bytes, from which a check pays for a process of its own
POLL_SECONDS = 0.05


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
    """`statement` is what a proof proves, or why not. `valid` is None if time ran out first.

    A proof that is beyond the checker's fixed limits is refused, so its `valid` is False.
    """

    length: int | None
    words: int | None
    fair_misses: int | None
    valid: bool | None
    statement: str


def verify_hangman(file: PathLike, data: bytes, budget: Budget) -> Verification | ProofCheck:
    """`data` is the file's contents: a proof, or else a strategy file."""
    if is_of_kind(data, checker.KIND):
        return _check_proof(file, data, budget)
    document = read_document(file, budget.memory)
    claim = claim_of(document)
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
    proved_lower, proved_upper = claim.objective.bounds(fresh.lower, fresh.upper)
    return Verification(
        length=claim.game.length,
        words=len(claim.game.words),
        objective=claim.objective,
        lower=proved_lower,
        upper=proved_upper,
        claimed_lower=claim.lower,
        claimed_upper=claim.upper,
        valid=not is_refuted if is_decided else None,
        rules=claim.game.rules,
    )


def is_of_kind(data: bytes, kind: str) -> bool:
    """It tells whatever the order of a file's keys, and even if the file is cut short."""
    text = data.decode(json.detect_encoding(data), "replace")
    return bool(re.search(rf'"kind"\s*:\s*"{kind}"', text))


def _check_proof(file: PathLike, data: bytes, budget: Budget) -> ProofCheck:
    is_too_long = len(data) > checker.MOST_BYTES
    if not is_too_long:
        require_room(file, len(data), budget.memory)
    try:
        theorem = checker.check_bytes(data, ticker(budget))
    except checker.RefusalError as error:
        is_malformed = error.__cause__ is not None
        if is_malformed or is_too_long:
            raise InputError(f"{file} is refused: {error}. Write it again with `prove`.") from error
        return _unproved(f"{file} is refused: {error}.", valid=False)
    except TimeoutError as error:
        return _unproved(f"{file} is undecided: {error}.", valid=None)
    return ProofCheck(
        length=theorem.length,
        words=len(theorem.words),
        fair_misses=theorem.fair,
        valid=True,
        statement=f"{file} proves that in {theorem.text}",
    )


def _unproved(statement: str, *, valid: bool | None) -> ProofCheck:
    return ProofCheck(length=None, words=None, fair_misses=None, valid=valid, statement=statement)


def _replay(
    file: PathLike, document: dict[str, Any], claim: Claim, budget: Budget
) -> tuple[float, bool]:
    """A proved bound on the guesser's cost, and whether the budget sufficed to make it exact."""
    positions = [
        [[letter, int(chance * checker.CERTAIN), leads] for letter, chance, leads in moves]
        for moves in document["positions"]
    ]
    guesser = {"roots": document["roots"], "positions": positions}
    try:
        game = plain_game(claim.game)
        whole = checker.word_costs(game, plain_goal(claim.objective), guesser, ticker(budget))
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


def ticker(budget: Budget) -> checker.Tick:
    """What the checker calls as it goes. It raises TimeoutError once the budget is spent."""

    def tick(states: int) -> None:
        if budget.deadline.passed:
            raise TimeoutError("time ran out")
        if states * BYTES_A_STATE > budget.memory:
            raise TimeoutError("memory ran out")

    return tick


def timed_check(proof: bytes, budget: Budget) -> tuple[checker.Theorem, float]:
    """What the proof proves, and the seconds that it took to check."""
    watch = Stopwatch()
    return checker.check_bytes(proof, ticker(budget)), watch.seconds


def check_beside_others(proof: bytes, budget: Budget) -> tuple[checker.Theorem, float]:
    """`timed_check`, for one of several threads.

    The checker is plain Python and would hold up the others, so a large proof goes to a process.
    """
    if len(proof) < LARGE_PROOF:
        return timed_check(proof, budget)
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(max_workers=1)
    try:
        future = pool.submit(timed_check, proof, replace(budget, progress=None, current_jobs=None))
        while not wait([future], POLL_SECONDS).done:
            ticker(budget)(0)
        return future.result()  # type: ignore[no-any-return]
    finally:
        pool.shutdown(kill_workers=True)
