"""Each player's side of a proof, in whole numbers, and as small as its bound allows."""

import math
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

import numpy as np

from equilibrium.game.game import Game
from equilibrium.nash.learning import without_rarest
from equilibrium.proof import checker
from equilibrium.proof.claims import Prover
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.strategy.replay import replay
from equilibrium.strategy.serializing import graph_fields
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.budget import Budget
from equilibrium.support.errors import ContradictionError

BYTES_A_STATE = 400
FINEST = 1 << 32
# The share of a chooser to leave out, and its heaviest weight.
THINNINGS = ((0.3, 31), (0.2, 31), (0.1, 63), (0.05, 63), (0.02, 255), (0, 4095), (0, FINEST))
DENOMINATORS = (8, 32, 256, 1 << 16, FINEST)


def ticker(budget: Budget) -> checker.Tick:
    def tick(states: int) -> None:
        if budget.deadline.passed or states * BYTES_A_STATE > budget.memory:
            raise TimeoutError("time ran out" if budget.deadline.passed else "memory ran out")

    return tick


def plain_game(game: Game) -> checker.Game:
    return checker.Game(list(game.words), game.rules.options)


def whole_weights(probabilities: Floats) -> Ints:
    """The same shares exactly, if they are simple fractions."""
    shares = probabilities / probabilities[probabilities > 0].min()
    for times in range(1, 1000 if shares.max() < 1e6 else 0):
        if np.allclose(shares * times, np.rint(shares * times), rtol=1e-12, atol=0):
            return np.asarray(np.rint(shares * times), np.int64)
    return np.asarray(np.rint(probabilities / probabilities.max() * FINEST), np.int64)


def thin_weights(claim: Claim, least: float, budget: Budget) -> Ints:
    """The smallest chooser that the compiled search says still costs that. It is only advice."""
    with Search(claim.game, claim.objective, budget) as search:
        for cut, heaviest in THINNINGS:
            kept = without_rarest(claim.distribution.probabilities, cut)
            weights = np.rint(kept / kept.max() * heaviest)
            search.weigh(weights / weights.sum())
            if search.ask_openings(least, deadline=budget.deadline).cost.sum() >= least:
                break
    return np.asarray(weights, np.int64)


def chooser_side(claim: Claim, weights: Ints, least: Fraction, budget: Budget) -> dict[str, Any]:
    """Claims that those weights cost at least `least`."""
    pairs = [[word, int(weights[word])] for word in np.flatnonzero(weights).tolist()]
    goal = asdict(claim.objective)
    chooser = checker.Chooser(plain_game(claim.game), checker.Goal(**goal), pairs)
    claims = Prover(chooser, ticker(budget)).prove(math.ceil(least * chooser.total))
    if claims is None:
        raise ContradictionError(f"The chooser's bound of {float(least):.8g} does not hold.")
    return {"goal": goal, "weights": pairs, "claims": claims}


def guesser_side(claim: Claim, most: float) -> tuple[dict[str, Any], float]:
    """The coarsest form of the strategy whose worst word costs at most that, and what it costs."""
    moves = claim.strategy.moves
    top = np.maximum.reduceat(moves.chance, np.unique(moves.owner, return_index=True)[1])[
        moves.owner
    ]
    for denominator in DENOMINATORS:
        odds = np.rint(moves.chance / top * denominator)
        chances = odds / np.bincount(moves.owner, odds)[moves.owner] if len(odds) else odds
        misses = replay(replace(claim.strategy, moves=moves._replace(chance=chances)))
        worst = float(Evaluation(claim.distribution, misses).costs(claim.objective).max())
        if worst <= most:
            break
    graph = graph_fields(replace(claim.strategy, moves=moves._replace(chance=odds)))
    return {"goal": asdict(claim.objective), **_reachable(graph)}, worst


def _reachable(graph: dict[str, Any]) -> dict[str, Any]:
    """Without the moves that have no odds, and the positions that only they led to."""
    reached, kept = set(graph["roots"].values()), {}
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
