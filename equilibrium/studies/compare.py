"""Every guesser against every chooser."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Unpack

from equilibrium.game.interval import Interval
from equilibrium.game.objective import Objective
from equilibrium.nash.driver import Solution
from equilibrium.players.choosers.equilibrium import equilibrium_of
from equilibrium.players.matchup import CHOOSERS_SHARE
from equilibrium.players.registry import AnyChooser, AnyGuesser, several
from equilibrium.strategy.evaluation import Evaluation, WordResult
from equilibrium.studies.timetable import Timetable
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.support.defaults import COMPARED_GUESSERS
from equilibrium.support.errors import InputError, option
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.loading import Words, words_and_budget

SECONDS_FOR_VALUE = 30  # for each length, where there is no time limit


@dataclass(frozen=True, repr=False)
class Pairing(Result):
    """`method` is `exact` or `simulated`, and a margin is half a 95% confidence interval.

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


def compare(
    words: Words = "english",
    lengths: Lengths = None,
    guessers: "AnyGuesser | Sequence[AnyGuesser]" = COMPARED_GUESSERS,
    choosers: AnyChooser | Sequence[AnyChooser] = "listed",
    misses: int | None = None,
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    exploitability: bool = False,
    **limits: Unpack[CommonOptions],
) -> Comparison:
    """Each guesser knows the chooser's distribution, unless it knows only a `vocabulary`.

    It plays its one strategy for the objective: to win at `misses`, or else to miss least.
    `exploitability` needs each length's equilibrium, which gets 30 s unless there is a time limit.
    """
    words, budget = words_and_budget(words, limits)
    objective = Objective(misses)
    tournament = Tournament(
        words, lengths, several(choosers), several(guessers), vocabulary, out, seed, games
    )
    if not tournament.guessers:
        raise InputError(f"Name at least one in {option('guessers')}.")
    results = []
    timetable = Timetable(words, tournament.lengths(), budget)
    for length, for_length in timetable:
        scenario = tournament.scenario(length)
        solution = None
        if exploitability:
            is_limited = budget.deadline.remaining < float("inf")
            time = for_length.share(0.5) if is_limited else for_length.share(most=SECONDS_FOR_VALUE)
            solution = equilibrium_of(scenario, scenario.game, objective, time)
        for chooser, time in for_length.divide(tournament.choosers):
            choice = chooser.choose(scenario, objective, time.share(CHOOSERS_SHARE))
            for guesser in tournament.guessers:
                budget.report(f"Length {length}", f"{guesser.name} against {chooser.name}")
                played = guesser.evaluate(scenario, choice.distribution, objective, time.share(0.7))
                played = played.resting_on(choice.status)
                results.append(
                    _pairing(length, guesser.name, chooser.name, played, objective, solution)
                )
    known = tournament.vocabulary.name if tournament.vocabulary else None
    return Comparison(
        tuple(sorted(results, key=lambda row: row.length)),
        tournament.words.name,
        known,
        misses,
        words.rules,
        timetable.unplayed,
    )


def _pairing(
    length: int, guesser: str, chooser: str,
    played: Evaluation, objective: Objective, solution: Solution | None,
) -> Pairing:  # fmt: skip
    misses = objective.misses
    most = int(played.misses.nonzero()[1].max())
    worst = float(played.costs(objective).max())
    return Pairing(
        length=length,
        words=len(played.chooser.words),
        guesser=guesser,
        chooser=chooser,
        expected_misses=played.expected_misses,
        win_probability=played.win_probability(misses) if misses else None,
        win_probabilities={k: played.win_probability(k) for k in range(1, most + 2)},
        worst=played.hardest(1, misses)[0],
        method=played.status.method,
        expected_misses_margin=played.margin(Objective()),
        win_probability_margin=played.margin(objective) if misses else 0.0,
        cut_short=played.status.cut_short,
        guarantee=objective.value(worst),
        exploitability=_exploitability(worst, played.exact, solution.cost) if solution else None,
        status=played.status,
    )


def _exploitability(worst: float, exact: bool, value: Interval) -> tuple[float, float]:
    """A worst word's exact cost bounds the game's value too. A simulated one may fall below it."""
    if not exact:
        return max(0.0, worst - value.upper), max(0.0, worst - value.lower)
    value &= Interval(0.0, worst)
    return worst - value.upper, worst - value.lower
