"""A chooser against a guesser on one game, and the public functions that take any such players."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import Unpack

from equilibrium.choosers.chooser import AnyChooser, Choice, Chooser, chooser_for
from equilibrium.exact.search.best_response import Response, respond
from equilibrium.game.distribution import Distribution
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.guessers.guesser import Guesser, Match, Scenario
from equilibrium.guessers.setup import AnyGuesser, GameOptions, Setup, ranges_in
from equilibrium.support.errors import refusal
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.results import Result, documented
from equilibrium.words.letters import MAX_LETTERS
from equilibrium.words.loading import Words

CHOOSER_SHARE = 0.6  # working out the chooser, before any guesser plays
GUESSER_SHARE = 0.7  # one guesser's play, while others wait


def play(
    scenario: Scenario,
    chooser: Chooser,
    guessers: Sequence[Guesser],
    objective: Objective,
    budget: Budget,
) -> Iterator[tuple[Choice, Evaluation]]:
    """For each guesser: the chooser's distribution, and the guesser's play on every word of it.

    They all face the same distribution, unless the chooser is made for each of them.
    """
    groups = [(opponent, list(group)) for opponent, group in groupby(guessers, chooser.facing)]
    for (opponent, group), shared in budget.divide(groups):
        choice = opponent.choose(scenario, objective, shared.share(CHOOSER_SHARE))
        for guesser in group:
            budget.report(f"Length {scenario.length}", f"{guesser.name} against {chooser.name}")
            time = shared if guesser is group[-1] else shared.share(GUESSER_SHARE)
            evaluation = guesser.evaluate(Match(scenario, choice.distribution, objective, time))
            yield choice, evaluation.resting_on(choice.status)


@documented
def choose(
    game: Game | Words,
    chooser: AnyChooser = "listed",
    *,
    misses: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Distribution:
    """Any chooser's distribution over a game's words, as far as there is time to work it out.

    >>> eq.choose(["bill", "fill", "hill"], {"bill": 3, "hill": 1}).top()
    [('bill', 0.75), ('hill', 0.25)]
    """
    budget = Budget.of(limits)
    scenario = Setup.of_game(game, [], {"out": out}).scenario()
    return chooser_of(chooser, scenario).choose(scenario, Objective(misses), budget).distribution


@documented
def best_response(
    game: Game | Words,
    chooser: AnyChooser = "listed",
    *,
    misses: int | None = None,
    cap: int | None = None,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Response:
    """Find the optimal guesser against one chooser, by an exact search.

    If time runs out the response is not `proved`, and its `lower` and `upper` bound the optimum.

    Args:
        cap: Count each word's misses only up to this many. That is quicker, and bounds the optimum.

    >>> response = eq.best_response({"bill": 1, "fill": 3}, misses=1)
    >>> response.first_letter, response.value, response.proved
    ('f', 0.75, True)
    """
    budget = Budget.of(limits)
    objective = Objective(misses, cap)
    scenario = Setup.of_game(game, [], {"out": out}).scenario()
    return respond_to(chooser_of(chooser, scenario), scenario, objective, budget)


class Responses(Result):
    """A `Response` for each K."""

    results: tuple[Response, ...]


@documented
def win_curve(
    game: Game | Words,
    chooser: AnyChooser = "listed",
    *,
    misses: int | str | Iterable[int] = "1-9",
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Responses:
    """Find the optimal guesser's chance of a win at each of several K.

    Args:
        misses: The K, such as "1-9" or [4, 6].

    >>> [one.value for one in eq.win_curve({"bill": 2, "fill": 1, "hill": 1}, misses="1-3").results]
    [0.5, 0.75, 1.0]
    """
    scenario = Setup.of_game(game, [], {"out": out}).scenario()
    opponent = chooser_of(chooser, scenario)
    wanted = ranges_in("misses", misses)
    if (most := max(one[-1] for one in wanted)) > MAX_LETTERS:
        raise refusal("misses", f"at most {MAX_LETTERS} on a curve", most)
    timed = Budget.of(limits).divide(sorted(set(chain(*wanted))))
    return Responses(tuple(respond_to(opponent, scenario, Objective(k), time) for k, time in timed))


def respond_to(
    chooser: Chooser, scenario: Scenario, objective: Objective, budget: Budget
) -> Response:
    """Let the chooser fix its distribution, and then find the best response to it."""
    choice = chooser.choose(scenario, Objective(objective.misses), budget.share(CHOOSER_SHARE))
    response = respond(scenario.game, choice.distribution, objective, budget)
    return replace(
        response,
        evaluation=response.evaluation.resting_on(choice.status),
        status=response.status | choice.status,
    )


@documented
def evaluate(
    game: Game | Words,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    *,
    misses: int | None = None,
    **options: Unpack[GameOptions],
) -> Evaluation:
    """Play a guesser against every word of a game. The guesser knows the chooser's distribution.

    >>> result = eq.evaluate(["bill", "fill", "hill", "mill"], "greedy")
    >>> result.expected_misses, result.win_probability(2), result.hardest(1)[0].word
    (1.5, 0.5, 'mill')
    """
    setup = Setup.of_game(game, [guesser], options)
    scenario = setup.scenario()
    opponent = chooser_of(chooser, scenario)
    [(_, evaluation)] = play(scenario, opponent, setup.guessers, Objective(misses), setup.budget)
    return evaluation


def chooser_of(given: AnyChooser | None, scenario: Scenario) -> Chooser:
    return chooser_for(given, scenario.words, scenario.length)
