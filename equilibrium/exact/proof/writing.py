"""Putting a proof together from solved games. Its bounds are only as tight as is needed."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.nash.solve import Driver
from equilibrium.exact.proof import checker
from equilibrium.exact.proof.deduction import find_claims
from equilibrium.exact.search.branch_and_bound import EXACT
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim, graph_fields
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import worst_cost
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import ContradictionError
from equilibrium.support.limits import Budget
from equilibrium.words.letters import are_joined

TIE = float(checker.TIE)
HAIR = 1e-9  # beyond the rounding of floats
SMALLER_SHARE = 0.4  # of the slack goes to the smaller K. The fair K has more claims

Proof = dict[str, Any]  # or a part of one

FINEST = 1 << 32  # the heaviest weight that a chooser is ever given
DENOMINATORS = (8, 32, 256, 1 << 16, FINEST)  # for a guesser's likeliest move, coarsest first
HIGHEST_LIMIT = 10**18  # a larger K or cap plays the same, and the checker refuses huge numbers
NARROW = 2  # letters tried at each position by the quick test of a thinned chooser

# Tighter bounds give shorter proofs, but beyond these they cost more time than they save.
ROOMY_GAPS = (0.04, 0.06)  # for the K below the fair one, and for the fair one
AMPLE_SLACK = 0.08  # by which their two lower bounds together clear what the proof needs
LARGE_CHOOSER = 600  # words. The claims about a smaller chooser are quick to find and check anyway

# The share of a chooser to leave out, and the weight of its likeliest word.
# The number of claims grows faster than the square of the number of words, so the thinnest leads.
THINNINGS = (
    *((cut, 31) for cut in (0.5, 0.4, 0.33, 0.27, 0.22, 0.18)),
    *((cut, 63) for cut in (0.14, 0.11, 0.08, 0.05)),
    (0.02, 255),
    (0, 4095),
    (0, FINEST),
)


def _proof(game: Game, statement: Proof, choosers: list[Proof], guessers: list[Proof]) -> Proof:
    return {
        "kind": checker.KIND,
        "format": 2 if are_joined(game.words) else 1,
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
        if misses >= self.certain:  # a side with no positions is plain greedy play
            return {"goal": checker.Goal(misses)._asdict(), "roots": {}, "positions": []}, 0.0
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
    if claim.is_equilibrium:
        weights = thin_weights(claim, lower - 1e-7, budget)
        least = Fraction(lower - 2e-7)
    else:
        weights = whole_weights(claim.distribution.probabilities)
        least = Fraction(lower - (HAIR if weights.max() < FINEST else 2e-7))
    about = {"about": "equilibrium" if claim.is_equilibrium else "response"}
    guesser = guesser_side(claim, claim.cost.upper + 1e-7 if claim.is_equilibrium else np.inf)[0]
    return _proof(claim.game, about, [chooser_side(claim, weights, least, budget)], [guesser])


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
    search = Search(claim.game, claim.objective, budget)

    def costs_enough(width: int) -> bool:
        return bool(search.ask_openings(least, width, budget.deadline).cost.sum() >= least)

    for cut, heaviest in THINNINGS:
        kept = without_rarest(claim.distribution.probabilities, cut)
        weights = np.rint(kept / kept.max() * heaviest)
        search.weigh(weights / weights.sum())
        if costs_enough(NARROW) and costs_enough(2 * NARROW) and costs_enough(EXACT):
            break
    return np.asarray(weights, np.int64)


def chooser_side(solved: Claim, weights: Ints, least: Fraction, budget: Budget) -> Proof:
    """Claims that those weights cost at least `least`."""
    goal = plain_goal(solved.objective)
    needed = math.ceil(least * int(weights.sum()))
    claims = find_claims(solved.game, goal, weights, needed, budget)
    if claims is None:
        raise ContradictionError(f"The chooser's bound of {float(least):.8g} does not hold.")
    pairs = [[word, int(weights[word])] for word in np.flatnonzero(weights).tolist()]
    return {"goal": goal._asdict(), "weights": pairs, "claims": claims}


def guesser_side(claim: Claim, most: float) -> tuple[Proof, float]:
    """The coarsest form of the strategy whose worst word costs at most that, and what it costs."""
    moves = claim.strategy.moves
    first_moves = np.unique(moves.owner, return_index=True)[1]
    top = np.maximum.reduceat(moves.chance, first_moves)[moves.owner]
    for denominator in DENOMINATORS:
        odds = np.rint(moves.chance / top * denominator)
        chances = odds / np.bincount(moves.owner, odds)[moves.owner] if len(odds) else odds
        coarse = replace(claim.strategy, moves=moves._replace(chance=chances))
        worst = worst_cost(coarse, claim.objective)
        if worst <= most:
            break
    graph = graph_fields(replace(claim.strategy, moves=moves._replace(chance=odds)))
    return {"goal": plain_goal(claim.objective)._asdict(), **_reachable(graph)}, worst


def _reachable(graph: Proof) -> Proof:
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


def make_room(drivers: dict[int, Driver], fair: int, target: float, budget: Budget) -> None:
    """Tighten the equilibria whose choosers a proof needs, where that pays."""
    for misses, gap in zip((fair - 1, fair), ROOMY_GAPS, strict=True):
        lowers = {k: drivers[k].solver.cost.lower for k in drivers.keys() & {fair - 1, fair}}
        is_cramped = fair > 1 and sum(lowers.values()) < 2 - 2 * target + AMPLE_SLACK
        size = np.count_nonzero(drivers[misses].solver.chooser) if lowers.get(misses) else 0
        if is_cramped and size > LARGE_CHOOSER:
            list(drivers[misses].rounds(budget, gap, polish=False))
