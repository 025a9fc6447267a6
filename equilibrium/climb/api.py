"""The public functions: a climb on one length, and on every length of a list."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

from equilibrium.climb.loop import METHODS
from equilibrium.climb.result import Climb, Climbs, Settings, Step
from equilibrium.climb.running import CANDIDATES, run_climb
from equilibrium.game.game import Game
from equilibrium.guessers.function import Function
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import AnyGuesser
from equilibrium.guessers.setup import GameOptions, Lengths, PlayOptions, Setup
from equilibrium.support.cluster import connected
from equilibrium.support.errors import require_choice, require_count
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import documented
from equilibrium.words.loading import Words


@documented
def climb(
    game: Game | Words,
    *,
    against: AnyGuesser = "lookahead",
    misses: int | None = None,
    method: str = "slopes",
    per_word: bool = False,
    start: Climb | None = None,
    on_step: Callable[[Step], None] | None = None,
    scheduler: str | None = None,
    **options: Unpack[GameOptions],
) -> Climb:
    """Find a hard distribution of words by hill climbing, starting from equal weights.

    A climb that runs to its end is the same for any `jobs`.

    Parameters
    ----------
    start : Climb, optional
        An earlier climb to go on from, in place of any work in `out`. One with other settings
        gives only its weights.
    on_step : callable, optional
        It is called with each `Step` that is kept, from step 0 on.

    Examples
    --------
    The climb learns that BELT gives itself away, and that the other three are equally hard.

    >>> result = eq.climb(["bill", "fill", "hill", "belt"])
    >>> result.history[0], round(result.expected_misses, 1), result.proved
    (0.75, 1.0, True)
    """
    setup = Setup.of_game(game, [against], options)
    settings = _settings(setup.guessers[0], misses, method, per_word=per_word)
    budget = setup.budget
    scenario = setup.scenario()
    with connected(scheduler, budget.deadline) as cluster:
        return run_climb(scenario, settings, budget, start=start, cluster=cluster, on_step=on_step)


@documented
def climbs(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    against: AnyGuesser = "lookahead",
    misses: int | None = None,
    method: str = "slopes",
    per_word: bool = False,
    scheduler: str | None = None,
    **options: Unpack[PlayOptions],
) -> Climbs:
    """Climb on each length of a list. With threads to spare, several lengths climb at once.

    Examples
    --------
    >>> result = eq.climbs(["cat", "cot", "bill", "fill", "hill"], against="greedy")
    >>> [round(one.expected_misses, 1) for one in result.results]
    [0.5, 1.0]
    """
    setup = Setup(words, lengths, [against], options)
    settings = _settings(setup.guessers[0], misses, method, per_word=per_word)
    budget = setup.budget
    wanted = setup.lengths()
    with connected(scheduler, budget.deadline) as cluster:
        threads = cluster.threads if cluster else budget.jobs
        lanes = 1 if isinstance(settings.guesser, Function) else max(1, threads // CANDIDATES)

        def climb_on(length: int, shared: Budget) -> Climb:
            """Long words go first, since they finish soonest and leave their time to the others."""
            time = shared.share(min(1, lanes / (wanted.index(length) + 1)))
            own = replace(time, threads=budget.jobs, memory=budget.memory // lanes)
            return run_climb(setup.scenario(length), settings, own, cluster=cluster)

        results = list(replace(budget, threads=lanes).side_by_side(climb_on, wanted[::-1]))
    return Climbs(tuple(results[::-1]), recipe=setup.recipe())


def _settings(guesser: Guesser, misses: int | None, method: str, *, per_word: bool) -> Settings:
    require_count("misses", misses)
    require_choice("method", method, tuple(METHODS))
    return Settings(guesser, misses, method, per_word)
