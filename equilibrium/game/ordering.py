"""How far a simulation has settled the order of the hardest words."""

import numpy as np

from equilibrium.game.evaluation import NORMAL_95, Evaluation
from equilibrium.game.objective import Objective
from equilibrium.support.arrays import Floats, Ints

# The standard errors by which one word must lead another. That is more than the usual 1.96,
# because many pairs are compared, and again after each round of games.
CERTAIN_LEAD = 3.0


def certain_places(evaluation: Evaluation, count: int, misses: int | None) -> int:
    """How many of the first `count` places are certain: each word leads all that follow it."""
    _, costs, errors = _ranked(evaluation, misses)
    count = min(count, len(costs))
    for place in range(count):
        if evaluation.sample and len(_rivals(costs, errors, place)):
            return place
    return count


def words_in_doubt(evaluation: Evaluation, count: int, misses: int | None) -> Ints:
    """The words that more games could move within the first `count` places, or into them."""
    ranking, costs, errors = _ranked(evaluation, misses)
    in_doubt = np.zeros(len(ranking), bool)
    for place in range(min(count, len(ranking))):
        rivals = _rivals(costs, errors, place)
        if len(rivals):
            in_doubt[place] = True
            in_doubt[rivals] = True
    return ranking[in_doubt]


def _ranked(evaluation: Evaluation, misses: int | None) -> tuple[Ints, Floats, Floats]:
    """The words hardest first, with their costs and the standard errors of those."""
    ranking = evaluation.ranking(misses)
    costs = evaluation.costs(Objective(misses))
    errors = evaluation.word_margins(misses) / NORMAL_95
    return ranking, costs[ranking], errors[ranking]


def _rivals(costs: Floats, errors: Floats, place: int) -> Ints:
    """The later places whose words could really be harder than the word in this one."""
    later = np.arange(place + 1, len(costs))
    leads = costs[place] - costs[later]
    return np.asarray(later[leads < CERTAIN_LEAD * np.hypot(errors[place], errors[later])])
