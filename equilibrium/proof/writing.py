"""Putting a proof together from solved games. Its bounds are only as tight as is needed."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.proof import checker
from equilibrium.proof.sides import FINEST, chooser_side, guesser_side, thin_weights, whole_weights
from equilibrium.strategy.claim import Claim
from equilibrium.support.budget import Budget

TIE = float(checker.TIE)
HAIR = 1e-9  # beyond the rounding of floats
LARGER_SHARE = 0.7  # of the slack goes to the larger K, whose claims are many more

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
    """From equilibria whose bounds prove the fair number."""

    def cost(misses: int) -> tuple[float, float]:
        if misses >= min(len(game.words), len(game.alphabet) + 1):
            return 0.0, 0.0
        lower = max((one.cost.lower for k, one in solved.items() if k >= misses), default=0.0)
        return lower, min((one.cost.upper for k, one in solved.items() if k <= misses), default=1.0)

    line = 2 - 2 * target + TIE  # two neighbours' costs sum to more below the fair number
    used = [fair] if 2 * cost(fair)[1] <= line else [fair, fair + 1]
    room = line - cost(fair)[1] - cost(used[-1])[1]
    room = min(room, cost(fair - 1)[0] - cost(fair)[1] - TIE) if fair > 1 else room
    guessers, most = [], {fair: cost(fair)[1]}
    for misses in used:
        if earlier := [one for k, one in solved.items() if k <= misses]:
            best = min(earlier, key=lambda one: one.cost.upper)
            side, worst = guesser_side(best, best.cost.upper + room / 3)
            guessers.append(side)
            most[misses] = worst if cost(misses)[1] else 0.0

    choosers = []
    if fair > 1:
        slack = cost(fair - 1)[0] + cost(fair)[0] - line
        before = max(cost(fair - 1)[0] - (1 - LARGER_SHARE) * slack, most[fair] + TIE) + HAIR
        for misses, least in ((fair - 1, before), (fair, line - before + 2 * HAIR)):
            if least > 0:
                best = max(
                    (one for k, one in solved.items() if k >= misses),
                    key=lambda one: one.cost.lower,
                )
                weights = thin_weights(best, least + (best.cost.lower - least) / 3, budget)
                choosers.append(chooser_side(best, weights, Fraction(least), budget))
    return _proof(game, fair_statement(fair, target), choosers, guessers)


def sure_win_proof(winning: Claim, fair: int, budget: Budget) -> Proof:
    """From a strategy that wins every word. With one miss fewer, some word must be lost."""
    words, choosers = len(winning.game.words), []
    if fair > 1:
        fewer = replace(winning, objective=Objective(fair - 1))
        choosers.append(chooser_side(fewer, np.ones(words, np.int64), Fraction(1, words), budget))
    return _proof(winning.game, fair_statement(fair, 1), choosers, [guesser_side(winning, 0)[0]])


def bounds_proof(claim: Claim, budget: Budget) -> Proof:
    """Of an equilibrium's bounds, to within 2e-7, or of a best response's value."""
    lower, upper = claim.cost.lower, claim.cost.upper
    if claim.is_equilibrium:
        weights, least = thin_weights(claim, lower - 1e-7, budget), Fraction(lower - 2e-7)
    else:
        weights = whole_weights(claim.distribution.probabilities)
        least = Fraction(lower - (HAIR if weights.max() < FINEST else 2e-7))
    about = {"about": "equilibrium" if claim.is_equilibrium else "response"}
    guesser = guesser_side(claim, upper + 1e-7 if claim.is_equilibrium else np.inf)[0]
    return _proof(claim.game, about, [chooser_side(claim, weights, least, budget)], [guesser])
