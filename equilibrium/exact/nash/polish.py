"""Making an equilibrium's guesser play ordinary words well.

Many strategies share the best worst case, and most of them are careless with the words that the
chooser never plays. Polishing looks for the least cost on the list's own distribution, among the
strategies whose worst word stays within a limit. It is the Lagrangian method for that: the guesser
learns against the chooser plus a small weight on the list's own distribution, the *prior*. The
weight rises while the worst word is within the limit, and falls while it is not.
"""

import numpy as np

from equilibrium.exact.nash.learning import without_rarest
from equilibrium.exact.nash.restricted import Play
from equilibrium.exact.nash.subgame import Subgame
from equilibrium.exact.nash.tuning import TUNING
from equilibrium.exact.search.search import Search
from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.support.clock import Deadline

LEAST_GAIN = 1e-6
LAST_DIGITS = 1e-13  # by which two exact solutions of one game can differ


def own_distribution(game: Game) -> Distribution:
    """The list's, or an even one where the list gives the length no weight."""
    return game.distribution(game.weights if game.weights.any() else np.ones(len(game.words)))


def polished(
    subgame: Subgame, search: Search, safe: Play, limit: float, gap: float, deadline: Deadline
) -> Play:
    """The best strategy found on average, of those that like `safe` keep within the limit."""
    own = own_distribution(subgame.pool.game).probabilities
    weight = min(TUNING.most_prior_weight, TUNING.prior_weight * gap)
    affordable = TUNING.polish_work // (len(subgame.restricted.moves) + 1)
    rounds = int(np.clip(affordable, TUNING.polish_rounds, TUNING.most_polish_rounds))
    exactly = len(own) <= TUNING.tiny_game
    best = safe
    last_gain = 0  # the round that last made it better
    for number in range(rounds):
        if deadline.passed or number > last_gain + TUNING.polish_rounds:
            break
        chooser = without_rarest(subgame.learning.chooser, TUNING.chooser_trim * min(1.0, gap))
        if number % TUNING.polish_interval == 0:
            subgame.face(search, chooser + weight * own)
            subgame.respond(search, TUNING.polish_width, TUNING.polish_reach, deadline)
        else:
            subgame.face(search, chooser)
            subgame.respond(search, TUNING.width, TUNING.least_reach, deadline)
        subgame.solve(TUNING.rare_flow * min(1.0, gap), deadline, weight * own, exactly=exactly)

        play = subgame.play
        for mixture in (_mixed_within(best, play, limit), _mixed_within(safe, play, limit)):
            if (best.costs - mixture.costs) @ own > LEAST_GAIN:
                best = mixture
                last_gain = number
        safe = min(safe, play, key=lambda one: one.worst)
        if play.worst <= limit + LAST_DIGITS:
            weight = min(TUNING.most_prior_weight, weight * TUNING.prior_step)
        elif number % TUNING.polish_interval == TUNING.polish_interval - 1:
            weight /= TUNING.prior_step
    return best


def _mixed_within(safe: Play, bold: Play, limit: float) -> Play:
    """The mixture that follows `bold` as often as it can, while no word costs over the limit."""
    over = bold.costs > np.maximum(limit + LAST_DIGITS, safe.costs)
    shares = (limit - safe.costs[over]) / (bold.costs[over] - safe.costs[over])
    share = float(shares.min(initial=1.0))
    return safe.mixed_with(bold, share) if share > 0 else safe
