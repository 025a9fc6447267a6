"""One guesser or one chooser on one game: the public functions that take any player."""

from dataclasses import replace
from typing import Unpack

from equilibrium.game.distribution import Distribution
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.players.chooser import Choice
from equilibrium.players.registry import AnyChooser, AnyGuesser, chooser_for, guesser_for
from equilibrium.players.scenario import Scenario
from equilibrium.search.best_response import Response, respond
from equilibrium.strategy.evaluation import Evaluation
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.files import PathLike

CHOOSERS_SHARE = 0.6  # of the time, where a chooser has to be worked out before the guesser plays


def choose(
    game: Game,
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Distribution:
    """Any chooser's distribution over a game's words, as far as there is time to work it out."""
    return _choice(
        Scenario.of(game, out), chooser, Objective(misses), Budget.of(limits)
    ).distribution


def best_response(
    game: Game,
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    cap: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Response:
    """The optimal guesser against a chooser: by default, the list's own distribution.

    With `misses` it plays to win, and otherwise for the fewest expected misses, each word's clipped
    at any `cap`. If time runs out it returns its best strategy and proved bounds.
    """
    budget = Budget.of(limits)
    objective = Objective(misses, cap)
    choice = _choice(
        Scenario.of(game, out), chooser, Objective(misses), budget.share(CHOOSERS_SHARE)
    )
    response = respond(game, choice.distribution, objective, budget)
    evaluation = response.evaluation.resting_on(choice.status)
    return replace(response, evaluation=evaluation, proved=(response.status | choice.status).proved)


def evaluate(
    game: Game,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser | None = None,
    misses: int | None = None,
    seed: int = 0,
    games: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Evaluation:
    """Play a guesser against every word of a game.

    The guesser is a name, a strategy, or a function `(board, candidates) -> letter`. It knows the
    chooser's distribution, which is by default the list's own.
    """
    budget = Budget.of(limits)
    objective = Objective(misses)
    player = guesser_for(guesser)
    scenario = Scenario.of(game, out, seed, games)
    choice = _choice(scenario, chooser, objective, budget.share(CHOOSERS_SHARE))
    return player.evaluate(scenario, choice.distribution, objective, budget).resting_on(
        choice.status
    )


def _choice(
    scenario: Scenario, given: AnyChooser | None, objective: Objective, budget: Budget
) -> Choice:
    if isinstance(given, Distribution):
        return Choice(scenario.game.distribution(given))
    return chooser_for(given, scenario.words, scenario.length).choose(scenario, objective, budget)
