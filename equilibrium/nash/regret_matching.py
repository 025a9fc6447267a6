"""Kernels on the restricted game: the values up the graph, the flows down it, and learning.

Both players learn by alternating predictive regret matching+ (Farina, Kroer and Sandholm, 2021).
The loops run over all moves or all leads at once: short loops inside each node would stall on
their branches.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.nash.graph import FlatGraph
from equilibrium.native.jit import inner, kernel, unsigned
from equilibrium.support.arrays import Floats


class Learner(NamedTuple):
    """One player's state, with an entry for each move or for each word."""

    regrets: Floats
    chances: Floats  # in the current strategy
    average: Floats  # of the guesser's flows, or of the chooser's chances
    costs: Floats  # to the guesser, against the other's current strategy
    odds: Floats  # what the next strategy is in proportion to


class Scratch(NamedTuple):
    values: Floats  # by node: its cost,
    odds: Floats  # the sum of its moves' odds,
    reach: Floats  # and the chance to get there
    flows: Floats  # by move: the chance to get there and play it,
    ordinary: Floats  # and what it costs at once in the few games with ordinary words


@inner
def _fill(array: Floats, value: float) -> None:
    for i in range(len(array)):
        array[i] = value


@inner
def _add_charges(flat: FlatGraph, chooser: Floats, scores: Floats) -> None:
    """Add what each move costs at once. Most words are never chosen, and are skipped."""
    for word in range(len(chooser)):
        if chooser[word] > 0:
            for i in range(flat.charge_starts[word], flat.charge_starts[word + 1]):
                scores[flat.charged[unsigned(i)]] += flat.costs[unsigned(i)] * chooser[word]


@kernel
def fill_best_values(flat: FlatGraph, chooser: Floats, values: Floats, scores: Floats) -> None:
    """Each node's and each move's cost for a guesser who makes the best of the graph's moves."""
    _fill(scores, 0.0)
    _add_charges(flat, chooser, scores)
    _fill(values, np.inf)
    lead = len(flat.children) - 1
    for move in range(len(scores) - 1, -1, -1):
        while lead >= 0 and flat.leading[lead] == move:
            scores[move] += values[flat.children[lead]]
            lead -= 1
        values[flat.nodes[move]] = min(values[flat.nodes[move]], scores[move])


@inner
def _fill_values(
    flat: FlatGraph, chooser: Floats, chances: Floats, values: Floats, scores: Floats
) -> None:
    """Each node's and each move's cost for a guesser who plays with those chances.

    On entry the scores hold any costs beyond the chooser's.
    """
    _add_charges(flat, chooser, scores)
    _fill(values, 0.0)
    for move in range(len(scores)):
        values[flat.nodes[move]] += chances[move] * scores[move]
    for lead in range(len(flat.children) - 1, -1, -1):
        move, value = flat.leading[unsigned(lead)], values[flat.children[unsigned(lead)]]
        scores[move] += value
        values[flat.nodes[move]] += chances[move] * value


@kernel
def fill_flows(
    flat: FlatGraph, chances: Floats, reach: Floats, flows: Floats, costs: Floats
) -> None:
    """The guesser's chance to reach each node and to play each move, and each word's cost."""
    _fill(reach, 0.0)
    for root in flat.roots:
        reach[root] = 1.0
    for lead in range(len(flat.children)):
        move = flat.leading[lead]
        reach[flat.children[lead]] += reach[flat.nodes[move]] * chances[move]
    for move in range(len(flows)):
        flows[move] = reach[flat.nodes[move]] * chances[move]
    for word in range(len(costs)):
        cost = 0.0
        for i in range(flat.charge_starts[word], flat.charge_starts[word + 1]):
            cost += flows[flat.charged[unsigned(i)]] * flat.costs[unsigned(i)]
        costs[word] = cost


@inner
def _regret(learner: Learner, index: int, regret: float) -> None:
    """Add a regret. The odds predict that the same one will come again."""
    learner.regrets[index] = total = max(0.0, learner.regrets[index] + regret)
    learner.odds[index] = max(0.0, total + regret)


@inner
def _teach_guesser(flat: FlatGraph, guesser: Learner, chooser: Floats, scratch: Scratch) -> None:
    nodes, values, totals = flat.nodes, scratch.values, scratch.odds
    for move in range(len(nodes)):
        guesser.costs[move] = scratch.ordinary[move]
    _fill_values(flat, chooser, guesser.chances, values, guesser.costs)
    _fill(totals, 0.0)
    for move in range(len(nodes)):
        _regret(guesser, move, values[nodes[move]] - guesser.costs[move])
        totals[nodes[move]] += guesser.odds[move]
    for move in range(len(nodes)):  # with no branch: a node with no odds keeps its chances
        total = totals[nodes[move]]
        keep = np.float64(total == 0)
        guesser.chances[move] = guesser.odds[move] / (total + keep) + keep * guesser.chances[move]


@inner
def _teach_chooser(chooser: Learner) -> None:
    chances, value, total = chooser.chances, 0.0, 0.0
    for word in range(len(chances)):
        value += chances[word] * chooser.costs[word]
    for word in range(len(chances)):
        _regret(chooser, word, chooser.costs[word] - value)
        total += chooser.odds[word]
    if total > 0:
        for word in range(len(chances)):
            chances[word] = chooser.odds[word] / total


@inner
def _blend(mean: Floats, latest: Floats, share: float) -> None:
    for i in range(len(mean)):
        mean[i] += share * (latest[i] - mean[i])


@kernel
def learn(
    flat: FlatGraph,
    guesser: Learner,
    chooser: Learner,
    scratch: Scratch,
    ordinary: Floats,
    shares: Floats,
) -> None:
    """Play one iteration for each of `shares`, which is its weight in the running averages.

    The guesser also meets ordinary words, with the small weights `ordinary`.
    """
    _fill(scratch.ordinary, 0.0)
    _add_charges(flat, ordinary, scratch.ordinary)
    for share in shares:
        _teach_guesser(flat, guesser, chooser.chances, scratch)
        fill_flows(flat, guesser.chances, scratch.reach, scratch.flows, chooser.costs)
        _blend(guesser.average, scratch.flows, share)
        _blend(chooser.average, chooser.chances, share)
        _teach_chooser(chooser)
