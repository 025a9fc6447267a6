"""The best response: the guesser's least cost against one known chooser, and how to reach it."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.distribution import Weights
from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.objective import Objective
from equilibrium.game.positions import Positions, split
from equilibrium.game.workspace import NO_LETTER
from equilibrium.search.branch_and_bound import EXACT
from equilibrium.search.search import Search
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.strategy.replay import replay
from equilibrium.strategy.strategy import Moves, Strategy, unfold
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Deadline, Stopwatch

PROVED = 1e-9  # bounds this close are equal but for rounding
FIRST_WIDTH = 2
WIDER = (3, 5, 8)
MOST_FREE_LETTERS = 8


@dataclass(frozen=True, eq=False)
class Response(Claim):
    """The best strategy found. Its replayed value is one bound; an exact search gives the other."""

    evaluation: Evaluation
    proved: bool
    seconds: float

    @property
    def value(self) -> float:
        """What the strategy achieves."""
        return self.evaluation.value(self.objective)

    @property
    def first_letter(self) -> str | None:
        """The opener on the commonest layout, or None if there is nothing to guess."""
        return next(iter(self.opening_mix()), None)


def best_response(
    game: Game,
    chooser: Weights | None = None,
    misses: int | None = None,
    cap: int | None = None,
    **limits: Unpack[Limits],
) -> Response:
    """The optimal guesser against a distribution: by default, the list's own.

    With `misses` it plays to win, and otherwise for the fewest expected misses, each word's clipped
    at any `cap`. If time runs out it returns its best strategy and proved bounds.
    """
    watch, budget = Stopwatch(), Budget(**limits)
    objective, distribution = Objective(misses, cap), game.distribution(chooser)
    weights, deadline = distribution.probabilities, budget.deadline
    task = f"Length {game.length}: best response"

    def measured(width: int, within: Deadline) -> tuple[Strategy, Evaluation]:
        strategy = strategy_of(search, weights, width, within)
        return strategy, Evaluation(distribution, replay(game, strategy))

    with Search(game, objective, budget) as search:
        search.weigh(weights)
        budget.report(task, "exact search")
        ceiling = search.ask_openings(width=FIRST_WIDTH, deadline=deadline.share(0.2))
        known = np.where(ceiling.answered, ceiling.cost, np.inf)
        exact = search.ask_openings(known, deadline=deadline.share(0.6))
        least = float(exact.cost.sum())
        if exact.answered.all():
            strategy, evaluation = measured(EXACT, deadline)
        else:
            budget.report(task, "tightening the bounds")
            width = widest_in_time(search, deadline.share(0.2))
            strategy, evaluation = measured(width, deadline.share(0.5))
            least = max(least, prove_lower_bound(search, deadline))

    most = evaluation.cost(objective)
    proved = most - least <= PROVED
    lower, upper = objective.bounds(most if proved else least, most)
    claim = Claim(game, objective, distribution, strategy, lower, upper, is_equilibrium=False)
    return Response(**vars(claim), evaluation=evaluation, proved=proved, seconds=watch.seconds)


def strategy_of(search: Search, weights: Floats, width: int, deadline: Deadline) -> Strategy:
    """The search's letters, and greedy's wherever nothing is at stake or time has run out."""
    work = search.game.workspace(weights)

    def policy(positions: Positions, lives: Ints) -> Moves:
        answers = search.ask(positions, lives, width=width, deadline=deadline)
        searched = answers.letter != NO_LETTER
        return Moves.certain(np.where(searched, answers.letter, greedy_letters(work, positions)))

    return unfold(search.game, policy, search.objective.lives)


def widest_in_time(search: Search, deadline: Deadline) -> int:
    """The widest narrow search that finishes. Its answers stay in the search's table."""
    widest = FIRST_WIDTH
    for width in WIDER:
        if not search.ask_openings(width=width, deadline=deadline).answered.all():
            break
        widest = width
    return widest


def prove_lower_bound(search: Search, deadline: Deadline) -> float:
    """The best lower bound on the cost that exact searches of parts of the game give in time.

    Information never hurts, so a set costs at least the sum of its parts when some letters are
    revealed free. Many free letters make small, quick parts; then fewer and fewer are given.
    """
    game, lives = search.game, search.objective.lives
    work, levels = game.workspace(search.weights), [game.openings]
    while len(levels) <= MOST_FREE_LETTERS:
        moves = Moves.certain(greedy_letters(work, levels[-1]))
        levels.append(split(game, levels[-1], moves.owner, moves.guess).positions)
    floor = 0.0
    for parts in reversed(levels):
        smallest_first = parts.select(np.argsort(parts.sizes))
        floor = max(floor, float(search.ask(smallest_first, lives, deadline=deadline).cost.sum()))
        if deadline.passed:
            break
    return floor
