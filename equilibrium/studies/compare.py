"""Every guesser against every chooser."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Unpack

from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.players.choosers.equilibrium import equilibrium_of
from equilibrium.players.matchup import play
from equilibrium.players.people.fitted import AnyModel
from equilibrium.players.registry import Choosers, Guessers, is_human, several
from equilibrium.players.scenario import Scenario
from equilibrium.players.tournament import Lengths, Tournament
from equilibrium.strategy.evaluation import Evaluation, WordResult
from equilibrium.studies.timetable import Timetable
from equilibrium.support.arguments import Seed
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import COMPARED_GUESSERS
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.loading import Words, words_and_budget

# The time for the equilibrium that exploitability is measured from.
VALUE_SHARE = 0.5  # of a length's time
VALUE_SECONDS = 30  # for each length, where there is no time limit


@dataclass(frozen=True, repr=False)
class Pairing(Result):
    """One guesser against one chooser, on one length.

    `method` is `exact` or `simulated`, and a margin is half a 95% confidence interval.
    `cut_short` says that the time limit stopped a player's search. The figures are then still true
    of what it played, but that may not be its best. `guarantee` is the result on the worst word,
    and `exploitability` bounds how far that falls short of the game's value.
    """

    length: int
    words: int
    guesser: str
    chooser: str
    expected_misses: float
    win_probability: float | None
    win_probabilities: dict[int, float]
    worst: WordResult
    method: str
    expected_misses_margin: float
    win_probability_margin: float
    cut_short: bool
    guarantee: float
    exploitability: tuple[float, float] | None
    status: Status

    def rows(self) -> list[Fields]:
        row = self._summary() | {"worst_word": self.worst.word}
        row.pop("exploitability", None)
        if self.exploitability:
            row["exploitability_lower"], row["exploitability_upper"] = self.exploitability
        return [row | {f"win_at_{k}": win for k, win in self.win_probabilities.items()}]


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """A row for each length, chooser and guesser."""

    results: tuple[Pairing, ...]
    name: str
    vocabulary: str | None
    misses: int | None
    rules: HouseRules = field(default_factory=HouseRules)
    unplayed_lengths: tuple[int, ...] = ()  # those that time ran out for

    def rows(self) -> list[Fields]:
        """Every row has the same columns: past its first sure win, a guesser's win rate is 1."""
        most = max((len(pairing.win_probabilities) for pairing in self.results), default=0)
        rows = super().rows()
        for row in rows:
            for misses in range(1, most + 1):
                row.setdefault(f"win_at_{misses}", 1.0)
        return rows


@documented
def compare(  # noqa: PLR0913, PLR0917 (a released signature)
    words: Words = "english",
    lengths: Lengths = None,
    guessers: Guessers = COMPARED_GUESSERS,
    choosers: Choosers = "listed",
    misses: int | None = None,
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    games: int | None = None,
    exploitability: bool = False,  # noqa: FBT001, FBT002
    *,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Comparison:
    """Play every guesser against every chooser, on each length.

    Each guesser knows the chooser's distribution, unless it knows only a `vocabulary`.

    Parameters
    ----------
    words, lengths
    guessers, choosers : player, list of players, or mapping from names to players
        Each player is anything that `evaluate` takes. Names may be given with commas between them.
    misses, vocabulary, out, seed, games
    exploitability : bool
        Also bound how far each guesser's result on its worst word is from the best possible. That
        needs each length's equilibrium, which gets 30 s unless there is a time limit.
    model, **options

    Returns
    -------
    Comparison
        Its `results` hold a `Pairing` for each length, chooser and guesser.

    Examples
    --------
    >>> choosers = {"even": "uniform", "mine": {"hill": 1}}
    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy", choosers=choosers)
    >>> [(row.chooser, row.expected_misses) for row in result.results]
    [('even', 1.0), ('mine', 0.0)]
    """
    words, budget = words_and_budget(words, options, keep_marks=is_human(guessers))
    objective = Objective(misses)
    tournament = Tournament.of(
        words,
        lengths,
        choosers=several(choosers),
        guessers=several(guessers),
        vocabulary=vocabulary,
        out=out,
        seed=seed,
        games=games,
        model=model,
    )
    if not tournament.guessers:
        raise InputError(f"Name at least one in {option('guessers')}.")

    pairings = []
    timetable = Timetable(words, tournament.lengths(), budget)
    for length, for_length in timetable:
        scenario = tournament.scenario(length)
        value = _game_value(scenario, objective, for_length) if exploitability else None
        for chooser, time in for_length.divide(tournament.choosers):
            matchup = play(scenario, chooser, tournament.guessers, objective, time)
            for guesser, played in zip(tournament.guessers, matchup.evaluations, strict=True):
                pairings.append(
                    _pairing(length, guesser.name, chooser.name, played, objective, value)
                )
    return Comparison(
        results=tuple(sorted(pairings, key=lambda pairing: pairing.length)),
        name=words.name,
        vocabulary=tournament.vocabulary.name if tournament.vocabulary else None,
        misses=misses,
        rules=words.rules,
        unplayed_lengths=timetable.unplayed,
    )


def _game_value(scenario: Scenario, objective: Objective, budget: Budget) -> Interval:
    """Bounds on the guesser's cost at equilibrium."""
    is_limited = budget.deadline.remaining < math.inf
    time = budget.share(VALUE_SHARE) if is_limited else budget.share(most=VALUE_SECONDS)
    return equilibrium_of(scenario, scenario.game, objective, time).cost


def _pairing(
    length: int,
    guesser: str,
    chooser: str,
    played: Evaluation,
    objective: Objective,
    value: Interval | None,
) -> Pairing:
    misses = objective.misses
    most_misses = int(played.misses.nonzero()[1].max())
    return Pairing(
        length=length,
        words=len(played.chooser.words),
        guesser=guesser,
        chooser=chooser,
        expected_misses=played.expected_misses,
        win_probability=played.win_probability(misses) if misses else None,
        win_probabilities={k: played.win_probability(k) for k in range(1, most_misses + 2)},
        worst=played.hardest(1, misses)[0],
        method=played.status.method,
        expected_misses_margin=played.margin(Objective()),
        win_probability_margin=played.margin(objective) if misses else 0.0,
        cut_short=played.status.cut_short,
        guarantee=objective.value(played.costs(objective).max()),
        exploitability=_exploitability(played, objective, value) if value else None,
        status=played.status,
    )


def _exploitability(
    played: Evaluation, objective: Objective, value: Interval
) -> tuple[float, float]:
    """Bounds on how much more the worst word costs than the game's value.

    An exact cost of the worst word bounds the game's value too. A simulated one may fall below it.
    """
    worst = float(played.costs(objective).max())
    if not played.exact:
        return max(0.0, worst - value.upper), max(0.0, worst - value.lower)
    value &= Interval(0.0, worst)
    return worst - value.upper, worst - value.lower
