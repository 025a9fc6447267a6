"""Putting a proof together from solved games. Its bounds are only as tight as is needed."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from equilibrium.exact.proof import checker
from equilibrium.exact.proof.sides import (
    FINEST,
    chooser_side,
    greedy_side,
    guesser_side,
    thin_weights,
    whole_weights,
)
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.support.limits import Budget

TIE = float(checker.TIE)
HAIR = 1e-9  # beyond the rounding of floats
SMALLER_SHARE = 0.3  # of the slack goes to the smaller K. The fair K has many more claims

Proof = dict[str, Any]


def _proof(game: Game, statement: Proof, choosers: list[Proof], guessers: list[Proof]) -> Proof:
    return {
        "kind": checker.KIND,
        "format": checker.FORMAT,
        "statement": statement,
        "rules": game.rules.options,
        "words": list(game.words),
        "choosers": choosers,
        "guessers": guessers,
    }


def fair_statement(fair: int, target: float) -> Proof:
    return {"about": "fair", "fair": fair, "target": list(Fraction(str(target)).as_integer_ratio())}


def fair_proof(
    game: Game, solved: dict[int, Claim], fair: int, target: float, budget: Budget
) -> Proof:
    """From equilibria whose bounds prove the fair number.

    In costs, the two conditions of docs/proofs.md are that the fair K and the one below it sum to
    more than `line`, and that the fair K and some larger one do not.
    """
    costs = _Costs(game, solved)
    line = 2 - 2 * target + TIE
    larger = fair  # the K whose guesser bounds the larger one's cost
    while costs.upper(fair) + costs.upper(larger) > line and larger < costs.certain:
        larger += 1

    # Coarser odds make a guesser's side shorter, and may use a third of the room that is left.
    rooms = [line - costs.upper(fair) - costs.upper(larger)]
    if fair > 1:
        rooms.append(costs.lower(fair - 1) - costs.upper(fair) - TIE)
    if larger > fair + 1:
        rooms.append(costs.lower(larger - 1) - costs.upper(fair) + TIE)
    if (lead := 1 - costs.upper(fair) - target - float(checker.CLEAR_LEAD) - TIE) > 0 and fair == 1:
        rooms.append(lead)
    guesser, worst = costs.guesser(fair, min(rooms) / 3)
    guessers = [guesser]
    if larger > fair:
        guessers.append(costs.guesser(larger, min(rooms) / 3)[0])

    needed: dict[int, float] = {}  # the least cost to prove at each K
    if fair > 1:
        slack = costs.lower(fair - 1) + costs.lower(fair) - line
        needed[fair - 1] = max(costs.lower(fair - 1) - SMALLER_SHARE * slack, worst + TIE) + HAIR
        needed[fair] = line - needed[fair - 1] + 2 * HAIR
    if larger > fair + 1:  # every K between the two is as good as the fair one, and no better
        needed[larger - 1] = worst - TIE + HAIR
    choosers = costs.choosers(needed, budget)
    return _proof(game, fair_statement(fair, target), choosers, [one for one in guessers if one])


class _Costs:
    """What some equilibria show of the guesser's chance to lose at each K, and the sides that do.

    More lives never hurt, so a guesser also serves for larger K, and a chooser for smaller ones.
    """

    def __init__(self, game: Game, solved: dict[int, Claim]) -> None:
        self._solved = solved
        self.certain = min(len(game.words), len(game.alphabet))  # from here on, no word is lost

    def upper(self, misses: int) -> float:
        if misses >= self.certain:
            return 0.0
        best = self._best_guesser(misses)
        return best.cost.upper if best else 1.0

    def lower(self, misses: int) -> float:
        best = self._best_chooser(misses)
        return best.cost.lower if best else 0.0

    def guesser(self, misses: int, spare: float) -> tuple[Proof | None, float]:
        """A side that costs at most `spare` more than `upper` says, and what it does cost."""
        if misses >= self.certain:
            return greedy_side(misses), 0.0
        best = self._best_guesser(misses)
        return guesser_side(best, best.cost.upper + spare) if best else (None, 1.0)

    def choosers(self, needed: dict[int, float], budget: Budget) -> list[Proof]:
        """Sides that prove those costs. One chooser may serve for several K."""
        duties: dict[Claim, float] = {}
        for misses, least in needed.items():
            if least > 0 and (best := self._best_chooser(misses)):
                duties[best] = max(least, duties.get(best, 0.0))
        return [
            chooser_side(claim, thin_weights(claim, least + HAIR, budget), Fraction(least), budget)
            for claim, least in duties.items()
        ]

    def _best_guesser(self, misses: int) -> Claim | None:
        claims = [claim for k, claim in self._solved.items() if k <= misses]
        return min(claims, key=lambda claim: claim.cost.upper, default=None)

    def _best_chooser(self, misses: int) -> Claim | None:
        claims = [claim for k, claim in self._solved.items() if k >= misses]
        return max(claims, key=lambda claim: claim.cost.lower, default=None)


def sure_win_proof(winning: Claim, fair: int, budget: Budget) -> Proof:
    """From a strategy that wins every word. With one miss fewer, some word must be lost."""
    words = len(winning.game.words)
    choosers = []
    if fair > 1:
        fewer = replace(winning, objective=Objective(fair - 1))
        choosers.append(chooser_side(fewer, np.ones(words, np.int64), Fraction(1, words), budget))
    return _proof(winning.game, fair_statement(fair, 1), choosers, [guesser_side(winning, 0)[0]])


def bounds_proof(claim: Claim, budget: Budget) -> Proof:
    """Of an equilibrium's bounds, to within 2e-7, or of a best response's value."""
    lower = claim.cost.lower
    upper = claim.cost.upper
    if claim.is_equilibrium:
        weights = thin_weights(claim, lower - 1e-7, budget)
        least = Fraction(lower - 2e-7)
    else:
        weights = whole_weights(claim.distribution.probabilities)
        least = Fraction(lower - (HAIR if weights.max() < FINEST else 2e-7))
    about = {"about": "equilibrium" if claim.is_equilibrium else "response"}
    guesser = guesser_side(claim, upper + 1e-7 if claim.is_equilibrium else np.inf)[0]
    return _proof(claim.game, about, [chooser_side(claim, weights, least, budget)], [guesser])
