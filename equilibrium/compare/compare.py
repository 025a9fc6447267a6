"""Every guesser against every chooser."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Unpack

from equilibrium.choosers.chooser import Chooser, Choosers, choosers_for
from equilibrium.choosers.matchup import play
from equilibrium.game.evaluation import DIGITS, Evaluation, WordResult
from equilibrium.game.objective import Interval, Objective
from equilibrium.guessers.guesser import Guesser, Scenario
from equilibrium.guessers.setup import AnyGuesser, Guessers, Lengths, PlayOptions, Setup, several
from equilibrium.guessers.solved import equilibrium_of
from equilibrium.report.recipe import Study
from equilibrium.support.errors import InputError, option
from equilibrium.support.results import COMPARED_GUESSERS, Fields, Finding, Status, documented
from equilibrium.words.loading import Words

# The time for the equilibrium, which exploitability and climb:each are measured against.
VALUE_SHARE = 0.5  # of a length's time
VALUE_SECONDS = 30  # for each length, where there is no time limit


class Pairing(Finding):
    """One guesser against one chooser, on one length.

    If the time limit stopped a player's search, the figures are still true of what it played.
    """

    length: int
    words: int
    guesser: str
    chooser: str
    expected_misses: float
    win_probability: float | None
    win_probabilities: dict[int, float]  # by K, for that same strategy
    worst: WordResult  # the guesser's worst word
    expected_misses_margin: float
    win_probability_margin: float
    guarantee: float  # its result on that word
    status: Status
    uses_weights: bool  # false for a guesser who plays alike against every chooser
    exploitability: tuple[float, float] | None = None  # how far the guarantee is from the best
    game_value: tuple[float, float] | None = None  # the equilibrium's bounds, if they are known
    difference: float | None = None  # the expected misses or win probability, less the baseline's
    difference_margin: float | None = None  # half the 95% confidence interval of that
    words_better: int | None = None  # the chooser's words on which it beats the baseline
    words_worse: int | None = None  # those on which the baseline beats it

    def fields(self) -> Fields:
        return super().fields() | {"worst_word": self.worst.word}

    def rows(self) -> list[Fields]:
        row = self._summary()
        for name in ("exploitability", "game_value"):
            row.pop(name, None)
            if bounds := getattr(self, name):
                row[f"{name}_lower"], row[f"{name}_upper"] = bounds
        return [row | {f"win_at_{k}": win for k, win in self.win_probabilities.items()}]


class Comparison(Study):
    """A row for each length, chooser and guesser."""

    report_module = "equilibrium.compare.compare_report"

    results: tuple[Pairing, ...]
    vocabulary: str | None
    misses: int | None
    baseline: str | None  # the name of the guesser that differences are taken from

    def rows(self) -> list[Fields]:
        """Every row has the same columns: past its first sure win, a guesser's win rate is 1."""
        most = max((len(pairing.win_probabilities) for pairing in self.results), default=0)
        sure = {f"win_at_{misses}": 1.0 for misses in range(1, most + 1)}
        return [row | sure | row for row in super().rows()]


