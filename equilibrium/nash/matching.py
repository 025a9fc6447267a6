"""Kernels on the restricted game: the values up the graph, the flows down it, and learning.

Both players learn by alternating predictive regret matching+ (Farina, Kroer and Sandholm, 2021).
"""

import numpy as np

from equilibrium.nash.graph import Sheet
from equilibrium.support.arrays import Floats
from equilibrium.support.jit import inner, kernel


@inner
def _move_value(sheet: Sheet, move: int, chooser: Floats, values: Floats) -> float:
    value = 0.0
    for i in range(np.uint64(sheet.charge_starts[move]), np.uint64(sheet.charge_starts[move + 1])):
        value += sheet.costs[i] * chooser[sheet.words[i]]
    for i in range(np.uint64(sheet.lead_starts[move]), np.uint64(sheet.lead_starts[move + 1])):
        value += values[sheet.children[i]]
    return value


@kernel
def fill_best_values(sheet: Sheet, chooser: Floats, values: Floats, scores: Floats) -> None:
    """Each node's and each move's cost for a guesser who makes the best of the graph's moves."""
    for node in range(len(values) - 1, -1, -1):
        values[node] = np.inf
        for move in range(sheet.move_starts[node], sheet.move_starts[node + 1]):
            scores[move] = _move_value(sheet, move, chooser, values)
            values[node] = min(values[node], scores[move])


@kernel
def fill_flows(sheet: Sheet, chances: Floats, reach: Floats, flows: Floats, costs: Floats) -> None:
    """The guesser's chance to reach each node and to play each move, and each word's cost."""
    for node in range(len(reach)):
        reach[node] = 0.0
    for word in range(len(costs)):
        costs[word] = 0.0
    for root in sheet.roots:
        reach[root] = 1.0
    for node in range(len(reach)):
        for move in range(sheet.move_starts[node], sheet.move_starts[node + 1]):
            flow = flows[move] = reach[node] * chances[move]
            if flow == 0:
                continue
            for i in range(
                np.uint64(sheet.charge_starts[move]), np.uint64(sheet.charge_starts[move + 1])
            ):
                costs[sheet.words[i]] += flow * sheet.costs[i]
            for i in range(
                np.uint64(sheet.lead_starts[move]), np.uint64(sheet.lead_starts[move + 1])
            ):
                reach[sheet.children[i]] += flow


@inner
def _match(regrets: Floats, gains: Floats, chances: Floats, start: int, end: int) -> None:
    """Add the gains to the regrets, and play in proportion to those plus the same gains again."""
    total = 0.0
    for i in range(np.uint64(start), np.uint64(end)):
        regrets[i] = max(0.0, regrets[i] + gains[i])
        gains[i] = max(0.0, regrets[i] + gains[i])
        total += gains[i]
    if total > 0:
        scale = 1 / total
        for i in range(np.uint64(start), np.uint64(end)):
            chances[i] = gains[i] * scale


@inner
def _teach_guesser(
    sheet: Sheet, chooser: Floats, regrets: Floats, chances: Floats, values: Floats, gains: Floats
) -> None:
    for node in range(len(values) - 1, -1, -1):
        start, end, value = sheet.move_starts[node], sheet.move_starts[node + 1], 0.0
        for move in range(start, end):
            gains[move] = _move_value(sheet, move, chooser, values)
            value += chances[move] * gains[move]
        values[node] = value
        if end - start > 1:
            for move in range(start, end):
                gains[move] = value - gains[move]
            _match(regrets, gains, chances, start, end)


@inner
def _blend(mean: Floats, latest: Floats, share: float) -> None:
    for i in range(len(mean)):
        mean[i] += share * (latest[i] - mean[i])


@kernel
def learn(
    sheet: Sheet, guesser: Floats, chooser: Floats, by_node: Floats, shares: Floats, none: int
) -> None:
    """Play one iteration for each of `shares`, which is its weight in the running averages.

    The rows of `guesser` are, for each move, its regret, chance, average flow and a spare. Those of
    `chooser` are, for each word, its regret, probability, average probability and a spare.
    """
    regrets, chances, mean_flows, spare = guesser[0], guesser[1], guesser[2], guesser[3]
    word_regrets, probabilities, mean_probabilities, costs = (
        chooser[0],
        chooser[1],
        chooser[2],
        chooser[3],
    )
    for share in shares:
        _teach_guesser(sheet, probabilities, regrets, chances, by_node, spare)
        fill_flows(sheet, chances, by_node, spare, costs)
        _blend(mean_flows, spare, share)
        _blend(mean_probabilities, probabilities, share)
        value = 0.0
        for word in range(len(costs)):
            value += probabilities[word] * costs[word]
        for word in range(len(costs)):
            costs[word] -= value
        _match(word_regrets, costs, probabilities, none, len(costs))
