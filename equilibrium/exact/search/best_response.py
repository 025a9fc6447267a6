"""The best response: the guesser's least cost against one known chooser, and how to reach it."""

import numpy as np

from equilibrium.exact.search.branch_and_bound import EXACT
from equilibrium.exact.search.search import Search
from equilibrium.game.claim import Claim
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Interval, Objective
from equilibrium.game.positions import Positions, split
from equilibrium.game.strategy import Moves, Strategy, unfold
from equilibrium.game.workspace import NO_LETTER, greedy_letters
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.limits import Budget, Deadline, Stopwatch
from equilibrium.support.results import Finding, Status

PROVED = 1e-9  # bounds this close are equal but for rounding
FIRST_WIDTH = 2  # letters tried at each position, by the narrow search that gives a first limit
WIDER = (3, 5, 8)  # the widths that follow, if the exact search runs out of time
GOOD_WIDTH = 4  # for a strategy that need not be the best. It takes a tenth of an exact search
MOST_FREE_LETTERS = 8  # that are shown to the guesser, for a lower bound in a hurry

NARROW_SHARE = 0.2  # the first narrow search
EXACT_SHARE = 0.6  # the exact search. The steps below are taken only if it does not finish
WIDER_SHARE = 0.2  # wider searches, for a good strategy
WRITING_SHARE = 0.5  # writing that strategy out. The rest goes to the lower bound


class Response(Claim, Finding, eq=False):
    """The best strategy found. Its replayed value is one bound; an exact search gives the other.

    It is `proved` once they meet, against a chooser whose own search was finished.
    """

    evaluation: Evaluation  # the strategy's replay
    status: Status
    seconds: float

    derived = ("first_letter",)

    @property
    def value(self) -> float:
        """What the strategy achieves."""
        return self.evaluation.value(self.objective)

    @property
    def first_letter(self) -> str | None:
        """The opener on the commonest layout, or None if there is nothing to guess."""
        return next(iter(self.opening_mix()), None)


def respond(game: Game, chooser: Distribution, objective: Objective, budget: Budget) -> Response:
    """Find the best response by an exact search, within the cost that a narrow search achieves.

    If time runs out, the result is the best strategy found, with proved bounds on the optimum.
    """
    watch = Stopwatch()
    weights = chooser.probabilities
    deadline = budget.deadline
    task = f"Length {game.length}: best response"
    search = Search(game, objective, budget)
    search.weigh(weights)
    budget.report(task, "exact search")
    narrow = search.ask_openings(width=FIRST_WIDTH, deadline=deadline.share(NARROW_SHARE))
    limits = np.where(narrow.answered, narrow.cost, np.inf)
    exact = search.ask_openings(limits, deadline=deadline.share(EXACT_SHARE))
    lower = float(exact.cost.sum())
    if exact.answered.all():
        strategy = strategy_of(search, weights, EXACT, deadline)
    else:
        budget.report(task, "tightening the bounds")
        width = widest_in_time(search, deadline.share(WIDER_SHARE))
        strategy = strategy_of(search, weights, width, deadline.share(WRITING_SHARE))
        lower = max(lower, prove_lower_bound(search, deadline))

    evaluation = Evaluation(chooser, strategy.misses)
    cost = Interval.between(lower, evaluation.cost(objective))
    proved = cost.gap <= PROVED
    lower, upper = objective.bounds(cost.upper if proved else cost.lower, cost.upper)
    return Response(
        game=game,
        objective=objective,
        distribution=chooser,
        strategy=strategy,
        lower=lower,
        upper=upper,
        is_equilibrium=False,
        evaluation=evaluation,
        status=Status.of_search(finished=proved),
        seconds=watch.seconds,
    )


def respond_narrowly(
    game: Game, chooser: Distribution, objective: Objective, budget: Budget
) -> Evaluation:
    """The replay of a good strategy, for where no proof is needed that it is the best."""
    search = Search(game, objective, budget)
    search.weigh(chooser.probabilities)
    strategy = strategy_of(search, chooser.probabilities, GOOD_WIDTH, budget.deadline)
    return Evaluation(chooser, strategy.misses)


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


def ever_finer_parts(game: Game, weights: Floats, sets: Positions) -> list[Positions]:
    """The sets, and then their parts after each of greedy's first letters."""
    work = game.workspace(weights)
    levels = [sets]
    while len(levels) <= MOST_FREE_LETTERS:
        moves = Moves.certain(greedy_letters(work, levels[-1]))
        levels.append(split(game, levels[-1], moves.owner, moves.guess)[0])
    return levels


def prove_lower_bound(search: Search, deadline: Deadline) -> float:
    """The best lower bound on the cost that exact searches of parts of the game give in time.

    Information never hurts, so a set costs at least the sum of its parts when some letters are
    revealed free. Many free letters make small, quick parts; then fewer and fewer are given.
    """
    lives = search.objective.lives
    levels = ever_finer_parts(search.game, search.weights, search.game.openings)
    lower = 0.0
    for parts in reversed(levels):
        smallest_first = parts.select(np.argsort(parts.sizes))
        lower = max(lower, float(search.ask(smallest_first, lives, deadline=deadline).cost.sum()))
        if deadline.passed:
            break
    return lower