@documented
def compare(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    guessers: Guessers = COMPARED_GUESSERS,
    choosers: Choosers = "listed",
    misses: int | None = None,
    exploitability: bool = False,
    baseline: AnyGuesser | None = None,
    **options: Unpack[PlayOptions],
) -> Comparison:
    """Play every guesser against every chooser, on each length.

    Each guesser knows the chooser's distribution, unless it knows only a `vocabulary`.

    Args:
        guessers: A list of what `evaluate` takes, names with commas, or a mapping from names to
            them.
        choosers: Likewise. "climb:each" sets each guesser against the climb that is made for it.
        exploitability: Also bound how far each guesser's result on its worst word is from the best
            possible. That needs each length's equilibrium, which gets 30 s unless there is a time
            limit.
        baseline: Also give each guesser's difference from this one. It plays too, if it is not
            among them.

    >>> choosers = {"even": "uniform", "mine": {"hill": 1}}
    >>> result = eq.compare(["bill", "fill", "hill"], guessers="greedy", choosers=choosers)
    >>> [(row.chooser, row.expected_misses) for row in result.results]
    [('even', 1.0), ('mine', 0.0)]
    """
    objective = Objective(misses)
    setup = Setup(words, lengths, several(guessers), options)
    if not setup.guessers:
        raise InputError(f"Name at least one in {option('guessers')}.")
    opponents = choosers_for(setup, *several(choosers))
    place = None if baseline is None else _included(setup, baseline)
    needs_value = exploitability or any(one.name == "climb:each" for one in opponents)

    pairings = []
    for length, for_length in setup.in_turn(setup.lengths(*opponents)):
        scenario = setup.scenario(length)
        if needs_value:  # it goes into the scenario's saved work, as far as there is time
            is_limited = for_length.deadline.remaining < math.inf
            time = for_length.share(VALUE_SHARE, math.inf if is_limited else VALUE_SECONDS)
            equilibrium_of(scenario, scenario.game, objective, time)
        played = {
            chooser: [one for _, one in play(scenario, chooser, setup.guessers, objective, time)]
            for chooser, time in for_length.divide(opponents)
        }
        known = scenario.saved.equilibrium(objective)
        for chooser, evaluations in played.items():
            for guesser, own in zip(setup.guessers, evaluations, strict=True):
                row = _pairing(scenario, guesser, chooser, own, objective)
                if known:
                    row = replace(row, game_value=(known.lower, known.upper))
                if known and exploitability:
                    row = replace(row, exploitability=_exploitability(own, objective, known.cost))
                if place is not None:
                    row = _with_difference(row, own, evaluations[place], objective)
                pairings.append(row)
    return Comparison(
        results=tuple(sorted(pairings, key=lambda pairing: pairing.length)),
        vocabulary=setup.vocabulary.name if setup.vocabulary else None,
        misses=misses,
        baseline=None if place is None else setup.guessers[place].name,
        recipe=setup.recipe(),
    )


def _included(setup: Setup, baseline: AnyGuesser) -> int:
    """The baseline's place among the guessers, which it joins if it has none."""
    names = [one.name for one in setup.guessers]
    if isinstance(baseline, str) and baseline in names:
        return names.index(baseline)
    guesser = setup.guesser_for(baseline)
    if guesser.name not in names:
        setup.guessers += (guesser,)
    return [*names, guesser.name].index(guesser.name)


def _pairing(
    scenario: Scenario, guesser: Guesser, chooser: Chooser, played: Evaluation, objective: Objective
) -> Pairing:
    misses = objective.misses
    most_misses = int(played.misses.nonzero()[1].max())
    return Pairing(
        length=scenario.length,
        words=len(played.chooser.words),
        guesser=guesser.name,
        chooser=chooser.name,
        expected_misses=played.expected_misses,
        win_probability=played.win_probability(misses) if misses else None,
        win_probabilities={k: played.win_probability(k) for k in range(1, most_misses + 2)},
        worst=played.hardest(1, misses)[0],
        expected_misses_margin=played.margin(Objective()),
        win_probability_margin=played.margin(objective) if misses else 0.0,
        guarantee=objective.value(played.costs(objective).max()),
        status=played.status,
        uses_weights=guesser.uses_weights and scenario.vocabulary is None,
    )


def _with_difference(
    row: Pairing, played: Evaluation, baseline: Evaluation, objective: Objective
) -> Pairing:
    """Both play the same words, so only a simulation's noise is left in their difference."""
    is_picked = (played.chooser.probabilities + baseline.chooser.probabilities) > 0
    extra = (played.costs(objective) - baseline.costs(objective)).round(DIGITS)[is_picked]
    margin = math.hypot(played.margin(objective), baseline.margin(objective))
    return replace(
        row,
        difference=played.value(objective) - baseline.value(objective),
        difference_margin=0.0 if played is baseline else margin,
        words_better=int((extra < 0).sum()),
        words_worse=int((extra > 0).sum()),
    )


def _exploitability(
    played: Evaluation, objective: Objective, value: Interval
) -> tuple[float, float]:
    """Bounds on how much more the worst word costs than the game's value.

    An exact cost of the worst word bounds the game's value too. A simulated one may fall below it.
    """
    worst = float(played.costs(objective).max())
    if played.sample:
        return max(0.0, worst - value.upper), max(0.0, worst - value.lower)
    value &= Interval(0.0, worst)
    return worst - value.upper, worst - value.lower
