"""Whether a guesser can win every word, and so beat even a chooser who switches words."""

import numpy as np

from equilibrium.exact.search.best_response import ever_finer_parts
from equilibrium.exact.search.branch_and_bound import EXACT
from equilibrium.exact.search.search import Search
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions
from equilibrium.support.arrays import Ints
from equilibrium.support.limits import Budget

WIDTHS = (2, 3, 4, 6)  # of the narrow searches, in turn
BATCHES = 8  # in which one level's parts are searched, so that a lost part ends the search early
SMALL_PART = 300  # words. A larger part is left to the search of the whole


def greedy_need(game: Game, words: Ints) -> int:
    """A K that is enough for some words."""
    return int(game.finish(Positions.of(words)).max()) + 1


def can_always_win(game: Game, sets: Positions, misses: int, budget: Budget) -> bool | None:
    """Whether every word of the sets can be won when that miss loses, or None if time runs out.

    Weights play no part, and a strategy that wins every word wins even if the chooser may switch.
    One strategy that wins shows that it can, so narrow searches go first. One subset that cannot
    be won shows that it cannot, so small parts go first. The two take turns.
    """
    search = Search(game, Objective(misses), budget)
    search.weigh(np.ones(len(game.words)))
    levels = ever_finer_parts(game, search.weights, sets)
    widths = list(WIDTHS)
    while levels:
        if len(levels) <= len(widths):
            narrow = search.ask(sets, misses, 0.0, widths.pop(0), budget.deadline)
            if narrow.answered.all() and not narrow.cost.any():
                return True
        parts = levels.pop()
        parts = parts.select(parts.sizes <= SMALL_PART) if levels else parts
        for some in np.array_split(np.argsort(parts.sizes), min(len(parts), BATCHES) or 1):
            exact = search.ask(parts.select(some), misses, 0.0, EXACT, budget.deadline)
            if exact.cost.any():
                return False
            if not exact.answered.all():
                return None
    return True


def need(game: Game, words: Ints, budget: Budget) -> int:
    """The least K that is enough for some words; or if time runs out, the least found."""
    enough = greedy_need(game, words)
    while enough > 1 and can_always_win(game, Positions.of(words), enough - 1, budget):
        enough -= 1
    return enough
