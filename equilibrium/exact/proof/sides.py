"""Each player's side of a proof, in whole numbers, and as small as its bound allows."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.proof import checker
from equilibrium.exact.proof.claims import find_claims
from equilibrium.exact.search.branch_and_bound import EXACT
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.replay import replay
from equilibrium.game.serializing import graph_fields
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import ContradictionError
from equilibrium.support.limits import Budget

FINEST = 1 << 32  # the heaviest weight that a chooser is ever given
DENOMINATORS = (8, 32, 256, 1 << 16, FINEST)  # for a guesser's likeliest move, coarsest first
HIGHEST_LIMIT = 10**18  # a larger K or cap plays the same, and the checker refuses huge numbers
NARROW = 2  # letters tried at each position by the quick test of a thinned chooser


class Thinning(NamedTuple):
    cut: float  # the share of the chooser to leave out
    heaviest: int  # the weight of its likeliest word


# The number of claims grows faster than the square of the number of words, so the thinnest leads.
THINNINGS = (
    *(Thinning(cut, 31) for cut in (0.5, 0.4, 0.33, 0.27, 0.22, 0.18)),
    *(Thinning(cut, 63) for cut in (0.14, 0.11, 0.08, 0.05)),
    Thinning(0.02, 255),
    Thinning(0, 4095),
    Thinning(0, FINEST),
)


def plain_game(game: Game) -> checker.Game:
    """The checker's own view of the game."""
    return checker.Game(list(game.words), game.rules.options)


def plain_goal(objective: Objective) -> checker.Goal:
    """The checker's own view of the objective."""
    return checker.Goal(
        misses=objective.misses and min(objective.misses, HIGHEST_LIMIT),
        cap=objective.cap and min(objective.cap, HIGHEST_LIMIT),
    )


def whole_weights(probabilities: Floats) -> Ints:
    """The same shares exactly, if they are simple fractions."""
    shares = probabilities / probabilities[probabilities > 0].min()
    for times in range(1, 1000 if shares.max() < 1e6 else 0):
        if np.allclose(shares * times, np.rint(shares * times), rtol=1e-12, atol=0):
            return np.asarray(np.rint(shares * times), np.int64)
    return np.asarray(np.rint(probabilities / probabilities.max() * FINEST), np.int64)


def thin_weights(claim: Claim, least: float, budget: Budget) -> Ints:
    """The smallest chooser that the solver's search says still costs `least`. It is only advice."""
    with Search(claim.game, claim.objective, budget) as search:

        def costs_enough(width: int) -> bool:
            return bool(search.ask_openings(least, width, budget.deadline).cost.sum() >= least)

        for thinning in THINNINGS:
            kept = without_rarest(claim.distribution.probabilities, thinning.cut)
            weights = np.rint(kept / kept.max() * thinning.heaviest)
            search.weigh(weights / weights.sum())
            if costs_enough(NARROW) and costs_enough(2 * NARROW) and costs_enough(EXACT):
                break
    return np.asarray(weights, np.int64)


def chooser_side(solved: Claim, weights: Ints, least: Fraction, budget: Budget) -> dict[str, Any]:
    """Claims that those weights cost at least `least`."""
    goal = plain_goal(solved.objective)
    needed = math.ceil(least * int(weights.sum()))
    claims = find_claims(plain_game(solved.game), goal, weights, needed, budget)
    if claims is None:
        raise ContradictionError(f"The chooser's bound of {float(least):.8g} does not hold.")
    pairs = [[word, int(weights[word])] for word in np.flatnonzero(weights).tolist()]
    return {"goal": goal._asdict(), "weights": pairs, "claims": claims}


def greedy_side(misses: int) -> dict[str, Any]:
    """A strategy with no positions, which plain greedy play therefore finishes from the start."""
    return {"goal": checker.Goal(misses)._asdict(), "roots": {}, "positions": []}


def guesser_side(claim: Claim, most: float) -> tuple[dict[str, Any], float]:
    """The coarsest form of the strategy whose worst word costs at most that, and what it costs."""
    moves = claim.strategy.moves
    first_moves = np.unique(moves.owner, return_index=True)[1]
    top = np.maximum.reduceat(moves.chance, first_moves)[moves.owner]
    for denominator in DENOMINATORS:
        odds = np.rint(moves.chance / top * denominator)
        chances = odds / np.bincount(moves.owner, odds)[moves.owner] if len(odds) else odds
        misses = replay(replace(claim.strategy, moves=moves._replace(chance=chances)))
        worst = float(Evaluation(claim.distribution, misses).costs(claim.objective).max())
        if worst <= most:
            break
    graph = graph_fields(replace(claim.strategy, moves=moves._replace(chance=odds)))
    return {"goal": plain_goal(claim.objective)._asdict(), **_reachable(graph)}, worst


def _reachable(graph: dict[str, Any]) -> dict[str, Any]:
    """Without the moves that have no odds, and the positions that only they led to."""
    reached = set(graph["roots"].values())
    kept = {}
    for node, moves in enumerate(graph["positions"]):
        if node in reached:
            kept[node] = [move for move in moves if move[1]]
            reached.update(child for _, _, leads in kept[node] for child in leads.values())
    numbers = {node: number for number, node in enumerate(kept)}

    def renumbered(leads: dict[str, int]) -> dict[str, int]:
        return {reply: numbers[node] for reply, node in leads.items()}

    positions = [
        [[a, int(odds), renumbered(leads)] for a, odds, leads in own] for own in kept.values()
    ]
    return {"roots": renumbered(graph["roots"]), "positions": positions}
