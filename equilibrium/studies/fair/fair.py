"""The fair number of misses for each length: the K that gives the guesser an even chance."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Unpack

from equilibrium import __version__
from equilibrium.players.registry import AnyChooser, AnyGuesser
from equilibrium.studies.fair import any_length
from equilibrium.studies.fair.cluster import connected
from equilibrium.studies.fair.plan import Row, RowPlan, chosen_choosers, chosen_guesser
from equilibrium.studies.fair.rows import (
    Fairness,
    FairRow,
    Provenance,
    any_length_of,
    row_of,
    verdict_of,
)
from equilibrium.studies.fair.schedule import Schedule
from equilibrium.studies.fair.task import ANY_GAP
from equilibrium.studies.levels import Level, level_for_people
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.support.budget import Budget
from equilibrium.support.clock import Stopwatch
from equilibrium.support.defaults import FAIR_GAP, FAIR_SECONDS, SMALL_LIST
from equilibrium.support.errors import InputError, option, require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget

PEOPLES_SHARE = 0.2  # of the time, for the model of ordinary players


def fair(
    words: Words = "english",
    lengths: Lengths = None,
    choosers: AnyChooser | Sequence[AnyChooser] | None = None,
    guesser: "AnyGuesser | None" = None,
    target: float = 0.5,
    vocabulary: Words | None = None,
    gap: float = FAIR_GAP,
    out: PathLike | None = None,
    scheduler: str | None = None,
    seed: int = 0,
    games: int | None = None,
    on_row: Callable[[FairRow], None] = lambda row: None,
    people: bool = False,
    on_table: Callable[[Fairness], None] | None = None,
    **limits: Unpack[CommonOptions],
) -> Fairness:
    """Find each length's fair number, within 300 s unless `time_limit` says otherwise.

    By default the optimal guesser faces `climb` and `equilibrium`. With a `vocabulary` the default
    guesser is greedy, and for any guesser but the optimal one the default chooser is `listed`.
    A `target` of 1 asks for the least K at which every word is won.
    With `people`, a small list also gets the number for the model of ordinary players.

    Time goes first to proving the numbers, and `on_row` hears of each row once. It then goes to the
    bounds at those numbers that are wider than `gap`. If there are any, `on_table` first gets the
    result so far. Work is saved in `out`, and resumed from there.
    """
    if not 0 < target <= 1:
        raise InputError(f"{option('target')} is a win rate up to 1, such as 0.7, not {target:g}.")
    require_amount("gap", gap)
    watch = Stopwatch()
    listed, budget = words_and_budget(words, limits, FAIR_SECONDS)
    time_limit = budget.deadline.remaining
    player = chosen_guesser(guesser, vocabulary is not None)
    opponents = chosen_choosers(choosers, player, vocabulary is not None, target)
    tournament = Tournament(listed, lengths, opponents, [player], vocabulary, out, seed, games)

    study = _Study(RowPlan(tournament, target, budget), budget, gap, seed, games, time_limit, watch)
    if people:
        study.ask_ordinary_players()
    with connected(scheduler, budget.deadline) if scheduler else nullcontext() as cluster:
        schedule = Schedule(study.plan, budget, cluster, study.announcer(on_row))
        study.prove_numbers(schedule)
        if on_table and study.can_tighten():
            on_table(study.result())
        study.tighten_bounds(schedule)
    schedule.finish()
    return study.result()


@dataclass
class _Study:
    """One run of `fair`."""

    plan: RowPlan
    budget: Budget
    gap: float
    seed: int
    games: int | None
    time_limit: float
    watch: Stopwatch
    people: Level | None = None

    def ask_ordinary_players(self) -> None:
        words = self.plan.tournament.words
        if self.plan.guesser.knows_list and len(words) <= SMALL_LIST:
            time = self.budget.share(PEOPLES_SHARE)
            self.people = level_for_people(words, self.plan.target, self.seed, time)

    def announcer(self, on_row: Callable[[FairRow], None]) -> Callable[[Row], None]:
        def announce(row: Row) -> None:
            if row in self.plan.shown:
                on_row(row_of(self.plan.tasks[row]))

        return announce

    def prove_numbers(self, schedule: Schedule) -> None:
        """Each row's number, and then the numbers for all lengths together."""
        plan = self.plan
        schedule.run(ANY_GAP)
        asked: set[int] = set()
        while plan.overall_tasks and not plan.overall_curve().doubts(plan.target) <= asked:
            asked |= plan.overall_curve().doubts(plan.target)
            for task in plan.overall_tasks:  # every length needs bounds at the K that decide it
                task.also_wanted |= asked
            schedule.run(ANY_GAP)
        any_length.settle(plan.equilibrium_tasks, ANY_GAP, self.budget)

    def can_tighten(self) -> bool:
        is_loose = any(task.needs_work(self.gap) for task in self.plan.tasks.values())
        return is_loose and not self.budget.deadline.passed

    def tighten_bounds(self, schedule: Schedule) -> None:
        schedule.run(self.gap)
        any_length.settle(self.plan.equilibrium_tasks, self.gap, self.budget)

    def result(self) -> Fairness:
        plan = self.plan
        tournament = self.plan.tournament
        for task in plan.tasks.values():
            task.conclude()
        overall = None
        if plan.overall_tasks:
            overall = verdict_of(plan.overall_curve(), plan.overall_tasks)
        shown = {row.length for row in plan.shown}
        alone = [n for n in tournament.playable(tournament.choosers[0]) if n not in shown]
        return Fairness(
            results=tuple(row_of(plan.tasks[row]) for row in plan.shown),
            overall=overall,
            name=tournament.words.name,
            guesser=plan.guesser.name,
            vocabulary=tournament.vocabulary.name if tournament.vocabulary else None,
            target=plan.target,
            seconds=self.watch.seconds,
            lengths=tuple(tournament.words.counts),
            rules=tournament.words.rules,
            alone=tuple(word for n in alone for word in tournament.words.of_length(n)[0]),
            knows_list=plan.guesser.knows_list and tournament.vocabulary is None,
            people=self.people,
            provenance=self._provenance(),
            any_length=any_length_of(plan.equilibrium_tasks) if plan.equilibrium_tasks else None,
        )

    def _provenance(self) -> Provenance:
        tasks = self.plan.tasks
        return Provenance(
            version=__version__,
            seed=self.seed,
            options=self._options(),
            digests={row.length: tasks[row].scenario.game.fingerprint for row in self.plan.shown},
            timed_out=any(task.timed_out or task.needs_work(self.gap) for task in tasks.values()),
        )

    def _options(self) -> Fields:
        tournament = self.plan.tournament
        return {
            "words": tournament.words.name,
            "lengths": sorted({row.length for row in self.plan.shown}),
            "choosers": [chooser.name for chooser in tournament.choosers],
            "guesser": self.plan.guesser.name,
            "target": self.plan.target,
            "vocabulary": tournament.vocabulary.name if tournament.vocabulary else None,
            "gap": self.gap if self.gap < math.inf else None,
            "games": self.games,
            "time_limit": round(self.time_limit, 1) if self.time_limit < math.inf else None,
            "jobs": self.budget.jobs,
            "memory": self.budget.memory,
            **tournament.words.spelling.options,
            **tournament.words.rules.options,
        }
