"""The public functions: a climb on one length, and on every length of a list."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import Unpack

from equilibrium.choosers.matchup import Lengths, Tournament
from equilibrium.climb.loop import METHODS
from equilibrium.climb.result import Climb, Climbs, Settings, Step
from equilibrium.climb.running import CANDIDATES, run_climb
from equilibrium.game.game import Game, as_game
from equilibrium.guessers.function import Function
from equilibrium.guessers.guesser import Guesser
from equilibrium.guessers.registry import AnyGuesser
from equilibrium.people.model import AnyModel
from equilibrium.support.cluster import connected
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import Seed, require_choice, require_count
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget


@documented
def climb(
    game: Game | Words,
    against: AnyGuesser = "lookahead",
    per_word: bool = False,
    start: Climb | None = None,
    out: PathLike | None = None,
    *,
    misses: int | None = None,
    method: str = "slopes",
    on_step: Callable[[Step], None] | None = None,
    scheduler: str | None = None,
    vocabulary: Words | None = None,
    seed: Seed = 0,
    games: int | None = None,
    model: AnyModel | None = None,
    **limits: Unpack[Limits],
) -> Climb:
    """Find a hard distribution of words by hill climbing, starting from equal weights.

    Parameters
    ----------
    game, against, per_word
    start : Climb, optional
        An earlier climb to go on from, in place of any work in `out`. One with other settings
        gives only its weights.
    out, misses, method
    on_step : callable, optional
        It is called with each `Step` that is kept, from step 0 on.
    scheduler, vocabulary, seed, games, model, **limits

    Returns
    -------
    Climb
        The distribution that was reached. A climb that finishes is the same for any `jobs`.

    Examples
    --------
    The climb learns that BELT gives itself away, and that the other three are equally hard.

    >>> result = eq.climb(["bill", "fill", "hill", "belt"])
    >>> result.history[0], round(result.expected_misses, 1), result.finished
    (0.75, 1.0, True)
    """
    budget = Budget.of(limits)
    game = as_game(game)
    tournament = Tournament.of(
        game.listed, game.length, guessers=[against],
        vocabulary=vocabulary, out=out, seed=seed, games=games, model=model,
    )  # fmt: skip
    settings = _settings(tournament.guessers[0], misses, method, per_word=per_word)
    scenario = tournament.scenario(game.length, built_game=game)
    with connected(scheduler, budget.deadline) if scheduler else nullcontext() as cluster:
        return run_climb(scenario, settings, budget, start=start, cluster=cluster, on_step=on_step)


@documented
def climbs(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    against: AnyGuesser = "lookahead",
    per_word: bool = False,
    misses: int | None = None,
    method: str = "slopes",
    out: PathLike | None = None,
    scheduler: str | None = None,
    vocabulary: Words | None = None,
    seed: Seed = 0,
    games: int | None = None,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Climbs:
    """Climb on each length of a list. With threads to spare, several lengths climb at once.

    Parameters
    ----------
    words, lengths, against, per_word, misses, method
    out, scheduler, vocabulary, seed, games, model, **options

    Returns
    -------
    Climbs
        Its `results` hold a `Climb` for each length.

    Examples
    --------
    >>> result = eq.climbs(["cat", "cot", "bill", "fill", "hill"], against="greedy")
    >>> [round(one.expected_misses, 1) for one in result.results]
    [0.5, 1.0]
    """
    words, budget = words_and_budget(words, options)
    tournament = Tournament.of(
        words, lengths, guessers=[against],
        vocabulary=vocabulary, out=out, seed=seed, games=games, model=model,
    )  # fmt: skip
    settings = _settings(tournament.guessers[0], misses, method, per_word=per_word)
    wanted = tournament.lengths()
    with connected(scheduler, budget.deadline) if scheduler else nullcontext() as cluster:
        threads = cluster.threads if cluster else budget.jobs
        lanes = 1 if isinstance(settings.guesser, Function) else max(1, threads // CANDIDATES)

        def climb_on(length: int, shared: Budget) -> Climb:
            """Long words go first, since they finish soonest and leave their time to the others."""
            time = shared.share(min(1, lanes / (wanted.index(length) + 1)))
            own = replace(time, jobs=budget.jobs, memory=budget.memory // lanes)
            return run_climb(tournament.scenario(length), settings, own, cluster=cluster)

        results = list(replace(budget, jobs=lanes).side_by_side(climb_on, wanted[::-1]))
    return Climbs(tuple(results[::-1]), words.name, words.rules, words.omissions)


def _settings(guesser: Guesser, misses: int | None, method: str, *, per_word: bool) -> Settings:
    require_count("misses", misses)
    require_choice("method", method, tuple(METHODS))
    return Settings(guesser, misses, method, per_word)
